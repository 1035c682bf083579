/* The vectors of the instruction set that kernels.c is being compiled for. */
#ifndef NL_CPU_VECTOR_H
#define NL_CPU_VECTOR_H

#include <string.h>

#include "cpu/kernels.h"

/* A tile of ROWS vectors, real and imaginary, fills the registers that its operands leave free. */
#if defined(NL_BUILD_AVX512)
#define KERNELS nl_kernels_avx512
#define NAME "AVX-512"
enum { LANES = 16, ROWS = 12 };
#elif defined(NL_BUILD_AVX2)
#define KERNELS nl_kernels_avx2
#define NAME "AVX2"
enum { LANES = 8, ROWS = 6 };
#else
#define KERNELS nl_kernels_portable
#define NAME "portable"
enum { LANES = 4, ROWS = 4 };
#endif

enum {
    VECTORS = NL_STRIP / LANES,
    SAMPLES = LANES / 2, /* complex, in a vector */
    TOGETHER = 4,        /* vectors whose sums hide each other's latency */
};

static_assert(NL_STRIP % LANES == 0 && NL_TILE % ROWS == 0, "tiles must cover a strip exactly");
static_assert(NL_TABLE_PAD - NL_STRIP >= 0 && NL_TABLE_PAD - ROWS >= 0, "reads must stay in the pad");

typedef float vector __attribute__((vector_size(LANES * sizeof(float))));

NL_INLINE vector load(const float *from)
{
    vector value;
    memcpy(&value, from, sizeof value);
    return value;
}

NL_INLINE void add_to(float *to, vector value)
{
    value += load(to);
    memcpy(to, &value, sizeof value);
}

/* Lists a value for each lane: PAIR(i) gives the two of complex sample i. */
#if defined(NL_BUILD_AVX512)
#define FOR_EACH_SAMPLE(PAIR) PAIR(0), PAIR(1), PAIR(2), PAIR(3), PAIR(4), PAIR(5), PAIR(6), PAIR(7)
#elif defined(NL_BUILD_AVX2)
#define FOR_EACH_SAMPLE(PAIR) PAIR(0), PAIR(1), PAIR(2), PAIR(3)
#else
#define FOR_EACH_SAMPLE(PAIR) PAIR(0), PAIR(1)
#endif

/* Of interleaved samples. */
NL_INLINE vector conjugate(vector samples)
{
#define CONJUGATE_SIGNS(i) 1, -1
    return samples * (vector){FOR_EACH_SAMPLE(CONJUGATE_SIGNS)};
}

/* Exchanges the real and imaginary parts of interleaved samples. */
NL_INLINE vector swap_parts(vector samples)
{
#define SWAPPED_PARTS(i) 2 * (i) + 1, 2 * (i)
    return __builtin_shufflevector(samples, samples, FOR_EACH_SAMPLE(SWAPPED_PARTS));
}

#endif
