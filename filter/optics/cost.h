/* A model of the time that a plan takes, in the units of a back end's costs. */
#ifndef NL_COST_H
#define NL_COST_H

#include "optics/plan.h"

/* For a plan whose slabs are cut; infinity where its tables would be too long. */
double nl_hopping_cost(const nl_plan *plan, const nl_costs *costs);

/* For one whose tables reach the panel. */
double nl_direct_cost(const nl_plan *plan, const nl_costs *costs);

/* As many planes of a slab as hop by themselves in the time that it takes to accumulate so few, and hop once. */
int nl_few_planes(nl_plan plan, const nl_costs *costs);

#endif
