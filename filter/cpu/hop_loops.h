/* A part of kernels.c: the hop's work between its transforms. */
#ifndef NL_CPU_HOP_LOOPS_H
#define NL_CPU_HOP_LOOPS_H

#include "cpu/vector.h"

/* A vector's samples, each as one number. */
typedef uint64_t whole_samples __attribute__((vector_size(sizeof(vector))));

/* From the `first` sample of each. gcc makes a shuffle of this, but not of the same as a loop. */
NL_INLINE whole_samples interleave(whole_samples a, whole_samples b, int first)
{
#define BOTH(i) a[first + (i)], b[first + (i)]
#if defined(NL_BUILD_AVX512)
    return (whole_samples){BOTH(0), BOTH(1), BOTH(2), BOTH(3)};
#elif defined(NL_BUILD_AVX2)
    return (whole_samples){BOTH(0), BOTH(1)};
#else
    return (whole_samples){BOTH(0)};
#endif
}

/* Each round of interleaving moves one bit of a sample's row into its column. */
NL_INLINE void transpose_square(nl_complex *to, size_t to_stride, const nl_complex *from, size_t stride)
{
    whole_samples rows[2][SAMPLES];
    int now = 0;
#pragma GCC unroll 8
    for (int i = 0; i < SAMPLES; i++)
        memcpy(&rows[now][i], from + (size_t)i * stride, sizeof(vector));
#pragma GCC unroll 3
    for (int bit = 1; bit < SAMPLES; bit *= 2, now = !now)
#pragma GCC unroll 8
        for (int i = 0; i < SAMPLES; i++)
            rows[!now][i] = interleave(rows[now][i / 2], rows[now][(i + SAMPLES) / 2], i % 2 * SAMPLES / 2);
#pragma GCC unroll 8
    for (int i = 0; i < SAMPLES; i++)
        memcpy(to + (size_t)i * to_stride, &rows[now][i], sizeof(vector));
}

static void transpose(nl_field to, const nl_complex *from, size_t stride)
{
    int width = to.width / SAMPLES * SAMPLES;
    int height = to.height / SAMPLES * SAMPLES;
    for (int y = 0; y < height; y += SAMPLES)
        for (int x = 0; x < width; x += SAMPLES)
            transpose_square(nl_row(to, y) + x, to.stride, from + (size_t)x * stride + y, stride);
    for (int y = 0; y < to.height; y++)
        for (int x = y < height ? width : 0; x < to.width; x++)
            nl_row(to, y)[x] = from[(size_t)x * stride + (size_t)y];
}

static void transfer(nl_complex *restrict values, int count, nl_transfer function, int x)
{
    for (int y = 0; y < count; y++)
        nl_put(nl_packed(values, count, 1), y, 0, nl_transfer_at(function, x, y));
}

/* Multiplies interleaved samples, a vector of them, by factors that come in the same or the reverse order. */
NL_INLINE void multiply_vector(nl_complex *samples, const nl_complex *factors, bool reversed)
{
    vector a = load(&samples->re);
    vector b = load(&factors->re);
#define REVERSED_SAMPLES(i) LANES - 2 - 2 * (i), LANES - 1 - 2 * (i)
#define REAL_PARTS(i) 2 * (i), 2 * (i)
#define IMAGINARY_PARTS(i) 2 * (i) + 1, 2 * (i) + 1
    if (reversed)
        b = __builtin_shufflevector(b, b, FOR_EACH_SAMPLE(REVERSED_SAMPLES));
    vector b_re = __builtin_shufflevector(b, b, FOR_EACH_SAMPLE(REAL_PARTS));
    vector b_im = __builtin_shufflevector(b, b, FOR_EACH_SAMPLE(IMAGINARY_PARTS));
    a = a * b_re - conjugate(swap_parts(a) * b_im);
    memcpy(samples, &a, sizeof a);
}

static void multiply_even(nl_complex *column, int length, const nl_complex *half)
{
    for (int y = 0; y < length / 2; y += SAMPLES) {
        multiply_vector(column + y, half + y, false);
        multiply_vector(column + length - SAMPLES - y, half + y + 1, true);
    }
}

#endif
