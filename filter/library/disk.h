/* Whole files. */
#ifndef NL_DISK_H
#define NL_DISK_H

#include <limits.h>

#include "hosts.h"

/* Reads a file or a pipe, for free(), and puts a zero after it. One of `limit` bytes or more may be cut off there.
   After a failure there is nothing to free. */
bool nlholo_file_read(const char *path, size_t limit, nlholo_bytes *file, nlholo_error *error);

/* A file that is written as .NAME.XXXXXXXX.part beside its target, and holds an exclusive flock until it is renamed. */
typedef struct nl_temporary_file {
    char path[PATH_MAX];
    char target[PATH_MAX]; /* with symbolic links resolved, so that they survive */
    int lock_descriptor;
} nl_temporary_file;

/* The steps of nlholo_image_save. A file that is written must be committed or discarded. A failure leaves none. */
bool nlholo_write_temporary_file(const nlholo_image *image, const char *path, nl_temporary_file *file,
                                 nlholo_error *error);
bool nlholo_commit_temporary_file(const nl_temporary_file *file, nlholo_error *error);
void nlholo_discard_temporary_file(const nl_temporary_file *file);

/* Removes a temporary file unless a running process is writing it. */
void nlholo_remove_abandoned_file(const char *path);

#endif
