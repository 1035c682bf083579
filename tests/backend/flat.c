/* How flat pictures come back, through refinement and through each encoding. */
#include <stdio.h>

#include "backend/studio.h"

static const char *const ENCODINGS[] = {"phase", "complex", "double-phase", "amplitude", "binary"};

static void check_refinement(studio *s)
{
    image hills = paint_subject(HILLS);
    double plain = psnr_between(shoot(s, &hills, 1, NEAR_DEFAULT " iterations=0", ""), hills);
    double few = psnr_between(shoot(s, &hills, 1, NEAR_DEFAULT " iterations=4", ""), hills);
    image seen = shoot(s, &hills, 1, NEAR_DEFAULT, "");
    double refined = psnr_between(seen, hills);
    assert_below(plain, 20, "plain PSNR");
    assert_above(few, plain + 5, "PSNR after four steps");
    assert_above(refined, fmax(few + 5, 36), "refined PSNR");
    assert_below(fabs(recorded(s, "psnr") - refined), 0.5, "the recorded PSNR's error");
    assert_contains(s->hologram.log, "PSNR");
    assert_null(strstr(s->hologram.log, "limit"));

    double light = 0;
    for (int i = 0; i < pixels_in(seen); i++) {
        light += linear(seen.rgba[i][0]) / pow(recorded(s, "amplitude-scale"), 2) / pixels_in(seen);
        assert_above(seen.rgba[i][0], 0.5 * hills.rgba[i][0], "a pixel, which a vortex would make black");
    }
    assert_above(light, 0.5, "the share of light");
    assert_below(fabs(recorded(s, "light") - light), 0.01, "the recorded light's error");
    free_image(&hills);
}

void test_refinement_gives_the_picture_back(void **state)
{
    in_each_studio(state, check_refinement);
}

/* The default panel's 0, 5 mm, 100 mm, 1 m and -200 mm. */
static const struct {
    const char *distance, *limit;
    double gain; /* in dB, that refinement must give any picture with an area */
} PLACES[] = {{"0", "can move light only", 0},
              {"0.4mm", "can move light only", 0.1},
              {"8.4mm", "can move light only", 6},
              {"84mm", "resolves no detail", 2},
              {"-17mm", "PSNR", 8}};

static double psnr_after(studio *s, const image *picture, const char *distance, int iterations)
{
    char settings[64];
    snprintf(settings, sizeof settings, "distance=%s iterations=%d", distance, iterations);
    return number_in(must_run(&s->hologram, NLHOLO_HOLOGRAM, settings, picture, 1), "psnr");
}

static void check_hard_cases(studio *s)
{
    for (subject kind = LETTER; kind < SUBJECTS; kind++) {
        image picture = paint_subject(kind);
        for (size_t i = 0; i < COUNT(PLACES); i++) {
            char what[64];
            snprintf(what, sizeof what, "PSNR of subject %d at %s", kind, PLACES[i].distance);
            /* A lone dot is dimmed, which the plain wavefront cannot be, so their scores do not compare. */
            double plain = kind == DOT ? 30 : psnr_after(s, &picture, PLACES[i].distance, 0);
            assert_above(psnr_after(s, &picture, PLACES[i].distance, 1), plain, what);
            double gain = kind == DOT || kind == BLACK ? 0 : PLACES[i].gain;
            assert_above(psnr_after(s, &picture, PLACES[i].distance, 24), plain + gain, what);
            assert_contains(s->hologram.log, PLACES[i].limit);
        }
        if (kind == BLACK)
            assert_below(recorded(s, "light"), 0.02, "the light of a black picture");
        free_image(&picture);
    }
}

void test_refinement_never_loses_or_stalls(void **state)
{
    in_each_studio(state, check_hard_cases);
}

static image shoot_encoded(studio *s, const image *picture, const char *encoding, const char *more)
{
    char settings[128];
    snprintf(settings, sizeof settings, NEAR_DEFAULT " encode=%s %s", encoding, more);
    return shoot(s, picture, 1, settings, "");
}

/* Away from the panel's edge, whose own diffraction only refinement undoes. */
static void check_wedge(image seen, const char *encoding)
{
    for (int step = 0; step < WEDGE_STEPS; step++) {
        nl_rect middle = {step * PANEL_WIDTH / WEDGE_STEPS + 10, 20, 12, 50};
        assert_below(fabs(tones_within(seen, middle, 0).mean - wedge_grey(step)), 0.03, encoding);
    }
}

static void check_letter(image seen, const char *encoding)
{
    assert_above(tones_within(seen, (nl_rect){80, 18, 14, 6}, 0).mean, 0.85, encoding);
    assert_above(tones_within(seen, (nl_rect){44, 62, 6, 8}, 0).mean, 0.85, encoding);
    assert_below(tones_within(seen, (nl_rect){66, 64, 54, 12}, 0).mean, 0.12, encoding);
    assert_below(tones_within(seen, (nl_rect){108, 14, 12, 62}, 0).mean, 0.12, encoding);
}

static void check_encodings(studio *s)
{
    image wedge = paint_subject(WEDGE);
    image letter = paint_subject(LETTER);
    for (size_t i = 0; i < 2 * COUNT(ENCODINGS); i++) {
        const char *encoding = ENCODINGS[i / 2];
        const char *carrier = i % 2 ? "carrier=-1.1,0.7" : "";
        check_letter(shoot_encoded(s, &letter, encoding, carrier), encoding);
        image seen = shoot_encoded(s, &wedge, encoding, carrier);
        check_wedge(seen, encoding);
        assert_above(psnr_between(seen, wedge), 21, encoding);
        assert_below(fabs(recorded(s, "psnr") - psnr_between(seen, wedge)), 0.6, encoding);
    }
    image near = shoot(s, &letter, 1, "encode=double-phase distance=1mm", "");
    assert_below(tones_within(near, (nl_rect){110, 0, 50, 90}, 0).mean, 0.02, "double phase's noise in the dark");
    shoot_encoded(s, &wedge, "binary", "");
    image binary = s->hologram.results[0];
    for (int i = 0; i < pixels_in(binary); i++)
        assert_int_equal(level_of(binary, i, 0) % 255, 0);
    free_image(&wedge);
    free_image(&letter);
}

void test_each_encoding_keeps_tones_and_orientation(void **state)
{
    in_each_studio(state, check_encodings);
}

static void check_long_runs(studio *s)
{
    image hills = paint_subject(HILLS);
    must_run(&s->hologram, NLHOLO_HOLOGRAM, NEAR_DEFAULT " encode=binary", &hills, 1);
    double usual = recorded(s, "psnr");
    must_run(&s->hologram, NLHOLO_HOLOGRAM, NEAR_DEFAULT " encode=binary iterations=300", &hills, 1);
    assert_above(recorded(s, "psnr"), usual, "PSNR after many steps");
    free_image(&hills);
}

void test_more_steps_do_not_spoil_binary(void **state)
{
    in_each_studio(state, check_long_runs);
}

/* What one job leaves in a kept plan or buffer must not reach the next. */
static void check_repeats(studio *s)
{
    image list[] = {paint_subject(LETTER), paint_subject(WEDGE), paint_subject(HILLS), paint_subject(WEDGE)};
    const char *settings[] = {NEAR_DEFAULT " iterations=5", NEAR_DEFAULT " iterations=5 encode=binary",
                              NEAR_DEFAULT " iterations=5 scene=rgbd"};
    for (size_t i = 0; i < COUNT(settings); i++) {
        s->preview.threads = 1;
        s->hologram.threads = 5;
        must_run(&s->preview, NLHOLO_HOLOGRAM, settings[i], list + 2, 2);
        must_run(&s->hologram, NLHOLO_HOLOGRAM, settings[i], list, 4);
        assert_memory_equal(s->preview.results[0].rgba, s->hologram.results[s->preview.count].rgba,
                            sizeof *list->rgba * (size_t)pixels_in(*list));
    }
    s->preview.threads = s->hologram.threads = 0;
    for (size_t i = 0; i < COUNT(list); i++)
        free_image(&list[i]);
}

void test_refined_results_repeat_exactly(void **state)
{
    in_each_studio(state, check_repeats);
}

static void check_small_panels(studio *s)
{
    const char *settings[] = {"size=1x1", "size=2x1 encode=binary", "size=7x37 encode=double-phase distance=1mm",
                              "size=33x2 scene=rgbd distance=1mm", "size=3x5 scene=layers occlusion distance=-1mm:1mm"};
    image list[] = {paint_subject(HILLS), paint_subject(WEDGE)};
    for (size_t i = 0; i < COUNT(settings); i++) {
        image seen = shoot(s, list, 2, settings[i], "");
        assert_above(recorded(s, "psnr"), 5, settings[i]);
        assert_above(tones_within(seen, (nl_rect){0, 0, seen.width, seen.height}, 0).brightest, 0.1, settings[i]);
    }
    free_image(&list[0]);
    free_image(&list[1]);
}

void test_the_smallest_panels(void **state)
{
    in_each_studio(state, check_small_panels);
}
