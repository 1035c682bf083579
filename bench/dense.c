/* The dense loop, method=lut on a stack, against cuBLAS. */
#include "bench.h"
#include "core/text.h"
#include "gpu.h"
#include "optics/tables.h"
#include "support/reference.h"

enum { WIDTH = 1920, HEIGHT = 1080, SIDE = 256, CHECKED_COLUMNS = 8 };

/* The plain loop in double precision, over the same tables, for one column of the panel. */
static void sum_column(const nl_tables *tables, nl_emitters stack, int x, int height, double complex *column)
{
    const nl_complex *amplitude = stack.amplitude;
    for (int plane = 0; plane < stack.sheets; plane++) {
        const nl_complex *table = nl_table(tables, plane);
        for (int row = 0; row < SIDE; row++) {
            double complex line = 0;
            for (int c = 0; c < SIDE; c++)
                line += widen(*amplitude++) * widen(table[x - stack.rect.x - c]);
            for (int y = 0; y < height; y++)
                column[y] += line * widen(table[y - stack.rect.y - row]);
        }
    }
}

/* Relative, over some columns of a packed panel. */
static double error_of(const nl_tables *tables, nl_emitters stack, const nl_complex *field)
{
    double error = 0;
#pragma omp parallel for reduction(+ : error)
    for (int i = 0; i < CHECKED_COLUMNS; i++) {
        int x = i * (WIDTH - 1) / (CHECKED_COLUMNS - 1);
        double complex expected[HEIGHT] = {0};
        nl_complex column[HEIGHT];
        sum_column(tables, stack, x, HEIGHT, expected);
        for (int y = 0; y < HEIGHT; y++)
            column[y] = field[y * WIDTH + x];
        error += pow(relative_error(column, expected, HEIGHT), 2) / CHECKED_COLUMNS;
    }
    return sqrt(error);
}

/* Of both stages, with the first down the columns. cuBLAS gets only the second, where its rate is highest. */
static void report_rate(nl_device *gpu, int planes, double seconds)
{
    double lines = (double)planes * SIDE;
    double ours = 8 * lines * HEIGHT * (WIDTH + SIDE) / seconds;
    double theirs = 8 * lines * HEIGHT * WIDTH / time_real_product(gpu, 2 * HEIGHT, WIDTH, 2 * planes * SIDE);
    printf("  %.0f TFLOP/s: %.0f%% of cuBLAS's %.0f for a real half-precision product\n", ours / 1e12,
           100 * ours / theirs, theirs / 1e12);
}

static bool bench_planes(nl_device *gpu, int planes)
{
    /* At this distance every point lights every pixel, so there is no work to skip. */
    nl_problem problem = {{532e-9, 8e-6, true}, WIDTH, HEIGHT, 0.297, 0.303, planes, 1, NL_METHOD_LUT,
                          .tolerance = 2e-3};
    nl_emitters stack = random_stack(problem, SIDE, SIDE);
    measured ours = measure_wavefront(gpu, problem, stack, true);
    const nl_tables *tables = &ours.wavefront->plan.tables;
    nl_field theirs = nl_packed(need(calloc((size_t)WIDTH * HEIGHT, sizeof(nl_complex))), WIDTH, HEIGHT);
    double baseline = time_cgemm(gpu, tables, stack, theirs);
    must(error_of(tables, stack, theirs.data) <= problem.tolerance ||
         NL_FAIL(&bench_error, NLHOLO_DEVICE_FAILED, "the baseline is wrong"));
    bool right =
        report(nl_print("%d planes", planes).text, &ours, error_of(tables, stack, ours.field), "Cgemm, TF32", baseline);
    report_rate(gpu, planes, ours.seconds);
    free_measured(&ours);
    if (nl_gpu_of(gpu)->sweeps) {
        nl_gpu_of(gpu)->sweeps = false;
        ours = measure_wavefront(gpu, problem, stack, true);
        nl_gpu_of(gpu)->sweeps = true;
        double error = error_of(&ours.wavefront->plan.tables, stack, ours.field);
        right = report("  as on other cards", &ours, error, "Cgemm, TF32", baseline) && right;
        free_measured(&ours);
    }
    free(theirs.data);
    free_emitters(stack);
    return right;
}

bool bench_dense(nl_device *gpu, const nlholo_image *pairs, int count)
{
    (void)pairs;
    (void)count;
    bool right = true;
    print_heading("dense, 256x256 a plane");
    for (int planes = 4; planes <= 256; planes *= 8)
        right = bench_planes(gpu, planes) && right;
    return right;
}
