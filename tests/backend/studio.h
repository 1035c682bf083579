/* Small scenes, their holograms and previews, for the tests of how things look. */
#ifndef STUDIO_H
#define STUDIO_H

#include "backend/trial.h"
#include "support/job.h"

/* At NEAR_DEFAULT this panel has the proportions of the default one. */
enum { PANEL_WIDTH = 160, PANEL_HEIGHT = 90 };
#define NEAR_DEFAULT "distance=17mm"

typedef enum subject { HILLS, WEDGE, LETTER, PORTRAIT, DOT, WHITE, BLACK, SUBJECTS } subject;
enum { WEDGE_STEPS = 5 };

image paint_subject(subject kind);

/* The greys of the wedge's steps. */
float wedge_grey(int step);

typedef struct studio {
    job hologram, preview;
} studio;

/* Calls `test` with a studio on each device. */
void in_each_studio(void **state, void (*test)(studio *s));

/* Makes a hologram, which stays in s->hologram, and returns its preview. */
image shoot(studio *s, const image *inputs, size_t count, const char *settings, const char *preview_settings);

/* Another preview of that hologram. */
image look_again(studio *s, const char *settings);

static inline double recorded(const studio *s, const char *key)
{
    return number_in(s->hologram.results[0], key);
}

/* Of one channel's sRGB values. */
typedef struct tones {
    double mean, deviation, darkest, brightest;
} tones;

tones tones_within(image picture, nl_rect rect, int channel);

#endif
