/* A small self-test of each back end. */
#include <complex.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/doctor.h"
#include "hosts.h"

enum { SIDE = 128, CENTRE = SIDE / 2, RADIUS = 32 };

/* The default optics, and the plane of a black depth under distance=20mm. */
static const double WAVELENGTH = 532e-9, PITCH = 8e-6, DISTANCE = 17e-3;

static const double WORST_ERROR = 2e-3, LEAST_PSNR = 25;

typedef struct examination {
    const char *backend;
    int gpu;
    char device[128];
    double error, psnr;
    nlholo_error failure;
} examination;

static double number_in(const nlholo_image *image, const char *name)
{
    nlholo_input input;
    nlholo_error ignored;
    const char *value = nlholo_input_of(image, &input, &ignored) ? input.property(input.handle, name) : NULL;
    return value ? strtod(value, NULL) : NAN;
}

/* Within its aperture, one emitter's wavefront is Fresnel's chirp. */
static void check_chirp(examination *e, const nlholo_image *pair)
{
    double scale = number_in(pair, NL_PREFIX "amplitude-scale") / UINT16_MAX;
    double area = PITCH * PITCH / (WAVELENGTH * DISTANCE);
    double sum = 0;
    for (int y = -RADIUS; y < RADIUS; y++) {
        for (int x = -RADIUS; x < RADIUS; x++) {
            int at = (CENTRE + y) * SIDE + CENTRE + x;
            double complex seen = scale * ((const uint16_t *)pair[0].samples)[at] *
                                  cexp(2 * M_PI * I * ((const uint16_t *)pair[1].samples)[at] / (UINT16_MAX + 1));
            sum += pow(cabs(seen / area - I * cexp(-I * M_PI * area * (x * x + y * y))), 2);
        }
    }
    e->error = sqrt(sum) / (2 * RADIUS);
}

static void check_score(examination *e, const nlholo_image *hologram)
{
    e->psnr = number_in(hologram, NL_PREFIX "psnr");
}

static bool run(examination *e, const char *encoding, const uint8_t *picture,
                void (*check)(examination *, const nlholo_image *))
{
    static const uint8_t black[SIDE * SIDE];
    const char *settings[] = {
        e->backend, encoding, "size=128x128", "scene=rgbd", "distance=20mm", "propagation=fresnel", "verbose", NULL};
    nlholo_image images[] = {{picture, SIDE, SIDE, .channels = 1}, {black, SIDE, SIDE, .channels = 1}};
    const nlholo_image *results = NULL;
    nlholo_plan *plan = nlholo_plan_new(&(nlholo_setup){.settings = settings, .gpu = e->gpu}, &e->failure);
    const char *device = strstr(nlholo_plan_messages(plan), "device: ");
    if (device)
        snprintf(e->device, sizeof e->device, "%.*s", (int)strcspn(device + 8, "\n"), device + 8);
    bool done = plan && nlholo_plan_run(plan, images, 2, &results, &e->failure) > 0;
    if (done)
        check(e, results);
    nlholo_plan_free(plan);
    return done;
}

static bool examine(const char *subject, const char *backend, int gpu, const char *remedy)
{
    examination e = {backend, .gpu = gpu};
    uint8_t point[SIDE * SIDE] = {[CENTRE * SIDE + CENTRE] = UINT8_MAX};
    uint8_t ramp[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        ramp[i] = (uint8_t)(SIDE / 2 + i % SIDE);
    if (!run(&e, "encode=complex", point, check_chirp) || !run(&e, "encode=phase", ramp, check_score)) {
        NL_BAD(subject, "%s", e.failure.message);
        return NL_REMEDY("%s",
                         e.failure.status == NLHOLO_NO_DEVICE_MEMORY ? "end other programs that use this GPU" : remedy);
    }
    bool right = e.error <= WORST_ERROR && e.psnr >= LEAST_PSNR;
    nl_print_finding(right ? "ok" : "FAILED", subject,
                     "%s; a point's wavefront is within %.0e, and refinement reaches %.0f dB", e.device, e.error,
                     e.psnr);
    return right || NL_REMEDY("the results are wrong, so do not use this device: build nlholo again with the default "
                              "flags, and run make check");
}

/* The driver makes this file. CUDA_VISIBLE_DEVICES may hide the GPUs on purpose. */
static bool explain_no_gpu(const nlholo_error *cause)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    if (access("/dev/nvidiactl", F_OK) != 0 || visible) {
        nl_print_finding("none", "GPU", "%s%s, so the CPU does the work. (%s)",
                         visible ? "CUDA_VISIBLE_DEVICES is " : "there is no NVIDIA driver", visible ? visible : "",
                         cause->message);
        return true;
    }
    NL_BAD("GPU", "there is an NVIDIA driver, but %s", cause->message);
    return NL_REMEDY("build nlholo with the CUDA Toolkit and keep its cuFFT installed; and use a driver at least as "
                     "new as that toolkit");
}

bool nl_check_devices(void)
{
    bool good = examine("CPU", "backend=cpu", 0, "free some memory");
    nlholo_error cause = {0};
    int gpus = nlholo_gpu_count(&cause);
    for (int gpu = 0; gpu < gpus; gpu++) {
        char subject[32];
        snprintf(subject, sizeof subject, "GPU %d", gpu);
        good = examine(subject, "backend=cuda", gpu,
                       "build with this GPU in --with-cuda-archs, update the driver, or hide the GPU with "
                       "CUDA_VISIBLE_DEVICES") &&
               good;
    }
    return (gpus > 0 || explain_no_gpu(&cause)) && good;
}
