/* The inner loops of the CPU back end. kernels.c is compiled once for each instruction set. */
#ifndef NL_CPU_KERNELS_H
#define NL_CPU_KERNELS_H

#include "core/backend.h"

enum {
    NL_STRIP = 16, /* pixels across a strip */
    NL_TILE = 12,  /* a multiple of every kernel's tile height */
};

/* One row of a strip. */
typedef struct __attribute__((aligned(64))) nl_strip_row {
    float re[NL_STRIP], im[NL_STRIP];
} nl_strip_row;

/* A table with its real and imaginary parts apart; both point at tap 0. */
typedef struct nl_planar_table {
    const float *re, *im;
    int reach;
} nl_planar_table;

/* A line is the emitters of one plane on one row, spread along the row by stage one. */
typedef struct nl_line {
    nl_planar_table table;
    int y;
} nl_line;

typedef struct nl_kernels {
    const char *name;
    int samples; /* in a vector; at most NL_STRIP */
    /* Stage one: sum[x] += amplitude[i] * table[x - (offset + i)], for i below `count`. All of those emitters are
       within the table's reach of some pixel of the strip. */
    void (*spread_row)(nl_strip_row *sum, nl_planar_table table, const nl_complex *amplitude, int offset, int count);
    /* Stage two: rows[y][x] += sums[k][x] * lines[k].table[y - lines[k].y], for k below `count` and y below `height`.
       The lines are in order of y, no table reaches past `reach`, and `height` is a multiple of NL_TILE. */
    void (*spread_lines)(nl_strip_row *rows, int height, const nl_line *lines, const nl_strip_row *sums, int count,
                         int reach);
    /* to[y][x] = from[x * stride + y]. */
    void (*transpose)(nl_field to, const nl_complex *from, size_t stride);
    /* The first `count` values of the transfer function's column x. */
    void (*transfer)(nl_complex *values, int count, nl_transfer transfer, int x);
    /* Multiplies a column of a spectrum by an even function, of which `half` holds the values up to Nyquist. */
    void (*multiply_even)(nl_complex *column, int length, const nl_complex *half);
    /* to[i] = the sum of conj(table[d]) * from[i + d * step], for i below `count`. The table is even. */
    void (*correlate)(nl_complex *to, const nl_complex *from, size_t step, nl_planar_table table, int count);
    void (*pass_row)(const nl_pass *pass, int y);
} nl_kernels;

extern const nl_kernels nl_kernels_portable, nl_kernels_avx2, nl_kernels_avx512;

#endif
