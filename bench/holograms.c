/* Whole holograms, and how the default one scales over the CPU's cores. */
#include "bench.h"
#include "core/channel.h"
#include "core/text.h"

typedef struct making {
    rig rig;
    const nlholo_image *images;
    size_t count;
    double error; /* the score's, for the last channel */
} making;

static void compute(void *context)
{
    making *m = context;
    for (int index = 0; index < m->rig.recipe->options.wavelength.count; index++) {
        nl_channel channel = {0};
        must(nl_make_channel(&m->rig.job, &m->rig.scene, &m->rig.recipe->calibration, index, &channel));
        m->error = channel.score.error;
    }
}

static void read_compute_keep(void *context)
{
    making *m = context;
    nlholo_results_clear(&m->rig.results);
    must(nlholo_run_images(m->rig.engine, m->rig.recipe, m->images, m->count, &m->rig.host, &bench_error));
}

static void open_job(making *m, nl_device *device, const char *settings, const nlholo_image *pair)
{
    *m = (making){.images = pair};
    open_rig(&m->rig, device, settings);
    m->count = m->rig.recipe->options.scene == NL_SCENE_RGBD ? 2 : 1;
}

static void time_job(nl_device *device, const char *name, const char *settings, const nlholo_image *pair)
{
    making m;
    open_job(&m, device, settings, pair);
    double whole = time_step(device, read_compute_keep, &m);
    mount_on_rig(&m.rig, pair, m.count);
    double seconds = time_step(device, compute, &m);
    printf("%-40s %8s %9.3f %11.3f %9.1f\n", name, m.error > 0 ? nl_print("%.1f", -10 * log10(m.error)).text : "-",
           1e3 * seconds, 1e3 * whole, 1 / whole);
    fflush(stdout);
    close_rig(&m.rig);
}

bool bench_holograms(nl_device *device, const nlholo_image *pairs, int count)
{
    static const char *const jobs[][2] = {
        {"flat, defaults", "fit=cover"},
        {"RGB-D, defaults", "fit=cover scene=rgbd"},
        {"colour RGB-D, double-phase", "fit=cover scene=rgbd encode=double-phase wavelength=638nm,520nm,450nm"},
        {"  the same, score=false",
         "fit=cover scene=rgbd encode=double-phase wavelength=638nm,520nm,450nm score=false"},
    };
    for (const nlholo_image *pair = pairs; pair < pairs + count; pair += 2) {
        printf("\n%-40s %8s %9s %11s %9s\n", base_name(pair), "PSNR", "ms", "with copies", "a second");
        for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
            time_job(device, jobs[i][0], jobs[i][1], pair);
    }
    return true;
}

bool bench_scaling(nl_device *cpu, const nlholo_image *pairs, int count)
{
    (void)count;
    making m;
    open_job(&m, cpu, "fit=cover", pairs);
    int cores = cpu->threads;
    double together = time_step(cpu, read_compute_keep, &m);
    m.rig.host.threads = 1;
    double alone = time_step(cpu, read_compute_keep, &m);
    close_rig(&m.rig);
    cpu->threads = cores;
    printf("\nflat, defaults: %.0f ms on one thread and %.0f ms on %d, which is %.1f times as fast\n", 1e3 * alone,
           1e3 * together, cores, alone / together);
    return true;
}
