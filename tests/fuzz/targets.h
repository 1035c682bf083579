/* Whole jobs on a tiny panel, each with one of the parsers fed any bytes. A job must succeed or give a message. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include <stddef.h>

enum { FUZZ_TARGETS = 4 };

typedef struct fuzz_target {
    const char *name;                           /* and the folder of its cases */
    bool (*run)(const char *data, size_t size); /* whether the bytes were accepted */
} fuzz_target;

extern const fuzz_target fuzz_targets[FUZZ_TARGETS];

#endif
