#include "magick/output_guard.h"

#include <limits.h>
#include <pthread.h>
#include <string.h>

#include "magick/command_line.h"
#include "magick/lossless.h"
#include "magick/output_blob.h"

/* ImageMagick has about 280 formats. The lock covers this table. */
enum { MAX_FORMATS = 512 };
static nl_encoder encoders[MAX_FORMATS];
static size_t encoder_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* The file that the latest hologram was made from; zeros for none. */
static struct stat source_file;

static nl_encoder *find_encoder(const char *format)
{
    for (size_t i = 0; i < encoder_count; i++)
        if (LocaleCompare(encoders[i].name, format) == 0)
            return &encoders[i];
    return nullptr;
}

/* For a name with no known format, WriteImage falls back to the extension and then to the format that was read. */
static nl_encoder get_called_encoder(const ImageInfo *info, const Image *image)
{
    char extension[sizeof image->filename];
    GetPathComponent(image->filename, ExtensionPath, extension);
    pthread_mutex_lock(&lock);
    const nl_encoder *encoder = find_encoder(info->magick);
    encoder = encoder ? encoder : find_encoder(extension);
    encoder = encoder ? encoder : find_encoder(image->magick);
    nl_encoder copy = encoder ? *encoder : (nl_encoder){};
    pthread_mutex_unlock(&lock);
    return copy;
}

/* What WriteImage does for an encoder that seeks. */
static bool encode_to_pipe(const nl_encoder *encoder, const ImageInfo *info, Image *image, ExceptionInfo *exception)
{
    char path[sizeof image->filename];
    size_t size = 0;
    bool is_encoded = nl_encode_to_temporary_file(encoder, info, image, path, exception);
    void *bytes = is_encoded ? FileToBlob(path, SSIZE_MAX, &size, exception) : nullptr;
    RelinquishUniqueFileResource(path);
    bool is_open = bytes && OpenBlob(info, image, NL_WRITE_BINARY, exception);
    bool is_written = is_open && WriteBlob(image, size, bytes) == (ssize_t)size;
    bool succeeded = is_open && nl_close_blob(image) && is_written;
    RelinquishMagickMemory(bytes);
    return succeeded;
}

/* Version 6 of mogrify adds tildes to the original's name before it writes, and leaves them after a failure. */
static void restore_original(const char *path)
{
    struct stat status;
    for (int tilde_count = 1; nl_is_command("mogrify") && tilde_count <= 6 && lstat(path, &status) != 0;
         tilde_count++) {
        char backup[PATH_MAX + 8];
        snprintf(backup, sizeof backup, "%s%.*s", path, tilde_count, "~~~~~~");
        if (lstat(backup, &status) == 0 && status.st_dev == source_file.st_dev && status.st_ino == source_file.st_ino)
            rename(backup, path);
    }
}

static MagickBooleanType encode_guarded(const ImageInfo *info, Image *image, ExceptionInfo *exception)
{
    nl_encoder encoder = get_called_encoder(info, image);
    if (!encoder.encode || !nl_is_lossless(&encoder, info, image)) {
        char reason[sizeof(nlholo_error)];
        snprintf(
            reason, sizeof reason,
            "nlholo: %.20s with these settings would change the hologram's levels, so nothing is written: use PNG, "
            "TIFF or slm: with no -depth, or fewer bits. To save it as an ordinary image, add +set " NL_FORMAT_PROPERTY,
            *encoder.name ? encoder.name : info->magick);
        ThrowMagickException(exception, GetMagickModule(), CoderError, reason, "%s", "");
        restore_original(image->filename);
        return MagickFalse;
    }
    if (encoder.needs_seeking && !info->blob && !nl_is_file_output(info, image))
        return encode_to_pipe(&encoder, info, image, exception) ? MagickTrue : MagickFalse;
    return NL_CALL(encoder.encode, exception, info, image);
}

#if NL_MAGICK_MAJOR >= 7
#define GUARDED_ENCODER encode_guarded
#else
static MagickBooleanType encode_with_own_exception(const ImageInfo *info, Image *image)
{
    return encode_guarded(info, image, &image->exception);
}
#define GUARDED_ENCODER encode_with_own_exception
#endif

/* For an encoder that seeks, WriteImage would truncate the file before calling it. */
static bool clear_seeking_flag(MagickInfo *format)
{
#if NL_MAGICK_MAJOR >= 7
    bool needs_seeking = GetMagickEncoderSeekableStream(format);
    format->flags &= ~(MagickStatusType)CoderEncoderSeekableStreamFlag;
#else
    bool needs_seeking = GetMagickSeekableStream(format);
    format->seekable_stream = MagickFalse;
#endif
    return needs_seeking;
}

/* The formats that are left alone describe or display an image, or keep it in memory. */
static void wrap_encoder(MagickInfo *format)
{
    if (!format || !format->encoder || format->encoder == GUARDED_ENCODER || encoder_count == MAX_FORMATS ||
        NL_IS_ONE_OF(format->name, "NULL", "INFO", "JSON", "YAML", "HISTOGRAM", "MPR", "MPRI", "X", "MSL", "SLM"))
        return;
    nl_encoder *encoder = find_encoder(format->name);
    encoder = encoder ? encoder : &encoders[encoder_count++];
    *encoder =
        (nl_encoder){.encode = format->encoder, .decode = format->decoder, .needs_seeking = clear_seeking_flag(format)};
    CopyMagickString(encoder->name, format->name, sizeof encoder->name);
    format->encoder = GUARDED_ENCODER;
}

static void wrap_named_encoder(const char *name)
{
    ExceptionInfo *ignored = AcquireExceptionInfo();
    wrap_encoder(*name ? (MagickInfo *)GetMagickInfo(name, ignored) : nullptr);
    DestroyExceptionInfo(ignored);
}

/* The first call loads every coder module, which takes 30 ms or more. A program may restart MagickCore, which then
   registers the formats again. */
static void wrap_all_encoders(void)
{
    ExceptionInfo *ignored = AcquireExceptionInfo();
    size_t count = 0;
    const MagickInfo **formats = GetMagickInfoList("*", &count, ignored);
    for (size_t i = 0; formats && i < count; i++)
        wrap_encoder((MagickInfo *)formats[i]);
    RelinquishMagickMemory((void *)formats);
    DestroyExceptionInfo(ignored);
}

void nl_guard_output_formats(const Image *holograms)
{
    static bool is_command_line_read;
    pthread_mutex_lock(&lock);
    if (lstat(holograms->filename, &source_file) != 0)
        source_file = (struct stat){};
    if (!is_command_line_read)
        is_command_line_read = nl_visit_named_formats(wrap_named_encoder);
    if (!is_command_line_read)
        wrap_all_encoders();
    for (const Image *image = holograms; image; image = image->next) {
        char extension[sizeof image->filename];
        GetPathComponent(image->filename, ExtensionPath, extension);
        wrap_named_encoder(extension);
        wrap_named_encoder(image->magick);
    }
    pthread_mutex_unlock(&lock);
}
