/* Calibrated holograms against those for an ideal panel. */
#include <stdio.h>

#include "backend/studio.h"

#define PLAIN NEAR_DEFAULT " iterations=0 "

/* Not monotonic, and no two levels share a drive. */
static int shuffled(int level)
{
    return (level * 77 + 5) % 256;
}

static void give_table(studio *s, int rows, int (*drive)(int level))
{
    char *text = zeros((size_t)rows, 16);
    size_t size = 0;
    for (int level = 0; level < rows; level++)
        size += (size_t)snprintf(text + size, 16, "%d %d\n", level, drive(level));
    set_file(&s->hologram, text, size);
    set_file(&s->preview, text, size);
    free(text);
}

static void give_flatness(studio *s, image *flatness, int bits, int turn)
{
    *flatness = paint_subject(BLACK);
    flatness->bits = bits;
    for (int i = 0; i < pixels_in(*flatness); i++)
        paint_rect(*flatness, (nl_rect){i % PANEL_WIDTH, i / PANEL_WIDTH, 1, 1},
                   (float)(i * 7 % turn) / (float)((1 << bits) - 1));
    s->hologram.flatness = s->preview.flatness = flatness;
}

/* The first image's levels in one channel, for free(). */
static int *levels_for(studio *s, const char *settings, int channel)
{
    image hills = paint_subject(HILLS);
    image result = must_run(&s->hologram, NLHOLO_HOLOGRAM, settings, &hills, 1);
    int *levels = zeros((size_t)pixels_in(result), sizeof *levels);
    for (int i = 0; i < pixels_in(result); i++)
        levels[i] = level_of(result, i, channel);
    free_image(&hills);
    return levels;
}

static void check_stroke(studio *s, const char *settings, double two_pi, const int *fine)
{
    int *levels = levels_for(s, settings, 0);
    for (int i = 0; i < PANEL_WIDTH * PANEL_HEIGHT; i++) {
        double exact = fine[i] * two_pi / 65536;
        double unreachable = fmax(fmin(exact - 255, two_pi - exact), 0);
        assert_true(levels[i] < two_pi);
        assert_below(fabs(remainder(levels[i] - exact, two_pi)), fmax(unreachable, 0.5) + 1e-6, settings);
    }
    free(levels);
}

static void check_order(studio *s)
{
    image flatness;
    give_table(s, 256, shuffled);
    give_flatness(s, &flatness, 8, 256);
    int *ideal = levels_for(s, PLAIN, 0);
    int *levels = levels_for(s, PLAIN "invert flatness=f response=r", 0);
    for (int i = 0; i < pixels_in(flatness); i++)
        assert_int_equal(levels[i], shuffled((256 - ideal[i] + i * 7) % 256));
    free(ideal);
    free(levels);
    free_image(&flatness);

    give_flatness(s, &flatness, 16, 1024);
    ideal = levels_for(s, PLAIN "bits=10", 0);
    levels = levels_for(s, PLAIN "bits=10 flatness=f", 0);
    for (int i = 0; i < pixels_in(flatness); i++)
        assert_int_equal(levels[i], (ideal[i] + i * 7) % 1024);
    free(ideal);
    free(levels);
    free_image(&flatness);

    ideal = levels_for(s, PLAIN "bits=16", 0);
    check_stroke(s, PLAIN "two-pi=210", 210, ideal);
    check_stroke(s, PLAIN "two-pi=2.9pi", 512 / 2.9, ideal);
    check_stroke(s, PLAIN "two-pi=1.6pi", 320, ideal);
    assert_contains(s->hologram.log, "limit: the panel delays by 1.6 pi at most");
    free(ideal);
}

void test_calibration_is_applied_in_order(void **state)
{
    in_each_studio(state, check_order);
}

/* Like a vendor's: curved, and several levels share a drive. */
static int curved(int level)
{
    return 40000 + level / 3 + level * level / 2000;
}

static void check_replays(studio *s)
{
    image hills = paint_subject(HILLS);
    image flatness;
    give_table(s, 1024, curved);
    give_flatness(s, &flatness, 8, 256);
    const char *files = "flatness=/a/f.bmp response=/a/r.lut";
    double psnr = psnr_between(
        shoot(s, &hills, 1, NEAR_DEFAULT " two-pi=2.3pi invert flatness=/a/f.bmp response=/a/r.lut", files), hills);
    assert_above(psnr, 35, "PSNR through the calibration");
    assert_below(fabs(recorded(s, "psnr") - psnr), 0.5, "the recorded PSNR's error");
    assert_int_equal(s->hologram.results[0].bits, 16);
    assert_below(psnr_between(look_again(s, "flatness=none response=r"), hills), 20, "PSNR without the flatness");
    must_refuse(&s->preview, NLHOLO_PREVIEW, "flatness=f", s->hologram.results, 1, "made with response=r.lut, which");
    give_table(s, 256, shuffled);
    must_refuse(&s->preview, NLHOLO_PREVIEW, files, s->hologram.results, 1, "has other contents");
    /* Release 0.5.0 recorded no hashes. */
    image unhashed = s->hologram.results[0];
    for (size_t i = 0; i < unhashed.record.count; i++)
        if (strstr(unhashed.record.properties[i].name, "-hash"))
            *unhashed.record.properties[i].name = '\0';
    must_refuse(&s->preview, NLHOLO_PREVIEW, files, &unhashed, 1, "which its response table lacks");

    double clipped = psnr_between(shoot(s, &hills, 1, NEAR_DEFAULT " two-pi=1.5pi", ""), hills);
    assert_below(clipped, psnr - 5, "PSNR with too short a stroke");
    assert_below(fabs(recorded(s, "psnr") - clipped), 1, "its recorded PSNR's error");
    free_image(&flatness);
    free_image(&hills);
}

void test_previews_and_scores_undo_calibration(void **state)
{
    in_each_studio(state, check_replays);
}

static void check_amplitude_and_colour(studio *s)
{
    const char *cases[][2] = {{NEAR_DEFAULT " encode=amplitude", NEAR_DEFAULT " encode=amplitude invert response=r"},
                              {PLAIN "encode=binary", PLAIN "encode=binary invert"}};
    give_table(s, 256, shuffled);
    for (size_t k = 0; k < COUNT(cases); k++) {
        int *ideal = levels_for(s, cases[k][0], 0);
        double psnr = recorded(s, "psnr");
        int *levels = levels_for(s, cases[k][1], 0);
        for (int i = 0; i < PANEL_WIDTH * PANEL_HEIGHT; i++)
            assert_int_equal(levels[i], k == 0 ? shuffled(255 - ideal[i]) : 255 - ideal[i]);
        assert_true(recorded(s, "psnr") == psnr);
        free(ideal);
        free(levels);
    }
    for (int channel = 0; channel < 3; channel++) {
        int *ideal = levels_for(s, PLAIN "wavelength=638nm,520nm,450nm", channel);
        int *levels = levels_for(s, PLAIN "wavelength=638nm,520nm,450nm two-pi=256,2pi,4pi invert=no,yes,no", channel);
        for (int i = 0; i < PANEL_WIDTH * PANEL_HEIGHT; i++) {
            const int wanted[] = {ideal[i], -ideal[i], ideal[i]};
            assert_below(fabs(remainder(levels[i] * (channel == 2 ? 2 : 1) - wanted[channel], 256)), channel == 2,
                         "a level's error");
        }
        free(ideal);
        free(levels);
    }
}

void test_calibration_of_amplitude_and_colour(void **state)
{
    in_each_studio(state, check_amplitude_and_colour);
}
