/* Timing and reporting. */
#include "bench.h"
#include "core/error.h"
#include "core/system.h"
#include "median.h"
#include "support/copies.h"

enum { SAMPLES = 9, SLOW_SAMPLES = 3 };

/* Short steps run back to back for this long, so that the wait for the device does not count. */
static const double LEAST_SAMPLE = 0.005;
static const double SLOW_STEP = 0.5;

nlholo_error bench_error = {.message = "out of memory"};

void must(bool done)
{
    if (!done) {
        fprintf(stderr, "nlholo-bench: %s\n", bench_error.message);
        exit(EXIT_FAILURE);
    }
}

void *need(void *memory)
{
    must(memory != NULL);
    return memory;
}

static double sample(nl_device *device, bench_step *step, void *context, int repeats)
{
    double start = nl_seconds();
    for (int i = 0; i < repeats; i++)
        step(context);
    must(device->ops->finish(device, &bench_error));
    return (nl_seconds() - start) / repeats;
}

double time_step(nl_device *device, bench_step *step, void *context)
{
    sample(device, step, context, 1);
    double guess = sample(device, step, context, 1);
    size_t count = guess > SLOW_STEP ? SLOW_SAMPLES : SAMPLES;
    double times[SAMPLES];
    for (size_t i = 0; i < count; i++)
        times[i] = sample(device, step, context, (int)ceil(LEAST_SAMPLE / guess));
    return median_of(times, count);
}

typedef struct running {
    measured *ours;
    nl_emitters on_host, on_device;
    nl_sent sent;
    const bool *occupied;
} running;

static void compute(void *context)
{
    const running *run = context;
    must(nl_wavefront_add(run->ours->wavefront, run->on_device, run->occupied, &bench_error));
}

void fetch_measured(const measured *ours)
{
    must(nl_field_download(ours->wavefront->device, ours->field, ours->wavefront->field, &bench_error));
}

static void send_compute_fetch(void *context)
{
    running *run = context;
    run->on_device = run->on_host;
    must(nl_emitters_send(run->ours->wavefront->device, &run->sent, &run->on_device, &bench_error));
    compute(run);
    fetch_measured(run->ours);
}

measured plan_measured(nl_device *device, nl_problem problem)
{
    measured ours = {.wavefront = need(nl_wavefront_create(device, problem, &bench_error))};
    ours.field = need(calloc((size_t)problem.width * (size_t)problem.height, sizeof *ours.field));
    return ours;
}

measured measure_wavefront(nl_device *device, nl_problem problem, nl_emitters emitters, bool copies)
{
    measured ours = plan_measured(device, problem);
    bool occupied[NL_DARK + NL_MAX_PLANES] = {false};
    for (size_t i = 0; emitters.plane && i < nl_sheet_size(emitters); i++)
        occupied[emitters.plane[i]] = true;
    running run = {.ours = &ours, .on_host = emitters, .occupied = emitters.plane ? occupied : NULL};
    send_compute_fetch(&run);
    ours.with_transfers = copies ? time_step(device, send_compute_fetch, &run) : 0;
    ours.seconds = time_step(device, compute, &run);
    fetch_measured(&ours);
    nl_sent_release(device, &run.sent);
    return ours;
}

void free_measured(measured *ours)
{
    nl_wavefront_destroy(ours->wavefront);
    free(ours->field);
}

double difference(const measured *ours, const measured *other)
{
    nl_field field = ours->wavefront->field;
    double missed = 0;
    double total = 0;
    for (size_t i = 0; i < (size_t)field.width * (size_t)field.height; i++) {
        missed +=
            nl_power((nl_complex){ours->field[i].re - other->field[i].re, ours->field[i].im - other->field[i].im});
        total += nl_power(other->field[i]);
    }
    return sqrt(missed / total);
}

void print_heading(const char *name)
{
    printf("\n%-28s %8s %9s %11s  %-14s %10s %7s\n", name, "error", "ms", "with copies", "baseline", "ms", "ratio");
}

bool report(const char *name, const measured *ours, double error, const char *baseline, double baseline_seconds)
{
    bool right = error <= ours->wavefront->plan.problem.tolerance;
    printf("%-28.28s %8.1e %9.3f %11.3f", name, error, 1e3 * ours->seconds, 1e3 * ours->with_transfers);
    if (baseline)
        printf("  %-14s %10.3f %6.1fx", baseline, 1e3 * baseline_seconds, baseline_seconds / ours->seconds);
    puts(right ? "" : "  WRONG");
    fflush(stdout);
    return right;
}
