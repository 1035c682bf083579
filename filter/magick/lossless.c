#include "magick/lossless.h"

#include <stdlib.h>
#include <string.h>

#include "magick/colour.h"

/* Formats that keep samples of up to `max_bits` under ImageMagick's default settings. */
static const struct exact_format {
    const char *name;
    int max_bits;
    bool holds_colour;
} exact_formats[] = {{"PNG", 16, true},   {"TIFF", 16, true}, {"TIF", 16, true}, {"PPM", 16, true}, {"PNM", 16, true},
                     {"PAM", 16, true},   {"MIFF", 16, true}, {"MPC", 16, true}, {"RGB", 16, true}, {"PGM", 16, false},
                     {"GRAY", 16, false}, {"BMP", 8, true},   {"BMP3", 8, true}};

/* 8 or 16 for a hologram, and 0 for any other image. */
static int get_sample_bits(const Image *image, ExceptionInfo *exception)
{
    const char *bits = NL_CALL(GetImageProperty, exception, image, NL_PREFIX "bits");
    if (!bits || !NL_CALL(GetImageProperty, exception, image, NL_FORMAT_PROPERTY))
        return 0;
    return strtol(bits, nullptr, 10) > 8 ? 16 : 8;
}

static bool has_default_settings(const ImageInfo *info, const Image *image)
{
    CompressionType compression = info->compression == UndefinedCompression ? image->compression : info->compression;
    if (info->type != UndefinedType || info->colorspace != UndefinedColorspace || info->monochrome ||
        !(compression == UndefinedCompression || compression == NoCompression || compression == ZipCompression ||
          compression == LZWCompression || compression == RLECompression))
        return false;
    ResetImageOptionIterator(info);
    for (const char *option = nullptr; (option = GetNextImageOption(info));) {
        char format[16];
        snprintf(format, sizeof format, "%.*s", (int)strcspn(option, ":"), option);
        if (NL_IS_ONE_OF(format, "png", "tiff", "bmp", "quantum") && LocaleNCompare(option, "png:compression", 15) != 0)
            return false;
    }
    return true;
}

static bool is_known_exact(const char *format, const ImageInfo *info, const Image *image, int sample_bits)
{
    for (size_t i = 0; i < sizeof exact_formats / sizeof *exact_formats; i++)
        if (LocaleCompare(format, exact_formats[i].name) == 0)
            return sample_bits <= exact_formats[i].max_bits && image->depth >= (size_t)sample_bits &&
                   (exact_formats[i].holds_colour || nl_is_grey_space(image->colorspace)) &&
                   has_default_settings(info, image);
    return false;
}

static ImageInfo *clone_info_for_file(const ImageInfo *info, const char *path)
{
    ImageInfo *clone = CloneImageInfo(info);
    SetImageInfoBlob(clone, nullptr, 0);
    SetImageInfoFile(clone, nullptr);
    clone->stream = nullptr;
    clone->number_scenes = 0;
    CopyMagickString(clone->filename, path, sizeof clone->filename);
    return clone;
}

bool nl_encode_to_temporary_file(const nl_encoder *encoder, const ImageInfo *info, const Image *image, char *path,
                                 ExceptionInfo *exception)
{
    *path = '\0';
    if (!AcquireUniqueFilename(path))
        return false;
    Image *clones = nullptr;
    bool succeeded = true;
    for (; succeeded && image; image = info->adjoin ? image->next : nullptr) {
        Image *clone = CloneImage(image, 0, 0, MagickTrue, exception);
        succeeded = clone != nullptr;
        if (clone)
            CopyMagickString(clone->filename, path, sizeof clone->filename);
        AppendImageToList(&clones, clone);
    }
    ImageInfo *file_info = clone_info_for_file(info, path);
    succeeded = succeeded && NL_CALL(encoder->encode, exception, file_info, clones);
    DestroyImageInfo(file_info);
    DestroyImageList(clones);
    return succeeded;
}

/* A raw format needs the size and the depth that it was written with. */
static Image *decode_file(const nl_encoder *encoder, const ImageInfo *info, const Image *written, const char *path,
                          ExceptionInfo *exception)
{
    ImageInfo *file_info = clone_info_for_file(info, path);
    char size[48];
    snprintf(size, sizeof size, "%zux%zu", written->columns, written->rows);
    CloneString(&file_info->size, size);
    file_info->depth = written->depth;
    file_info->endian = written->endian;
    Image *decoded = encoder->decode(file_info, exception);
    DestroyImageInfo(file_info);
    return GetFirstImageInList(decoded);
}

static bool have_equal_levels(const Image *a, const Image *b, int sample_bits, ExceptionInfo *exception)
{
    if (a->columns != b->columns || a->rows != b->rows)
        return false;
    size_t row_bytes = 3 * a->columns * (size_t)sample_bits / 8;
    StorageType type = sample_bits == 8 ? CharPixel : ShortPixel;
    char *rows = malloc(2 * row_bytes);
    bool is_equal = rows != nullptr;
    for (ssize_t y = 0; is_equal && y < (ssize_t)a->rows; y++)
        is_equal = ExportImagePixels(a, 0, y, a->columns, 1, "RGB", type, rows, exception) &&
                   ExportImagePixels(b, 0, y, b->columns, 1, "RGB", type, rows + row_bytes, exception) &&
                   memcmp(rows, rows + row_bytes, row_bytes) == 0;
    free(rows);
    return is_equal;
}

static bool survives_round_trip(const nl_encoder *encoder, const ImageInfo *info, const Image *images,
                                ExceptionInfo *exception)
{
    if (!encoder->decode || !IsRightsAuthorized(CoderPolicyDomain, ReadPolicyRights, encoder->name))
        return false;
    char path[sizeof images->filename];
    bool is_encoded = nl_encode_to_temporary_file(encoder, info, images, path, exception);
    Image *decoded = is_encoded ? decode_file(encoder, info, images, path, exception) : nullptr;
    RelinquishUniqueFileResource(path);
    bool is_equal = true;
    for (const Image *image = images, *copy = decoded; is_equal && image;
         image = info->adjoin ? image->next : nullptr) {
        int sample_bits = get_sample_bits(image, exception);
        is_equal = copy && (sample_bits == 0 || have_equal_levels(image, copy, sample_bits, exception));
        copy = copy ? copy->next : nullptr;
    }
    DestroyImageList(decoded);
    return is_equal;
}

bool nl_is_lossless(const nl_encoder *encoder, const ImageInfo *info, const Image *image)
{
    ExceptionInfo *ignored = AcquireExceptionInfo();
    bool is_exact = true;
    bool has_enough_depth = true;
    for (const Image *next = image; next; next = info->adjoin ? next->next : nullptr) {
        int sample_bits = get_sample_bits(next, ignored);
        is_exact = is_exact && (sample_bits == 0 || is_known_exact(encoder->name, info, next, sample_bits));
        has_enough_depth = has_enough_depth && nl_has_enough_depth(next, ignored);
    }
    bool is_lossless = has_enough_depth && (is_exact || survives_round_trip(encoder, info, image, ignored));
    DestroyExceptionInfo(ignored);
    return is_lossless;
}

/* Black and white, which is all that encode=binary has, survive any depth. */
bool nl_has_enough_depth(const Image *image, ExceptionInfo *exception)
{
    const char *encoding = NL_CALL(GetImageProperty, exception, image, NL_PREFIX "encode");
    return image->depth >= (size_t)get_sample_bits(image, exception) || (encoding && strcmp(encoding, "binary") == 0);
}
