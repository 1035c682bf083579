/* The output of an encoder: a file, a pipe or memory. */
#ifndef NL_MAGICK_OUTPUT_BLOB_H
#define NL_MAGICK_OUTPUT_BLOB_H

#include <string.h>
#include <sys/stat.h>

#include "magick/core.h"

/* MagickCore exports these for its coders, but does not install their header. */
enum { NL_WRITE_BINARY = 4 };
MagickBooleanType OpenBlob(const ImageInfo *info, Image *image, int mode, ExceptionInfo *exception);
MagickBooleanType CloseBlob(Image *image);
ssize_t WriteBlob(Image *image, size_t count, const void *bytes);

/* CloseBlob's result means success in some versions and failure in others, and it does not report buffered bytes that
   the disk refuses. */
static inline bool nl_close_blob(Image *image)
{
    FILE *stream = GetBlobFileHandle(image);
    bool is_flushed = !stream || GetBlobStreamData(image) || fflush(stream) == 0;
    CloseBlob(image);
    return is_flushed && !GetBlobError(image);
}

/* Whether the image goes to a regular file by its name, which may not exist yet. */
static inline bool nl_is_file_output(const ImageInfo *info, const Image *image)
{
    const char *name = image->filename;
    struct stat status;
    if (info->blob || info->file || info->stream || !*name || *name == '|' || strcmp(name, "-") == 0 ||
        LocaleNCompare(name, "fd:", 3) == 0)
        return false;
    return stat(name, &status) != 0 || S_ISREG(status.st_mode);
}

#endif
