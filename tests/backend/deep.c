/* How deep and coloured scenes come back. */
#include <stdio.h>

#include "backend/studio.h"

static const nl_rect ALL = {0, 0, PANEL_WIDTH, PANEL_HEIGHT};

/* Inside the left and the right half. */
static const nl_rect HALVES[] = {{16, 16, 48, 58}, {96, 16, 48, 58}};

static void paint_stripes(image picture, nl_rect rect)
{
    for (int x = rect.x; x < rect.x + rect.width; x++)
        paint_rect(picture, (nl_rect){x, rect.y, 1, rect.height}, (float)(0.6 + 0.25 * sin(x * M_PI / 4)));
}

/* The left half is far, and the right half near. */
static image two_depths(void)
{
    image depth = new_image(PANEL_WIDTH, PANEL_HEIGHT);
    paint_rect(depth, (nl_rect){PANEL_WIDTH / 2, 0, PANEL_WIDTH / 2, PANEL_HEIGHT}, 1);
    return depth;
}

static void check_focus(studio *s)
{
    image scene[] = {new_image(PANEL_WIDTH, PANEL_HEIGHT), two_depths()};
    paint_stripes(scene[0], ALL);
    shoot(s, scene, 2, "scene=rgbd distance=15mm:19mm", "focus=15mm:19mm:2");
    double contrast = tones_within(scene[0], ALL, 0).deviation;
    for (int frame = 0; frame < 2; frame++) {
        image seen = s->preview.results[frame];
        assert_above(psnr_within(seen, scene[0], HALVES[frame], 1), 24, "PSNR in focus");
        assert_below(tones_within(seen, HALVES[1 - frame], 0).deviation, 0.6 * contrast, "contrast out of focus");
    }
    free_image(&scene[0]);
    free_image(&scene[1]);
}

void test_each_depth_is_sharp_and_the_other_blurred(void **state)
{
    in_each_studio(state, check_focus);
}

/* An even grey looks the same to a camera at any focus, whatever its depths. So all that varies is speckle or ringing.
 */
static double unevenness(studio *s, const image *scene, const char *settings)
{
    double worst = 0;
    shoot(s, scene, 2, settings, "focus=14mm:20mm:4");
    for (size_t frame = 0; frame < s->preview.count; frame++) {
        tones seen = tones_within(s->preview.results[frame], (nl_rect){25, 10, 110, 70}, 0);
        worst = fmax(worst, hypot(seen.mean - 0.7, seen.deviation));
    }
    return worst;
}

static void check_evenness(studio *s)
{
    image scene[] = {new_image(PANEL_WIDTH, PANEL_HEIGHT), paint_subject(LETTER)};
    paint_rect(scene[0], ALL, 0.7F);
    assert_above(unevenness(s, scene, "scene=rgbd " NEAR_DEFAULT " encode=complex"), 0.07, "the wavefront's ringing");
    assert_below(unevenness(s, scene, "scene=rgbd " NEAR_DEFAULT), 0.035, "what refinement leaves of it");
    paint_rect(scene[1], ALL, 1);
    assert_below(unevenness(s, scene, "scene=rgbd " NEAR_DEFAULT), 0.045, "the same far from the only depth in use");
    assert_below(unevenness(s, scene, "scene=rgbd planes=2 " NEAR_DEFAULT), 0.045, "the same between two planes");
    free_image(&scene[0]);
    free_image(&scene[1]);
}

void test_no_speckle_or_ringing_at_depth_edges(void **state)
{
    in_each_studio(state, check_evenness);
}

/* One ray is in focus on many planes here, which makes the largest safe step far smaller. */
static void check_noise(studio *s)
{
    uint64_t seed = 1;
    image scene[] = {paint_subject(HILLS), new_image(PANEL_WIDTH, PANEL_HEIGHT)};
    for (int i = 0; i < pixels_in(scene[1]); i++)
        paint_rect(scene[1], (nl_rect){i % PANEL_WIDTH, i / PANEL_WIDTH, 1, 1}, (float)uniform(&seed));
    must_run(&s->hologram, NLHOLO_HOLOGRAM, "scene=rgbd distance=15mm:19mm planes=12", scene, 2);
    assert_above(recorded(s, "psnr"), 28, "PSNR with depths of noise");
    free_image(&scene[1]);
    scene[1] = paint_subject(WEDGE);
    must_run(&s->hologram, NLHOLO_HOLOGRAM, "scene=rgbd distance=-20mm:100mm iterations=0", scene, 2);
    double plain = recorded(s, "psnr");
    must_run(&s->hologram, NLHOLO_HOLOGRAM, "scene=rgbd distance=-20mm:100mm", scene, 2);
    assert_above(recorded(s, "psnr"), plain + 6, "PSNR of a scene of several slabs");
    free_image(&scene[0]);
    free_image(&scene[1]);
}

void test_rough_and_thick_scenes_converge(void **state)
{
    in_each_studio(state, check_noise);
}

/* A grey card in front of stripes, with `count` - 2 empty layers between them. The card's surround is transparent, or
   else black. */
static void check_card(studio *s, size_t count, bool alpha)
{
    const nl_rect card = {88, 10, 64, 70};
    image layers[12];
    for (size_t i = 0; i < count; i++) {
        layers[i] = new_image(PANEL_WIDTH, PANEL_HEIGHT);
        for (int k = 0; alpha && k < pixels_in(layers[i]); k++)
            layers[i].rgba[k][3] = 0;
    }
    paint_stripes(layers[0], ALL);
    paint_rect(layers[count - 1], card, alpha ? 0 : 0.4F);
    shoot(s, layers, count, "scene=layers distance=15mm:18mm", "focus=15mm:18mm:2");
    assert_above(psnr_within(s->preview.results[0], layers[0], HALVES[0], 1), 24, "PSNR beside the card");
    for (int frame = 0; frame < 2; frame++) {
        tones seen = tones_within(s->preview.results[frame], (nl_rect){100, 22, 40, 46}, 0);
        assert_below(fabs(seen.mean - (alpha ? 0 : 0.4)), 0.05, "the card's tone");
        assert_below(seen.deviation, 0.05, "what shows through the card");
    }
    image added = shoot(s, layers, count, "scene=layers distance=15mm:18mm occlusion=false iterations=8", "focus=15mm");
    assert_above(tones_within(added, HALVES[1], 0).deviation, 0.08, "stripes through a card that hides nothing");
    for (size_t i = 0; i < count; i++)
        free_image(&layers[i]);
}

/* A dark photograph is not drawn on black, so it hides everything. */
static void check_photograph(studio *s)
{
    image layers[] = {paint_subject(WHITE), paint_subject(HILLS)};
    paint_rect(layers[1], HALVES[0], 0.02F);
    paint_rect(layers[1], (nl_rect){0, 0, 10, 10}, 0);
    must_refuse(&s->hologram, NLHOLO_HOLOGRAM, "scene=layers", layers, 2, "give occlusion=false");
    image seen = shoot(s, layers, 2, "scene=layers occlusion distance=1mm:2mm encode=complex", "focus=2mm");
    assert_below(tones_within(seen, (nl_rect){26, 26, 28, 38}, 0).mean, 0.04, "a dark part of a photograph");
    free_image(&layers[0]);
    free_image(&layers[1]);
}

static void check_layers(studio *s)
{
    check_photograph(s);
    check_card(s, 2, true);
    check_card(s, 3, false);
    check_card(s, 12, false);
}

void test_a_nearer_layer_hides_what_is_behind(void **state)
{
    in_each_studio(state, check_layers);
}

/* The channels differ tenfold in light, so each needs its own exposure. */
static void check_colour(studio *s)
{
    const float colours[2][3] = {{0.9F, 0.5F, 0.2F}, {0.7F, 0.7F, 0.35F}};
    const char *settings[] = {
        "encode=phase",  "encode=complex scene=layers",      "encode=double-phase scene=rgbd", "encode=amplitude",
        "encode=binary", "scene=rgbd planes=8 iterations=12"};
    image scene[] = {new_image(PANEL_WIDTH, PANEL_HEIGHT), two_depths()};
    for (int i = 0; i < pixels_in(scene[0]); i++)
        memcpy(scene[0].rgba[i], colours[i % PANEL_WIDTH >= PANEL_WIDTH / 2], sizeof *colours);
    image layers[] = {scene[0], new_image(PANEL_WIDTH, PANEL_HEIGHT)};
    for (size_t i = 0; i < COUNT(settings); i++) {
        char all[128];
        snprintf(all, sizeof all, NEAR_DEFAULT " wavelength=638nm,520nm,450nm %s", settings[i]);
        image seen = shoot(s, strstr(all, "layers") ? layers : scene, strstr(all, "scene") ? 2 : 1, all, "");
        for (int k = 0; k < 6; k++)
            assert_below(fabs(tones_within(seen, HALVES[k / 3], k % 3).mean - colours[k / 3][k % 3]), 0.03,
                         settings[i]);
    }
    free_image(&scene[0]);
    free_image(&scene[1]);
    free_image(&layers[1]);
}

void test_colour_keeps_its_balance(void **state)
{
    in_each_studio(state, check_colour);
}

/* Four points fit the panel from row 4 to row 85, and columns 39 to 120. */
static void check_sparse_points(studio *s)
{
    const char cloud[] = "ply\nformat ascii 1.0\nelement vertex 4\nproperty int x\nproperty int y\nproperty int z\n"
                         "end_header\n0 0 0\n1 0 0\n0 1 0\n1 1 1\n";
    image blank = paint_subject(BLACK);
    set_file(&s->hologram, cloud, sizeof cloud - 1);
    image far = shoot(s, &blank, 1, "points=a.ply distance=15mm:19mm", "focus=15mm");
    double scale = recorded(s, "amplitude-scale");
    double share = 0;
    for (int i = 0; i < 3; i++) {
        int x = i == 1 ? 120 : 39;
        int y = i == 2 ? 4 : 85;
        assert_above(pixel_of(far, x, y)[0], 0.8, "a point in focus");
        for (int k = 0; k < 49; k++)
            share += linear(pixel_of(far, x + k % 7 - 3, y + k / 7 - 3)[0]) / (scale * scale) / pixels_in(far);
    }
    assert_above(share, 0.35, "the share of the light in three of the four points");
    assert_below(tones_within(far, (nl_rect){0, 30, PANEL_WIDTH, 40}, 0).brightest, 0.12, "a ghost");
    assert_below(pixel_of(far, 120, 4)[0], 0.6, "the point out of focus");
    assert_above(pixel_of(look_again(s, "focus=19mm"), 120, 4)[0], 0.8, "the nearest point");
    free_image(&blank);
}

void test_sparse_points_are_bright_and_clean(void **state)
{
    in_each_studio(state, check_sparse_points);
}
