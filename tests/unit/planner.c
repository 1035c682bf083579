/* The planner's choices, with the CPU's costs. */
#include "cpu/cpu.h"
#include "optics/plan.h"
#include "support/check.h"

static nlholo_error error;

static nl_problem panel(double first_z, double last_z, int planes)
{
    return (nl_problem){{532e-9, 8e-6, false}, 1920, 1080, first_z, last_z, planes, .tolerance = 2e-3};
}

/* The plan without its tables' memory. `slabs` is 0 after a refusal. */
static nl_plan outline(nl_problem problem)
{
    nl_device *cpu = nl_cpu_open(NL_TIER_PORTABLE, 2, &error);
    REQUIRE(cpu, "%s\n", error.message);
    nl_plan plan;
    bool made = nl_plan_create(&plan, problem, &cpu->ops->costs, 2, &error);
    cpu->ops->close(cpu);
    if (!made)
        return (nl_plan){0};
    nl_plan copy = plan;
    nl_plan_destroy(&plan);
    return copy;
}

static void test_the_default_scene_is_one_slab_of_short_tables(void **state)
{
    (void)state;
    nl_plan plan = outline(panel(0.197, 0.203, 256));
    assert_int_equal(plan.slabs, 1);
    assert_in_range(plan.tables.reach, 13, 25);
    assert_true(plan.tables.coarse);
}

static void test_slabs_follow_thickness_tolerance_and_method(void **state)
{
    (void)state;
    assert_in_range(outline(panel(0.17, 0.23, 256)).slabs, 4, 16);
    assert_int_equal(outline(panel(0.1, 0.4, 3)).slabs, 3);
    nl_problem problem = panel(0.197, 0.203, 256);
    problem.tolerance = 1e-4;
    assert_in_range(outline(problem).slabs, 8, 24);
    assert_false(outline(problem).tables.coarse);
    problem.method = NL_METHOD_FFT;
    assert_int_equal(outline(problem).slabs, 256);
}

static void test_the_grid_stays_near_twice_the_panel(void **state)
{
    (void)state;
    for (int step = 0; step <= 24; step++) {
        double z = 1e-3 * pow(10, step / 4.0);
        nl_hop_shape shape = outline(panel(z, z, 1)).shape;
        assert_in_range(shape.grid_width, 1920, 4096);
        assert_in_range(shape.grid_height, 1080, 2560);
    }
}

static void test_tables_alone_refuse_what_they_cannot_meet(void **state)
{
    (void)state;
    nl_problem problem = panel(0.2, 0.2, 1);
    problem.method = NL_METHOD_LUT;
    assert_int_equal(outline(problem).slabs, 0);
    assert_contains(error.message, "propagation=fresnel");
    problem.optics.fresnel = true;
    nl_plan plan = outline(problem);
    assert_true(plan.slabs == 1 && !plan.hops);
}

static void test_auto_does_without_a_hop_where_that_is_faster(void **state)
{
    (void)state;
    nl_problem problem = panel(0.001, 0.001, 1);
    problem.stacked = 0.01;
    assert_false(outline(problem).hops);
    problem.first_z = problem.last_z = 0.2;
    assert_true(outline(problem).hops); /* tables alone would miss the tolerance */
    problem.optics.fresnel = true;
    assert_false(outline(problem).hops);
    problem.stacked = 1;
    assert_true(outline(problem).hops);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_default_scene_is_one_slab_of_short_tables),
        cmocka_unit_test(test_slabs_follow_thickness_tolerance_and_method),
        cmocka_unit_test(test_the_grid_stays_near_twice_the_panel),
        cmocka_unit_test(test_tables_alone_refuse_what_they_cannot_meet),
        cmocka_unit_test(test_auto_does_without_a_hop_where_that_is_faster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}
