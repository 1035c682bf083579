#include "backend/trial.h"

#include <stdio.h>

#include "optics/wavefront.h"
#include "support/copies.h"

const nl_optics GREEN = {532e-9, 8e-6, false};
const nl_optics GREEN_FRESNEL = {532e-9, 8e-6, true};

nl_problem problem_for(nl_optics optics, int width, int height, double first_z, double last_z, int planes)
{
    return (nl_problem){optics, width, height, first_z, last_z, planes, .tolerance = 2e-3};
}

trial blank_trial(nl_problem problem, nl_rect rect, bool map)
{
    trial t = {problem, {.rect = rect, .sheets = map ? 1 : problem.planes, .peak = 1}, 0};
    size_t pixels = nl_sheet_size(t.emitters);
    t.problem.stacked = map ? 0 : (double)pixels / (double)pixels_of(&t);
    t.emitters.amplitude = zeros(pixels * (size_t)t.emitters.sheets, sizeof(nl_complex));
    t.emitters.plane = map ? zeros(pixels, sizeof(uint16_t)) : NULL;
    return t;
}

static nl_complex random_emitter(uint64_t *seed)
{
    double size = 0.2 + 0.8 * uniform(seed);
    return nl_narrow(size * cexp(2 * M_PI * I * uniform(seed)));
}

static trial random_layers(nl_problem problem, uint64_t seed)
{
    nl_rect rect = {problem.width / 5, problem.height / 3, nl_min(problem.width / 2 + 1, 21),
                    nl_min(problem.height / 2 + 1, 18)};
    trial t = blank_trial(problem, rect, false);
    size_t samples = nl_sheet_size(t.emitters) * (size_t)problem.planes;
    for (size_t i = 0; i < samples; i++)
        if (i == 0 || uniform(&seed) * (double)samples < 2000)
            t.emitters.amplitude[i] = random_emitter(&seed);
    return t;
}

trial random_trial(nl_problem problem, look kind, uint64_t seed)
{
    if (kind == LAYERS)
        return random_layers(problem, seed);
    trial t = blank_trial(problem, (nl_rect){0, 0, problem.width, problem.height}, true);
    for (int i = 0; i < problem.width * problem.height; i++) {
        double x = (i % problem.width + 0.5) / problem.width;
        double y = floor((double)i / problem.width) / problem.height;
        if (kind == SLOPES) {
            t.emitters.amplitude[i].re = (float)(0.8 + 0.2 * sin(5 * x + 3 * y));
            t.emitters.plane[i] = (uint16_t)(problem.planes * (x < 0.6 ? 0.2 * x * y : 0.999 - 0.3 * y * y));
        } else if (kind == SPECKLE || i == 0 || uniform(&seed) < 0.03) {
            t.emitters.amplitude[i] = random_emitter(&seed);
            t.emitters.plane[i] = (uint16_t)random_below(&seed, problem.planes);
        } else {
            t.emitters.plane[i] = NL_DARK;
        }
    }
    return t;
}

void free_trial(trial *t)
{
    free(t->emitters.amplitude);
    free(t->emitters.plane);
}

static nl_wavefront *plan_trial(nl_device *device, const trial *t, bool thickest, nlholo_error *error)
{
    const nl_backend *own = device->ops;
    nl_backend dear = *own;
    dear.costs.slab = 1e15;
    device->ops = thickest ? &dear : own;
    nl_problem problem = t->problem;
    problem.method = thickest && problem.method == NL_METHOD_AUTO ? NL_METHOD_SLABS : problem.method;
    nl_wavefront *wavefront = nl_wavefront_create(device, problem, error);
    device->ops = own;
    return wavefront;
}

/* So that a pixel which nothing writes cannot pass. */
static bool poison(nl_device *device, nl_field field, nl_complex *scratch, nlholo_error *error)
{
    memset(scratch, 0xFF, (size_t)field.width * (size_t)field.height * sizeof *scratch);
    return nl_field_upload(device, field, scratch, error);
}

static bool add_all(nl_wavefront *wavefront, const trial *t, nl_emitters emitters, nlholo_error *error)
{
    if (emitters.plane) {
        bool occupied[NL_MAX_PLANES] = {false};
        for (size_t i = 0; i < nl_sheet_size(emitters); i++)
            if (t->emitters.plane[i] != NL_DARK)
                occupied[t->emitters.plane[i]] = true;
        return nl_wavefront_add(wavefront, emitters, occupied, error);
    }
    int lot = t->lot ? t->lot : emitters.sheets;
    for (int plane = 0; plane < emitters.sheets; plane += lot)
        if (!nl_wavefront_add(wavefront, nl_stack_within(emitters, plane, plane + lot), NULL, error))
            return false;
    return true;
}

nl_complex *run_trial(nl_device *device, const trial *t, bool thickest)
{
    nlholo_error error = {0};
    nl_sent sent = {0};
    nl_emitters emitters = t->emitters;
    nl_complex *field = zeros(pixels_of(t), sizeof *field);
    nl_wavefront *wavefront = plan_trial(device, t, thickest, &error);
    bool done = wavefront && poison(device, wavefront->field, field, &error) &&
                nl_emitters_send(device, &sent, &emitters, &error) && add_all(wavefront, t, emitters, &error) &&
                nl_field_download(device, field, wavefront->field, &error);
    nl_wavefront_destroy(wavefront);
    nl_sent_release(device, &sent);
    REQUIRE(done, "%s: %s\n", device->name, error.message);
    return field;
}

void check_trial(const devices *all, const trial *t, const double complex *expected)
{
    nl_problem p = t->problem;
    for (size_t i = 0; i < all->count; i++) {
        for (int thickest = 0; thickest <= (p.method == NL_METHOD_AUTO); thickest++) {
            nl_complex *field = run_trial(all->list[i], t, thickest);
            double error = relative_error(field, expected, pixels_of(t));
            free(field);
            char what[400];
            snprintf(what, sizeof what, "%s, %s %dx%d, %d planes from %g to %g m, %g nm at %g um%s, method %d%s",
                     all->list[i]->name, t->emitters.plane ? "map" : "stack", p.width, p.height, p.planes, p.first_z,
                     p.last_z, p.optics.wavelength * 1e9, p.optics.pitch * 1e6, p.optics.fresnel ? ", fresnel" : "",
                     p.method, thickest ? ", thickest" : "");
            assert_below(error, p.tolerance, what);
        }
    }
}

static devices *under_test;

static int share_devices(void **state)
{
    *state = under_test;
    return 0;
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_each_method_matches_the_direct_sum),
    cmocka_unit_test(test_any_number_of_planes),
    cmocka_unit_test(test_dense_tables_match_the_four_level_loop),
    cmocka_unit_test(test_long_sums_keep_their_precision),
    cmocka_unit_test(test_every_tolerance_is_met),
    cmocka_unit_test(test_lattices_on_the_outermost_plane),
    cmocka_unit_test(test_every_distance_from_the_corner),
    cmocka_unit_test(test_lone_planes_at_the_ends_of_slabs),
    cmocka_unit_test(test_a_very_high_panel),
    cmocka_unit_test(test_exact_tables_serve_near_and_very_far),
    cmocka_unit_test(test_random_problems),
    cmocka_unit_test(test_linearity),
    cmocka_unit_test(test_shift),
    cmocka_unit_test(test_nothing_wraps_round),
    cmocka_unit_test(test_dim_and_bright_scenes),
    cmocka_unit_test(test_darkness_gives_zeros),
    cmocka_unit_test(test_lots_add_up),
    cmocka_unit_test(test_results_repeat_exactly),
    cmocka_unit_test(test_measure_and_quantise),
    cmocka_unit_test(test_bytes_give_the_emitters_that_floats_do),
    cmocka_unit_test(test_pictures_of_extreme_shapes),
    cmocka_unit_test(test_a_histogram_gives_the_planes_that_floats_do),
    cmocka_unit_test(test_x_is_right_y_up_and_z_near),
    cmocka_unit_test(test_rotation_is_right_handed_and_in_order),
    cmocka_unit_test(test_the_nearer_point_hides_in_either_order),
    cmocka_unit_test(test_true_scale),
    cmocka_unit_test(test_origin_lies_on_the_axis),
    cmocka_unit_test(test_evenly_spaced_points_stay_evenly_spaced),
    cmocka_unit_test(test_clouds_with_no_extent),
    cmocka_unit_test(test_a_scanned_surface_closes),
    cmocka_unit_test(test_a_crowd_leaves_the_nearest_and_brightest),
    cmocka_unit_test(test_dark_pixels_take_the_closest_plane),
    cmocka_unit_test(test_replay_matches_the_direct_sum),
    cmocka_unit_test(test_the_stop_is_round),
    cmocka_unit_test(test_gather_is_the_adjoint_of_accumulate),
    cmocka_unit_test(test_the_way_back_is_the_adjoint_of_the_views),
    cmocka_unit_test(test_each_pixel_is_seen_on_its_own_plane),
    cmocka_unit_test(test_refinement_gives_the_picture_back),
    cmocka_unit_test(test_refinement_never_loses_or_stalls),
    cmocka_unit_test(test_each_encoding_keeps_tones_and_orientation),
    cmocka_unit_test(test_more_steps_do_not_spoil_binary),
    cmocka_unit_test(test_refined_results_repeat_exactly),
    cmocka_unit_test(test_the_smallest_panels),
    cmocka_unit_test(test_a_held_exposure_keeps_a_fade),
    cmocka_unit_test(test_nearly_black_frame_does_not_focus_the_beam),
    cmocka_unit_test(test_each_depth_is_sharp_and_the_other_blurred),
    cmocka_unit_test(test_no_speckle_or_ringing_at_depth_edges),
    cmocka_unit_test(test_rough_and_thick_scenes_converge),
    cmocka_unit_test(test_a_nearer_layer_hides_what_is_behind),
    cmocka_unit_test(test_colour_keeps_its_balance),
    cmocka_unit_test(test_sparse_points_are_bright_and_clean),
    cmocka_unit_test(test_calibration_is_applied_in_order),
    cmocka_unit_test(test_previews_and_scores_undo_calibration),
    cmocka_unit_test(test_calibration_of_amplitude_and_colour),
};

int run_backend_tests(const char *name, devices *all)
{
    for (size_t i = 0; i < all->count; i++)
        printf("Testing %s\n", all->list[i]->name);
    under_test = all;
    cmocka_set_test_filter(getenv("NLHOLO_TESTS"));
    int failed = cmocka_run_group_tests_name(name, tests, share_devices, NULL);
    for (size_t i = 0; i < all->count; i++)
        all->list[i]->ops->close(all->list[i]);
    return failed;
}
