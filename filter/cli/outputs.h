/* A batch's files: their names, what they must not replace, and whether they are finished. */
#ifndef NL_OUTPUTS_H
#define NL_OUTPUTS_H

#include "cli/identity.h"
#include "cli/inputs.h"

typedef struct nl_outputs {
    const char *folder;
    int images;           /* for each input */
    size_t shard, shards; /* the first from 0 */
} nl_outputs;

/* Whether the item at this index is in this shard. */
static inline bool nl_is_own(nl_outputs outputs, size_t index)
{
    return index % outputs.shards == outputs.shard;
}

/* For free(). */
char *nl_output_path(nl_outputs outputs, const nl_item *item, int image);

/* Ends the program if an output would replace an input, one of the `others`, or any file that is not a hologram. */
void nl_outputs_guard(nl_outputs outputs, const nl_items *items, const nl_place_on_disk *others, size_t other_count);

/* Makes the folder, and removes what a killed run left half written of this shard's items. */
void nl_outputs_prepare(nl_outputs outputs, const nl_items *items);

/* A file's stamp is the digest of its settings and its inputs. */
bool nl_outputs_finished(nl_outputs outputs, const nl_item *item, nl_digest stamp);
bool nl_outputs_save(nl_outputs outputs, const nl_item *item, const nlholo_image *images, nl_digest stamp,
                     nlholo_error *error);

#endif
