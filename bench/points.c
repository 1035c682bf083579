/* A million points to a wavefront: posing, hiding, sizing and planes are all counted. The check is the plain C kernels.
 */
#include "bench.h"
#include "cpu/cpu.h"
#include "support/random.h"

enum { POINTS = 1000000 };

typedef struct drawing {
    rig rig;
    nl_cloud on_host, on_device;
    measured ours;
} drawing;

static void compute(void *context)
{
    drawing *d = context;
    nl_scene *scene = &d->rig.scene;
    nl_emitters map = {.rect = scene->rect, .sheets = 1};
    nl_occupancy planes;
    must(nl_points_draw(scene->easel, d->on_device, scene->options, scene->host, &scene->drawing, &bench_error) &&
         nl_scene_emit(scene, 0, &map, &planes, &bench_error) &&
         nl_wavefront_add(d->ours.wavefront, map, planes.lit, &bench_error));
}

static void send_compute_fetch(void *context)
{
    drawing *d = context;
    nl_block block = nl_block_of(d->on_host.points, d->on_host.count * sizeof(nl_point));
    d->on_device.points = need(nl_easel_copy(d->rig.scene.easel, NL_STORE_SOURCE, block, &bench_error));
    compute(d);
    fetch_measured(&d->ours);
}

static measured measure_points(nl_device *device, nl_cloud cloud, bool timed)
{
    drawing d = {.on_host = cloud, .on_device = cloud, .ours = plan_measured(device, DEFAULT_PROBLEM)};
    open_rig(&d.rig, device, "points=memory.ply");
    d.rig.scene =
        (nl_scene){&d.rig.recipe->options, &d.rig.host, .sheets = 1,
                   .rect = {0, 0, DEFAULT_PROBLEM.width, DEFAULT_PROBLEM.height}, .easel = &d.rig.job.workspace->easel};
    send_compute_fetch(&d);
    if (timed) {
        d.ours.with_transfers = time_step(device, send_compute_fetch, &d);
        d.ours.seconds = time_step(device, compute, &d);
    }
    close_rig(&d.rig);
    return d.ours;
}

/* In random order and colours: throughout a box of the panel's shape, or on the sphere within it. */
static void scatter(nl_cloud cloud, bool sphere)
{
    uint64_t seed = 1;
    for (nl_point *point = cloud.points + 1; point < cloud.points + cloud.count; point++) {
        float z = (float)(2 * uniform(&seed) - 1);
        nl_complex across = {(float)(2 * uniform(&seed) - 1) * 16 / 9, (float)(2 * uniform(&seed) - 1)};
        if (sphere)
            across = nl_scale(nl_cis(across.im), sqrtf(1 - z * z));
        *point = (nl_point){{across.re, across.im, z}, {(float)uniform(&seed), (float)uniform(&seed), 0.5F}};
    }
}

bool bench_points(nl_device *device, const nlholo_image *pairs, int count)
{
    (void)pairs;
    (void)count;
    nl_cloud cloud = {need(calloc(POINTS, sizeof(nl_point))), .count = POINTS};
    nl_device *cpu = need(nl_cpu_open(NL_TIER_PORTABLE, device->threads, &bench_error));
    bool right = true;
    print_heading("a million points");
    for (int sphere = 1; sphere >= 0; sphere--) {
        scatter(cloud, sphere);
        measured ours = measure_points(device, cloud, true);
        measured check = measure_points(cpu, cloud, false);
        right = report(sphere ? "on a sphere" : "throughout a box", &ours, difference(&ours, &check), NULL, 0) && right;
        free_measured(&ours);
        free_measured(&check);
    }
    cpu->ops->close(cpu);
    free(cloud.points);
    return right;
}
