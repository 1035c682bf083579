/* One exposure for a sequence. */
#include <stdio.h>

#include "backend/studio.h"

/* The panel's light is the same for every frame, so a preview at a fixed amplitude-scale is what an eye would see. */
static void check_fade(studio *s, const char *encoding)
{
    image frames[] = {paint_subject(HILLS), paint_subject(HILLS)};
    for (int i = 0; i < 3 * pixels_in(frames[0]); i++)
        frames[0].rgba[i / 3][i % 3] *= 0.5F;
    char settings[128];
    snprintf(settings, sizeof settings, NEAR_DEFAULT " encode=%s", encoding);
    double free_psnr = psnr_between(shoot(s, &frames[1], 1, settings, ""), frames[1]);
    snprintf(settings, sizeof settings, NEAR_DEFAULT " encode=%s exposure=hold", encoding);
    must_run(&s->hologram, NLHOLO_HOLOGRAM, settings, frames, 2);
    size_t images = s->hologram.count / 2;
    double scale = number_in(s->hologram.results[images], "amplitude-scale");
    snprintf(settings, sizeof settings, "amplitude-scale=%.9g", scale);
    for (size_t i = 0; i < 2; i++) {
        const image *hologram = s->hologram.results + i * images;
        assert_true(number_in(*hologram, "amplitude-scale") == scale);
        double psnr = psnr_between(must_run(&s->preview, NLHOLO_PREVIEW, settings, hologram, images), frames[i]);
        assert_above(psnr, fmin(free_psnr, 35) - 3, encoding);
        assert_below(fabs(number_in(*hologram, "psnr") - psnr), 0.5, "the recorded PSNR's error");
    }
    /* That number, typed, gives the dark frame alone the same hologram. */
    snprintf(settings, sizeof settings, NEAR_DEFAULT " encode=%s exposure=%.3g", encoding, scale);
    assert_above(psnr_between(must_run(&s->preview, NLHOLO_HOLOGRAM, settings, frames, 1), s->hologram.results[0]), 150,
                 settings);
    free_image(&frames[0]);
    free_image(&frames[1]);
}

static void check_fades(studio *s)
{
    check_fade(s, "phase");
    check_fade(s, "complex");
    check_fade(s, "double-phase");
    check_fade(s, "amplitude");
    check_fade(s, "binary");

    image black = paint_subject(BLACK);
    image seen = shoot(s, &black, 1, NEAR_DEFAULT " exposure=0.6", "");
    assert_below(tones_within(seen, (nl_rect){0, 0, seen.width, seen.height}, 0).mean, 0.05, "a black frame's grey");
    must_run(&s->hologram, NLHOLO_HOLOGRAM, NEAR_DEFAULT " exposure=hold iterations=1", &black, 1);
    must_refuse(&s->hologram, NLHOLO_HOLOGRAM, "exposure=1 iterations=0", &black, 1, "cannot be dimmed");
    free_image(&black);
}

void test_a_held_exposure_keeps_a_fade(void **state)
{
    in_each_studio(state, check_fades);
}

/* The preview of a hologram with an amplitude-scale of 1 shows the irradiance relative to the beam's. This one is
   darker, so that a focus of up to 1e4 times that is not clipped. */
static const char DIM_PREVIEW[] = "amplitude-scale=0.01";

static double get_peak_gain(image preview, int channel)
{
    return 1e4 * linear(tones_within(preview, (nl_rect){0, 0, preview.width, preview.height}, channel).brightest);
}

static double measure_peak_gain(studio *s, const image *frame, const char *settings, int channel)
{
    return get_peak_gain(shoot(s, frame, 1, settings, DIM_PREVIEW), channel);
}

/* The same for the light that the last hologram sends beside the image. A checkerboard of half waves redirects it. */
static double measure_rejected_peak_gain(studio *s)
{
    image hologram = s->hologram.results[0];
    for (int i = 0; i < pixels_in(hologram); i++) {
        int shift = 128 * ((i % hologram.width + i / hologram.width) % 2);
        float level = (float)((level_of(hologram, i, 0) + shift) % 256) / 255;
        paint_rect(hologram, (nl_rect){i % hologram.width, i / hologram.width, 1, 1}, level);
    }
    return get_peak_gain(look_again(s, DIM_PREVIEW), 0);
}

static void check_nearly_black_frames(studio *s)
{
    image frame = paint_subject(BLACK);
    paint_rect(frame, (nl_rect){70, 40, 1, 1}, 3 / 255.0F);
    assert_above(measure_peak_gain(s, &frame, NEAR_DEFAULT " iterations=0", 0), 1000, "the gain of a plain lens");
    assert_below(measure_peak_gain(s, &frame, NEAR_DEFAULT, 0), 20, "the gain at a dim pixel");
    assert_below(measure_rejected_peak_gain(s), 20, "the gain beside the image");
    assert_below(measure_peak_gain(s, &frame, NEAR_DEFAULT " encode=double-phase", 0), 20, "that with double-phase");
    assert_below(measure_peak_gain(s, &frame, NEAR_DEFAULT " exposure=hold", 0), 20, "that under hold");
    paint_rect(frame, (nl_rect){70, 40, 1, 1}, 1);
    assert_below(measure_peak_gain(s, &frame, NEAR_DEFAULT, 0), 1100, "the gain at a white pixel");

    for (int i = 0; i < pixels_in(frame); i++)
        memcpy(frame.rgba[i], (float[]){0.8F, 0, i == 40 * frame.width + 70 ? 0.01F : 0}, 3 * sizeof(float));
    assert_below(measure_peak_gain(s, &frame, NEAR_DEFAULT " wavelength=638nm,520nm,450nm", 2), 20,
                 "the gain in a dark colour");

    paint_rect(frame, (nl_rect){0, 0, frame.width, frame.height}, 1 / 255.0F);
    shoot(s, &frame, 1, NEAR_DEFAULT, "");
    assert_above(recorded(s, "light"), 0.5, "the efficiency of a dim, even frame");
    free_image(&frame);
}

void test_nearly_black_frame_does_not_focus_the_beam(void **state)
{
    in_each_studio(state, check_nearly_black_frames);
}
