/* Stands in for the CUDA module, with three cards that are really the CPU. Card 1 does not open, and card 2 soon fails.
 */
#include <fftw3.h>
#include <stdatomic.h>

#include "core/error.h"
#include "cpu/cpu.h"

enum { CARDS = 3, GOOD_HOPS = 3 };

typedef bool hop_runner(nl_device *, nl_hop *, nl_transfer, bool, bool, nlholo_error *);

static hop_runner *run_well;
static nl_backend failing;
static atomic_int hops;

static bool run_for_a_while(nl_device *device, nl_hop *hop, nl_transfer transfer, bool first, bool last,
                            nlholo_error *error)
{
    return ++hops <= GOOD_HOPS ? run_well(device, hop, transfer, first, last, error)
                               : NL_FAIL(error, NLHOLO_DEVICE_FAILED, "made to fail");
}

int nlholo_cuda_count_7(nlholo_error *error)
{
    (void)error;
    fftwf_make_planner_thread_safe(); /* this module has its own copy of the library's lock */
    return CARDS;
}

nl_device *nlholo_cuda_open_7(int card, nlholo_error *error)
{
    if (card == 1) {
        nl_report(error, NLHOLO_DEVICE_FAILED, "made not to open");
        return NULL;
    }
    nl_device *device = nl_cpu_open(nl_cpu_best_tier(), 1, error);
    if (!device)
        return NULL;
    snprintf(device->name, sizeof device->name, "mock %d", card);
    device->memory = SIZE_MAX;
    if (card == 2 && !run_well) {
        run_well = device->ops->hop_run;
        failing = *device->ops;
        failing.hop_run = run_for_a_while;
    }
    device->ops = card == 2 ? &failing : device->ops;
    return device;
}
