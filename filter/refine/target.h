/* The target: what a hologram's replay should look like. */
#ifndef NL_TARGET_H
#define NL_TARGET_H

#include "optics/viewer.h"
#include "scene/scene.h"

enum { NL_FEW_LAYERS = 8, NL_MOST_FRAMES = NL_FEW_LAYERS + 1 };

/* Consecutive views, whose weights add up to 1. */
typedef struct nl_views {
    int first, count;
    float lead; /* the weight of the first; the others share the rest */
} nl_views;

/* View 0 is the sharp picture, with each pixel on its own plane. The others are whole frames. */
#define NL_SHARP_VIEW ((nl_views){0, 1, 1})

/* Starts as zeros, and keeps its device memory from one scene to the next. */
typedef struct nl_target {
    nl_device *device;
    nl_problem problem; /* the viewer's, whose planes are meant here */
    int stride;         /* of the scene's planes among those */
    nl_sharp sharp;
    float peak; /* no amplitude is larger */
    bool used[NL_MAX_PLANES];
    int first_plane, last_plane; /* of those in use */

    nl_view views[1 + NL_MOST_FRAMES];
    float *wanted[1 + NL_MOST_FRAMES];
    nl_views refined, graded; /* those that refinement and a score are about */

    nl_field sheet, spare; /* scratch */
    nl_buffer amplitudes, planes, frames, sheets, groups;
} nl_target;

/* Halfway between the first and last planes in use. */
static inline double nl_target_middle(const nl_target *target)
{
    return (target->first_plane + target->last_plane) / 2.0;
}

/* Begins a target for a problem, with the sharp view alone. */
bool nl_target_start(nl_target *target, nl_device *device, nl_problem problem, int stride, nlholo_error *error);
void nl_target_release(nl_device *device, nl_target *target);

/* Sets the sharp picture from a map or one sheet in device memory. `used` is as in nl_occupancy; NULL for a sheet. */
bool nl_target_take(nl_target *target, nl_emitters emitters, const bool *used, nlholo_error *error);

/* To a map's sharp view, adds whole frames as a camera would take them. */
bool nl_target_add_defocus(nl_target *target, nlholo_error *error);

/* Sets the sharp picture and the views of a scene of layers, for the wavelength of this index: without `defocus`, only
 * those that are graded. */
bool nl_target_photograph(nl_target *target, const nl_scene *scene, int index, bool defocus, nlholo_error *error);

#endif
