/* Tone curves as tables, from a sample to its light. */
#ifndef NL_TONE_H
#define NL_TONE_H

/* 16 steps for each 8-bit level: those fall on entries, and between entries sRGB's error is under 3e-8. */
enum { NL_TONE_STEPS = 255 * 16, NL_TONE_ENTRIES = NL_TONE_STEPS + 2 };

/* For v from 0 to 1. Entry i is the curve at i / NL_TONE_STEPS. */
static inline float nl_tone_at(const float *curve, float v)
{
    float position = v * NL_TONE_STEPS;
    int i = (int)position;
    return curve[i] + (position - (float)i) * (curve[i + 1] - curve[i]);
}

#endif
