/* What tells files apart: where they are, and what they hold. */
#ifndef NL_IDENTITY_H
#define NL_IDENTITY_H

#include <sys/stat.h>

#include "hosts.h"

/* The same under any name or link. */
typedef struct nl_place_on_disk {
    dev_t device;
    ino_t inode;
} nl_place_on_disk;

/* False where there is no such file. */
bool nl_find_place(const char *path, nl_place_on_disk *place);

/* For qsort. */
int nl_compare_places(const void *a, const void *b);

bool nl_same_file(const char *a, const char *b);

/* A hash of all that has been added. It starts as zeros. */
typedef struct nl_digest {
    uint64_t high, low;
} nl_digest;

void nl_digest_add(nl_digest *digest, const void *bytes, size_t count);

/* Refuses what is not a plain file, or is empty. With no digest it does only that. */
bool nl_digest_add_file(nl_digest *digest, const char *path, nlholo_error *error);

#endif
