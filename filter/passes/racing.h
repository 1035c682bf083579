/* Memory that several samples of one pass may write. What is left there must not depend on their order. */
#ifndef NL_PASSES_RACING_H
#define NL_PASSES_RACING_H

#include "core/samples.h"

/* A value that the cell has held during the pass. */
NL_INLINE int32_t nl_peek(const int32_t *cell)
{
#ifdef __CUDA_ARCH__
    return *cell;
#else
    return __atomic_load_n(cell, __ATOMIC_RELAXED);
#endif
}

/* Puts `value` into the cell if that holds `*expected`, and otherwise sets `*expected` to what it holds. */
NL_INLINE bool nl_exchange(int32_t *cell, int32_t *expected, int32_t value)
{
#ifdef __CUDA_ARCH__
    int32_t was = *expected;
    *expected = atomicCAS(cell, was, value);
    return *expected == was;
#else
    return __atomic_compare_exchange_n(cell, expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
#endif
}

NL_INLINE void nl_raise(int32_t *flag)
{
    if (nl_peek(flag))
        return;
#ifdef __CUDA_ARCH__
    *flag = 1;
#else
    __atomic_store_n(flag, 1, __ATOMIC_RELAXED);
#endif
}

#endif
