#include "core/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* For "C", newlocale returns a static object: it cannot fail and needs no freeing. */
locale_t nl_plain_locale(void)
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

nl_text nl_print(const char *format, ...)
{
    nl_text result;
    va_list arguments;
    va_start(arguments, format);
    locale_t own = uselocale(nl_plain_locale());
    vsnprintf(result.text, sizeof result.text, format, arguments);
    uselocale(own);
    va_end(arguments);
    return result;
}

nl_text nl_length_format(double metres)
{
    double size = fabs(metres);
    if (size >= 1)
        return nl_print("%.15gm", metres);
    if (size >= 1e-3 || size == 0)
        return nl_print("%.15gmm", metres * 1e3);
    return size >= 1e-6 ? nl_print("%.15gum", metres * 1e6) : nl_print("%.15gnm", metres * 1e9);
}

const char *nl_choice_at(const char *choices, int index)
{
    for (; choices && index > 0; index--) {
        choices = strchr(choices, '|');
        choices = choices ? choices + 1 : NULL;
    }
    return choices;
}

static nl_text list_choices(const char *choices)
{
    nl_text list = {""};
    const char *word = NULL;
    for (int i = 0; (word = nl_choice_at(choices, i)); i++) {
        const char *joint = nl_choice_at(choices, i + 1) ? ", " : " or ";
        list = nl_print("%.100s%s%.*s", list.text, i ? joint : "", (int)strcspn(word, "|"), word);
    }
    return list;
}

nl_text nl_value_form(const nl_option *option)
{
    nl_text low = nl_length_format(option->low);
    nl_text high = nl_length_format(option->high);
    switch (option->kind) {
    case NL_KIND_SWITCH:
        return nl_print("no value, true or false");
    case NL_KIND_CHOICE:
        return list_choices(option->choices);
    case NL_KIND_INTEGER:
        return nl_print("a whole number from %g to %g", option->low, option->high);
    case NL_KIND_SEED:
        return nl_print("a whole number from 0 to 2^64-1");
    case NL_KIND_NUMBER:
        return nl_print("a number from %g to %g", option->low, option->high);
    case NL_KIND_RADIUS:
        return nl_print("a number from %g to %g, or none", option->low, option->high);
    case NL_KIND_NUMBERS:
        return nl_print("a number from %g to %g, or three as R,G,B", option->low, option->high);
    case NL_KIND_HELD:
        return nl_print("hold, each, a number from %g to %g, or three as R,G,B", option->low, option->high);
    case NL_KIND_ANGLES:
        return nl_print("two angles in degrees as X,Y");
    case NL_KIND_LENGTHS:
        return nl_print("a length from %.30s to %.30s, or three as R,G,B", low.text, high.text);
    case NL_KIND_FOCUS:
        return nl_print("a length from %.30s to %.30s, or A:B:N with N from 2 to %d", low.text, high.text,
                        NL_MAX_FRAMES);
    case NL_KIND_LENGTH:
        return nl_print("a length from %.30s to %.30s", low.text, high.text);
    case NL_KIND_SPAN:
        return nl_print("a length, or two as A:B, from %.30s to %.30s", low.text, high.text);
    case NL_KIND_RANGE:
        return nl_print("two different numbers as LO:HI, or auto");
    case NL_KIND_ROTATION:
        return nl_print("three angles in degrees as X,Y,Z");
    case NL_KIND_POSITION:
        return nl_print("three numbers as X,Y,Z, or each");
    case NL_KIND_SWITCHES:
        return nl_print("no value, true or false, or three as R,G,B");
    case NL_KIND_STROKES:
        return nl_print("a level such as 210 or a delay such as 2.9pi, or three as R,G,B");
    case NL_KIND_FILE:
        return nl_print("a file");
    case NL_KIND_FILES:
        return nl_print("a file, three as R,G,B, or none");
    case NL_KIND_SIZE:
        break;
    }
    return nl_print("WIDTHxHEIGHT, each from %g to %g", option->low, option->high);
}

static nl_text format_values(const nl_option *option, nl_values values)
{
    nl_text list = {""};
    for (int i = 0; i < values.count; i++) {
        nl_text value =
            option->kind == NL_KIND_LENGTHS ? nl_length_format(values.of[i]) : nl_print("%.9g", values.of[i]);
        if (option->kind == NL_KIND_SWITCHES)
            value = nl_print("%s", values.of[i] != 0 ? "true" : "false");
        list = nl_print("%.80s%s%.40s%s", list.text, i ? "," : "", value.text, values.in_pi[i] ? "pi" : "");
    }
    return list;
}

int nl_path_count(const char *paths, int channels)
{
    int count = 1;
    for (; *paths; paths++)
        count += *paths == ',';
    return count == channels ? count : 1;
}

nl_path nl_path_for(const char *paths, int channel, int channels)
{
    bool own = nl_path_count(paths, channels) > 1;
    for (int i = 0; own && i < channel; i++)
        paths += strcspn(paths, ",") + 1;
    nl_path path;
    snprintf(path.text, sizeof path.text, "%.*s", (int)strcspn(paths, own ? "," : ""), paths);
    return path;
}

/* Names alone: a hologram that is passed on must not tell of its maker's folders. */
static nl_text format_files(const char *paths, int channels)
{
    nl_text list = {""};
    for (int i = 0; i < nl_path_count(paths, channels); i++)
        list = nl_print("%.84s%s%.41s", list.text, i ? "," : "", basename(nl_path_for(paths, i, channels).text));
    return list;
}

nl_text nl_value_format(const nl_option *option, const nlholo_options *options)
{
    const void *field = nl_option_in(option, options);
    if (nl_option_per_colour(option))
        return format_values(option, *(const nl_values *)field);
    switch (option->kind) {
    case NL_KIND_CHOICE: {
        const char *word = nl_choice_at(option->choices, *(const int *)field);
        return nl_print("%.*s", (int)strcspn(word, "|"), word);
    }
    case NL_KIND_RADIUS:
        return *(const double *)field > 0 ? nl_print("%.9g", *(const double *)field) : nl_print("none");
    case NL_KIND_FILE:
    case NL_KIND_FILES:
        return format_files(field, options->wavelength.count);
    case NL_KIND_ANGLES:
        return nl_print("%.15g,%.15g", ((const double *)field)[0], ((const double *)field)[1]);
    case NL_KIND_ROTATION: {
        const double *degrees = field;
        return nl_print("%.15g,%.15g,%.15g", degrees[0], degrees[1], degrees[2]);
    }
    case NL_KIND_POSITION: {
        const double *xyz = ((const nl_position *)field)->coordinates;
        return ((const nl_position *)field)->is_fixed ? nl_print("%.15g,%.15g,%.15g", xyz[0], xyz[1], xyz[2])
                                                      : nl_print("each");
    }
    case NL_KIND_RANGE: {
        const nl_range *range = field;
        return nl_print("%s%.15g:%.15g", range->automatic ? "auto, " : "", range->from, range->to);
    }
    case NL_KIND_SWITCH:
        return nl_print("%s", *(const bool *)field ? "true" : "false");
    case NL_KIND_SEED:
        return nl_print("%" PRIu64, *(const uint64_t *)field);
    case NL_KIND_NUMBER:
        return nl_print("%.15g", *(const double *)field);
    case NL_KIND_LENGTH:
        return nl_length_format(*(const double *)field);
    case NL_KIND_SPAN: {
        const nl_span *span = field;
        nl_text from = nl_length_format(span->from);
        return span->single ? from : nl_print("%.30s:%.30s", from.text, nl_length_format(span->to).text);
    }
    case NL_KIND_SIZE:
        return nl_print("%dx%d", ((const nl_size *)field)->width, ((const nl_size *)field)->height);
    default:
        return nl_print("%d", *(const int *)field);
    }
}
