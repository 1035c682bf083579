/* What a file that lies where a hologram is to go may be. */
#ifndef NL_INSPECT_H
#define NL_INSPECT_H

#include "nlholo.h"

/* By its start alone, one that a batch wrote. */
bool nl_is_batch_output(const char *path);

/* A regular file with any contents but a hologram of ours. */
bool nl_is_unrelated_file(const char *path);

/* Whole, undamaged, as our writer left it, and with this property. */
bool nl_is_finished(const char *path, const nlholo_property *stamp);

#endif
