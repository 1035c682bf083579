#include "refine/target.h"

bool nl_target_start(nl_target *target, nl_device *device, nl_problem problem, int stride, nlholo_error *error)
{
    size_t pixels = (size_t)problem.width * (size_t)problem.height;
    target->device = device;
    target->problem = problem;
    target->stride = stride;
    target->refined = target->graded = NL_SHARP_VIEW;
    if (!nl_buffer_reserve(device, &target->amplitudes, pixels * sizeof(float), error) ||
        !nl_buffer_reserve(device, &target->planes, pixels * sizeof(uint16_t), error) ||
        !nl_buffer_reserve(device, &target->sheets, 2 * pixels * sizeof(nl_complex), error))
        return false;
    target->sharp = (nl_sharp){target->amplitudes.data, target->planes.data};
    target->wanted[0] = target->sharp.amplitude;
    target->sheet = nl_packed(target->sheets.data, problem.width, problem.height);
    target->spare = nl_packed(target->sheet.data + pixels, problem.width, problem.height);
    return true;
}

void nl_target_release(nl_device *device, nl_target *target)
{
    nl_buffer_release(device, &target->amplitudes);
    nl_buffer_release(device, &target->planes);
    nl_buffer_release(device, &target->frames);
    nl_buffer_release(device, &target->sheets);
    nl_buffer_release(device, &target->groups);
}

bool nl_target_take(nl_target *target, nl_emitters emitters, const bool *used, nlholo_error *error)
{
    target->peak = emitters.peak;
    target->first_plane = target->problem.planes;
    for (int plane = 0; plane < target->problem.planes; plane++) {
        target->used[plane] = plane % target->stride == 0 && (!used || used[plane / target->stride]);
        if (target->used[plane]) {
            target->first_plane = nl_min(target->first_plane, plane);
            target->last_plane = plane;
        }
    }
    target->views[0] =
        (nl_view){target->first_plane < target->last_plane ? target->sharp.plane : NULL, target->first_plane};
    nl_pass pass = {NL_PASS_TAKE, target->problem.width, target->problem.height,
                    .take = {emitters, target->stride, target->sharp}};
    return target->device->ops->pass(target->device, &pass, error);
}
