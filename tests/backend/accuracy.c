/* Wavefronts against direct sums in double precision. */
#include "backend/trial.h"

/* Under exact propagation, method=lut has a test of its own. */
static void check_methods(const devices *all, trial t, double complex *expected)
{
    for (nl_method method = NL_METHOD_AUTO; method <= NL_METHOD_FFT; method++) {
        t.problem.method = method;
        if (method != NL_METHOD_LUT || t.problem.optics.fresnel)
            check_trial(all, &t, expected);
    }
    free(expected);
    free_trial(&t);
}

static void check_against_direct_sum(const devices *all, trial t)
{
    check_methods(all, t, direct_sum(t.problem, t.emitters));
}

void test_each_method_matches_the_direct_sum(void **state)
{
    const nl_problem problems[] = {
        problem_for(GREEN, 71, 37, 0.012, 0.018, 24),
        problem_for(GREEN_FRESNEL, 71, 37, 0.030, 0.004, 24),
        problem_for(GREEN, 40, 45, 0.197, 0.203, 32),
        problem_for(GREEN, 40, 45, -0.5, -0.44, 32),
        problem_for((nl_optics){450e-9, 6.4e-6, false}, 66, 35, -0.003, 0.003, 17),
        problem_for((nl_optics){638e-9, 3.74e-6, false}, 50, 41, 0.001, 0.003, 40),
        problem_for((nl_optics){532e-9, 0.4e-6, false}, 40, 31, 8e-6, 12e-6, 9),
    };
    for (size_t i = 0; i < COUNT(problems); i++)
        for (look kind = SPARKS; kind <= LAYERS; kind++)
            check_against_direct_sum(*state, random_trial(problems[i], kind, i));
}

void test_any_number_of_planes(void **state)
{
    const int counts[] = {1, 4, 5, 256, 1024};
    for (size_t i = 0; i < COUNT(counts); i++) {
        nl_problem problem = problem_for(GREEN_FRESNEL, 70, 34, 0.197, 0.203, counts[i]);
        check_against_direct_sum(*state, random_trial(problem, SPECKLE, i));
        check_against_direct_sum(*state, random_trial(problem, LAYERS, i));
    }
}

static trial dense_trial(nl_problem problem, nl_rect rect, double offset)
{
    uint64_t seed = 5;
    trial t = blank_trial(problem, rect, false);
    for (size_t i = 0; i < nl_sheet_size(t.emitters) * (size_t)problem.planes; i++) {
        t.emitters.amplitude[i].re = (float)(offset + uniform(&seed) - 0.5);
        t.emitters.amplitude[i].im = (float)(uniform(&seed) - 0.5);
    }
    t.emitters.peak = (float)offset + 1;
    return t;
}

void test_dense_tables_match_the_four_level_loop(void **state)
{
    const struct {
        nl_problem problem;
        nl_rect rect;
    } cases[] = {
        {problem_for(GREEN_FRESNEL, 300, 170, 0.05, 0.06, 5), {20, 9, 256, 150}},
        {problem_for(GREEN_FRESNEL, 333, 131, 0.001, 0.004, 7), {170, 40, 67, 65}},
        {problem_for(GREEN_FRESNEL, 129, 97, -0.02, 0.1, 33), {0, 0, 129, 97}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        trial t = dense_trial(cases[i].problem, cases[i].rect, 0);
        check_methods(*state, t, four_level_loop(t.problem, t.emitters));
    }
}

/* 1024 planes at one distance are one plane: 65536 lines in step, on every pixel. */
void test_long_sums_keep_their_precision(void **state)
{
    nl_problem problem = problem_for(GREEN_FRESNEL, 8, 64, 0.5, 0.5, 1024);
    problem.tolerance = 1e-5;
    trial t = dense_trial(problem, (nl_rect){0, 0, 8, 64}, 1);
    problem.planes = 1;
    trial merged = blank_trial(problem, t.emitters.rect, false);
    for (size_t i = 0; i < pixels_of(&t); i++) {
        double complex sum = 0;
        for (size_t plane = 0; plane < 1024; plane++)
            sum += widen(t.emitters.amplitude[plane * pixels_of(&t) + i]);
        merged.emitters.amplitude[i] = nl_narrow(sum);
    }
    double complex *expected = direct_sum(problem, merged.emitters);
    t.problem.method = NL_METHOD_LUT;
    check_trial(*state, &t, expected);
    t.problem.tolerance = 1.5e-3;
    check_trial(*state, &t, expected);
    free(expected);
    free_trial(&merged);
    free_trial(&t);
}

void test_every_tolerance_is_met(void **state)
{
    const double tolerances[] = {1e-5, 1e-4, 1e-3, 1.5e-3, 1e-2, 0.1};
    for (int i = 0; i < 6; i++) {
        nl_problem problem = problem_for(i < 3 ? GREEN : GREEN_FRESNEL, 45, 33, 0.004, i < 3 ? 0.0043 : 0.01, 9);
        problem.tolerance = 1e-5;
        trial t = random_trial(problem, (look[]){SPARKS, SLOPES, LAYERS}[i % 3], 1);
        double complex *expected = direct_sum(t.problem, t.emitters);
        for (size_t k = 0; k < COUNT(tolerances); k++) {
            t.problem.tolerance = tolerances[k];
            check_trial(*state, &t, expected);
        }
        t.problem.tolerance = 1e-5;
        check_methods(*state, t, expected);
    }
}

/* The worst that a picture can do: a lattice puts its light into a few frequencies, some near the band's corner, and it
   lies on the outermost plane of the thickest slab that the tolerance allows. */
void test_lattices_on_the_outermost_plane(void **state)
{
    for (int period = 2; period <= 9; period++) {
        trial t = blank_trial(problem_for(GREEN, 126, 100, 0, 0.01, 2), (nl_rect){0, 0, 126, 100}, true);
        for (int i = 0; i < 126 * 100; i++)
            t.emitters.amplitude[i].re = i % 126 % period == 0 && i / 126 % period == 0 ? 1 : 0;
        double complex *expected = direct_sum(t.problem, t.emitters);
        for (t.problem.planes = 36; t.problem.planes <= 42; t.problem.planes += 2) {
            t.problem.last_z = (t.problem.planes - 1) * 0.25e-3;
            check_trial(*state, &t, expected);
        }
        free(expected);
        free_trial(&t);
    }
}

static trial corner_point(nl_optics optics, int width, int height, double z)
{
    trial t = blank_trial(problem_for(optics, width, height, z, z, 1), (nl_rect){0, height - 1, 1, 1}, false);
    t.emitters.amplitude->re = 1;
    return t;
}

/* A corner uses the longest offsets. The distances pass from whole patterns, through tapered ones, to a near plane
   wave. */
void test_every_distance_from_the_corner(void **state)
{
    const nl_optics optics[] = {GREEN, {638e-9, 3.74e-6, false}, {532e-9, 0.8e-6, false}};
    const double reaches[] = {0, 1, 30, 90, 130, 200, 350, 1000, 3e4, 4e6};
    for (size_t i = 0; i < COUNT(optics); i++) {
        for (size_t k = 0; k < COUNT(reaches); k++) {
            double z = reaches[k] * 2 * optics[i].pitch * optics[i].pitch / optics[i].wavelength;
            trial t = corner_point(optics[i], 120, 47, k % 2 ? -z : z);
            t.problem.tolerance = 1e-5;
            double complex *expected = direct_sum(t.problem, t.emitters);
            check_trial(*state, &t, expected);
            t.problem.tolerance = 2e-3;
            check_methods(*state, t, expected);
        }
    }
}

void test_exact_tables_serve_near_and_very_far(void **state)
{
    const double distances[] = {-0.005, 0.004, 0.2, 30};
    for (size_t i = 0; i < COUNT(distances); i++) {
        nl_problem problem = problem_for(GREEN, 90, 40, distances[i], distances[i] + 0.001, 5);
        problem.method = NL_METHOD_LUT;
        for (look kind = SPARKS; kind <= SLOPES; kind++) {
            trial t = random_trial(problem, kind, i);
            double complex *expected = direct_sum(t.problem, t.emitters);
            check_trial(*state, &t, expected);
            free(expected);
            free_trial(&t);
        }
    }
}

/* Two opposite corners, each on the first or the last of 64 planes as a bit of `ends` says. */
static void check_corners(const devices *all, nl_problem problem, unsigned ends)
{
    int last = problem.width * problem.height - 1;
    trial t = blank_trial(problem, (nl_rect){0, 0, problem.width, problem.height}, true);
    for (int i = 0; i <= last; i++)
        t.emitters.plane[i] = NL_DARK;
    t.emitters.amplitude[0].re = t.emitters.amplitude[last].re = 1;
    t.emitters.plane[0] = ends & 1U ? 63 : 0;
    t.emitters.plane[last] = ends & 2U ? 63 : 0;
    t.problem.tolerance = 1e-4;
    double complex *expected = direct_sum(t.problem, t.emitters);
    check_trial(all, &t, expected);
    t.problem.tolerance = 2e-3;
    check_trial(all, &t, expected);
    free(expected);
    free_trial(&t);
}

/* Where a slab has emitters on few planes, each hops by itself. These lie farthest from the slabs' middles, at
   distances whose patterns are whole, nearly fill the grid, and are tapered. */
void test_lone_planes_at_the_ends_of_slabs(void **state)
{
    for (unsigned step = 0; step < 14; step++) {
        double z = 0.002 * pow(1.4, step);
        check_corners(*state, problem_for(step % 2 ? GREEN : GREEN_FRESNEL, 90, 47, z, z + 0.009, 64), step / 2);
    }
    check_corners(*state, problem_for((nl_optics){532e-9, 2e-6, false}, 60, 33, 2.5e-4, 3.2e-4, 64), 2);
}

/* A GPU transforms the highest grids in another way. */
void test_a_very_high_panel(void **state)
{
    trial t = corner_point(GREEN_FRESNEL, 9, 2700, 0.3);
    check_methods(*state, t, direct_sum(t.problem, t.emitters));
}
