#include "optics/cost.h"

#include "optics/tables.h"

/* Past this reach a fit takes longer than the hops that it saves. */
enum { LONGEST_FIT = 160 };

/* Tables to the panel take this many nanoseconds to make, for each pixel of their reach. They must repay that. */
static const double SAMPLING_COST = 170;
static const double REPAYING_FRAMES = 100;

/* Along a row, a real depth map crosses about this share of its range. */
static const double DEPTH_CROSSED = 0.75;

/* The time of both stages, for tables of this mean reach. */
static double accumulation_cost(const nl_plan *plan, double reach, const nl_costs *costs)
{
    nl_problem problem = plan->problem;
    double pixels = (double)problem.width * problem.height;
    double side = problem.stacked > 0 ? sqrt(problem.stacked) : 1;
    double width = side * problem.width;
    double height = side * problem.height;
    double moving =
        pixels * costs->pixel * (plan->slabs + (problem.stacked > 0 ? problem.stacked * problem.planes : 1));
    if (problem.stacked > 0) {
        bool swept = costs->sweep > 0 && plan->budget.coarse;
        double taps = (swept ? costs->sweep : costs->strip) + 2 * reach;
        double rows = fmin(height + 2 * reach, problem.height);
        double columns = fmin(width + 2 * reach, problem.width);
        double along = fmin(taps, width);
        double down = fmin(taps, height);
        double both = swept ? rows * (width * down + columns * along) : columns * (height * along + rows * down);
        return moving + problem.planes * both * (plan->budget.coarse ? costs->stack_tap : costs->fine_tap);
    }
    double across = fmin(costs->strip + 2 * reach, width);
    double down = fmin(costs->tile + 2 * reach, height);
    double planes_met = fmin(fmin(across, problem.planes), 1 + across / width * DEPTH_CROSSED * problem.planes);
    return moving + plan->slabs * costs->map_slab +
           pixels * (across * costs->map_tap +
                     planes_met * down * (plan->budget.coarse ? costs->line_tap : costs->fine_tap));
}

static double hop_cost(nl_hop_shape shape, const nl_costs *costs)
{
    return costs->slab + costs->grid_point * shape.grid_width * shape.grid_height;
}

double nl_hopping_cost(const nl_plan *plan, const nl_costs *costs)
{
    double reach = 0;
    double cost = 0;
    if (plan->slab_planes > 1) {
        reach = nl_fitted_reach(plan->problem.optics, nl_half_thickness(plan), plan->budget.fit);
        if (reach > LONGEST_FIT)
            return INFINITY;
        double mean_reach = nl_fitted_reach(plan->problem.optics, nl_half_thickness(plan) / 2, plan->budget.fit);
        cost = accumulation_cost(plan, mean_reach, costs);
    }
    int farthest = fabs(nl_slab_leg(plan, 0).z) > fabs(nl_slab_leg(plan, plan->slabs - 1).z) ? 0 : plan->slabs - 1;
    nl_hop_shape shape = {plan->problem.width, plan->problem.height, .border = (int)reach};
    nl_hop_shape_serve(&shape, nl_slab_leg(plan, farthest), costs);
    return cost + hop_cost(shape, costs) * (plan->slabs + costs->way_back);
}

double nl_direct_cost(const nl_plan *plan, const nl_costs *costs)
{
    nl_problem problem = plan->problem;
    double reach = 0;
    for (int plane = 0; plane < problem.planes; plane++)
        reach += nl_reach(problem.optics, nl_plane_z(problem, plane), true, plan->budget.tail) / problem.planes;
    double making = SAMPLING_COST * reach * problem.planes / REPAYING_FRAMES;
    return making + costs->slab + accumulation_cost(plan, reach, costs);
}

int nl_few_planes(nl_plan plan, const nl_costs *costs)
{
    plan.problem.planes = plan.slabs;
    double accumulating = accumulation_cost(&plan, plan.tables.reach, costs) / plan.slabs;
    return (int)fmin(1 + accumulating / hop_cost(plan.shape, costs), plan.slab_planes);
}
