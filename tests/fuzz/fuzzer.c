/* libFuzzer's entry. NLHOLO_FUZZ names the target. */
#include "fuzz/targets.h"
#include "support/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("NLHOLO_FUZZ");
    const fuzz_target *target = fuzz_targets;
    while (name && target < fuzz_targets + FUZZ_TARGETS && strcmp(target->name, name) != 0)
        target++;
    REQUIRE(name && target < fuzz_targets + FUZZ_TARGETS, "NLHOLO_FUZZ names no target\n");
    target->run((const char *)data, size);
    return 0;
}
