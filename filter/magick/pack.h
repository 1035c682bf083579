/* An input's samples in memory, in the smallest type that holds them exactly. */
#ifndef NL_PACK_H
#define NL_PACK_H

#include "hosts.h"

/* `raw` is as for nlholo_input.read. The samples are for free(), after a failure too. */
bool nl_pack(const nlholo_input *input, bool raw, nlholo_image *image, nlholo_error *error);

#endif
