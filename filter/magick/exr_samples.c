/* The samples of an EXR's selected channels: from ImageMagick's image, or from the file. */
#include <string.h>
#include <sys/param.h>

#include "core/system.h"
#include "magick/exr.h"
#include "magick/orientation.h"

typedef struct upright_image {
    float *samples;
    int channel_count;
    nl_upright_layout layout;
} upright_image;

static float *get_pixel(const upright_image *upright, int64_t x, int64_t y)
{
    nl_upright_layout layout = upright->layout;
    return upright->samples + (layout.origin + x * layout.x_step + y * layout.y_step) * upright->channel_count;
}

static bool copy_image_channels(const nl_exr *exr, const Image *image, const upright_image *upright,
                                ExceptionInfo *exception)
{
#if NL_MAGICK_MAJOR >= 7
    for (int y = 0; y < exr->height; y++) {
        const Quantum *pixel = GetVirtualPixels(image, 0, y, image->columns, 1, exception);
        if (!pixel)
            return false;
        for (int x = 0; x < exr->width; x++, pixel += GetPixelChannels(image))
            for (int i = 0; i < upright->channel_count; i++)
                get_pixel(upright, x, y)[i] =
                    (float)(QuantumScale * GetPixelChannel(image, (PixelChannel)exr->image_channels[i], pixel));
    }
    return true;
#else
    (void)exr, (void)image, (void)upright, (void)exception;
    return false;
#endif
}

/* Decodes a chunk into a plane of floats for each channel, and copies what lies in the display window. The chunk's top
   left corner is at (left, top) in that window. */
static bool read_chunk(const nl_exr *exr, exr_const_context_t file, const exr_chunk_info_t *chunk, int64_t left,
                       int64_t top, const upright_image *upright)
{
    int part = exr->selection.part;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers" /* OpenEXR 3.4's macro sets only the first field */
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
#pragma GCC diagnostic pop
    size_t plane_size = (size_t)chunk->width * (size_t)chunk->height;
    bool succeeded = exr_decoding_initialize(file, part, chunk, &decoder) == EXR_ERR_SUCCESS;
    float *planes = succeeded ? calloc((size_t)decoder.channel_count * plane_size, sizeof *planes) : nullptr;
    for (int i = 0; planes && i < decoder.channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder.channels[i];
        channel->decode_to_ptr = (uint8_t *)(planes + (size_t)i * plane_size);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof *planes;
        channel->user_pixel_stride = sizeof *planes;
        channel->user_line_stride = chunk->width * (int32_t)sizeof *planes;
    }
    succeeded = planes && exr_decoding_choose_default_routines(file, part, &decoder) == EXR_ERR_SUCCESS &&
                exr_decoding_run(file, part, &decoder) == EXR_ERR_SUCCESS;
    for (int64_t y = MAX(top, 0); succeeded && y < MIN(top + chunk->height, exr->height); y++)
        for (int64_t x = MAX(left, 0); x < MIN(left + chunk->width, exr->width); x++)
            for (int i = 0; i < upright->channel_count; i++)
                get_pixel(upright, x, y)[i] = planes[(size_t)exr->selection.channels[i] * plane_size +
                                                     (size_t)((y - top) * chunk->width + x - left)];
    free(planes);
    exr_decoding_destroy(file, &decoder);
    return succeeded;
}

/* A block of scan lines is a tile as wide as the data window. */
static bool read_chunks(const nl_exr *exr, exr_const_context_t file, const upright_image *upright)
{
    int part = exr->selection.part;
    exr_attr_box2i_t data;
    exr_attr_box2i_t display;
    exr_storage_t storage = EXR_STORAGE_LAST_TYPE;
    exr_get_data_window(file, part, &data);
    exr_get_display_window(file, part, &display);
    exr_get_storage(file, part, &storage);
    int32_t tile_width = INT32_MAX;
    int32_t tile_height = 0;
    bool is_tiled = storage == EXR_STORAGE_TILED;
    exr_result_t result = is_tiled ? exr_get_tile_sizes(file, part, 0, 0, &tile_width, &tile_height)
                                   : exr_get_scanlines_per_chunk(file, part, &tile_height);
    if (result != EXR_ERR_SUCCESS || (!is_tiled && storage != EXR_STORAGE_SCANLINE))
        return false;
    for (int64_t y = data.min.y, row = 0; y <= data.max.y; y += tile_height, row++) {
        for (int64_t x = data.min.x, column = 0; x <= data.max.x; x += tile_width, column++) {
            exr_chunk_info_t chunk;
            result = is_tiled ? exr_read_tile_chunk_info(file, part, (int)column, (int)row, 0, 0, &chunk)
                              : exr_read_scanline_chunk_info(file, part, (int)y, &chunk);
            if (result != EXR_ERR_SUCCESS ||
                !read_chunk(exr, file, &chunk, x - display.min.x, y - display.min.y, upright))
                return false;
        }
    }
    return true;
}

static bool read_file_channels(const nl_exr *exr, const Image *image, const upright_image *upright, size_t sample_count)
{
    exr_context_t file = nl_open_exr_file(image);
    if (!file)
        return false;
    for (size_t i = 0; i < sample_count; i++)
        upright->samples[i] = exr->empty_value;
    /* Another program may have replaced the file since its channels were selected. */
    nl_exr_selection selection = exr->is_distance ? nl_select_exr_depth(file) : nl_select_exr_colour(file);
    bool succeeded = selection.part == exr->selection.part && selection.rank == exr->selection.rank &&
                     memcmp(selection.channels, exr->selection.channels, sizeof selection.channels) == 0 &&
                     read_chunks(exr, file, upright);
    exr_finish(&file);
    return succeeded;
}

float *nl_read_exr_samples(const nl_exr *exr, const Image *image, int orientation, ExceptionInfo *exception,
                           nlholo_error *error)
{
    upright_image upright = {.channel_count = 3 + exr->has_alpha,
                             .layout =
                                 nl_get_upright_layout((nl_image_geometry){exr->width, exr->height, orientation})};
    size_t sample_count = (size_t)exr->width * (size_t)exr->height * (size_t)upright.channel_count;
    upright.samples = nl_alloc(sample_count * sizeof *upright.samples, error);
    if (!upright.samples)
        return nullptr;
    if (exr->route == NL_EXR_FROM_FILE ? read_file_channels(exr, image, &upright, sample_count)
                                       : copy_image_channels(exr, image, &upright, exception))
        return upright.samples;
    nl_report(error, NLHOLO_BAD_INPUT,
              "cannot decode the channels of '%.300s': it is damaged, or has a compression that this OpenEXR lacks",
              image->filename);
    free(upright.samples);
    return nullptr;
}
