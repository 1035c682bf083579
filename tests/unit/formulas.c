/* The per-sample formulas against the C library in double precision. */
#include "support/check.h"
#include "support/random.h"
#include "support/reference.h"

static void test_cis(void **state)
{
    (void)state;
    for (int i = -40000; i <= 40000; i++) {
        float turns = (float)i / 4096 + (i % 3 ? 0 : 1e-4F);
        assert_below(cabs(widen(nl_cis(turns)) - cexp(2 * M_PI * I * turns)), 5e-7, "cis");
    }
}

static void test_turns(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        nl_complex a = nl_narrow(log_uniform(&seed, 1e-15, 1e15) * cexp(2 * M_PI * I * i / 1000.3));
        assert_below(fabs(nl_turns_of(a) - carg(widen(a)) / (2 * M_PI)), 1e-7, "turns");
    }
}

static void test_phase_levels(void **state)
{
    (void)state;
    const struct {
        nl_complex value;
        int level;
    } cases[] = {{{1, 0}, 0},    {{0, 1}, 64}, {{-1, 0}, 128},      {{-1, -0.0F}, 128}, {{0, -1}, 192},
                 {{1, -1}, 224}, {{0, 0}, 0},  {{-0.0F, -0.0F}, 0}, {{1, -1e-3F}, 0}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_int_equal(nl_phase_level(&(nl_quantise_pass){.top = 255}, nl_turns_of(cases[i].value), 0, 0),
                         cases[i].level);
}

static void test_srgb(void **state)
{
    (void)state;
    for (int i = 0; i <= 12000; i++) {
        double light = fmin(pow(i / 1e4, 2), 1);
        double exact = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
        assert_below(fabs(nl_srgb_of_amplitude((float)(i / 1e4)) - exact), 1e-5, "sRGB");
    }
}

static void test_coupling(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 10000; i++) {
        float u = (float)log_uniform(&seed, 1e-4, 0.44);
        float v = (float)log_uniform(&seed, 1e-4, 0.44);
        long double exact = sqrtl(1.0L - u - v) - sqrtl(1.0L - u) - sqrtl(1.0L - v) + 1;
        assert_below(fabs((double)(nl_coupling(u, v) / exact) - 1), 1e-6, "coupling");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_cis), cmocka_unit_test(test_turns),
                                       cmocka_unit_test(test_phase_levels), cmocka_unit_test(test_srgb),
                                       cmocka_unit_test(test_coupling)};
    return cmocka_run_group_tests(tests, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}
