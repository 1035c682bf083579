#include "library/png.h"

#include <endian.h>
#include <png.h>
#include <string.h>

#include "core/error.h"
#include "core/image.h"

enum { CHUNK_BYTES = 1 << 18 };

typedef struct writing {
    nl_sink *sink;
    void *context;
    nlholo_error *error;
} writing;

bool nl_png_check(const nlholo_image *image, nlholo_error *error)
{
    return nl_image_check(image, error) &&
           ((image->channels % 2 == 1 && image->type != NLHOLO_FLOAT) ||
            NL_FAIL(error, NLHOLO_BAD_INPUT, "only grey or RGB images of 8 or 16 bits can be saved"));
}

static void give_up(png_structp png, png_const_charp message)
{
    nl_report(((writing *)png_get_error_ptr(png))->error, NLHOLO_BAD_INPUT, "cannot write a PNG: %s", message);
    png_longjmp(png, 1);
}

static void keep_quiet(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void put(png_structp png, png_bytep bytes, size_t count)
{
    const writing *w = png_get_io_ptr(png);
    if (!w->sink(w->context, bytes, count))
        png_error(png, "the output took no more");
}

static void no_flush(png_structp png)
{
    (void)png;
}

/* In the order of their names, whatever order they came in. */
static void add_properties(png_structp png, png_infop info, const nlholo_image *image)
{
    for (const char *last = "";;) {
        const nlholo_property *next = NULL;
        for (size_t i = 0; i < image->property_count; i++) {
            const nlholo_property *property = &image->properties[i];
            if (strcmp(property->name, last) > 0 && (!next || strcmp(property->name, next->name) < 0))
                next = property;
        }
        if (!next)
            return;
        png_text text = {PNG_TEXT_COMPRESSION_NONE, (char *)next->name, .text = (char *)next->value};
        png_set_text(png, info, &text, 1);
        last = next->name;
    }
}

/* The samples are stored and not deflated. That is several times faster, and a refined phase barely shrinks. */
static void write_image(png_structp png, png_infop info, const nlholo_image *image)
{
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height,
                 8 * (int)nl_sample_bytes(image->type), image->channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, 0);
    png_set_compression_buffer_size(png, CHUNK_BYTES);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    add_properties(png, info, image);
    png_write_info(png, info);
    if (BYTE_ORDER == LITTLE_ENDIAN)
        png_set_swap(png);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, nl_image_row(image, y));
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const nlholo_image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_image(png, info, image);
    return true;
}

bool nlholo_png_write(const nlholo_image *image, nl_sink *sink, void *context, nlholo_error *error)
{
    writing w = {sink, context, error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &w, give_up, keep_quiet);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &w, put, no_flush);
    if (!info)
        nl_report_no_memory(error, 0);
    bool done = info && try_writing(png, info, image);
    png_destroy_write_struct(&png, &info);
    return done;
}
