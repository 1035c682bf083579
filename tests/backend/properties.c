/* What must hold of any wavefront, on seeded random scenes. */
#include "backend/trial.h"

/* Each device, with each method. */
typedef struct way {
    nl_device *device;
    nl_method method;
} way;

static bool way_at(void **state, size_t index, way *found)
{
    const devices *all = *state;
    if (index / 3 >= all->count)
        return false;
    *found = (way){all->list[index / 3], (nl_method)(index % 3)};
    return true;
}

static nl_complex *run_way(way w, trial t)
{
    t.problem.method = w.method;
    return run_trial(w.device, &t, true);
}

/* Compares `field` with factor * other, and frees it. */
static void assert_close(way w, nl_complex *field, const nl_complex *other, double factor, size_t count, double limit)
{
    double complex *expected = zeros(count, sizeof *expected);
    for (size_t i = 0; i < count; i++)
        expected[i] = factor * widen(other[i]);
    double error = relative_error(field, expected, count);
    free(expected);
    free(field);
    assert_below(error, limit, w.device->name);
}

static nl_problem random_problem(uint64_t *seed)
{
    nl_optics optics = {.wavelength = log_uniform(seed, 400e-9, 1600e-9)};
    optics.pitch = optics.wavelength * log_uniform(seed, 1, 40);
    optics.fresnel = uniform(seed) < 0.3;
    double metres_a_pixel = 2 * optics.pitch * optics.pitch / optics.wavelength;
    double z = log_uniform(seed, 1, 3000) * metres_a_pixel;
    z *= uniform(seed) < 0.3 ? -1 : 1;
    double depth = log_uniform(seed, 0.5, 80) * metres_a_pixel;
    depth *= uniform(seed) < 0.5 ? -1 : 1;
    nl_problem problem = problem_for(optics, 1, 1, z, z + depth, 1 + random_below(seed, 12));
    problem.width = (int)log_uniform(seed, 1, 140);
    problem.height = (int)log_uniform(seed, 1, 70);
    problem.tolerance = log_uniform(seed, 3e-4, 1e-2);
    if (optics.fresnel && uniform(seed) < 0.5)
        problem.method = NL_METHOD_LUT;
    return problem;
}

void test_random_problems(void **state)
{
    uint64_t seed = 2027;
    for (int round = 0; round < 200; round++) {
        nl_problem problem = random_problem(&seed);
        /* On a handful of pixels random phases can all but cancel, and an error relative to nothing has no bound. */
        trial t = random_trial(problem, problem.width * problem.height < 400 ? SLOPES : (look)(round % 4), seed);
        double complex *expected = direct_sum(t.problem, t.emitters);
        check_trial(*state, &t, expected);
        free(expected);
        free_trial(&t);
    }
}

void test_linearity(void **state)
{
    const nl_complex factor = {0.3F, -0.4F};
    nl_problem problem = problem_for(GREEN_FRESNEL, 203, 101, 0.02, 0.03, 19);
    trial a = random_trial(problem, SPECKLE, 1);
    trial b = random_trial(problem, SPECKLE, 2);
    trial both = random_trial(problem, SPECKLE, 1);
    memcpy(b.emitters.plane, a.emitters.plane, pixels_of(&a) * sizeof(uint16_t));
    for (size_t i = 0; i < pixels_of(&a); i++)
        both.emitters.amplitude[i] = nl_multiply_add(factor, b.emitters.amplitude[i], a.emitters.amplitude[i]);
    both.emitters.peak = 1.5F;
    way w;
    for (size_t k = 0; way_at(state, k, &w); k++) {
        nl_complex *of_a = run_way(w, a);
        nl_complex *of_b = run_way(w, b);
        for (size_t i = 0; i < pixels_of(&a); i++)
            of_a[i] = nl_multiply_add(factor, of_b[i], of_a[i]);
        assert_close(w, run_way(w, both), of_a, 1, pixels_of(&a), 1e-3);
        free(of_a);
        free(of_b);
    }
    free_trial(&a);
    free_trial(&b);
    free_trial(&both);
}

static void check_shift(way w, trial t, int dx, int dy)
{
    nl_field before = {run_way(w, t), t.problem.width, t.problem.height, (size_t)t.problem.width};
    t.emitters.rect.x += dx;
    t.emitters.rect.y += dy;
    nl_field after = before;
    after.data = run_way(w, t);
    size_t shared = 0;
    for (int y = 0; y + dy < before.height; y++) {
        for (int x = 0; x + dx < before.width; x++, shared++) {
            before.data[shared] = nl_row(before, y)[x];
            after.data[shared] = nl_row(after, y + dy)[x + dx];
        }
    }
    assert_close(w, after.data, before.data, 1, shared, 1e-3);
    free(before.data);
}

void test_shift(void **state)
{
    trial small = random_trial(problem_for(GREEN_FRESNEL, 37, 29, 0.008, 0.014, 11), SPECKLE, 4);
    small.problem.width = 257;
    small.problem.height = 111;
    trial layers = random_trial(small.problem, LAYERS, 4);
    way w;
    for (size_t k = 0; way_at(state, k, &w); k++) {
        check_shift(w, small, 131, 47);
        check_shift(w, layers, 77, 33);
    }
    free_trial(&small);
    free_trial(&layers);
}

/* Points in one corner, whose patterns end 100 pixels away. Wrapped round, they would light the far edges. */
void test_nothing_wraps_round(void **state)
{
    trial t = random_trial(problem_for(GREEN_FRESNEL, 3, 3, 0.008, 0.014, 6), SPECKLE, 6);
    t.problem.width = t.problem.height = 256;
    way w;
    for (size_t k = 0; way_at(state, k, &w); k++) {
        nl_complex *field = run_way(w, t);
        double light[2] = {0, 0};
        for (int i = 0; i < 256 * 256; i++)
            light[i % 256 > 128 || i / 256 > 128] += nl_power(field[i]);
        free(field);
        assert_below(sqrt(light[1] / light[0]), 5e-4, w.device->name);
    }
    free_trial(&t);
}

/* Half precision has a narrow range, which neither end of a picture's may leave. */
void test_dim_and_bright_scenes(void **state)
{
    const float factors[] = {1e-9F, 1e6F};
    way w;
    for (size_t k = 0; way_at(state, k / 4, &w); k++) {
        trial t = random_trial(problem_for(GREEN_FRESNEL, 80, 50, 0, 0.04, 8), k % 2 ? LAYERS : SLOPES, 8);
        nl_complex *plain = run_way(w, t);
        t.emitters.peak = factors[k / 2 % 2];
        for (size_t i = 0; i < nl_sheet_size(t.emitters) * (size_t)t.emitters.sheets; i++)
            t.emitters.amplitude[i] = nl_scale(t.emitters.amplitude[i], t.emitters.peak);
        assert_close(w, run_way(w, t), plain, t.emitters.peak, pixels_of(&t), 1e-3);
        free(plain);
        free_trial(&t);
    }
}

void test_darkness_gives_zeros(void **state)
{
    way w;
    for (size_t k = 0; way_at(state, k / 2, &w); k++) {
        trial t = blank_trial(problem_for(GREEN_FRESNEL, 90, 40, 0, 0.1, 9), (nl_rect){5, 5, 70, 20}, k % 2);
        t.emitters.peak = 0;
        for (size_t i = 0; t.emitters.plane && i < nl_sheet_size(t.emitters); i++)
            t.emitters.plane[i] = NL_DARK;
        nl_complex *field = run_way(w, t);
        for (size_t i = 0; i < pixels_of(&t); i++)
            assert_true(widen(field[i]) == 0);
        free(field);
        free_trial(&t);
    }
}

void test_lots_add_up(void **state)
{
    trial t = random_trial(problem_for(GREEN_FRESNEL, 75, 60, -0.06, 0.06, 23), LAYERS, 9);
    way w;
    for (size_t k = 0; way_at(state, k, &w); k++) {
        t.lot = 0;
        nl_complex *whole = run_way(w, t);
        for (t.lot = 1; t.lot < 10; t.lot += 4)
            assert_close(w, run_way(w, t), whole, 1, pixels_of(&t), 1e-5);
        free(whole);
    }
    free_trial(&t);
}

void test_results_repeat_exactly(void **state)
{
    way w;
    for (size_t k = 0; way_at(state, k / 2, &w); k++) {
        trial t = random_trial(problem_for(GREEN_FRESNEL, 210, 90, 0.01, 0.02, 40), k % 2 ? LAYERS : SPECKLE, 10);
        int threads = w.device->threads;
        w.device->threads = 1;
        nl_complex *alone = run_way(w, t);
        w.device->threads = 5;
        assert_close(w, run_way(w, t), alone, 1, pixels_of(&t), 0);
        w.device->threads = threads;
        free(alone);
        free_trial(&t);
    }
}
