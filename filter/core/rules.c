/* The rules between options. */
#include "core/error.h"
#include "core/panels.h"
#include "core/text.h"
#include "encode/encoding.h"

/* Under this many wavelengths a pixel, the band's corners graze the panel and patterns have no end. */
static const double FINEST_PITCH = 0.75;

static bool needs(const nlholo_options *options, nl_key key, bool met, const char *condition, nlholo_error *error)
{
    return met || !options->given[key] ||
           NL_FAIL(error, NLHOLO_BAD_OPTION, "%s applies only with %s: set that, or leave %s out",
                   nl_option_table[key].name, condition, nl_option_table[key].name);
}

static bool check_wavelengths(const nlholo_options *options, nlholo_error *error)
{
    nl_values all = options->wavelength;
    if (all.of[0] < nl_value_for(all, NL_COLOURS - 1))
        return NL_FAIL(error, NLHOLO_BAD_OPTION,
                       "the wavelength for red, %s, is shorter than that for blue: give them as red, green, blue",
                       nl_length_format(all.of[0]).text);
    for (int i = 0; i < all.count; i++)
        if (options->propagation == NL_PROPAGATION_EXACT && options->pitch < FINEST_PITCH * all.of[i])
            return NL_FAIL(error, NLHOLO_BAD_OPTION,
                           "pitch=%s is too fine for wavelength=%s: exact propagation needs at least %g wavelengths a "
                           "pixel. Check both units",
                           nl_length_format(options->pitch).text, nl_length_format(all.of[i]).text, FINEST_PITCH);
    for (const nl_option *option = nl_option_table; option < nl_option_table + NL_KEY_COUNT; option++)
        if (nl_option_per_colour(option) && ((const nl_values *)nl_option_in(option, options))->count > all.count)
            return NL_FAIL(error, NLHOLO_BAD_OPTION,
                           "%s has three values, as for a colour hologram: give three wavelengths, or one value",
                           option->name);
    return true;
}

#define SETTINGS(name, size, pitch, bits) {size, pitch, bits},
static const struct {
    const char *size, *pitch;
    int bits;
} panels[] = {NL_PANELS(SETTINGS)};

bool nl_options_take_geometry(nlholo_options *options, nlholo_error *error)
{
    return !options->given[NL_KEY_PANEL] ||
           (nl_options_give(options, NL_KEY_SIZE, panels[options->panel].size, error) &&
            nl_options_give(options, NL_KEY_PITCH, panels[options->panel].pitch, error));
}

static bool apply_panel(nlholo_options *options, nlholo_error *error)
{
    int bits = panels[options->panel].bits;
    return nl_options_take_geometry(options, error) &&
           (bits == 1 ? nl_options_give(options, NL_KEY_ENCODE, "binary", error)
                      : nl_options_give(options, NL_KEY_BITS, nl_print("%d", bits).text, error)) &&
           (bits > 1 || options->encode == NL_ENCODE_BINARY ||
            NL_FAIL(error, NLHOLO_BAD_OPTION, "the mirrors of panel=%s are only on or off: leave encode out",
                    nl_value_format(&nl_option_table[NL_KEY_PANEL], options).text));
}

/* fit=none is true scale for a file in metres. */
static bool apply_points(nlholo_options *options, nlholo_error *error)
{
    if (options->given[NL_KEY_SCENE])
        return NL_FAIL(error, NLHOLO_BAD_OPTION, "points are a scene of their own: leave scene out");
    options->scene = NL_SCENE_POINTS;
    if (options->fit == NL_FIT_NONE && !nl_options_give(options, NL_KEY_UNIT, "1m", error))
        return false;
    return !options->given[NL_KEY_UNIT] ||
           (options->distance.single && (options->fit == NL_FIT_NONE || !options->given[NL_KEY_FIT])) ||
           NL_FAIL(error, NLHOLO_BAD_OPTION,
                   "at true scale the points set the scene's size and depth: give one distance, and no other fit than "
                   "none");
}

static bool check_scene(const nlholo_options *options, nlholo_error *error)
{
    bool mapped = options->scene == NL_SCENE_RGBD;
    bool points = options->scene == NL_SCENE_POINTS;
    if (options->task == NLHOLO_HOLOGRAM && options->scene == NL_SCENE_FLAT && !options->distance.single)
        return NL_FAIL(error, NLHOLO_BAD_OPTION,
                       "distance=A:B needs a deep scene: give one distance, or set scene=rgbd or scene=layers");
    for (nl_key key = NL_KEY_DEPTH_RANGE; key <= NL_KEY_DEPTH_HOLE; key++)
        if (!needs(options, key, mapped, "scene=rgbd", error))
            return false;
    for (nl_key key = NL_KEY_ROTATE; key <= NL_KEY_POINT_SIZE; key++)
        if (!needs(options, key, points, "points=FILE", error))
            return false;
    return needs(options, NL_KEY_PLANES, nl_is_map(options), "scene=rgbd or points=FILE", error) &&
           needs(options, NL_KEY_OCCLUSION, options->scene == NL_SCENE_LAYERS, "scene=layers", error) &&
           needs(options, NL_KEY_SEED, options->surface == NL_SURFACE_DIFFUSE, "surface=diffuse", error);
}

static bool check_encoding(const nlholo_options *options, nlholo_error *error)
{
    const nl_encoding *encoding = nl_encoding_of(options);
    bool binary = options->encode == NL_ENCODE_BINARY;
    bool phase = nl_encoding_ends_in_phase(options);
    bool is_each = options->exposure.count > 0 && options->exposure.of[0] == 0;
    if (binary && options->given[NL_KEY_BITS] && options->bits != 1 && options->bits != 8)
        return NL_FAIL(error, NLHOLO_BAD_OPTION, "encode=binary has only the levels 0 and 255: leave bits out");
    return needs(options, NL_KEY_ITERATIONS, encoding->iterations > 0, "encode=phase or encode=binary", error) &&
           needs(options, NL_KEY_EXPOSURE, !options->given[NL_KEY_ITERATIONS] || options->iterations > 0 || is_each,
                 "iterations above 0, since a plain phase or binary image cannot be dimmed", error) &&
           needs(options, NL_KEY_TWO_PI, phase, "an encoding that has a phase image", error) &&
           needs(options, NL_KEY_FLATNESS, phase || !*options->flatness, "an encoding that has a phase image", error) &&
           needs(options, NL_KEY_RESPONSE, !binary || !*options->response, "an encoding that has grey levels", error);
}

bool nl_options_settle(nlholo_options *options, nlholo_error *error)
{
    return (!options->given[NL_KEY_PANEL] || apply_panel(options, error)) &&
           (!options->given[NL_KEY_POINTS] || apply_points(options, error)) && check_scene(options, error) &&
           check_encoding(options, error) && check_wavelengths(options, error) &&
           needs(options, NL_KEY_FOCUS, options->show == NL_SHOW_LIGHT, "show=light", error);
}
