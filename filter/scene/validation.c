#include "scene/validation.h"

#include <stdatomic.h>

#include "core/host.h"
#include "core/rows.h"

static constexpr double MAX_SATURATED_FRACTION = 0.9; /* of the pixels that are not black */
static constexpr double MAX_FRONT_OPACITY = 0.9;      /* as a mean over the scene */

typedef struct pixel_counts {
    const nlholo_input *image;
    atomic_size_t visible, lit, saturated; /* each is a subset of the previous one */
} pixel_counts;

static bool count_row_pixels(void *context, int, const float *pixel, nlholo_error *)
{
    pixel_counts *counts = context;
    size_t visible = 0;
    size_t lit = 0;
    size_t saturated = 0;
    for (int x = 0; x < counts->image->width; x++, pixel += nl_channels(counts->image)) {
        if (counts->image->alpha && pixel[3] <= 0)
            continue;
        float brightest = nl_greater(nl_greater(pixel[0], pixel[1]), pixel[2]);
        visible++;
        lit += brightest > 0;
        saturated += brightest >= 1;
    }
    counts->visible += visible;
    counts->lit += lit;
    counts->saturated += saturated;
    return true;
}

bool nl_check_not_hologram(const nlholo_input *image, nlholo_error *error)
{
    return !image->is_hologram ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s is already a hologram: give the original image, or see it with nlholo-preview. To use it as an "
                   "image, remove its property with +set " NL_FORMAT_PROPERTY,
                   image->name);
}

bool nl_check_float_clipping(const nlholo_input *image, int thread_count, nlholo_error *error)
{
    if (!image->floating || !image->clipped)
        return true;
    pixel_counts counts = {.image = image};
    if (!nl_read_rows(image, true, thread_count, count_row_pixels, &counts, error))
        return false;
    return (double)counts.saturated <= MAX_SATURATED_FRACTION * (double)counts.lit ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s holds floats that are nearly all 1 or more, such as 0 to 255, and this ImageMagick clips them "
                   "to 1: use an HDRI build, or save the image with integer samples",
                   image->name);
}

/* A video may fade to black. */
bool nl_check_black_scene(const nl_scene *scene, nlholo_error *error)
{
    const nlholo_input *image = scene->pictures;
    if (scene->options->scene == NL_SCENE_POINTS || scene->options->is_stream || scene->sheets > 1 || !image->alpha)
        return true;
    pixel_counts counts = {.image = image};
    if (!nl_read_rows(image, true, scene->host->threads, count_row_pixels, &counts, error))
        return false;
    size_t pixel_count = nl_pixels_of((nl_size){image->width, image->height});
    return counts.lit > 0 || counts.visible == 0 || counts.visible == pixel_count ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s is black on a transparent background, so it has no light: make it white with -channel RGB "
                   "-negate +channel, or its background with -background white -flatten",
                   image->name);
}

bool nl_check_front_layer(const nl_scene *scene, nlholo_error *error)
{
    if (scene->sheets == 1 || scene->options->given[NL_KEY_OCCLUSION])
        return true;
    nl_lit front;
    if (!nl_scene_light(scene, 0, 0, &front, error))
        return false;
    nl_pass pass = {NL_PASS_COUNT_COVER, front.rect.width, front.rect.height, .cover = {.cover = (float *)front.cover}};
    nl_totals opacity;
    if (!nl_easel_sum(scene->easel, pass, &opacity, error))
        return false;
    double mean_opacity = fmin(opacity.wanted / (double)nl_area(scene->rect), 1);
    if (mean_opacity <= MAX_FRONT_OPACITY)
        return true;
    nl_report(error, NLHOLO_BAD_INPUT,
              "the front layer, %s, hides %.0f%% of the %d behind it: give occlusion=false to add the light of all "
              "layers, as for a volume, or occlusion=true if that is intended",
              scene->pictures[scene->reversed ? scene->sheets - 1 : 0].name, 100 * mean_opacity, scene->sheets - 1);
    if (scene->options->is_stream)
        NL_WARN(scene->host, "%s", error->message);
    return scene->options->is_stream;
}
