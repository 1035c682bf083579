/* method=auto beside each method that can do the job. Their results check each other. */
#include "bench.h"
#include "core/text.h"

/* On the CPU, tables all the way to a whole panel would take minutes. */
enum { CPU_SHRINKS = 3 };

typedef struct shape {
    const char *name;
    int planes;
    double depth;
    double side; /* of a stack's sheets, as a share of the panel's; 0 for a map */
    int used;    /* of a map's planes; 0 for as many as its depths give */
} shape;

static const shape shapes[] = {
    {"flat", 1, 0, 1, 0},
    {"small and flat", 1, 0, 0.2, 0},
    {"layers", 2, 0.006, 1, 0},
    {"layers", 4, 0.006, 1, 0},
    {"layers", 8, 0.06, 1, 0},
    {"small layers", 32, 0.006, 0.2, 0},
    {"RGB-D", 2, 0.006, 0, 0},
    {"RGB-D", 4, 0.006, 0, 0},
    {"RGB-D", 256, 0.006, 0, 0},
    {"RGB-D", 4, 0.06, 0, 0},
    {"RGB-D", 16, 0.06, 0, 0},
    {"RGB-D", 64, 0.06, 0, 0},
    {"one depth", 256, 0.006, 0, 1},
    {"two depths", 256, 0.006, 0, 2},
    {"three depths", 256, 0.06, 0, 3},
};

static bool same_plan(const nl_plan *a, const nl_plan *b)
{
    return a->hops == b->hops && a->slab_planes == b->slab_planes;
}

/* A method that has auto's very plan is not timed again. */
static bool compare_methods(nl_device *device, const char *name, nl_problem problem, nl_emitters emitters)
{
    measured chosen = measure_wavefront(device, problem, emitters, false);
    const nl_plan *plan = &chosen.wavefront->plan;
    printf("%-44s %-11s %9.3f", name, plan->hops ? nl_print("%d x %d", plan->slabs, plan->slab_planes).text : "no hop",
           1e3 * chosen.seconds);
    double best = chosen.seconds;
    bool right = true;
    for (problem.method = NL_METHOD_LUT; problem.method <= NL_METHOD_FFT; problem.method++) {
        nl_plan other_plan;
        bool possible = nl_plan_create(&other_plan, problem, &device->ops->costs, device->threads, &bench_error);
        nl_plan_destroy(&other_plan);
        if (!possible || same_plan(&other_plan, plan)) {
            printf(" %9s", possible ? "the same" : "-");
            continue;
        }
        measured other = measure_wavefront(device, problem, emitters, false);
        printf(" %9.3f", 1e3 * other.seconds);
        best = fmin(best, other.seconds);
        right = difference(&chosen, &other) <= 2 * problem.tolerance && right;
        free_measured(&other);
    }
    printf(" %10.2f%s\n", chosen.seconds / best, right ? "" : "  WRONG");
    fflush(stdout);
    free_measured(&chosen);
    return right;
}

static bool bench_shape(nl_device *device, const nlholo_image *pair, shape s, double z, bool fresnel)
{
    int shrink = device->ops->host_memory ? CPU_SHRINKS : 1;
    nl_problem problem = DEFAULT_PROBLEM;
    problem.optics.fresnel = fresnel;
    problem.width /= shrink;
    problem.height /= shrink;
    problem.first_z = z - s.depth / 2;
    problem.last_z = z + s.depth / 2;
    problem.planes = s.planes;
    problem.stacked = s.side * s.side;
    nl_emitters emitters = s.side > 0
                               ? random_stack(problem, (int)(s.side * problem.width), (int)(s.side * problem.height))
                               : map_of(device, pair, problem);
    for (size_t i = 0; s.used && i < nl_sheet_size(emitters); i++)
        if (emitters.plane[i] < NL_DARK)
            emitters.plane[i] = (uint16_t)(emitters.plane[i] * s.used / s.planes * s.planes / s.used);
    char name[64];
    snprintf(name, sizeof name, "%s, %d over %g mm at %g%s", s.name, s.planes, 1e3 * s.depth, 1e3 * z,
             fresnel ? ", fresnel" : "");
    bool right = compare_methods(device, name, problem, emitters);
    free_emitters(emitters);
    return right;
}

bool bench_methods(nl_device *device, const nlholo_image *pairs, int count)
{
    (void)count;
    printf("\n%-44s %-11s %9s %9s %9s %10s\n", "planes, depth and distance", "auto's plan", "auto, ms", "lut", "fft",
           "auto/best");
    bool right = true;
    for (const shape *s = shapes; s < shapes + sizeof shapes / sizeof *shapes; s++) {
        right = bench_shape(device, pairs, *s, 0.2, false) && right;
        right = bench_shape(device, pairs, *s, 0.2, true) && right;
        right = bench_shape(device, pairs, *s, 0.02, true) && right;
        right = bench_shape(device, pairs, *s, 0.001, false) && right;
    }
    return right;
}
