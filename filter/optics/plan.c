#include "optics/plan.h"

#include "core/error.h"
#include "optics/cost.h"
#include "optics/tables.h"

/* Half-precision operands add about 4e-4, and twice that where a flat picture makes their errors agree. */
static const double COARSE_TOLERANCE = 1.5e-3;

static const double SLIVER = 32; /* pixels */

/* These are errors for a flat spectrum. A hologram has little light at the high frequencies where they arise, so its
   replay is off by a small part of them. */
static const nl_budget REPLAY_BUDGET = {.split = 0.01, .fit = 0.01, .tail = 0.035, .coarse = true};

static nl_budget budget_for(nl_problem problem, bool hops)
{
    if (problem.replay)
        return REPLAY_BUDGET;
    /* A sliver of a panel sees only a part of each pattern, and that part may hold most of its error. */
    double seen = fmin(nl_min(problem.width, problem.height) / SLIVER, 1);
    double tolerance = fmax(problem.tolerance * sqrt(seen), NL_LEAST_TOLERANCE);
    return (nl_budget){
        .split = (hops ? 0.5 : 0.75) * tolerance,
        .fit = 0.35 * tolerance,
        .tail = 0.15 * tolerance,
        .coarse = problem.tolerance >= COARSE_TOLERANCE,
    };
}

bool nl_same_problem(nl_problem a, nl_problem b)
{
    return nl_same_optics(a.optics, b.optics) && a.width == b.width && a.height == b.height && a.first_z == b.first_z &&
           a.last_z == b.last_z && a.planes == b.planes && a.stacked == b.stacked && a.method == b.method &&
           a.tolerance == b.tolerance && a.replay == b.replay && a.stop == b.stop;
}

double nl_plane_z(nl_problem problem, double plane)
{
    double share = problem.planes > 1 ? plane / (problem.planes - 1) : 0.5;
    return problem.first_z + share * (problem.last_z - problem.first_z);
}

static double slab_z(const nl_plan *plan, int slab)
{
    return nl_plane_z(plan->problem, slab * plan->slab_planes + (plan->slab_planes - 1) / 2.0);
}

nl_leg nl_slab_leg(const nl_plan *plan, int slab)
{
    return (nl_leg){plan->problem.optics, -slab_z(plan, slab), !plan->problem.replay, plan->budget.tail,
                    plan->problem.stop};
}

static void cut_slabs(nl_plan *plan, int slab_planes)
{
    plan->slab_planes = slab_planes;
    plan->slabs = nl_ceil_div(plan->problem.planes, slab_planes);
}

double nl_half_thickness(const nl_plan *plan)
{
    return fabs(slab_z(plan, 0) - nl_plane_z(plan->problem, 0));
}

/* The split for light from z and farther. Only frequencies that can cross the panel from end to end matter, with what
   diffraction adds: a Fresnel zone, and the blur of the aperture's edge. */
static nl_split split_from(nl_problem problem, double z)
{
    double blur = nl_fresnel_zone(problem.optics, z) + 1 / NL_APERTURE_WIDTH;
    return nl_split_within(problem.optics, nl_frequency_within(problem.optics, z, problem.width + blur),
                           nl_frequency_within(problem.optics, z, problem.height + blur));
}

/* For the nearest of all the planes. */
static nl_split shared_split(nl_problem problem)
{
    bool one_side = problem.first_z * problem.last_z > 0;
    return split_from(problem, one_side ? fmin(fabs(problem.first_z), fabs(problem.last_z)) : 0);
}

/* Returns their cost. */
static double choose_slabs(nl_plan *plan, const nl_costs *costs)
{
    int planes = plan->problem.planes;
    nl_split split = shared_split(plan->problem);
    int best = 1;
    double least = INFINITY;
    for (int size = 1; size <= (plan->problem.method == NL_METHOD_FFT ? 1 : planes); size++) {
        cut_slabs(plan, size);
        if (split.error * nl_half_thickness(plan) > plan->budget.split)
            break;
        if (size != nl_ceil_div(planes, plan->slabs)) /* as many thinner slabs would do */
            continue;
        double cost = nl_hopping_cost(plan, costs);
        if (cost < least) {
            least = cost;
            best = size;
        }
    }
    cut_slabs(plan, best);
    return least;
}

/* What is left over where each plane's pattern on the panel is taken for a row table times a column table. */
static double worst_split(nl_problem problem)
{
    double worst = 0;
    for (int plane = 0; plane < problem.planes; plane++) {
        double z = nl_plane_z(problem, plane);
        worst = fmax(worst, split_from(problem, z).error * fabs(z));
    }
    return worst;
}

static bool plan_hops(nl_plan *plan, const nl_costs *costs, int threads, nlholo_error *error)
{
    nl_problem problem = plan->problem;
    nl_split split = shared_split(problem);
    nl_slab slab = {problem.optics, plan->slab_planes, nl_plane_z(problem, 1) - nl_plane_z(problem, 0), split.pivot,
                    problem.replay};
    if (!nl_tables_fit(&plan->tables, slab, plan->budget.fit, threads, error))
        return false;
    plan->shape = (nl_hop_shape){problem.width, problem.height, .border = plan->tables.reach};
    for (int i = 0; i < plan->slabs; i++)
        nl_hop_shape_serve(&plan->shape, nl_slab_leg(plan, i), costs);
    plan->few = problem.stacked > 0 || problem.replay ? 1 : nl_few_planes(*plan, costs);
    /* A stack may arrive a few sheets at a time, each lot with a hop of its own. */
    plan->shape.sums = plan->slabs > 1 || plan->few > 1 || (problem.stacked > 0 && problem.planes > 1);
    return true;
}

static bool plan_tables_only(nl_plan *plan, int threads, nlholo_error *error)
{
    nl_problem problem = plan->problem;
    double worst = worst_split(problem);
    if (worst > plan->budget.split)
        return NL_FAIL(
            error, NLHOLO_BAD_OPTION,
            "method=lut cannot meet tolerance=%g at this distance, only about %.2g, since exact propagation is no "
            "product of row and column tables. Use method=auto or propagation=fresnel",
            problem.tolerance, problem.tolerance * worst / plan->budget.split);
    nl_chirp *chirps = nl_calloc((size_t)problem.planes, sizeof *chirps, error);
    if (!chirps)
        return false;
    for (int plane = 0; plane < problem.planes; plane++) {
        double z = nl_plane_z(problem, plane);
        chirps[plane] = (nl_chirp){problem.optics, -z, split_from(problem, z).pivot, true};
    }
    int longest = nl_max(problem.width, problem.height) - 1;
    bool done = nl_tables_sample(&plan->tables, chirps, problem.planes, longest, plan->budget.tail, threads, error);
    free(chirps);
    return done;
}

bool nl_plan_create(nl_plan *plan, nl_problem problem, const nl_costs *costs, int threads, nlholo_error *error)
{
    nl_plan direct = {problem, budget_for(problem, false), .slabs = 1, .slab_planes = problem.planes};
    *plan = (nl_plan){problem, budget_for(problem, true), .hops = true};
    double cost = problem.method == NL_METHOD_LUT ? 0 : choose_slabs(plan, costs);
    if (problem.method == NL_METHOD_LUT || (problem.method == NL_METHOD_AUTO && nl_direct_cost(&direct, costs) < cost &&
                                            worst_split(problem) <= direct.budget.split))
        *plan = direct;
    if (!(plan->hops ? plan_hops(plan, costs, threads, error) : plan_tables_only(plan, threads, error))) {
        nl_plan_destroy(plan);
        return false;
    }
    plan->tables.coarse = plan->budget.coarse;
    return true;
}

void nl_plan_destroy(nl_plan *plan)
{
    nl_tables_destroy(&plan->tables);
}

int nl_slab_occupants(const nl_plan *plan, const bool *occupied, int slab)
{
    int count = 0;
    int end = nl_min((slab + 1) * plan->slab_planes, plan->problem.planes);
    for (int plane = slab * plan->slab_planes; plane < end; plane++)
        count += !occupied || occupied[plane];
    return count;
}

bool nl_plan_propagator(const nl_plan *plan, bool outward, nl_device *device, nl_propagator *propagator,
                        nlholo_error *error)
{
    nl_leg *legs = nl_calloc((size_t)plan->slabs, sizeof *legs, error);
    if (!legs)
        return false;
    for (int slab = 0; slab < plan->slabs; slab++) {
        legs[slab] = nl_slab_leg(plan, slab);
        legs[slab].z *= outward ? -1 : 1;
    }
    nl_hop_shape shape = plan->shape;
    shape.outward = outward;
    shape.sums = shape.sums && !outward;
    bool done = nl_propagator_create(propagator, device, shape, legs, plan->slabs, error);
    free(legs);
    return done;
}

int nl_replay_stride(int planes)
{
    return planes > 1 && planes < 9 ? 2 * nl_ceil_div(4, planes - 1) : 1;
}

nl_problem nl_replay_problem(nl_problem problem, double stop)
{
    int planes = (problem.planes - 1) * nl_replay_stride(problem.planes) + 1;
    return (nl_problem){problem.optics,
                        problem.width,
                        problem.height,
                        problem.first_z,
                        problem.last_z,
                        planes,
                        .method = NL_METHOD_SLABS,
                        .replay = true,
                        .stop = stop};
}
