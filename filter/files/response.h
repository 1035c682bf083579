/* A panel's response table: the drive value for each grey level. docs/panels.md lists the forms that it may take. */
#ifndef NL_RESPONSE_H
#define NL_RESPONSE_H

#include "hosts.h"

enum { NL_MAX_LEVELS = 1 << 16, NL_MAX_RESPONSE_BYTES = 1 << 24 };

typedef struct nl_response {
    int levels;
    int highest; /* of the drives */
    size_t first_line;
    bool numbered; /* its levels are given, from 0 */
    bool bare;     /* one column that counts up, which may be levels that have lost their drives */
    uint16_t drives[NL_MAX_LEVELS];
} nl_response;

bool nl_response_parse(nlholo_bytes file, const char *name, nl_response *response, nlholo_error *error);

#endif
