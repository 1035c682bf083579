#include "magick/slm.h"

#include <errno.h>
#include <string.h>

#include "core/error.h"
#include "core/image.h"
#include "core/samples.h"
#include "core/system.h"
#include "library/png.h"
#include "magick/colour.h"
#include "magick/lossless.h"
#include "magick/output_blob.h"

enum { MOST_PROPERTIES = 64 };

static bool put(void *image, const void *bytes, size_t count)
{
    return WriteBlob(image, count, bytes) == (ssize_t)count;
}

static bool list_properties(Image *image, nlholo_property *list, size_t *count, ExceptionInfo *exception,
                            nlholo_error *error)
{
    ResetImagePropertyIterator(image);
    for (const char *name = NULL; (name = GetNextImageProperty(image));) {
        const char *value =
            strncmp(name, NL_PREFIX, strlen(NL_PREFIX)) == 0 ? NL_CALL(GetImageProperty, exception, image, name) : NULL;
        if (!value || strcmp(name, NL_JOB_PROPERTY) == 0)
            continue;
        if (*count == MOST_PROPERTIES || strlen(name) >= sizeof list->name || strlen(value) >= sizeof list->value)
            return NL_FAIL(error, NLHOLO_BAD_INPUT, "the property %.60s is too long, or one too many: remove it", name);
        CopyMagickString(list[*count].name, name, sizeof list->name);
        CopyMagickString(list[(*count)++].value, value, sizeof list->value);
    }
    return true;
}

/* By way of floats, which ImageMagick gives faster than whole numbers. */
static bool export_samples(Image *image, const nlholo_image *plain, ExceptionInfo *exception, nlholo_error *error)
{
    size_t row = image->columns * (size_t)plain->channels;
    float *band = nl_alloc((size_t)nl_band_rows(plain) * row * sizeof *band, error);
    if (!band)
        return false;
    bool done = nl_convert_to_srgb(image, false, exception);
    for (int y = 0; done && y < plain->height; y += nl_band_rows(plain)) {
        size_t rows = (size_t)nl_min(nl_band_rows(plain), plain->height - y);
        done = ExportImagePixels(image, 0, y, image->columns, rows, plain->channels == 1 ? "R" : "RGB", FloatPixel,
                                 band, exception);
        if (done)
            nl_narrow_samples(band, rows * row, plain->type, (void *)nl_image_row(plain, y));
    }
    free(band);
    return done || NL_FAIL(error, NLHOLO_HOST_FAILED, "ImageMagick could not give the pixels");
}

/* Numbers the file as OpenBlob would: by a %d in its name, or else with a suffix if it is one of a list. */
static void expand_file_name(const ImageInfo *info, Image *image, ExceptionInfo *exception)
{
    char name[sizeof image->filename];
    NL_CALL(InterpretImageFilename, exception, info, image, image->filename, (int)image->scene, name);
    if (strcmp(name, image->filename) == 0 && (image->previous || image->next)) {
        char root[sizeof name];
        char extension[sizeof name];
        GetPathComponent(image->filename, RootPath, root);
        GetPathComponent(image->filename, ExtensionPath, extension);
        FormatLocaleString(name, sizeof name, "%s-%zu%s%s", root, image->scene, *extension ? "." : "", extension);
    }
    CopyMagickString(image->filename, name, sizeof image->filename);
}

/* The policy covers the name as it is given, and the file that a link leads to. */
static bool save_file(const ImageInfo *info, Image *image, const nlholo_image *plain, ExceptionInfo *exception,
                      nlholo_error *error)
{
    bool is_authorised = IsRightsAuthorized(PathPolicyDomain, WritePolicyRights, image->filename);
    expand_file_name(info, image, exception);
    char *target = realpath(image->filename, nullptr);
    is_authorised = is_authorised && IsRightsAuthorized(PathPolicyDomain, WritePolicyRights, image->filename) &&
                    (!target || IsRightsAuthorized(PathPolicyDomain, WritePolicyRights, target));
    free(target);
    return is_authorised ? nlholo_image_save(plain, image->filename, error)
                         : NL_FAIL(error, NLHOLO_HOST_FAILED, "writing '%.300s' is not allowed by the security policy",
                                   image->filename);
}

static bool write_stream(const ImageInfo *info, Image *image, const nlholo_image *plain, ExceptionInfo *exception,
                         nlholo_error *error)
{
    bool is_open = OpenBlob(info, image, NL_WRITE_BINARY, exception);
    bool is_written = is_open && nlholo_png_write(plain, put, image, error);
    return (is_open && nl_close_blob(image) && is_written) ||
           NL_FAIL(error, NLHOLO_HOST_FAILED, "cannot write '%.300s': %s", image->filename, strerror(errno));
}

static MagickBooleanType write_slm(const ImageInfo *info, Image *image, ExceptionInfo *exception)
{
    nlholo_error error = {};
    nlholo_property properties[MOST_PROPERTIES];
    nlholo_image plain = {.width = (int)image->columns,
                          .height = (int)image->rows,
                          .channels = nl_is_grey_space(image->colorspace) ? 1 : 3,
                          .type = image->depth <= 8 ? NLHOLO_UINT8 : NLHOLO_UINT16,
                          .properties = properties};
    void *samples = nl_alloc(nl_image_bytes(&plain), &error);
    plain.samples = samples;
    bool done =
        samples &&
        (nl_has_enough_depth(image, exception) ||
         NL_FAIL(&error, NLHOLO_BAD_INPUT,
                 "-depth %zu would change the hologram's levels: leave it out, or give fewer bits", image->depth)) &&
        list_properties(image, properties, &plain.property_count, exception, &error) &&
        export_samples(image, &plain, exception, &error) &&
        (nl_is_file_output(info, image) ? save_file : write_stream)(info, image, &plain, exception, &error);
    if (!done)
        ThrowMagickException(exception, GetMagickModule(), CoderError, "nlholo:", "%s", error.message);
    free(samples);
    return done;
}

#if NL_MAGICK_MAJOR >= 7
static MagickInfo *describe(const char *description)
{
    MagickInfo *format = AcquireMagickInfo("SLM", "SLM", description);
    format->encoder = write_slm;
    format->flags &= ~(MagickStatusType)CoderAdjoinFlag;
    return format;
}
#else
static MagickBooleanType write_with_own_exception(const ImageInfo *info, Image *image)
{
    return write_slm(info, image, &image->exception);
}

static MagickInfo *describe(const char *description)
{
    MagickInfo *format = SetMagickInfo("SLM");
    format->description = ConstantString(description);
    format->encoder = write_with_own_exception;
    format->adjoin = MagickFalse;
    return format;
}
#endif

void nl_slm_register(void)
{
    RegisterMagickInfo(describe("Plain PNG for a spatial light modulator (nlholo)"));
}
