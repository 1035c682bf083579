#include "magick/standalone.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "core/error.h"
#include "magick/host.h"
#include "magick/jpeg_stream.h"
#include "magick/pack.h"

nl_magick_build nl_magick_built_for(void)
{
    return (nl_magick_build){NL_MAGICK_MAJOR, MAGICKCORE_QUANTUM_DEPTH, MAGICKCORE_HDRI_ENABLE,
                             MagickLibVersionText MagickLibAddendum};
}

void nl_magick_start(void)
{
    MagickCoreGenesis("nlholo", MagickTrue);
    SetMagickResourceLimit(ThreadResource, 1);
}

/* Keeps a name's letters and digits for messages, and its extension, which is the only mark of some formats. */
static void make_harmless(const char *file, char *name, size_t room)
{
    const char *dot = strrchr(file, '.');
    size_t length = 0;
    for (; file[length] && length + 1 < room; length++)
        name[length] = isalnum((unsigned char)file[length]) || file + length == dot ? file[length] : '_';
    name[length] = '\0';
}

/* A file in memory. */
typedef struct image_file {
    char path[PATH_MAX + 2]; /* that ImageMagick takes literally */
    void *bytes;
    size_t size;
    ImageInfo *info;
    Image *header; /* its images without pixels; NULL if it has none that are sound */
    bool is_streamed;
    ExceptionInfo *exception;
} image_file;

static image_file open_file(const char *path)
{
    image_file file = {.info = AcquireImageInfo(), .exception = AcquireExceptionInfo()};
    snprintf(file.path, sizeof file.path, "%s%s", *path == '-' || *path == '@' ? "./" : "", path);
    make_harmless(basename(file.path), file.info->filename, sizeof file.info->filename);
    file.bytes = FileToBlob(file.path, SSIZE_MAX, &file.size, file.exception);
    if (!file.bytes)
        return file;
    ExceptionInfo *ignored = AcquireExceptionInfo();
    file.header = PingBlob(file.info, file.bytes, file.size, ignored);
    file.is_streamed = file.header && nl_can_stream_jpeg(file.header, ignored);
    DestroyExceptionInfo(ignored);
    return file;
}

static void close_file(image_file *file)
{
    DestroyImageList(file->header);
    DestroyImageInfo(file->info);
    DestroyExceptionInfo(file->exception);
    RelinquishMagickMemory(file->bytes);
}

/* Four channels in the pixel cache and four packed ones, or three bytes where there is no cache. */
static size_t estimate_memory(const image_file *file)
{
    size_t bytes = file->size;
    for (const Image *image = file->header; image; image = image->next) {
        size_t pixel_bytes = file->is_streamed ? 3 : 4 * (sizeof(Quantum) + (image->depth > 8 ? sizeof(float) : 1));
        bytes += image->columns * image->rows * pixel_bytes;
    }
    return bytes;
}

/* Of a JPEG that is cut off, ImageMagick only warns, and makes the rest grey. */
static bool check_exception(const image_file *file, const char *path, bool has_pixels, nl_decoded *decoded,
                            nlholo_error *error)
{
    const ExceptionInfo *exception = file->exception;
    if (!has_pixels || exception->severity >= ErrorException || exception->severity == CorruptImageWarning)
        return nl_files_refuse(path, exception, error);
    if (exception->reason)
        snprintf(decoded->warning, sizeof decoded->warning, "%.*s", nl_reason_length(exception->reason),
                 exception->reason);
    return true;
}

/* The file's name is for messages, and for reading an EXR's header. */
static bool open_list(nl_input_list *list, Image *images, const image_file *file, const char *path,
                      nl_list_request request, nl_decoded *decoded, nlholo_error *error)
{
    for (Image *image = images; image; image = image->next) {
        CopyMagickString(image->magick_filename, path, sizeof image->magick_filename);
        CopyMagickString(image->filename, file->path, sizeof image->filename);
    }
    if (!nl_open_input_list(list, images, request, false, file->exception, error))
        return false;
    if (list->count > 1 && request.kind != NL_LIST_LAYERS)
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "%s holds %zu images: split it with magick, or for a video use nlholo stream",
                       list->inputs->name, list->count);
    if (!nl_allocate_decoded(decoded, list->count, error))
        return false;
    memcpy(decoded->inputs, list->inputs, list->count * sizeof *list->inputs);
    snprintf(decoded->name, sizeof decoded->name, "%s", list->inputs->name);
    decoded->geometry = list->sources->geometry;
    if (*list->warning.message)
        snprintf(decoded->warning, sizeof decoded->warning, "%s", list->warning.message);
    return true;
}

static bool is_data(nl_list_request request)
{
    return request.kind == NL_LIST_DATA || request.kind == NL_LIST_DEPTH_CHANNELS;
}

static bool decode_whole(const image_file *file, const char *path, nl_list_request request, nl_input_list *list,
                         nl_decoded *decoded, nlholo_error *error)
{
    Image *images = file->bytes ? BlobToImage(file->info, file->bytes, file->size, file->exception) : nullptr;
#if NL_MAGICK_MAJOR < 7
    for (const Image *image = images; image; image = GetNextImageInList(image))
        InheritException(file->exception, &image->exception);
#endif
    bool succeeded = check_exception(file, path, images != nullptr, decoded, error) &&
                     open_list(list, images, file, path, request, decoded, error);
    DestroyImageList(images);
    for (size_t i = 0; succeeded && i < list->count; i++)
        succeeded = nl_pack(&list->inputs[i], is_data(request), &decoded->images[i], error);
    return succeeded;
}

static bool decode_streamed(const image_file *file, const char *path, nl_list_request request, nl_input_list *list,
                            nl_decoded *decoded, nlholo_error *error)
{
    if (!open_list(list, file->header, file, path, request, decoded, error))
        return false;
    const nl_source *source = list->sources;
    if (source->colour.shaped && !is_data(request)) {
        decoded->shaper = nl_calloc(1, sizeof *decoded->shaper, error);
        if (!decoded->shaper)
            return false;
        nl_shaper_make(decoded->shaper, source->image, source->colour.gamma);
    }
    SetImageInfoBlob(file->info, file->bytes, file->size);
    bool has_pixels =
        nl_stream_jpeg(file->info, file->header, source->geometry, decoded->images, file->exception, error);
    return decoded->images->samples && check_exception(file, path, has_pixels, decoded, error);
}

bool nl_magick_read(const char *path, nl_list_request request, nl_memory_reserver *reserve_memory, nl_decoded *decoded,
                    nlholo_error *error)
{
    *decoded = (nl_decoded){};
    image_file file = open_file(path);
    if (reserve_memory)
        reserve_memory(estimate_memory(&file));
    nl_input_list list = {};
    bool succeeded = (file.is_streamed ? decode_streamed : decode_whole)(&file, path, request, &list, decoded, error);
    nl_close_input_list(&list);
    close_file(&file);
    if (succeeded)
        nl_link_decoded(decoded);
    return succeeded;
}
