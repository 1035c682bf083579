/* Seeded random numbers, the same on every machine. */
#ifndef RANDOM_H
#define RANDOM_H

#include <math.h>
#include <stdint.h>

/* From 0 up to 1, by Knuth's 64-bit linear congruence. */
static inline double uniform(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)(*state >> 11U) * 0x1p-53;
}

static inline int random_below(uint64_t *state, int end)
{
    return (int)(uniform(state) * end);
}

static inline double log_uniform(uint64_t *state, double low, double high)
{
    return low * pow(high / low, uniform(state));
}

#endif
