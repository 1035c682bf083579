#include "scene/pose.h"

#include "core/text.h"

/* A cloud that is thinner than this share of its size is flat, but for rounding. */
static const double FLAT = 1e-5;

/* In pixels. It exceeds the rounding of coordinates to floats or to six digits. */
static constexpr double TIE_BIAS = 1.0 / 64;

enum { RUN = 2048 }; /* points in a row of a pass */

/* Right-handed, about the fixed axes x, y and z in turn. Quarter turns are exact. */
static void make_rotation(const double degrees[3], float rotation[3][3])
{
    for (int i = 0; i < 9; i++)
        rotation[i / 3][i % 3] = i / 3 == i % 3 ? 1 : 0;
    for (int axis = 0; axis < 3; axis++) {
        double cosine = ldexp(rint(ldexp(cos(degrees[axis] * NL_PI / 180), 40)), -40);
        double sine = ldexp(rint(ldexp(sin(degrees[axis] * NL_PI / 180), 40)), -40);
        float *u = rotation[(axis + 1) % 3];
        float *v = rotation[(axis + 2) % 3];
        for (int i = 0; i < 3; i++) {
            float turned = (float)(cosine * u[i] - sine * v[i]);
            v[i] = (float)(sine * u[i] + cosine * v[i]);
            u[i] = turned;
        }
    }
}

/* Sets the pose's centre, and the turned cloud's extent. */
static bool find_bounds(nl_easel *easel, nl_points_pass *how, double extent[3], nlholo_error *error)
{
    nl_pass pass = {NL_PASS_BOUND, RUN, NL_BOUNDS * nl_ceil_div((int)how->count, RUN), .points = *how};
    nl_totals bounds[NL_BOUNDS];
    if (!nl_easel_run(easel, pass, error) ||
        !nl_rows_totals(easel->device, &easel->rows, pass.height, bounds, NL_BOUNDS, error))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        extent[axis] = bounds[axis].peak + bounds[3 + axis].peak;
        how->pose.centre[axis] = extent[axis] / 2 - bounds[3 + axis].peak;
    }
    double largest = fmax(extent[0], fmax(extent[1], extent[2]));
    for (int axis = 0; axis < 3; axis++)
        extent[axis] = extent[axis] > FLAT * largest ? extent[axis] : 0;
    return true;
}

/* Puts the origin on the axis, and widens x and y of `extent` to be symmetric about it. Returns the distance in the
   file's units from the origin to the middle of the cloud's depth. */
static double apply_origin(nl_pose *pose, const double anchor[3], const double origin[3], double extent[3])
{
    double offsets[3];
    for (int axis = 0; axis < 3; axis++) {
        offsets[axis] = pose->centre[axis];
        for (int i = 0; i < 3; i++)
            offsets[axis] -= pose->rotation[axis][i] * (origin[i] - anchor[i]);
    }
    for (int axis = 0; axis < 2; axis++) {
        pose->centre[axis] -= offsets[axis];
        extent[axis] += 2 * fabs(offsets[axis]);
    }
    return offsets[2];
}

/* At true scale the axis passes through the centre of a pixel, so that multiples of the pitch do too. A fitted cloud
   is centred, and then its outermost points do. */
static void place_axis(nl_pose *pose, const double extent[3], const nlholo_options *options)
{
    int sides[] = {options->size.width, options->size.height};
    for (int axis = 0; axis < 2; axis++) {
        bool is_shifted = sides[axis] % 2 == 0 && (options->given[NL_KEY_UNIT] || extent[axis] == 0);
        pose->axis[axis] = (sides[axis] + is_shifted) / 2.0;
        pose->rounding_bias[axis] = is_shifted ? -TIE_BIAS : TIE_BIAS;
    }
}

/* Pixels for each of the file's units. A side of no length has no say. */
static double fitted_scale(const double extent[3], const nlholo_options *options)
{
    int margin = options->fit == NL_FIT_COVER ? 0 : nl_min(options->size.width, options->size.height) / 20;
    double across = extent[0] > 0 ? (options->size.width - 1 - 2 * margin) / extent[0] : NAN;
    double down = extent[1] > 0 ? (options->size.height - 1 - 2 * margin) / extent[1] : NAN;
    double scale = options->fit == NL_FIT_COVER ? fmax(across, down) : fmin(across, down);
    return scale > 0 ? scale : 0;
}

static bool set_true_depth(nlholo_options *options, const double extent[3], double depth_offset, size_t shown,
                           size_t count, nlholo_error *error)
{
    double middle = (options->distance.from + options->distance.to) / 2 + depth_offset * options->unit;
    double half = extent[2] * options->unit / 2;
    double pixels = fmax(extent[0], extent[1]) * options->unit / options->pitch;
    options->distance = (nl_span){middle - half, middle + half, false};
    if (10 * shown >= count && (pixels >= 1 || pixels == 0) &&
        fabs(middle) + half <= nl_option_table[NL_KEY_DISTANCE].high)
        return true;
    double millimetres = 1e3 * options->unit;
    if (options->origin.is_fixed && (pixels >= 1 || pixels == 0))
        return NL_FAIL(
            error, NLHOLO_BAD_OPTION,
            "with unit=%s and origin=%s, only %zu of the %zu points lie in front of the SLM, or they lie over "
            "1000 m away: give a smaller unit, an origin among the points, or origin=each",
            nl_length_format(options->unit).text, nl_value_format(&nl_option_table[NL_KEY_ORIGIN], options).text, shown,
            count);
    return NL_FAIL(
        error, NLHOLO_BAD_OPTION,
        "with unit=%s the points measure %s mm, and the panel %s mm: give a unit at which they fit, or "
        "leave unit and fit out to have them fitted",
        nl_length_format(options->unit).text,
        nl_print("%.3g x %.3g x %.3g", extent[0] * millimetres, extent[1] * millimetres, extent[2] * millimetres).text,
        nl_print("%.3g x %.3g", 1e3 * options->size.width * options->pitch, 1e3 * options->size.height * options->pitch)
            .text);
}

bool nl_project(nl_easel *easel, nl_points_pass *how, const double anchor[3], nlholo_options *options,
                nlholo_error *error)
{
    double extent[3];
    make_rotation(options->rotate, how->pose.rotation);
    if (!find_bounds(easel, how, extent, error))
        return false;
    double depth_offset =
        options->origin.is_fixed ? apply_origin(&how->pose, anchor, options->origin.coordinates, extent) : 0;
    place_axis(&how->pose, extent, options);
    how->pose.scale = options->given[NL_KEY_UNIT] ? options->unit / options->pitch : fitted_scale(extent, options);
    how->pose.per_depth = extent[2] > 0 ? 1 / extent[2] : 0;
    nl_pass pass = {NL_PASS_PROJECT, RUN, nl_ceil_div((int)how->count, RUN), .points = *how};
    nl_totals landed;
    if (!nl_easel_fill(easel, how->shown, nl_pixels_of(options->size) * sizeof *how->shown, NL_NOBODY, error) ||
        !nl_easel_sum(easel, pass, &landed, error))
        return false;
    if (options->given[NL_KEY_UNIT])
        return set_true_depth(options, extent, depth_offset, (size_t)landed.seen, how->count, error);
    return landed.seen > 0 ||
           NL_FAIL(error, NLHOLO_BAD_OPTION, "with fit=cover every point misses the panel: leave fit out");
}
