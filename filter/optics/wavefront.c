#include "optics/wavefront.h"

#include "core/error.h"
#include "passes/run.h"

static bool prepare_hops(nl_wavefront *wavefront, nlholo_error *error)
{
    wavefront->shortcuts = nl_calloc((size_t)wavefront->plan.problem.planes, sizeof(nl_shortcut), error);
    if (!wavefront->shortcuts ||
        !nl_plan_propagator(&wavefront->plan, false, wavefront->device, &wavefront->propagator, error))
        return false;
    wavefront->field = wavefront->propagator.hop->output;
    return true;
}

static bool prepare_panel(nl_wavefront *wavefront, nlholo_error *error)
{
    nl_problem problem = wavefront->plan.problem;
    size_t bytes = (size_t)problem.width * (size_t)problem.height * sizeof(nl_complex);
    if (!nl_buffer_reserve(wavefront->device, &wavefront->panel, bytes, error))
        return false;
    wavefront->field = nl_packed(wavefront->panel.data, problem.width, problem.height);
    return true;
}

nl_wavefront *nl_wavefront_create(nl_device *device, nl_problem problem, nlholo_error *error)
{
    nl_wavefront *wavefront = nl_calloc(1, sizeof *wavefront, error);
    if (!wavefront)
        return NULL;
    wavefront->device = device;
    if (nl_plan_create(&wavefront->plan, problem, &device->ops->costs, device->threads, error))
        wavefront->lut = device->ops->lut_create(device, &wavefront->plan.tables, error);
    if (wavefront->lut && (wavefront->plan.hops ? prepare_hops(wavefront, error) : prepare_panel(wavefront, error)))
        return wavefront;
    nl_wavefront_destroy(wavefront);
    return NULL;
}

void nl_wavefront_destroy(nl_wavefront *wavefront)
{
    if (!wavefront)
        return;
    nl_device *device = wavefront->device;
    if (wavefront->lut)
        device->ops->lut_destroy(device, wavefront->lut);
    for (int plane = 0; wavefront->shortcuts && plane < wavefront->plan.problem.planes; plane++)
        if (wavefront->shortcuts[plane].memory.data)
            nl_buffer_release(device, &wavefront->shortcuts[plane].memory);
    free(wavefront->shortcuts);
    nl_propagator_destroy(&wavefront->propagator);
    nl_buffer_release(device, &wavefront->panel);
    nl_plan_destroy(&wavefront->plan);
    free(wavefront);
}

/* This needs no tables. The slab's border leaves the grid room for the plane's longer way. */
static bool add_lone_plane(nl_wavefront *wavefront, nl_emitters emitters, int plane, bool first, bool last,
                           nlholo_error *error)
{
    const nl_propagator *propagator = &wavefront->propagator;
    nl_shortcut *way = &wavefront->shortcuts[plane];
    nl_leg leg = nl_slab_leg(&wavefront->plan, 0);
    leg.z = -nl_plane_z(wavefront->plan.problem, plane);
    return (way->transfer.along_x || nl_transfers_create(propagator, &leg, 1, &way->memory, &way->transfer, error)) &&
           nl_place_emitters(wavefront->device, emitters, plane, propagator->hop->input, error) &&
           nl_propagate_by(propagator, way->transfer, first, last, error);
}

/* Takes the part of the emitters that lies in a slab to the slab's middle, and from there into the hop's sum. */
static bool add_slab(nl_wavefront *wavefront, nl_emitters emitters, const bool *occupied, int slab, bool first,
                     bool last, nlholo_error *error)
{
    nl_device *device = wavefront->device;
    const nl_plan *plan = &wavefront->plan;
    nl_hop *hop = wavefront->propagator.hop;
    int base = slab * plan->slab_planes;
    if (!emitters.plane)
        emitters = nl_stack_within(emitters, base, base + plan->slab_planes);
    emitters.rect.x += plan->shape.border;
    emitters.rect.y += plan->shape.border;
    int count = plan->slab_planes > 1 && occupied ? nl_slab_occupants(plan, occupied, slab) : 0;
    if (count > 0 && count <= plan->few) {
        bool added = true;
        for (int plane = base; added && count > 0; plane++) {
            if (occupied[plane]) {
                added = add_lone_plane(wavefront, emitters, plane, first, --count == 0 && last, error);
                first = false;
            }
        }
        return added;
    }
    bool done = plan->slab_planes == 1
                    ? nl_place_emitters(device, emitters, base, hop->input, error)
                    : device->ops->accumulate(device, wavefront->lut, emitters, base, false, hop->input, error);
    return done && nl_propagate(&wavefront->propagator, slab, first, last, error);
}

bool nl_wavefront_add(nl_wavefront *wavefront, nl_emitters emitters, const bool *occupied, nlholo_error *error)
{
    nl_device *device = wavefront->device;
    const nl_plan *plan = &wavefront->plan;
    int first_plane = emitters.plane ? 0 : emitters.first_plane;
    int end_plane = emitters.plane ? plan->problem.planes : first_plane + emitters.sheets;
    bool first = first_plane == 0;
    if (!plan->hops)
        return device->ops->accumulate(device, wavefront->lut, emitters, 0, !first, wavefront->field, error);

    int first_slab = first_plane / plan->slab_planes;
    int last_slab = (end_plane - 1) / plan->slab_planes;
    while (last_slab > first_slab && nl_slab_occupants(plan, occupied, last_slab) == 0)
        last_slab--;
    for (int slab = first_slab; slab < last_slab; slab++) {
        if (nl_slab_occupants(plan, occupied, slab) == 0)
            continue;
        if (!add_slab(wavefront, emitters, occupied, slab, first, false, error))
            return false;
        first = false;
    }
    return add_slab(wavefront, emitters, occupied, last_slab, first, end_plane == plan->problem.planes, error);
}
