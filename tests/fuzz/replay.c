/* The fuzzers' seeds and findings. Those named good-* must be accepted, and the others refused. */
#include <glob.h>
#include <stdio.h>

#include "fuzz/targets.h"
#include "hosts.h"
#include "support/check.h"

static void check_case(const fuzz_target *target, const char *path)
{
    static char data[1 << 14];
    FILE *file = fopen(path, "rb");
    REQUIRE(file, "cannot open %s\n", path);
    size_t size = fread(data, 1, sizeof data - 1, file);
    fclose(file);
    data[size] = '\0';
    bool good = strncmp(basename(path), "good-", 5) == 0;
    REQUIRE(target->run(data, size) == good, "%s was %s\n", path, good ? "refused" : "accepted");
}

static void test_kept_cases(void **state)
{
    (void)state;
    const char *source = getenv("SOURCE");
    for (const fuzz_target *target = fuzz_targets; target < fuzz_targets + FUZZ_TARGETS; target++) {
        char pattern[4096];
        snprintf(pattern, sizeof pattern, "%s/tests/fuzz/%s/*", source ? source : ".", target->name);
        glob_t cases;
        REQUIRE(glob(pattern, 0, NULL, &cases) == 0, "no cases in %s\n", pattern);
        for (size_t i = 0; i < cases.gl_pathc; i++)
            check_case(target, cases.gl_pathv[i]);
        globfree(&cases);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_kept_cases)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    nlholo_error error;
    nlholo_engine_free(nlholo_engine_take(&error));
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
