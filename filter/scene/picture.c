#include "scene/picture.h"

#include "core/error.h"
#include "core/rows.h"
#include "core/system.h"
#include "core/text.h"
#include "scene/srgb.h"

/* Far above any real high dynamic range, and far below where squares overflow. */
static const float BRIGHTEST = 1e12F;

/* No resampling or sharpening takes an sRGB sample this far above white. */
static constexpr float MAX_SRGB_SAMPLE = 2;

/* An image above this size is converted to light and resampled about BAND_PIXELS at a time. */
static constexpr size_t MAX_WHOLE_PIXELS = 3 << 22;
static constexpr double BAND_PIXELS = 1 << 22;

const float *nl_channel_weights(int channel)
{
    static const float weights[][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, [NL_LUMINANCE] = NL_LUMINANCE_WEIGHTS};
    return weights[channel];
}

static nl_size size_of(const nl_picture *picture)
{
    return (nl_size){picture->input->width, picture->input->height};
}

static bool check_srgb_floats(const nlholo_input *input, const float *row, nlholo_error *error)
{
    for (int i = 0; input->floating && !input->linear && i < input->width * nl_channels(input); i++)
        if (row[i] > MAX_SRGB_SAMPLE && row[i] <= BRIGHTEST)
            return NL_FAIL(error, NLHOLO_BAD_INPUT,
                           "%s has a float sample of %s, where sRGB white is 1: if white is 255, add -evaluate divide "
                           "255, and if the samples are linear light, add -set colorspace RGB",
                           input->name, nl_print("%.4g", row[i]).text);
    return true;
}

static bool light_row(void *context, int y, const float *pixel, nlholo_error *error)
{
    nl_picture picture = *(const nl_picture *)context;
    nlholo_input input = *picture.input;
    if (!check_srgb_floats(&input, pixel, error))
        return false;
    size_t pixels = nl_pixels_of(size_of(&picture));
    const float *curve = nl_srgb_curve();
    float weights[NL_COLOURS][3];
    for (int i = 0; i < picture.channels; i++)
        memcpy(weights[i], nl_channel_weights(picture.first_channel + i), sizeof *weights);
    size_t at = (size_t)y * (size_t)input.width;
    for (int x = 0; x < input.width; x++, at++, pixel += nl_channels(&input)) {
        float rgb[3];
        for (int i = 0; i < 3; i++)
            rgb[i] = input.linear ? pixel[i] : nl_srgb_light(curve, pixel[i]);
        float alpha = input.alpha ? pixel[3] : 1;
        for (int i = 0; i < picture.channels; i++) {
            float light = nl_weigh(weights[i], rgb) * alpha;
            if (!(fabsf(light) <= BRIGHTEST))
                return NL_FAIL(error, NLHOLO_BAD_INPUT, "%s has pixels that are infinite or not a number: replace them",
                               input.name);
            picture.light[(size_t)i * pixels + at] = nl_greater(light, 0);
        }
        if (picture.covers)
            picture.light[(size_t)picture.channels * pixels + at] = nl_unsettled_cover(rgb[0], rgb[1], rgb[2], alpha);
    }
    return true;
}

bool nl_picture_read(nl_picture *picture, int threads, nlholo_error *error)
{
    const nlholo_image *memory = picture->input->memory;
    picture->light = NULL;
    if (memory && memory->type == NLHOLO_UINT8)
        return true;
    picture->light = nl_alloc(nl_picture_parts(picture) * nl_pixels_of(size_of(picture)) * sizeof(float), error);
    return picture->light && nl_read_rows(picture->input, false, threads, light_row, picture, error);
}

/* Finds one part of a picture from its bytes on the easel. */
static bool look_up(const nl_picture *picture, nl_light_pass how, int part, nl_easel *easel, nlholo_error *error)
{
    const nlholo_image *image = picture->input->memory;
    bool cover = part == picture->channels;
    const float *curve = nl_srgb_curve();
    nl_tones tones;
    for (int level = 0; level <= UINT8_MAX; level++) {
        float share = tones.of[3][level] = nl_share_of_level(level, UINT8_MAX);
        float light = image->linear ? share : nl_srgb_light(curve, share);
        for (int i = 0; i < 3; i++)
            tones.of[i][level] = cover ? light : nl_channel_weights(picture->first_channel + part)[i] * light;
    }
    how.tones = nl_easel_copy(easel, NL_STORE_TABLES, nl_block_of(&tones, sizeof tones), error);
    return how.tones &&
           nl_easel_run(
               easel, (nl_pass){cover ? NL_PASS_INK : NL_PASS_LIGHT, image->width, image->height, .light = how}, error);
}

/* A layer with transparency covers by its alpha. One without would cover everything, so if it is drawn on black, that
   black is empty. A photograph's few black pixels are not. */
static bool settle_cover(nl_cover_pass how, nl_size size, nl_easel *easel, nlholo_error *error)
{
    nl_totals counts;
    if (!nl_easel_sum(easel, (nl_pass){NL_PASS_COUNT_COVER, size.width, size.height, .cover = how}, &counts, error))
        return false;
    how.by_ink = counts.cross == 0 && 100 * counts.seen >= (double)nl_pixels_of(size);
    return nl_easel_run(easel, (nl_pass){NL_PASS_COVER, size.width, size.height, .cover = how}, error);
}

/* Gives the easel one part, at the picture's own size: in `room` unless that is NULL. */
static float *bring(const nl_picture *picture, const uint8_t *bytes, int part, float *room, nl_easel *easel,
                    nlholo_error *error)
{
    size_t pixels = nl_pixels_of(size_of(picture));
    float *own = bytes ? NULL : picture->light + (size_t)part * pixels;
    if (own && !room && easel->device->ops->host_memory)
        return own;
    room = room ? room : nl_easel_room(easel, NL_STORE_WHOLE, pixels * sizeof *room, error);
    bool done = room && (own ? nl_easel_put(easel, room, nl_block_of(own, pixels * sizeof *own), error)
                             : look_up(picture, (nl_light_pass){bytes, picture->input->memory->channels, NULL, room},
                                       part, easel, error));
    return done ? room : NULL;
}

/* Where the rows of a picture, which may be a band of a larger image, go. */
typedef struct band_placement {
    nl_size image_size;
    int first_row; /* of the band in that image */
    nl_placement placement;
    size_t part_stride; /* from one placed part to the next */
} band_placement;

static bool place_band(const nl_picture *picture, band_placement band, nl_easel *easel, float *placed,
                       nlholo_error *error)
{
    const uint8_t *bytes = NULL;
    if (!picture->light) {
        const nlholo_image *image = picture->input->memory;
        nl_block block = {image->samples, nl_row_bytes(image), (size_t)image->height, nl_image_stride(image)};
        bytes = nl_easel_send(easel, NL_STORE_SOURCE, block, error);
        if (!bytes)
            return false;
    }
    nl_size size = band.image_size;
    bool moved = !nl_lies_as_it_is(size, band.placement);
    for (int part = 0; part < (int)nl_picture_parts(picture); part++, placed += band.part_stride) {
        float *whole = bring(picture, bytes, part, moved ? NULL : placed, easel, error);
        if (!whole || (part == picture->channels && !settle_cover((nl_cover_pass){whole, false}, size, easel, error)) ||
            (moved && !nl_resample(easel, whole, size, band.first_row, band.placement, placed, error)))
            return false;
    }
    return true;
}

bool nl_picture_place(const nl_picture *picture, nl_placement placement, nl_easel *easel, float *placed,
                      nlholo_error *error)
{
    band_placement whole = {size_of(picture), 0, placement, nl_area(nl_visible_part(placement))};
    return place_band(picture, whole, easel, placed, error);
}

/* A layer's opacity depends on all of its pixels. */
bool nl_needs_bands(nl_picture picture, nl_placement placement)
{
    return !picture.covers && nl_pixels_of(size_of(&picture)) > MAX_WHOLE_PIXELS &&
           !nl_lies_as_it_is(size_of(&picture), placement);
}

bool nl_place_in_bands(nl_picture picture, nl_placement placement, int thread_count, nl_easel *easel, float *placed,
                       nlholo_error *error)
{
    const nlholo_input *image = picture.input;
    band_placement band = {size_of(&picture), 0, placement, nl_area(nl_visible_part(placement))};
    double placed_rows = BAND_PIXELS / (double)nl_pixels_of(band.image_size) * placement.y.length;
    int band_height = (int)fmin(ceil(placed_rows), placement.y.count);
    bool succeeded = true;
    for (int y = 0; succeeded && y < placement.y.count; y += band_height) {
        band.placement.y.first = placement.y.first + y;
        band.placement.y.count = nl_min(band_height, placement.y.count - y);
        int row_count = nl_find_source_rows(band.placement, image->height, &band.first_row);
        nl_row_range rows;
        picture.input = nl_select_rows(&rows, image, band.first_row, row_count);
        succeeded = nl_picture_read(&picture, thread_count, error) &&
                    place_band(&picture, band, easel, placed + (size_t)y * (size_t)placement.x.count, error);
        free(picture.light);
    }
    return succeeded;
}
