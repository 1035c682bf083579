#include "optics/viewer.h"

#include "core/error.h"
#include "passes/run.h"

static bool prepare(nl_viewer *viewer, nl_device *device, nl_problem problem, nlholo_error *error)
{
    viewer->back = nl_wavefront_create(device, problem, error);
    if (!viewer->back || !nl_plan_propagator(&viewer->back->plan, true, device, &viewer->out, error))
        return false;
    viewer->loaded = -1;
    viewer->panel = viewer->out.hop->input;
    if (viewer->back->plan.slabs == 1)
        return true;
    size_t bytes = (size_t)problem.width * (size_t)problem.height * sizeof(nl_complex);
    bool done = nl_buffer_reserve(device, &viewer->kept, bytes, error);
    viewer->panel = nl_packed(viewer->kept.data, problem.width, problem.height);
    return done;
}

nl_viewer *nl_viewer_create(nl_device *device, nl_problem problem, nlholo_error *error)
{
    nl_viewer *viewer = nl_calloc(1, sizeof *viewer, error);
    if (!viewer || prepare(viewer, device, problem, error))
        return viewer;
    nl_viewer_destroy(viewer);
    return NULL;
}

void nl_viewer_destroy(nl_viewer *viewer)
{
    if (!viewer)
        return;
    if (viewer->back)
        nl_buffer_release(viewer->back->device, &viewer->kept);
    nl_propagator_destroy(&viewer->out);
    nl_wavefront_destroy(viewer->back);
    free(viewer);
}

/* Carries the panel's light to a slab's middle. */
static bool load(nl_viewer *viewer, int slab, nlholo_error *error)
{
    if (viewer->loaded == slab)
        return true;
    nl_device *device = viewer->back->device;
    nl_hop *hop = viewer->out.hop;
    viewer->loaded = slab;
    return (!viewer->kept.data ||
            nl_place_emitters(device, nl_emitters_of(viewer->panel, NULL, 0), 0, hop->input, error)) &&
           nl_propagate(&viewer->out, slab, true, true, error);
}

/* Takes a view from the slab's middle to its planes, and its reply back again. */
static bool visit(const nl_viewer *viewer, const nl_sweep *sweep, int index, int slab, bool add, nlholo_error *error)
{
    const nl_wavefront *back = viewer->back;
    nl_device *device = back->device;
    nl_field arrived = viewer->out.hop->output;
    nl_field leaving = back->propagator.hop->input;
    int base = slab * back->plan.slab_planes;
    nl_sight sight = {index, base, back->plan.slab_planes, arrived, leaving};
    if (sight.planes == 1 && !(add && sweep->returns))
        return sweep->look(sweep->context, sight, error);

    nl_view view = sweep->views[index];
    nl_emitters pixels = {sweep->sheet, view.map, nl_hop_window(back->plan.shape, true), 1, view.plane, sweep->peak};
    sight.seen = sight.reply = nl_packed(sweep->sheet, pixels.rect.width, pixels.rect.height);
    return device->ops->gather(device, back->lut, arrived, base, pixels, error) &&
           sweep->look(sweep->context, sight, error) &&
           (!sweep->returns || device->ops->accumulate(device, back->lut, pixels, base, add, leaving, error));
}

static bool meets(const nl_plan *plan, const nl_sweep *sweep, int index, int slab)
{
    nl_view view = sweep->views[index];
    return view.map ? nl_slab_occupants(plan, sweep->occupied, slab) > 0 : view.plane / plan->slab_planes == slab;
}

/* The first slab from this one on that a view meets, or else the number of slabs. */
static int next_slab(const nl_plan *plan, const nl_sweep *sweep, int slab)
{
    for (; slab < plan->slabs; slab++)
        for (int index = 0; index < sweep->count; index++)
            if (meets(plan, sweep, index, slab))
                return slab;
    return slab;
}

static bool sweep_slab(nl_viewer *viewer, const nl_sweep *sweep, int slab, nlholo_error *error)
{
    bool done = load(viewer, slab, error);
    for (int index = 0, visited = 0; done && index < sweep->count; index++)
        if (meets(&viewer->back->plan, sweep, index, slab))
            done = visit(viewer, sweep, index, slab, visited++ > 0, error);
    return done;
}

bool nl_viewer_sweep(nl_viewer *viewer, const nl_sweep *sweep, nlholo_error *error)
{
    const nl_plan *plan = &viewer->back->plan;
    const nl_propagator *back = &viewer->back->propagator;
    int first = next_slab(plan, sweep, 0);
    for (int slab = first, next = 0; slab < plan->slabs; slab = next) {
        next = next_slab(plan, sweep, slab + 1);
        if (!sweep_slab(viewer, sweep, slab, error))
            return false;
        if (sweep->returns && !nl_propagate(back, slab, slab == first, next == plan->slabs, error))
            return false;
    }
    return true;
}
