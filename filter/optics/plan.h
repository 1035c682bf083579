/* The planner: from the shape of a scene and a tolerance to slabs, tables and hops, for any back end. */
#ifndef NL_PLAN_H
#define NL_PLAN_H

#include "core/backend.h"
#include "optics/transfer.h"

/* Single-precision samples and FFTs leave a few millionths. */
#define NL_LEAST_TOLERANCE 1e-5

/* The last is no option's value: it is the fastest of the plans that hop. */
typedef enum nl_method { NL_METHOD_AUTO, NL_METHOD_LUT, NL_METHOD_FFT, NL_METHOD_SLABS } nl_method;

/* All that a plan depends on. The emitters themselves are not part of it, so one plan serves a whole sequence. */
typedef struct nl_problem {
    nl_optics optics;
    int width, height;
    double first_z, last_z; /* of the first and last plane; a lone plane lies between them */
    int planes;
    double stacked; /* the share of the panel that each sheet of a stack covers; 0 for a map */
    nl_method method;
    double tolerance;
    bool replay; /* the adjoint of a replay, to refinement's accuracy: no aperture, but perhaps a Fourier stop */
    double stop;
} nl_problem;

/* The tolerance, shared out. The errors are independent, so their squares add. */
typedef struct nl_budget {
    double split; /* the exact propagator is no product of an x and a y factor */
    double fit;   /* a short table misses its factor, on each axis */
    double tail;  /* patterns are cut off, or wrap round, far from their centre */
    bool coarse;  /* there is room for half-precision operands */
} nl_budget;

/* Planes are cut into slabs of slab_planes. Each slab's tables carry its emitters to its middle, and a hop carries that
   to the panel. Without `hops` there is one slab, whose tables reach the panel. */
typedef struct nl_plan {
    nl_problem problem;
    nl_budget budget;
    bool hops;
    int slabs, slab_planes;
    int few;          /* where no more of a slab's planes have emitters, each hops by itself */
    nl_tables tables; /* the same for every slab */
    nl_hop_shape shape;
} nl_plan;

bool nl_plan_create(nl_plan *plan, nl_problem problem, const nl_costs *costs, int threads, nlholo_error *error);
void nl_plan_destroy(nl_plan *plan);

/* The same depths for a viewer, which needs no tolerance or method. Few planes get more between them, one of which is
   in the middle, so that it can look there too: plane k becomes k times the stride. */
int nl_replay_stride(int planes);
nl_problem nl_replay_problem(nl_problem problem, double stop);

bool nl_same_problem(nl_problem a, nl_problem b);

/* The distance of a plane, or of a place between two. */
double nl_plane_z(nl_problem problem, double plane);

/* From a slab's middle to its outer planes. */
double nl_half_thickness(const nl_plan *plan);

/* The way from a slab's middle to the panel. */
nl_leg nl_slab_leg(const nl_plan *plan, int slab);

/* Counts a slab's planes that have emitters. `occupied` is true for each of those, or is NULL for all. */
int nl_slab_occupants(const nl_plan *plan, const bool *occupied, int slab);

/* The plan's hop, with a transfer function for each slab: to the panel, or with `outward` from it. */
bool nl_plan_propagator(const nl_plan *plan, bool outward, nl_device *device, nl_propagator *propagator,
                        nlholo_error *error);

#endif
