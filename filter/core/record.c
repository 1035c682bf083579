#include "core/record.h"

#include <string.h>

#include "core/error.h"
#include "core/text.h"

static const char FORMAT[] = "1";
static const char *const part_names[] = {[NL_PART_PHASE] = "phase", [NL_PART_AMPLITUDE] = "amplitude"};

static nlholo_property property(const char *key, const char *value)
{
    nlholo_property result;
    snprintf(result.name, sizeof result.name, NL_PREFIX "%s", key);
    snprintf(result.value, sizeof result.value, "%.127s", value);
    return result;
}

const char *nl_get_recorded_value(const nlholo_input *image, const char *key)
{
    return image->property(image->handle, property(key, "").name);
}

void nl_record_add(nl_record *record, const char *key, const char *value)
{
    record->properties[record->count++] = property(key, value);
}

nl_record nl_record_write(const nlholo_options *options, nl_part part)
{
    nl_record record = {{property("format", FORMAT), property("part", part_names[part])}, 2};
    for (nl_key key = 0; key < NL_KEY_COUNT; key++) {
        const nl_option *option = &nl_option_table[key];
        if (!(option->scope & NL_RECORDED) || (option->scope & NL_IF_GIVEN && !options->given[key]))
            continue;
        nl_text value = nl_value_format(option, options);
        if (*value.text)
            nl_record_add(&record, option->name, value.text);
    }
    return record;
}

bool nl_record_read(const nlholo_input *image, nlholo_options *options, nlholo_error *error)
{
    const char *format = nl_get_recorded_value(image, "format");
    if (format && strcmp(format, FORMAT) != 0)
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "%s has nlholo:format=%.20s, and this nlholo reads %s: use a newer one",
                       image->name, format, FORMAT);
    for (nl_key key = 0; key < NL_KEY_COUNT; key++) {
        const nl_option *option = &nl_option_table[key];
        if (!(option->scope & NL_RECORDED) || options->given[key])
            continue;
        const char *value = nl_get_recorded_value(image, option->name);
        /* An image from elsewhere must not get to choose which files are opened. */
        if (value && option->kind == NL_KIND_FILES)
            return NL_FAIL(
                error, NLHOLO_BAD_INPUT,
                "%s was made with %s=%.127s, which a replay has to undo: give %s= that file too, or none to ignore it",
                image->name, option->name, value, option->name);
        if (value ? !nl_options_give(options, key, value, error) : format && !(option->scope & NL_IF_GIVEN))
            return NL_FAIL(error, NLHOLO_BAD_INPUT, "%s has a damaged property nlholo:%s (%.40s): give %s= yourself",
                           image->name, option->name, value ? value : "missing", option->name);
    }
    return true;
}

bool nl_record_says(const nlholo_input *image, nl_part part)
{
    const char *name = nl_get_recorded_value(image, "part");
    return name && strcmp(name, part_names[part]) == 0;
}

static bool check_same_value(const nlholo_input *amplitude, const nlholo_input *phase, const char *key,
                             nlholo_error *error)
{
    const char *values[] = {nl_get_recorded_value(amplitude, key), nl_get_recorded_value(phase, key)};
    return strcmp(values[0] ? values[0] : "", values[1] ? values[1] : "") == 0 ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s and %s are from different jobs, since their " NL_PREFIX
                   "%s differs: give the amplitude and the phase image of one hologram",
                   amplitude->name, phase->name, key);
}

bool nl_check_same_job(const nlholo_input *amplitude, const nlholo_input *phase, nlholo_error *error)
{
    if (!nl_get_recorded_value(amplitude, "format") || !nl_get_recorded_value(phase, "format"))
        return true;
    for (const nl_option *option = nl_option_table; option < nl_option_table + NL_KEY_COUNT; option++)
        if (option->scope & NL_RECORDED && !check_same_value(amplitude, phase, option->name, error))
            return false;
    return check_same_value(amplitude, phase, NL_PAIR_KEY, error);
}
