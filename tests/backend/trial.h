/* Made-up scenes, and their wavefronts on the devices under test. */
#ifndef TRIAL_H
#define TRIAL_H

#include "support/check.h"
#include "support/random.h"
#include "support/reference.h"

/* cmocka's group state. */
typedef struct devices {
    nl_device *list[4];
    size_t count;
} devices;

/* Runs the tests of this folder on the devices, and closes them. Returns the number that failed. NLHOLO_TESTS may hold
   a pattern for their names. */
int run_backend_tests(const char *name, devices *all);

typedef enum look {
    SPARKS,  /* a map of lone points on random planes: a flat spectrum, the hardest for the tolerance */
    SLOPES,  /* a map of a smooth picture on slanted surfaces: nearly all the light at zero frequency */
    SPECKLE, /* a full map of random phases on random planes */
    LAYERS,  /* a stack of random sheets, off centre */
} look;

typedef struct trial {
    nl_problem problem;
    nl_emitters emitters; /* on the host */
    int lot;              /* sheets handed over at a time; 0 for all */
} trial;

extern const nl_optics GREEN, GREEN_FRESNEL;

/* With method=auto and the default tolerance. */
nl_problem problem_for(nl_optics optics, int width, int height, double first_z, double last_z, int planes);

trial blank_trial(nl_problem problem, nl_rect rect, bool map);
trial random_trial(nl_problem problem, look kind, uint64_t seed);
void free_trial(trial *t);

static inline size_t pixels_of(const trial *t)
{
    return (size_t)t->problem.width * (size_t)t->problem.height;
}

/* The packed wavefront, for free(). With `thickest` the planner must hop, and is told that slabs cost dear, since on
   panels this small it would often do without tables or without hops. */
nl_complex *run_trial(nl_device *device, const trial *t, bool thickest);

/* Holds the trial to its tolerance on every device. With method=auto it tries the thickest slabs too. */
void check_trial(const devices *all, const trial *t, const double complex *expected);

void test_each_method_matches_the_direct_sum(void **state);
void test_any_number_of_planes(void **state);
void test_dense_tables_match_the_four_level_loop(void **state);
void test_long_sums_keep_their_precision(void **state);
void test_every_tolerance_is_met(void **state);
void test_lattices_on_the_outermost_plane(void **state);
void test_every_distance_from_the_corner(void **state);
void test_lone_planes_at_the_ends_of_slabs(void **state);
void test_a_very_high_panel(void **state);
void test_exact_tables_serve_near_and_very_far(void **state);

void test_random_problems(void **state);
void test_linearity(void **state);
void test_shift(void **state);
void test_nothing_wraps_round(void **state);
void test_dim_and_bright_scenes(void **state);
void test_darkness_gives_zeros(void **state);
void test_lots_add_up(void **state);
void test_results_repeat_exactly(void **state);

void test_measure_and_quantise(void **state);

void test_bytes_give_the_emitters_that_floats_do(void **state);
void test_pictures_of_extreme_shapes(void **state);
void test_a_histogram_gives_the_planes_that_floats_do(void **state);

void test_x_is_right_y_up_and_z_near(void **state);
void test_rotation_is_right_handed_and_in_order(void **state);
void test_the_nearer_point_hides_in_either_order(void **state);
void test_true_scale(void **state);
void test_origin_lies_on_the_axis(void **state);
void test_evenly_spaced_points_stay_evenly_spaced(void **state);
void test_clouds_with_no_extent(void **state);
void test_a_scanned_surface_closes(void **state);
void test_a_crowd_leaves_the_nearest_and_brightest(void **state);
void test_dark_pixels_take_the_closest_plane(void **state);

void test_replay_matches_the_direct_sum(void **state);
void test_the_stop_is_round(void **state);
void test_gather_is_the_adjoint_of_accumulate(void **state);
void test_the_way_back_is_the_adjoint_of_the_views(void **state);
void test_each_pixel_is_seen_on_its_own_plane(void **state);

void test_refinement_gives_the_picture_back(void **state);
void test_refinement_never_loses_or_stalls(void **state);
void test_each_encoding_keeps_tones_and_orientation(void **state);
void test_more_steps_do_not_spoil_binary(void **state);
void test_refined_results_repeat_exactly(void **state);
void test_the_smallest_panels(void **state);
void test_a_held_exposure_keeps_a_fade(void **state);
void test_nearly_black_frame_does_not_focus_the_beam(void **state);

void test_each_depth_is_sharp_and_the_other_blurred(void **state);
void test_no_speckle_or_ringing_at_depth_edges(void **state);
void test_rough_and_thick_scenes_converge(void **state);
void test_a_nearer_layer_hides_what_is_behind(void **state);
void test_colour_keeps_its_balance(void **state);
void test_sparse_points_are_bright_and_clean(void **state);

void test_calibration_is_applied_in_order(void **state);
void test_previews_and_scores_undo_calibration(void **state);
void test_calibration_of_amplitude_and_colour(void **state);

#endif
