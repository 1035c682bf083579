/* The files that options name. MagickCore opens them, so its policy decides which may be read. */
#include <errno.h>
#include <string.h>

#include "core/error.h"
#include "magick/host.h"

int nl_reason_length(const char *reason)
{
    const char *source = strstr(reason, " @ ");
    return (int)(source ? (size_t)(source - reason) : strlen(reason));
}

/* The exception is the file's own, so that a failure gives one message. */
bool nl_files_refuse(const char *path, const ExceptionInfo *exception, nlholo_error *error)
{
    const char *reason = exception->reason ? exception->reason : "it is damaged, or not an image";
    return NL_FAIL(error, NLHOLO_BAD_INPUT, "cannot read '%.200s': %.*s", path, nl_reason_length(reason), reason);
}

bool nl_files_read(nl_files *files, const char *path, size_t limit, nlholo_bytes *file, nlholo_error *error)
{
    ExceptionInfo *exception = AcquireExceptionInfo();
    RelinquishMagickMemory(files->bytes);
    errno = EISDIR; /* the one failure for which ImageMagick quotes it without setting it */
    file->data = files->bytes = (char *)FileToBlob(path, limit, &file->size, exception);
    bool done = file->data || nl_files_refuse(path, exception, error);
    DestroyExceptionInfo(exception);
    return done;
}

bool nl_files_open_image(nl_files *files, const char *path, nlholo_input *input, nlholo_error *error)
{
    nl_close_input_list(&files->list);
    ExceptionInfo *exception = AcquireExceptionInfo();
    ImageInfo *info = AcquireImageInfo();
    CopyMagickString(info->filename, path, sizeof info->filename);
    Image *image = ReadImage(info, exception);
    bool done = (image && exception->severity < ErrorException) || nl_files_refuse(path, exception, error);
    DestroyImageInfo(info);
    DestroyExceptionInfo(exception);
    done = done && nl_open_input_list(&files->list, image, (nl_list_request){.kind = NL_LIST_DATA}, false,
                                      files->exception, error);
    if (done)
        *input = files->list.inputs[0];
    DestroyImageList(image);
    return done;
}

void nl_files_close(nl_files *files)
{
    nl_close_input_list(&files->list);
    files->bytes = RelinquishMagickMemory(files->bytes);
}
