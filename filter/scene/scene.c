#include "scene/scene.h"

#include "scene/depth.h"
#include "scene/validation.h"

/* Layers whose light takes more than this do not stay on the easel, so that any number of them fits. */
static const size_t KEPT_BYTES = (size_t)256 << 20;

bool nl_scene_group(const nlholo_options *options, size_t count, size_t *group, nlholo_error *error)
{
    *group = options->scene == NL_SCENE_RGBD ? 2 : 1;
    if (options->scene == NL_SCENE_LAYERS)
        *group = count;
    if (options->scene == NL_SCENE_POINTS && count > 1)
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "points take the place of one image, and there are %zu: give only xc:", count);
    if (*group > NL_MAX_PLANES)
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "scene=layers takes at most %d images, and there are %zu: merge some",
                       NL_MAX_PLANES, count);
    return count % *group == 0 || NL_FAIL(error, NLHOLO_BAD_INPUT,
                                          "scene=rgbd needs an even number of images, not %zu: give each picture and "
                                          "then its depth map, or only EXR files with a Z channel",
                                          count);
}

static int picture_of(const nl_scene *scene, int sheet)
{
    return scene->reversed ? scene->sheets - 1 - sheet : sheet;
}

static nl_placement placement_of(const nl_scene *scene, int sheet)
{
    const nlholo_input *picture = &scene->pictures[picture_of(scene, sheet)];
    return nl_place((nl_size){picture->width, picture->height}, scene->options->size, scene->options->fit);
}

/* Within what rounding the smaller image's sides to whole pixels can do. */
static bool same_shape(const nlholo_input *a, const nlholo_input *b)
{
    double skew = fabs((double)a->width * b->height - (double)a->height * b->width);
    return skew < fmax(fmax(a->width, a->height), fmax(b->width, b->height));
}

static bool read_depth(nl_scene *scene, nlholo_error *error)
{
    const nlholo_input *picture = scene->pictures;
    const nlholo_input *depth = picture + 1;
    if (!same_shape(picture, depth))
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "the depth map %s is %dx%d, not the shape of its picture %s, %dx%d: crop both to the same view",
                       depth->name, depth->width, depth->height, picture->name, picture->width, picture->height);
    scene->planes = nl_depth_planes(depth, scene->options, placement_of(scene, 0), scene->host, error);
    return scene->planes != NULL;
}

static bool hides(const nl_scene *scene)
{
    return scene->sheets > 1 && scene->options->occlusion;
}

/* For `count` wavelengths from this index. */
static nl_picture picture_for(const nl_scene *scene, int sheet, int index, int count)
{
    return (nl_picture){&scene->pictures[picture_of(scene, sheet)], nl_channel_of(scene->options, index), count,
                        .covers = hides(scene)};
}

/* The room on the easel for a sheet with that many wavelengths. */
static size_t sheet_floats(const nl_scene *scene, int count)
{
    return (size_t)(count + hides(scene)) * nl_area(scene->rect);
}

bool nl_scene_open(nl_scene *scene, nlholo_options *options, const nlholo_input *images, size_t group,
                   const nlholo_host *host, nlholo_error *error)
{
    bool layers = options->scene == NL_SCENE_LAYERS;
    *scene = (nl_scene){.options = options,
                        .host = host,
                        .pictures = images,
                        .sheets = layers ? (int)group : 1,
                        .rect = {0, 0, options->size.width, options->size.height},
                        .reversed = layers && nl_last_is_nearest(options)};
    if (options->scene == NL_SCENE_POINTS)
        return nl_points_load(&scene->cloud, options, host, error);
    for (int sheet = 0; sheet < scene->sheets; sheet++)
        if (!nl_check_float_clipping(&images[sheet], host->threads, error))
            return false;
    scene->rect = nl_visible_part(placement_of(scene, 0));
    /* Centred extents nest, so the longest holds them all. */
    for (int sheet = 1; sheet < scene->sheets; sheet++) {
        nl_rect a = scene->rect;
        nl_rect b = nl_visible_part(placement_of(scene, sheet));
        scene->rect =
            (nl_rect){nl_min(a.x, b.x), nl_min(a.y, b.y), nl_max(a.width, b.width), nl_max(a.height, b.height)};
    }
    size_t floats = (size_t)scene->sheets * sheet_floats(scene, options->wavelength.count);
    scene->kept = scene->sheets == 1 || floats * sizeof(float) <= KEPT_BYTES;
    if (scene->kept && !nl_needs_bands(picture_for(scene, 0, 0, 1), placement_of(scene, 0)))
        scene->early = picture_for(scene, 0, 0, options->wavelength.count);
    return (options->scene != NL_SCENE_RGBD || read_depth(scene, error)) &&
           (!scene->early.input || nl_picture_read(&scene->early, host->threads, error));
}

void nl_scene_close(nl_scene *scene)
{
    free(scene->early.light);
    free(scene->planes);
    free(scene->cloud.points);
}

static bool mount_points(nl_scene *scene, nlholo_error *error)
{
    nl_cloud sent = scene->cloud;
    nl_block block = nl_block_of(sent.points, sent.count * sizeof *sent.points);
    sent.points = (nl_point *)nl_easel_send(scene->easel, NL_STORE_SOURCE, block, error);
    return sent.points && nl_points_draw(scene->easel, sent, scene->options, scene->host, &scene->drawing, error);
}

/* A photograph's light may take more memory than all the work to come, so the host's copy is not kept. */
static bool place_sheet(const nl_scene *scene, int sheet, nl_picture picture, bool read, float *placed,
                        nlholo_error *error)
{
    nl_placement placement = placement_of(scene, sheet);
    if (nl_needs_bands(picture, placement))
        return nl_place_in_bands(picture, placement, scene->host->threads, scene->easel, placed, error);
    bool done = (read || nl_picture_read(&picture, scene->host->threads, error)) &&
                nl_picture_place(&picture, placement, scene->easel, placed, error);
    free(picture.light);
    return done;
}

static bool mount_pictures(nl_scene *scene, nlholo_error *error)
{
    int count = scene->options->wavelength.count;
    size_t floats = sheet_floats(scene, count);
    float *light = nl_easel_room(scene->easel, NL_STORE_LIGHT, (size_t)scene->sheets * floats * sizeof *light, error);
    scene->drawing.light = light;
    for (int sheet = 0; light && sheet < scene->sheets; sheet++) {
        nl_picture early = scene->early;
        scene->early = (nl_picture){0};
        if (!place_sheet(scene, sheet, early.input ? early : picture_for(scene, sheet, 0, count), early.input != NULL,
                         light + (size_t)sheet * floats, error))
            return false;
    }
    return light != NULL;
}

static bool mount_depths(nl_scene *scene, nlholo_error *error)
{
    nl_block block = nl_block_of(scene->planes, nl_area(scene->rect) * sizeof *scene->planes);
    scene->drawing.depths = nl_easel_send(scene->easel, NL_STORE_DEPTHS, block, error);
    return scene->drawing.depths != NULL;
}

bool nl_scene_mount(nl_scene *scene, nl_easel *easel, nlholo_error *error)
{
    scene->easel = easel;
    if (scene->cloud.points)
        return mount_points(scene, error);
    return (!scene->kept || mount_pictures(scene, error)) && (!scene->planes || mount_depths(scene, error)) &&
           nl_check_front_layer(scene, error);
}

bool nl_scene_light(const nl_scene *scene, int index, int sheet, nl_lit *lit, nlholo_error *error)
{
    nl_rect rect = scene->sheets == 1 ? scene->rect : nl_visible_part(placement_of(scene, sheet));
    int count = scene->options->wavelength.count;
    float *parts = scene->drawing.light;
    if (parts) {
        parts += (size_t)sheet * sheet_floats(scene, count);
    } else {
        parts = nl_easel_room(scene->easel, NL_STORE_LIGHT, sheet_floats(scene, 1) * sizeof *parts, error);
        if (!parts || !place_sheet(scene, sheet, picture_for(scene, sheet, index, 1), false, parts, error))
            return false;
        index = 0;
        count = 1;
    }
    *lit = (nl_lit){rect, parts + (size_t)index * nl_area(rect),
                    hides(scene) ? parts + (size_t)count * nl_area(rect) : NULL};
    return true;
}

bool nl_scene_emit(const nl_scene *scene, int index, nl_emitters *lot, nl_occupancy *planes, nlholo_error *error)
{
    nl_easel *easel = scene->easel;
    nl_emit_pass how = {.seed = scene->options->seed, .depths = scene->drawing.depths};
    if (hides(scene)) {
        size_t bytes = nl_area(scene->rect) * sizeof *how.hidden;
        how.hidden = nl_easel_room(easel, NL_STORE_PIXELS, bytes, error);
        if (!how.hidden || (lot->first_plane == 0 && !nl_easel_fill(easel, how.hidden, bytes, 0, error)))
            return false;
    }
    planes->total_intensity = 0;
    bool diffuse = scene->options->surface == NL_SURFACE_DIFFUSE;
    bool done = nl_emit_start(easel, lot, how.depths != NULL, error);
    for (int sheet = lot->first_plane; done && sheet < lot->first_plane + lot->sheets; sheet++) {
        how.picture = (uint64_t)picture_of(scene, sheet);
        done = nl_scene_light(scene, index, sheet, &how.lit, error) &&
               nl_emit_sheet(easel, how, diffuse, lot, sheet, planes, error);
    }
    return done;
}
