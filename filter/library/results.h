/* A host that keeps a job's results and messages in memory, and reads files from the disk. */
#ifndef NL_RESULTS_H
#define NL_RESULTS_H

#include "hosts.h"

#define NL_WARNING "warning: "

/* It starts as zeros. */
typedef struct nlholo_results {
    nlholo_image *images;
    size_t count;
    char *messages; /* lines, or NULL for none */
    nlholo_bytes file;
    int threads;
} nlholo_results;

/* The host has no open_image: that is for the caller to add. */
nlholo_host nlholo_results_host(nlholo_results *results, int threads);

/* Frees all that it holds, for another job or for good. */
void nlholo_results_clear(nlholo_results *results);

#endif
