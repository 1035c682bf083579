#include "magick/exr_channels.h"

#include <string.h>

#include "magick/core.h"

/* A channel, with the names that say what it holds. */
typedef struct channel {
    const exr_attr_chlist_t *siblings;
    int index;
    const char *name, *component;
    char pass[256]; /* the last word of its layer, such as Combined; or its part's name; or empty */
    bool is_in_default_layer;
} channel;

const char *nl_get_exr_component(const char *channel_name)
{
    const char *dot = strrchr(channel_name, '.');
    return dot ? dot + 1 : channel_name;
}

bool nl_is_same_exr_layer(const char *a, const char *b)
{
    size_t length = (size_t)(nl_get_exr_component(a) - a);
    return nl_get_exr_component(b) == b + length && strncmp(a, b, length) == 0;
}

static channel describe_channel(exr_const_context_t file, int part, const exr_attr_chlist_t *list, int index)
{
    const char *name = list->entries[index].name.str;
    channel result = {list, index, name, nl_get_exr_component(name),
                      .is_in_default_layer = part == 0 && !strchr(name, '.')};
    char layer[sizeof result.pass] = "";
    const char *part_name = nullptr;
    if (result.component > name)
        snprintf(layer, sizeof layer, "%.*s", (int)(result.component - name - 1), name);
    else if (exr_get_name(file, part, &part_name) == EXR_ERR_SUCCESS)
        snprintf(layer, sizeof layer, "%s", part_name);
    snprintf(result.pass, sizeof result.pass, "%s", nl_get_exr_component(layer));
    return result;
}

static int find_sibling(const channel *c, const char *letter, const char *word)
{
    for (int i = 0; i < c->siblings->num_channels; i++) {
        const char *name = c->siblings->entries[i].name.str;
        if (nl_is_same_exr_layer(name, c->name) && NL_IS_ONE_OF(nl_get_exr_component(name), letter, word))
            return i;
    }
    return NL_NO_CHANNEL;
}

static bool is_depth_word(const char *word)
{
    return NL_IS_ONE_OF(word, "Z", "depth", "ZDepth", "distance");
}

/* Y and Z are also parts of vectors such as normals, and V of texture coordinates. */
static bool is_scalar(const channel *c)
{
    return find_sibling(c, "X", "U") == NL_NO_CHANNEL;
}

typedef int channel_ranker(const channel *c, int channels[4]);

static int rank_depth(const channel *c, int[4])
{
    if (is_depth_word(c->component) && is_scalar(c))
        return c->is_in_default_layer || is_depth_word(c->pass) ? 3 : 1;
    return is_depth_word(c->pass) && NL_IS_ONE_OF(c->component, "R", "V", "Y") && is_scalar(c) ? 2 : 0;
}

static int rank_colour(const channel *c, int channels[4])
{
    int green = find_sibling(c, "G", "green");
    int blue = find_sibling(c, "B", "blue");
    bool is_rgb = NL_IS_ONE_OF(c->component, "R", "red") && green != NL_NO_CHANNEL && blue != NL_NO_CHANNEL;
    bool is_grey = c->siblings->num_channels == 1 || (NL_IS_ONE_OF(c->component, "Y", "V") && is_scalar(c));
    if ((!is_rgb && !is_grey) || rank_depth(c, channels) > 0)
        return 0;
    if (is_rgb) {
        channels[1] = green;
        channels[2] = blue;
    }
    channels[NL_EXR_ALPHA] = c->siblings->num_channels > 1 ? find_sibling(c, "A", "alpha") : NL_NO_CHANNEL;
    int layer_rank =
        NL_IS_ONE_OF(c->pass, "Combined", "beauty", "rgba", "rgb", "color", "colour", "image", "C", "Ci") ? 2 : 1;
    if (strncmp(c->name, "Composite.", strlen("Composite.")) == 0)
        layer_rank = 3;
    return 2 * (c->is_in_default_layer ? 4 : layer_rank) + is_rgb;
}

static nl_exr_selection select_best(exr_const_context_t file, channel_ranker *rank_channel)
{
    nl_exr_selection best = {};
    int part_count = 0;
    exr_get_count(file, &part_count);
    for (int part = 0; part < part_count; part++) {
        const exr_attr_chlist_t *list = nullptr;
        exr_get_channels(file, part, &list);
        for (int i = 0; list && i < list->num_channels; i++) {
            channel c = describe_channel(file, part, list, i);
            nl_exr_selection candidate = {part, {i, i, i, NL_NO_CHANNEL}, .names = {c.name}};
            candidate.rank = rank_channel(&c, candidate.channels);
            if (candidate.rank > best.rank)
                best = candidate;
            else if (candidate.rank > 0 && candidate.rank == best.rank)
                best.names[1] = c.name;
        }
    }
    return best;
}

nl_exr_selection nl_select_exr_colour(exr_const_context_t file)
{
    return select_best(file, rank_colour);
}

nl_exr_selection nl_select_exr_depth(exr_const_context_t file)
{
    return select_best(file, rank_depth);
}
