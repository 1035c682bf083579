/* Setting options by name. */
#include "core/options.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "core/error.h"
#include "core/samples.h"
#include "core/values.h"

enum { LONGEST_KEY = 40 };

nlholo_options *nlholo_options_new(nlholo_task task, nlholo_error *error)
{
    nlholo_options *options = nl_calloc(1, sizeof *options, error);
    if (!options)
        return NULL;
    options->task = task;
    for (const nl_option *option = nl_option_table; option < nl_option_table + NL_KEY_COUNT; option++)
        if (option->preset)
            nl_value_parse(option, option->preset, options, error);
    return options;
}

void nlholo_options_free(nlholo_options *options)
{
    free(options);
}

bool nl_options_give(nlholo_options *options, nl_key key, const char *value, nlholo_error *error)
{
    nlholo_options changed = *options;
    if (!nl_value_parse(&nl_option_table[key], value, &changed, error))
        return false;
    changed.given[key] = true;
    if (!options->given[key])
        *options = changed;
    return true;
}

/* Levenshtein's distance, for `typed` of at most LONGEST_KEY letters. */
static int edits(const char *typed, const char *name)
{
    int length = (int)strlen(typed);
    int row[LONGEST_KEY + 1];
    for (int i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            int replaced = diagonal + (tolower((unsigned char)typed[i - 1]) != *name);
            diagonal = row[i];
            row[i] = nl_min(replaced, nl_min(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

static const char *nearest_key(const char *typed, nlholo_task task)
{
    const char *nearest = "";
    int least = 2 * LONGEST_KEY;
    for (const nl_option *option = nl_option_table; option < nl_option_table + NL_KEY_COUNT; option++) {
        int distance = strncasecmp(typed, option->name, strlen(typed)) == 0 ? 0 : edits(typed, option->name);
        if (nl_option_serves(option, task) && distance < least) {
            least = distance;
            nearest = option->name;
        }
    }
    return nearest;
}

static bool find_key(const char *name, size_t length, nlholo_task task, nl_key *key, nlholo_error *error)
{
    char typed[LONGEST_KEY + 1];
    snprintf(typed, sizeof typed, "%.*s", (int)(length < LONGEST_KEY ? length : LONGEST_KEY), name);
    for (*key = 0; *key < NL_KEY_COUNT; ++*key)
        if (strcasecmp(typed, nl_option_table[*key].name) == 0)
            return true;
    if (strpbrk(typed, "./"))
        return NL_FAIL(error, NLHOLO_BAD_OPTION,
                       "unknown option '%s': a file goes after its key, with quotes around both if it has spaces, as "
                       "in 'points=my cloud.ply'",
                       typed);
    return NL_FAIL(error, NLHOLO_BAD_OPTION, "unknown option '%s': did you mean '%s'? \"%s help\" lists them all",
                   typed, nearest_key(typed, task), nl_filter_name(task));
}

bool nlholo_options_set(nlholo_options *options, const char *setting, nlholo_error *error)
{
    size_t length = strcspn(setting, "=");
    nl_key key = NL_KEY_COUNT;
    if (!find_key(setting, length, options->task, &key, error))
        return false;
    if (!nl_option_serves(&nl_option_table[key], options->task))
        return NL_FAIL(error, NLHOLO_BAD_OPTION, "%s is an option of %s: move it there or leave it out",
                       nl_option_table[key].name,
                       nl_filter_name(options->task == NLHOLO_PREVIEW ? NLHOLO_HOLOGRAM : NLHOLO_PREVIEW));
    return nl_options_give(options, key, setting[length] ? setting + length + 1 : "", error);
}

bool nlholo_options_define(nlholo_options *options, const char *key, const char *value, nlholo_error *error)
{
    nl_key found = NL_KEY_COUNT;
    return find_key(key, strlen(key), options->task, &found, error) &&
           (!nl_option_serves(&nl_option_table[found], options->task) || nl_options_give(options, found, value, error));
}
