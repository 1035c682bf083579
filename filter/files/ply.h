/* The vertices of a PLY file, in ASCII or either byte order. */
#ifndef NL_PLY_H
#define NL_PLY_H

#include "files/cloud.h"
#include "hosts.h"

#define NL_MAX_PLY_BYTES ((size_t)16 << 30)

bool nl_ply_parse(nlholo_bytes file, const char *name, int threads, nl_cloud *cloud, nlholo_error *error);

/* For the start of a file: fails only if it has a whole header, and that declares too many points. */
bool nl_check_ply_point_count(nlholo_bytes start, const char *name, nlholo_error *error);

#endif
