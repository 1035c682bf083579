/* The loops over tables, and the list of all the kernels. */
#include "cpu/hop_loops.h"
#include "cpu/pass_loops.h"

static void spread_row(nl_strip_row *sum, nl_planar_table table, const nl_complex *amplitude, int offset, int count)
{
    /* The four products sum apart, so that no multiply-add waits for another. */
    vector re_re[VECTORS] = {0};
    vector im_im[VECTORS] = {0};
    vector re_im[VECTORS] = {0};
    vector im_re[VECTORS] = {0};
    for (int i = 0; i < count; i++) {
#pragma GCC unroll 4
        for (int v = 0; v < VECTORS; v++) {
            int tap = v * LANES - offset - i;
            vector re = load(table.re + tap);
            vector im = load(table.im + tap);
            re_re[v] += re * amplitude[i].re;
            im_im[v] += im * amplitude[i].im;
            re_im[v] += re * amplitude[i].im;
            im_re[v] += im * amplitude[i].re;
        }
    }
#pragma GCC unroll 4
    for (int v = 0; v < VECTORS; v++) {
        int x = v * LANES;
        add_to(sum->re + x, re_re[v] - im_im[v]);
        add_to(sum->im + x, re_im[v] + im_re[v]);
    }
}

/* Keeps the pixels from (x, y) in registers and loops over the lines of all planes. */
static void spread_tile(nl_strip_row *rows, int x, int y, const nl_line *lines, const nl_strip_row *sums, int count)
{
    vector re[ROWS] = {0};
    vector im[ROWS] = {0};
    for (int k = 0; k < count; k++) {
        nl_planar_table table = lines[k].table;
        int tap = y - lines[k].y;
        if (tap > table.reach || tap + ROWS <= -table.reach)
            continue;
        const float *tap_re = table.re + tap;
        const float *tap_im = table.im + tap;
        vector line_re = load(sums[k].re + x);
        vector line_im = load(sums[k].im + x);
#pragma GCC unroll 12
        for (int r = 0; r < ROWS; r++) {
            re[r] += line_re * tap_re[r];
            im[r] += line_im * tap_re[r];
            re[r] -= line_im * tap_im[r];
            im[r] += line_re * tap_im[r];
        }
    }
#pragma GCC unroll 12
    for (int r = 0; r < ROWS; r++) {
        add_to(rows[y + r].re + x, re[r]);
        add_to(rows[y + r].im + x, im[r]);
    }
}

static void spread_lines(nl_strip_row *rows, int height, const nl_line *lines, const nl_strip_row *sums, int count,
                         int reach)
{
    if (count == 0)
        return;
    int bottom = nl_min(lines[count - 1].y + reach + 1, height);
    int begin = 0;
    int end = 0;
    for (int y = nl_max(lines[0].y - reach, 0) / ROWS * ROWS; y < bottom; y += ROWS) {
        while (begin < count && lines[begin].y < y - reach)
            begin++;
        while (end < count && lines[end].y < y + ROWS + reach)
            end++;
        for (int x = 0; x < NL_STRIP && begin < end; x += LANES)
            spread_tile(rows, x, y, lines + begin, sums + begin, end - begin);
    }
}

/* Samples stay interleaved: each is summed with the real taps and with the imaginary taps, and the two sums are
   combined at the end. */
NL_INLINE void correlate_vectors(nl_complex *to, const nl_complex *from, size_t step, nl_planar_table table,
                                 int vectors)
{
    vector by_re[TOGETHER];
    vector by_im[TOGETHER];
    for (int v = 0; v < vectors; v++) {
        by_re[v] = load(&from[v * SAMPLES].re) * table.re[0];
        by_im[v] = load(&from[v * SAMPLES].re) * table.im[0];
    }
    const nl_complex *before = from;
    const nl_complex *after = from;
    for (int d = 1; d <= table.reach; d++) {
        before -= step;
        after += step;
        for (int v = 0; v < vectors; v++) {
            vector both = load(&before[v * SAMPLES].re) + load(&after[v * SAMPLES].re);
            by_re[v] += both * table.re[d];
            by_im[v] += both * table.im[d];
        }
    }
    for (int v = 0; v < vectors; v++) {
        vector sum = by_re[v] + conjugate(swap_parts(by_im[v]));
        memcpy(to + v * SAMPLES, &sum, sizeof sum);
    }
}

/* The last lot of vectors overlaps the one before it, so that nothing is read past the end. */
NL_INLINE void correlate_lots(nl_complex *to, const nl_complex *from, size_t step, nl_planar_table table, int count,
                              int vectors)
{
    for (int i = 0; i < count; i += vectors * SAMPLES) {
        int at = nl_min(i, count - vectors * SAMPLES);
        correlate_vectors(to + at, from + at, step, table, vectors);
    }
}

static void correlate(nl_complex *to, const nl_complex *from, size_t step, nl_planar_table table, int count)
{
    if (count >= TOGETHER * SAMPLES) {
        correlate_lots(to, from, step, table, count, TOGETHER);
    } else if (count >= SAMPLES) {
        correlate_lots(to, from, step, table, count, 1);
    } else {
        for (int i = 0; i < count; i++) {
            to[i] = (nl_complex){0, 0};
            for (int d = -table.reach; d <= table.reach; d++)
                to[i] = nl_multiply_add((nl_complex){table.re[d], -table.im[d]}, from[i + d * (ptrdiff_t)step], to[i]);
        }
    }
}

const nl_kernels KERNELS = {NAME,     SAMPLES,       spread_row, spread_lines, transpose,
                            transfer, multiply_even, correlate,  pass_row};
