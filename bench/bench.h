/* nlholo-bench: each case beside its baseline, in one run. The wavefronts that it times are checked, and the holograms
   scored. */
#ifndef BENCH_H
#define BENCH_H

#include <string.h>

#include "baselines.h"
#include "core/job.h"
#include "library/results.h"

/* The options' defaults, for a depth map. */
extern const nl_problem DEFAULT_PROBLEM;

/* A part of the benchmark prints its table, and returns whether the results were right. `pairs` has `count` images:
   each picture, and then its depth map. */
typedef bool bench_part(nl_device *device, const nlholo_image *pairs, int count);
bench_part bench_dense, bench_maps, bench_points, bench_methods, bench_holograms, bench_scaling;

/* Our wavefront, from a scene in device memory to the result there. */
typedef struct measured {
    nl_wavefront *wavefront;
    nl_complex *field; /* the result, on the host */
    double seconds;
    double with_transfers; /* from the scene on the host to the result there */
} measured;

measured plan_measured(nl_device *device, nl_problem problem);
void fetch_measured(const measured *ours);
measured measure_wavefront(nl_device *device, nl_problem problem, nl_emitters emitters, bool copies);
void free_measured(measured *ours);

/* Of two results, relative to the second. */
double difference(const measured *ours, const measured *other);

/* The turns of T(z) a metre, at a bin of a grid. */
double turns_at_bin(nl_optics optics, int x, int y, int width, int height);

void print_heading(const char *name);

/* Prints a row, and returns whether the error is within the tolerance. `baseline` may be NULL. */
bool report(const char *name, const measured *ours, double error, const char *baseline, double baseline_seconds);

/* An engine, and the job's parts that the library would make. It must not move. */
typedef struct rig {
    nlholo_engine *engine;
    nlholo_results results;
    nlholo_host host;
    nlholo_recipe *recipe;
    nl_job job;
    nlholo_input inputs[2];
    nl_scene scene;
} rig;

/* `settings` has spaces between them. */
void open_rig(rig *r, nl_device *device, const char *settings);
void mount_on_rig(rig *r, const nlholo_image *images, size_t count);
void close_rig(rig *r);

/* Of 8 bits. The samples are for free(). */
nlholo_image load_png(const char *path);

static inline const char *base_name(const nlholo_image *image)
{
    return basename(image->name);
}

/* Emitters on the host: a picture and its map that cover the panel, or random sheets in its middle. */
nl_emitters map_of(nl_device *device, const nlholo_image *pair, nl_problem problem);
nl_emitters random_stack(nl_problem problem, int width, int height);
void free_emitters(nl_emitters emitters);

#endif
