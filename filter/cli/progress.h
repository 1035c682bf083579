/* A progress bar on standard error, where that is a terminal. */
#ifndef NL_PROGRESS_H
#define NL_PROGRESS_H

#include <stddef.h>

typedef struct nl_progress {
    const char *title;
    size_t done, total;
    size_t worked; /* those that took time, and were not skipped */
    double started, drawn;
    bool wanted, showing;
} nl_progress;

nl_progress nl_progress_start(const char *title, size_t total);
void nl_progress_step(nl_progress *progress, bool worked);

/* Makes way for other lines, until the next step. */
void nl_progress_hide(nl_progress *progress);

/* Leaves the last state on the screen. */
void nl_progress_end(nl_progress *progress);

#endif
