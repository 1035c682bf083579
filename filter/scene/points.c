#include "scene/points.h"

#include <string.h>
#include <sys/stat.h>

#include "core/host.h"
#include "core/text.h"
#include "scene/look.h"
#include "scene/pose.h"
#include "scene/srgb.h"

enum {
    RUN = 1 << 14, /* points, for one task */
    ABREAST = 16,  /* columns that creep together, so that they share cache lines */
};

/* A file of this size takes long enough to read that its first HEADER_BYTES are checked beforehand. */
static constexpr size_t LARGE_FILE_BYTES = 256 << 20;
static constexpr size_t HEADER_BYTES = 1 << 20;

/* A narrower spot stays centred on its pixel, since its total light would vary with its position in the pixel. */
static constexpr double MIN_SUBPIXEL_DIAMETER = 3;

static void decode_run(void *context, int run, int worker)
{
    (void)worker;
    const nl_cloud *cloud = context;
    const float *curve = nl_srgb_curve();
    for (size_t i = (size_t)run * RUN; i < cloud->count && i < (size_t)(run + 1) * RUN; i++) {
        float *colour = cloud->points[i].colour;
        for (int k = 0; k < 3; k++)
            colour[k] =
                cloud->white > 0 ? nl_srgb_light(curve, nl_lesser(nl_greater(colour[k] / cloud->white, 0), 1)) : 1;
    }
}

bool nlholo_check_cloud_size(const char *path, const nlholo_host *host, nlholo_error *error)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size < LARGE_FILE_BYTES)
        return true;
    nlholo_bytes start;
    return host->read_file(host->context, path, HEADER_BYTES, &start, error) &&
           nl_check_file_size(path, (size_t)status.st_size, NL_MAX_PLY_BYTES, error) &&
           nl_check_ply_point_count(start, path, error);
}

bool nl_points_load(nl_cloud *cloud, const nlholo_options *options, const nlholo_host *host, nlholo_error *error)
{
    nlholo_bytes file;
    if (!nlholo_check_cloud_size(options->points, host, error) ||
        !nl_read_file(host, options->points, NL_MAX_PLY_BYTES, &file, error) ||
        !nl_ply_parse(file, options->points, host->threads, cloud, error))
        return false;
    nl_parallel(host->threads, nl_ceil_div((int)cloud->count, RUN), decode_run, cloud);
    return true;
}

static bool on_each_pixel(nl_easel *easel, nl_pass_kind kind, nl_points_pass how, nlholo_error *error)
{
    return nl_easel_run(easel, (nl_pass){kind, how.width, how.height, .points = how}, error);
}

/* Gives each point that shows its size. */
static bool widen(nl_easel *easel, nl_points_pass *how, nl_cloud cloud, const nlholo_options *options,
                  const nlholo_host *host, nlholo_error *error)
{
    nl_look look;
    if (!on_each_pixel(easel, NL_PASS_SETTLE, *how, error) || !nl_look_for(easel, *how, options, &look, error))
        return false;
    if (100 * look.points < cloud.count && 1000 * look.points < nl_pixels_of(options->size))
        NL_WARN(host, "the %zu points fall on only %zu pixels: remove any that lie far from the rest, or give unit",
                cloud.count, look.points);
    NL_LOG(host, options, "%zu of %zu points show, as %s of %s px; %zu more are invalid", look.points, cloud.count,
           look.spots ? "spots" : "discs", nl_print("%.3g", look.diameter).text, cloud.skipped);
    how->spots = look.spots;
    how->radius = (float)(look.diameter + look.spots) / 2;
    how->is_subpixel = look.spots && look.diameter >= MIN_SUBPIXEL_DIAMETER;
    float reach = how->radius + (how->is_subpixel ? (float)M_SQRT1_2 : 0); /* from the centre of the point's pixel */
    how->farthest = (int)(look.spots ? ceilf(reach * reach) - 1 : reach * reach);
    return how->farthest < 1 || on_each_pixel(easel, NL_PASS_WIDEN, *how, error);
}

static bool paint(nl_easel *easel, nl_points_pass how, const nlholo_options *options, nlholo_error *error)
{
    for (int index = 0; index < options->wavelength.count; index++, how.light += nl_pixels_of(options->size)) {
        memcpy(how.weights, nl_channel_weights(nl_channel_of(options, index)), sizeof how.weights);
        if (!on_each_pixel(easel, NL_PASS_PAINT, how, error))
            return false;
    }
    return true;
}

/* The closest seed along each row, and then down each column, is the closest of all. This uses the owners up. */
static bool find_planes(nl_easel *easel, nl_points_pass how, uint16_t *planes, nlholo_error *error)
{
    size_t width = (size_t)how.width;
    size_t height = (size_t)how.height;
    how.seeds = (uint32_t *)how.shown;
    nl_creep_pass rows = {how.seeds, (uint32_t *)how.owner, NULL, height, width, width, 1};
    nl_creep_pass columns = {how.seeds, (uint32_t *)how.owner, NULL, width, 1, height, width};
    columns.planes = planes;
    return on_each_pixel(easel, NL_PASS_SOW, how, error) &&
           nl_easel_run(easel, (nl_pass){NL_PASS_CREEP, 1, how.height, .creep = rows}, error) &&
           nl_easel_run(easel, (nl_pass){NL_PASS_CREEP, ABREAST, nl_ceil_div(how.width, ABREAST), .creep = columns},
                        error);
}

bool nl_points_draw(nl_easel *easel, nl_cloud cloud, nlholo_options *options, const nlholo_host *host,
                    nl_drawing *drawing, nlholo_error *error)
{
    size_t pixels = nl_pixels_of(options->size);
    int32_t *words = nl_easel_room(easel, NL_STORE_PIXELS, 3 * pixels * sizeof *words, error);
    float *light =
        nl_easel_room(easel, NL_STORE_LIGHT, (size_t)options->wavelength.count * pixels * sizeof *light, error);
    uint16_t *planes = nl_easel_room(easel, NL_STORE_DEPTHS, pixels * sizeof *planes, error);
    if (!words || !light || !planes)
        return false;
    nl_points_pass how = {.points = cloud.points,
                          .count = cloud.count,
                          .width = options->size.width,
                          .height = options->size.height,
                          .shown = words,
                          .nearness = (float *)(words + pixels),
                          .owner = words + 2 * pixels,
                          .light = light,
                          .last_plane = options->planes - 1,
                          .last_is_nearest = nl_last_is_nearest(options)};
    bool done = nl_project(easel, &how, cloud.anchor, options, error) &&
                widen(easel, &how, cloud, options, host, error) && paint(easel, how, options, error) &&
                find_planes(easel, how, planes, error);
    *drawing = (nl_drawing){light, planes, how.spots};
    return done;
}
