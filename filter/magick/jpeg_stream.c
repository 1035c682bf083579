#include "magick/jpeg_stream.h"

#include "core/image.h"
#include "core/system.h"
#include "magick/colour.h"
#include "magick/orientation.h"

typedef struct row_sink {
    const nlholo_image *image;
    nl_image_geometry geometry;
    int row_count;
} row_sink;

bool nl_can_stream_jpeg(Image *header, ExceptionInfo *exception)
{
    if (!NL_HAS_FORMAT(header, "JPEG") || header->next || header->depth != 8 || NL_HAS_ALPHA(header))
        return false;
    nl_colour colour = nl_colour_of(header, exception);
    return !colour.foreign && !colour.profiled;
}

static uint8_t convert_to_byte(Quantum sample)
{
    return (uint8_t)(int)((float)sample * (UINT8_MAX / (float)QuantumRange) + 0.5F);
}

static size_t store_row(const Image *image, const void *pixels, const size_t width)
{
    row_sink *sink = image->client_data;
    if (!pixels)
        return width;
    if (width != (size_t)sink->geometry.width || sink->row_count == sink->geometry.height)
        return 0;
    nl_upright_layout layout = nl_get_upright_layout(sink->geometry);
    int channel_count = sink->image->channels;
    uint8_t *bytes =
        (uint8_t *)sink->image->samples + (layout.origin + sink->row_count++ * layout.y_step) * channel_count;
    for (size_t x = 0; x < width; x++) {
#if NL_MAGICK_MAJOR >= 7
        const Quantum *pixel = (const Quantum *)pixels + x * GetPixelChannels(image);
        Quantum rgb[] = {GetPixelRed(image, pixel), GetPixelGreen(image, pixel), GetPixelBlue(image, pixel)};
#else
        const PixelPacket *pixel = (const PixelPacket *)pixels + x;
        Quantum rgb[] = {pixel->red, pixel->green, pixel->blue};
#endif
        for (int i = 0; i < channel_count && i < 3; i++)
            bytes[(ptrdiff_t)x * layout.x_step * channel_count + i] = convert_to_byte(rgb[i]);
    }
    return width;
}

bool nl_stream_jpeg(const ImageInfo *info, const Image *header, nl_image_geometry geometry, nlholo_image *image,
                    ExceptionInfo *exception, nlholo_error *error)
{
    nl_upright_layout layout = nl_get_upright_layout(geometry);
    *image = (nlholo_image){
        .width = layout.width, .height = layout.height, .channels = nl_is_grey_space(header->colorspace) ? 1 : 3};
    image->samples = nl_alloc(nl_image_bytes(image), error);
    if (!image->samples)
        return false;
    row_sink sink = {image, geometry, 0};
    ImageInfo *stream_info = CloneImageInfo(info);
    stream_info->client_data = &sink;
    CopyMagickString(stream_info->filename, "JPEG:", sizeof stream_info->filename);
    Image *streamed = ReadStream(stream_info, store_row, exception);
#if NL_MAGICK_MAJOR < 7
    if (streamed)
        InheritException(exception, &streamed->exception);
#endif
    DestroyImageList(streamed);
    DestroyImageInfo(stream_info);
    return sink.row_count == geometry.height;
}
