#include "optics/replay.h"

#include "core/error.h"

static const double TAIL = 3e-4;

static bool same_viewing(nl_viewing a, nl_viewing b)
{
    return nl_same_optics(a.optics, b.optics) && a.stop == b.stop && a.width == b.width && a.height == b.height &&
           a.first_z == b.first_z && a.last_z == b.last_z && a.count == b.count;
}

static double distance_of(nl_viewing viewing, int index)
{
    return viewing.first_z + (viewing.last_z - viewing.first_z) * index / nl_max(viewing.count - 1, 1);
}

bool nl_replay_prepare(nl_replay *replay, nl_device *device, nl_viewing viewing, nlholo_error *error)
{
    if (replay->propagator.hop && same_viewing(replay->viewing, viewing))
        return true;
    nl_replay_destroy(replay);
    replay->viewing = viewing;
    nl_leg *legs = nl_calloc((size_t)viewing.count, sizeof *legs, error);
    if (!legs)
        return false;
    nl_hop_shape shape = {viewing.width, viewing.height, .outward = true};
    for (int i = 0; i < viewing.count; i++) {
        legs[i] = (nl_leg){viewing.optics, distance_of(viewing, i), false, TAIL, viewing.stop};
        nl_hop_shape_serve(&shape, legs[i], &device->ops->costs);
    }
    bool done = nl_propagator_create(&replay->propagator, device, shape, legs, viewing.count, error);
    free(legs);
    return done;
}

void nl_replay_destroy(nl_replay *replay)
{
    nl_propagator_destroy(&replay->propagator);
}
