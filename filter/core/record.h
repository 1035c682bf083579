/* What a hologram records about itself, as image properties. docs/files.md describes the format. */
#ifndef NL_RECORD_H
#define NL_RECORD_H

#include "core/options.h"

typedef enum nl_part { NL_PART_PHASE, NL_PART_AMPLITUDE } nl_part;

typedef struct nl_record {
    nlholo_property properties[NL_KEY_COUNT + 2];
    size_t count;
} nl_record;

nl_record nl_record_write(const nlholo_options *options, nl_part part);
void nl_record_add(nl_record *record, const char *key, const char *value);

/* Gives `options` what the image records, after anything that they already have. An image may record nothing. */
bool nl_record_read(const nlholo_input *image, nlholo_options *options, nlholo_error *error);

/* The value of the property NL_PREFIX `key`, or NULL. */
const char *nl_get_recorded_value(const nlholo_input *image, const char *key);

/* Of the property that the two images of a complex hologram share with no other. */
#define NL_PAIR_KEY "pair"

/* Fails if both images have properties, and these differ. */
bool nl_check_same_job(const nlholo_input *amplitude, const nlholo_input *phase, nlholo_error *error);

/* False where the image does not say. */
bool nl_record_says(const nlholo_input *image, nl_part part);

/* The bits of the samples that hold levels of `bits` bits. */
static inline int nl_container_bits(int bits)
{
    return bits <= 8 ? 8 : 16;
}

#endif
