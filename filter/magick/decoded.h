/* The images of a file in memory, with the very samples that the filter would read. */
#ifndef NL_MAGICK_DECODED_H
#define NL_MAGICK_DECODED_H

#include "hosts.h"
#include "magick/list_request.h"
#include "magick/shaper.h"

/* It starts as zeros. */
typedef struct nl_decoded {
    size_t count, bytes;
    nlholo_input *inputs;
    nlholo_image *images;
    nl_shaper *shaper;          /* still to be applied to the one image, which stays in bytes that way; or NULL */
    nl_image_geometry geometry; /* of the first image, as it is stored */
    char name[160];
    char warning[sizeof(nlholo_error)]; /* empty for none */
} nl_decoded;

/* Gives it zeroed lists of inputs and images. */
[[nodiscard]] bool nl_allocate_decoded(nl_decoded *decoded, size_t count, nlholo_error *error);

/* Points each input at its image and at the name, after which `decoded` must stay where it is. */
void nl_link_decoded(nl_decoded *decoded);

/* Frees its images, and keeps its warning. */
void nl_decoded_free(nl_decoded *decoded);

#endif
