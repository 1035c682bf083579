#include "core/recipe.h"

#include "core/exposure.h"
#include "core/host.h"
#include "core/text.h"
#include "encode/encoding.h"

/* What a single distance means for a deep scene, to either side. */
static const double HALF_DEPTH = 3e-3;

/* Fills in the defaults that depend on other options. */
static bool settle(nlholo_options *options, nlholo_error *error)
{
    if (!nl_options_settle(options, error))
        return false;
    const nl_encoding *encoding = nl_encoding_of(options);
    if (!options->given[NL_KEY_BITS])
        options->bits = encoding->bits;
    if (!options->given[NL_KEY_ITERATIONS])
        options->iterations = encoding->iterations;
    if (options->scene != NL_SCENE_FLAT && options->distance.single && !options->given[NL_KEY_UNIT])
        options->distance = (nl_span){options->distance.from - HALF_DEPTH, options->distance.to + HALF_DEPTH, false};
    nl_set_stream_exposure(options);
    return nl_encoding_settle(options, error);
}

static bool check_palette(const nlholo_options *options, nlholo_error *error)
{
    return !options->palette || (options->bits <= 8 && options->wavelength.count == 1) ||
           NL_FAIL(
               error, NLHOLO_BAD_OPTION,
               "a palette holds one wavelength of up to 8 bits: leave palette out, or give bits=8 and one wavelength");
}

nlholo_recipe *nlholo_recipe_new(const nlholo_options *options, const nlholo_host *host, nlholo_error *error)
{
    nlholo_recipe *recipe = nl_calloc(1, sizeof *recipe, error);
    if (!recipe)
        return NULL;
    recipe->options = *options;
    recipe->images = nl_encoding_of(options)->images;
    if (options->task == NLHOLO_PREVIEW || options->help ||
        (settle(&recipe->options, error) && nl_calibration_open(&recipe->calibration, &recipe->options, host, error) &&
         check_palette(&recipe->options, error)))
        return recipe;
    nlholo_recipe_free(recipe);
    return NULL;
}

void nlholo_recipe_free(nlholo_recipe *recipe)
{
    if (recipe)
        nl_calibration_free(&recipe->calibration);
    free(recipe);
}

void nlholo_recipe_describe(const nlholo_recipe *recipe, void (*listener)(void *context, const char *setting),
                            void *context)
{
    const nlholo_options *options = &recipe->options;
    for (nl_key key = 0; key < NL_KEY_COUNT; key++) {
        const nl_option *option = &nl_option_table[key];
        bool idle = key == NL_KEY_PANEL || key == NL_KEY_POINTS || key == NL_KEY_BACKEND || key == NL_KEY_VERBOSE ||
                    (key == NL_KEY_SCENE && options->scene == NL_SCENE_POINTS);
        bool has_value = options->given[key] || option->preset || option->kind == NL_KIND_INTEGER;
        if (nl_option_serves(option, NLHOLO_HOLOGRAM) && has_value && !idle)
            nl_say(listener, context, "%s=%s", option->name, nl_value_format(option, options).text);
    }
}
