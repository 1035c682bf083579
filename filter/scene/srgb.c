#include "scene/srgb.h"

#include <pthread.h>

static float curve[NL_TONE_ENTRIES];

static void fill_curve(void)
{
    for (int i = 0; i < NL_TONE_ENTRIES; i++)
        curve[i] = (float)nl_srgb_decode((double)i / NL_TONE_STEPS);
}

const float *nl_srgb_curve(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_curve);
    return curve;
}
