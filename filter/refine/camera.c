/* Whole frames of a deep scene, as a camera would take them in ordinary light. Without these, refinement turns all that
   is out of focus to speckle. Blurring is table accumulation too: the tables are Gaussians. */
#include "optics/tables.h"
#include "refine/target.h"
#include "scene/layers.h"

enum {
    FRAMES = 4,
    GROUPS = 32, /* of planes that blur alike */
};

/* Against the frames. More sharpens what is in focus, and roughens what is not. */
static const float SHARP_WEIGHT = 1.0F / 3;

typedef struct camera {
    nl_target *target;
    int frames;
    int planes, stride; /* that are grouped, and how far apart they lie */
    int group_planes, groups;
    nl_tables tables; /* [frame][group] */
    nl_lut *lut;
} camera;

/* The blur's standard deviation in pixels: that of a cone a quarter of the panel's largest angle wide. But a smooth
   wave spreads over no more than a Fresnel zone, and to ask for more is to ask for speckle. */
static double blur_of(nl_optics optics, double z)
{
    double zone = nl_fresnel_zone(optics, z);
    return fmin(zone * zone / 8, zone);
}

static double blur_in(const camera *shot, int table)
{
    nl_problem problem = shot->target->problem;
    int first = table % shot->groups * shot->group_planes;
    double middle = shot->stride * (first + nl_min(first + shot->group_planes, shot->planes) - 1) / 2.0;
    int focus = shot->target->views[1 + table / shot->groups].plane;
    return blur_of(problem.optics, nl_plane_z(problem, middle) - nl_plane_z(problem, focus));
}

static int reach_in(const camera *shot, int table)
{
    nl_problem problem = shot->target->problem;
    return (int)fmin(rint(3 * blur_in(shot, table)), nl_max(problem.width, problem.height));
}

static bool make_tables(camera *shot, nlholo_error *error)
{
    int count = shot->frames * shot->groups;
    int reach = 0;
    for (int k = 0; k < count; k++)
        reach = nl_max(reach, reach_in(shot, k));
    if (!nl_tables_create(&shot->tables, count, reach, error))
        return false;
    for (int k = 0; k < count; k++) {
        nl_complex *table = nl_table(&shot->tables, k);
        double blur = blur_in(shot, k);
        reach = shot->tables.reaches[k] = reach_in(shot, k);
        float total = 0;
        for (int d = -reach; d <= reach; d++)
            total += table[d].re = d ? (float)exp(-d * d / (2 * blur * blur)) : 1;
        for (int d = -reach; d <= reach; d++)
            table[d].re /= total;
    }
    shot->lut = shot->target->device->ops->lut_create(shot->target->device, &shot->tables, error);
    return shot->lut != NULL;
}

/* Spreads the frames over the whole range of distances, used or not, since a preview may look anywhere in it. Returns
   their number. */
static int focus_evenly(nl_target *target)
{
    for (int frame = 0; frame < FRAMES; frame++)
        target->views[1 + frame] = (nl_view){NULL, (2 * frame + 1) * target->problem.planes / (2 * FRAMES)};
    target->refined = (nl_views){0, 1 + FRAMES, SHARP_WEIGHT};
    return FRAMES;
}

/* The same for a frame on each layer, which is right however they overlap. A preview looks in the middle by default, so
   for refinement a frame is added if no layer lies there. */
static int focus_on_layers(nl_target *target, int layers, bool defocus)
{
    int frames = layers + (defocus && layers % 2 == 0);
    for (int frame = 0; frame < frames; frame++)
        target->views[1 + frame] =
            (nl_view){NULL, frame < layers ? frame * target->stride : target->problem.planes / 2};
    target->refined = (nl_views){1, frames, 1 / (float)frames};
    target->graded = (nl_views){1, layers, 1 / (float)layers};
    return frames;
}

/* The frames' views are set. */
static bool open_camera(camera *shot, nl_target *target, int frames, int stride, nlholo_error *error)
{
    int planes = (target->problem.planes - 1) / stride + 1;
    size_t pixels = (size_t)target->sheet.width * (size_t)target->sheet.height;
    *shot = (camera){target, frames, planes, stride, .group_planes = nl_ceil_div(planes, GROUPS)};
    shot->groups = nl_ceil_div(planes, shot->group_planes);
    if (!nl_buffer_reserve(target->device, &target->frames, (size_t)frames * pixels * sizeof(float), error))
        return false;
    for (int frame = 0; frame < frames; frame++)
        target->wanted[1 + frame] = (float *)target->frames.data + (size_t)frame * pixels;
    return make_tables(shot, error);
}

static void close_camera(camera *shot)
{
    if (shot->lut)
        shot->target->device->ops->lut_destroy(shot->target->device, shot->lut);
    nl_tables_destroy(&shot->tables);
}

/* Blurs emitters, whose planes are groups, for each frame, and develops them with `pass`. */
static bool expose(const camera *shot, nl_emitters emitters, nl_pass pass, nlholo_error *error)
{
    nl_device *device = shot->target->device;
    nl_field blurred = shot->target->spare;
    pass.width = blurred.width;
    pass.height = blurred.height;
    pass.develop.blurred = blurred;
    for (int frame = 0; frame < shot->frames; frame++) {
        pass.develop.frame = shot->target->wanted[1 + frame];
        if (!device->ops->accumulate(device, shot->lut, emitters, -frame * shot->groups, false, blurred, error) ||
            !device->ops->pass(device, &pass, error))
            return false;
    }
    return true;
}

static bool expose_map(const camera *shot, nlholo_error *error)
{
    nl_target *target = shot->target;
    nl_field sheet = target->sheet;
    nl_emitters map = nl_emitters_of(sheet, NULL, target->peak * target->peak + 1);
    if (!nl_buffer_reserve(target->device, &target->groups, nl_sheet_size(map) * sizeof *map.plane, error))
        return false;
    map.plane = target->groups.data;
    nl_pass split = {NL_PASS_SPLIT, sheet.width, sheet.height,
                     .split = {target->sharp, shot->group_planes, sheet, map.plane}};
    return target->device->ops->pass(target->device, &split, error) &&
           expose(shot, map, (nl_pass){.kind = NL_PASS_DEVELOP}, error);
}

bool nl_target_add_defocus(nl_target *target, nlholo_error *error)
{
    if (target->problem.planes == 1 || target->problem.first_z == target->problem.last_z)
        return true;
    camera shot;
    bool done = open_camera(&shot, target, focus_evenly(target), 1, error) && expose_map(&shot, error);
    close_camera(&shot);
    return done;
}

/* Each group is blurred on its own, and then laid over those behind it. */
static bool expose_layers(const camera *shot, const nl_scene *scene, int index, nl_pile *pile, nlholo_error *error)
{
    for (int group = shot->groups - 1; group >= 0; group--) {
        int first = group * shot->group_planes;
        if (!nl_pile_add(pile, scene, index, first, nl_min(first + shot->group_planes, shot->planes), error))
            return false;
        nl_emitters plate = pile->plate;
        plate.first_plane = group;
        nl_pass over = {NL_PASS_OVER, .develop = {.first = group == shot->groups - 1, .last = group == 0}};
        if (!expose(shot, plate, over, error))
            return false;
    }
    return true;
}

/* More than a few layers are treated as a map. */
bool nl_target_photograph(nl_target *target, const nl_scene *scene, int index, bool defocus, nlholo_error *error)
{
    bool few = scene->sheets <= NL_FEW_LAYERS;
    camera shot = {0};
    nl_pile pile;
    bool done = nl_pile_start(&pile, scene, error);
    if (few || defocus) {
        int frames = few ? focus_on_layers(target, scene->sheets, defocus) : focus_evenly(target);
        done = done && open_camera(&shot, target, frames, target->stride, error) &&
               expose_layers(&shot, scene, index, &pile, error);
    } else {
        done = done && nl_pile_add(&pile, scene, index, 0, scene->sheets, error);
    }
    close_camera(&shot);
    nl_emitters map;
    nl_occupancy planes;
    return done && nl_pile_finish(&pile, scene->easel, &map, &planes, error) &&
           nl_target_take(target, map, planes.used, error);
}
