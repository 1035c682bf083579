/* MagickCore's images as the library's inputs. */
#include <string.h>

#include "core/error.h"
#include "magick/host.h"
#include "magick/orientation.h"

/* The image upright and in RGB, or NULL. Even as data, samples in another model mean nothing until they are converted.
 */
static const Image *readable(nl_source *source, bool raw)
{
    Image *image = source->image;
    nl_shelf *shelf = source->shelf;
    bool profiled = !raw && source->colour.profiled;
    OrientationType orientation = (OrientationType)source->geometry.orientation;
    if (orientation <= TopLeftOrientation && !profiled && !source->colour.foreign)
        return image;
    if (shelf->owner == source && shelf->raw == raw)
        return shelf->image;
    nl_shelf_clear(shelf);
    shelf->image = AutoOrientImage(image, orientation, source->exception);
    if (!shelf->image || !nl_convert_to_srgb(shelf->image, profiled, source->exception))
        return NULL;
    shelf->owner = source;
    shelf->raw = raw;
    return shelf->image;
}

void nl_shelf_clear(nl_shelf *shelf)
{
    shelf->image = DestroyImageList(shelf->image);
    free(shelf->exr_samples);
    shelf->exr_samples = nullptr;
    shelf->owner = NULL;
}

static void to_light(const nl_source *source, float *samples, size_t pixels, size_t channels)
{
    nl_shelf *shelf = source->shelf;
    for (float *pixel = samples; source->colour.premultiplied && pixel < samples + 4 * pixels; pixel += 4)
        for (int i = 0; i < 3 && pixel[3] > 0; i++)
            pixel[i] /= pixel[3];
    if (!source->colour.shaped)
        return;
    if (shelf->shaped != source)
        nl_shaper_make(&shelf->shaper, source->image, source->colour.gamma);
    shelf->shaped = source;
    nl_shaper_apply(&shelf->shaper, samples, pixels, channels);
}

static bool has_alpha(const nl_source *source)
{
    return source->exr.route == NL_EXR_UNUSED ? NL_HAS_ALPHA(source->image) : source->exr.has_alpha;
}

static bool copy_exr_samples(const nl_source *source, size_t first, size_t count, float *samples, nlholo_error *error)
{
    nl_shelf *shelf = source->shelf;
    if (shelf->owner != source) {
        nl_shelf_clear(shelf);
        shelf->exr_samples =
            nl_read_exr_samples(&source->exr, source->image, source->geometry.orientation, source->exception, error);
        if (!shelf->exr_samples)
            return false;
        shelf->owner = source;
    }
    memcpy(samples, shelf->exr_samples + first, count * sizeof *samples);
    return true;
}

static bool export_rows(nl_source *source, bool raw, int y, int rows, float *samples, nlholo_error *error)
{
    const Image *image = readable(source, raw);
    return (image && ExportImagePixels(image, 0, y, image->columns, (size_t)rows, has_alpha(source) ? "RGBA" : "RGB",
                                       FloatPixel, samples, source->exception)) ||
           NL_FAIL(error, NLHOLO_HOST_FAILED, "ImageMagick could not give the pixels of %s", source->name);
}

static bool read_rows(void *handle, bool raw, int y, int rows, float *samples, nlholo_error *error)
{
    nl_source *source = handle;
    size_t channels = has_alpha(source) ? 4 : 3;
    size_t width = (size_t)nl_get_upright_layout(source->geometry).width;
    if (source->exr.route == NL_EXR_UNUSED
            ? !export_rows(source, raw, y, rows, samples, error)
            : !copy_exr_samples(source, (size_t)y * width * channels, (size_t)rows * width * channels, samples, error))
        return false;
    if (!raw)
        to_light(source, samples, width * (size_t)rows, channels);
    return true;
}

static const char *read_property(void *handle, const char *name)
{
    const nl_source *source = handle;
    return NL_CALL(GetImageProperty, source->exception, source->image, name);
}

/* Formats that can hold either kind of sample say which in a property. A PNG only remembers that of its source. */
static bool holds_floats(nl_source *source)
{
    if (NL_HAS_FORMAT(source->image, "PFM", "PHM", "EXR", "HDR", "FL32"))
        return true;
    const char *format = read_property(source, "quantum:format");
    return format && strcmp(format, "floating-point") == 0 && !strstr(source->image->magick, "PNG");
}

bool nl_open_source(nl_source *source, const char *title, nl_list_kind kind, nlholo_error *error)
{
    Image *image = source->image;
    const char *file = *image->magick_filename ? image->magick_filename : image->filename;
    size_t length = strlen(file);
    snprintf(source->name, sizeof source->name, *title ? "%.30s ('%.120s')" : "%s'%.120s'", title,
             file + (length > 120 ? length - 120 : 0));
    source->colour = nl_colour_of(image, source->exception);
    source->geometry = (nl_image_geometry){(int)image->columns, (int)image->rows, (int)image->orientation};
    if (!nl_is_exr(image, source->exception) || read_property(source, NL_FORMAT_PROPERTY))
        return kind != NL_LIST_DEPTH_CHANNELS ||
               NL_FAIL(error, NLHOLO_BAD_INPUT, "%s is not an EXR file, so it needs a depth map", source->name);
    if (!nl_open_exr(&source->exr, image, kind, source->name, source->exception, error))
        return false;
    source->geometry.width = source->exr.width;
    source->geometry.height = source->exr.height;
    source->colour.premultiplied = has_alpha(source);
    return true;
}

nlholo_input nl_get_source_input(nl_source *source)
{
    nl_upright_layout upright = nl_get_upright_layout(source->geometry);
    bool is_floating = holds_floats(source);
    return (nlholo_input){.name = source->name,
                          .width = upright.width,
                          .height = upright.height,
                          .bits = (int)source->image->depth,
                          .alpha = has_alpha(source),
                          .linear = source->colour.linear,
                          .floating = is_floating,
                          .clipped = !MAGICKCORE_HDRI_ENABLE && source->exr.route != NL_EXR_FROM_FILE,
                          .may_be_signed = !is_floating && NL_HAS_FORMAT(source->image, "TIFF", "TIFF64", "FITS"),
                          .is_distance = source->exr.is_distance,
                          .is_hologram = read_property(source, NL_FORMAT_PROPERTY) != nullptr,
                          .read = read_rows,
                          .property = read_property,
                          .handle = source};
}
