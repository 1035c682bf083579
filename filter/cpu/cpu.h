/* The CPU back end. */
#ifndef NL_CPU_H
#define NL_CPU_H

#include "core/backend.h"

typedef enum nl_tier { NL_TIER_PORTABLE, NL_TIER_AVX2, NL_TIER_AVX512, NL_TIER_COUNT } nl_tier;

/* The widest kernels that this build has and this processor runs. It runs all narrower ones too. */
nl_tier nl_cpu_best_tier(void);

nl_device *nl_cpu_open(nl_tier tier, int threads, nlholo_error *error);

#endif
