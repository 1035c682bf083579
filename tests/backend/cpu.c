/* The back-end tests on every instruction set that this processor has. */
#include <stdio.h>

#include "backend/trial.h"
#include "cpu/cpu.h"

int main(void)
{
    devices all = {0};
    for (nl_tier tier = NL_TIER_PORTABLE; tier <= nl_cpu_best_tier(); tier++) {
        nlholo_error error;
        all.list[all.count] = nl_cpu_open(tier, 2, &error);
        if (!all.list[all.count++])
            return EXIT_FAILURE;
    }
    if (all.count < NL_TIER_COUNT)
        puts("Skipping the wider instruction sets: this processor lacks them");
    return run_backend_tests("cpu", &all) ? EXIT_FAILURE : EXIT_SUCCESS;
}
