#include "core/values.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "core/error.h"
#include "core/text.h"

/* In order of size. The micro sign and the Greek mu look alike, and keyboards give either. */
static const struct unit {
    const char *name;
    double per_metre;
} units[] = {{"nm", 1e9}, {"um", 1e6}, {"\u00B5m", 1e6}, {"\u03BCm", 1e6}, {"mm", 1e3}, {"cm", 1e2}, {"m", 1}};

/* Each scanner takes what it reads off the front of *text. */

static void skip_blanks(const char **text)
{
    *text += strspn(*text, " \t\r\n");
}

static bool scan_word(const char **text, const char *word, size_t length)
{
    skip_blanks(text);
    if (strncasecmp(*text, word, length) != 0)
        return false;
    *text += length;
    return true;
}

static bool scan_literal(const char **text, const char *word)
{
    return scan_word(text, word, strlen(word));
}

static bool at_end(const char *text)
{
    skip_blanks(&text);
    return *text == '\0';
}

static bool scan_number(const char **text, double *value)
{
    char *end = NULL;
    *value = strtod_l(*text, &end, nl_plain_locale());
    bool found = end != *text && isfinite(*value);
    *text = end;
    return found;
}

static bool scan_whole(const char **text, uint64_t *value)
{
    char *end = NULL;
    skip_blanks(text);
    if (!isdigit((unsigned char)**text))
        return false;
    errno = 0;
    *value = strtoull(*text, &end, 10);
    *text = end;
    return errno == 0;
}

static bool in_range(const nl_option *option, double value)
{
    return value >= option->low && value <= option->high;
}

static bool scan_integer(const char **text, const nl_option *option, int *value)
{
    uint64_t whole = 0;
    bool found = scan_whole(text, &whole) && in_range(option, (double)whole);
    *value = (int)whole;
    return found;
}

static bool scan_ranged(const char **text, const nl_option *option, double *value)
{
    return scan_number(text, value) && in_range(option, *value);
}

static bool scan_length(const char **text, const nl_option *option, double *metres)
{
    if (!scan_number(text, metres))
        return false;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (scan_literal(text, units[i].name)) {
            *metres /= units[i].per_metre;
            return in_range(option, *metres);
        }
    }
    return *metres == 0 && in_range(option, 0);
}

static bool scan_span(const char **text, const nl_option *option, nl_span *span)
{
    if (!scan_length(text, option, &span->from))
        return false;
    span->to = span->from;
    span->single = !scan_literal(text, ":");
    return span->single || scan_length(text, option, &span->to);
}

static bool scan_focus(const char **text, const nl_option *option, nl_focus *focus)
{
    static const nl_option frames = {.low = 2, .high = NL_MAX_FRAMES};
    nl_span span = {0};
    bool found = scan_span(text, option, &span);
    *focus = (nl_focus){span.from, span.to, 1};
    return found && (span.single || (scan_literal(text, ":") && scan_integer(text, &frames, &focus->count)));
}

static bool scan_range(const char **text, const nl_option *option, nl_range *range)
{
    *range = (nl_range){.automatic = scan_literal(text, "auto")};
    return range->automatic || (scan_ranged(text, option, &range->from) && scan_literal(text, ":") &&
                                scan_ranged(text, option, &range->to) && range->from != range->to);
}

static bool scan_angles(const char **text, const nl_option *option, double *degrees, int count)
{
    for (int i = 0; i < count; i++) {
        if ((i > 0 && !scan_literal(text, ",")) || !scan_ranged(text, option, &degrees[i]))
            return false;
        if (!scan_literal(text, "deg"))
            scan_literal(text, "\u00B0");
    }
    return true;
}

static bool scan_position(const char **text, const nl_option *option, nl_position *position)
{
    *position = (nl_position){.is_fixed = !scan_literal(text, "each")};
    for (int axis = 0; position->is_fixed && axis < 3; axis++)
        if ((axis > 0 && !scan_literal(text, ",")) || !scan_ranged(text, option, &position->coordinates[axis]))
            return false;
    return true;
}

static bool scan_size(const char **text, const nl_option *option, nl_size *size)
{
    return scan_integer(text, option, &size->width) && (scan_literal(text, "x") || scan_literal(text, "\u00D7")) &&
           scan_integer(text, option, &size->height);
}

static bool scan_choice(const char **text, const char *choices, int *index)
{
    const char *word = NULL;
    for (*index = 0; (word = nl_choice_at(choices, *index)); ++*index)
        if (scan_word(text, word, strcspn(word, "|")))
            return true;
    return false;
}

static bool scan_switch(const char **text, bool *on)
{
    int index = 1;
    bool found = at_end(*text) || scan_choice(text, "false|true|no|yes|off|on|0|1", &index);
    *on = index % 2 == 1;
    return found;
}

static bool scan_colour(const char **text, const nl_option *option, nl_values *values)
{
    int i = values->count++;
    if (option->kind == NL_KIND_LENGTHS)
        return scan_length(text, option, &values->of[i]);
    bool on = false;
    if (option->kind == NL_KIND_SWITCHES) {
        bool found = (i == 0 || !at_end(*text)) && scan_switch(text, &on);
        values->of[i] = on;
        return found;
    }
    bool found = scan_ranged(text, option, &values->of[i]);
    values->in_pi[i] = option->kind == NL_KIND_STROKES && (scan_literal(text, "pi") || scan_literal(text, "\u03C0"));
    return found;
}

static bool scan_values(const char **text, const nl_option *option, nl_values *values)
{
    *values = (nl_values){0};
    do {
        if (!scan_colour(text, option, values))
            return false;
    } while (values->count < NL_COLOURS && scan_literal(text, ","));
    return values->count != 2;
}

static bool scan_path(const char **text, const nl_option *option, char *path)
{
    size_t length = strcspn(*text, "\r\n");
    bool none = option->kind == NL_KIND_FILES && length == 4 && strncasecmp(*text, "none", length) == 0;
    if (length == 0 || length >= NL_PATH_BYTES)
        return false;
    snprintf(path, NL_PATH_BYTES, "%.*s", none ? 0 : (int)length, *text);
    *text += length;
    return true;
}

static bool scan_value(const char **text, const nl_option *option, void *field)
{
    switch (option->kind) {
    case NL_KIND_SWITCH:
        return scan_switch(text, field);
    case NL_KIND_CHOICE:
        return scan_choice(text, option->choices, field);
    case NL_KIND_INTEGER:
        return scan_integer(text, option, field);
    case NL_KIND_SEED:
        return scan_whole(text, field);
    case NL_KIND_NUMBER:
        return scan_ranged(text, option, field);
    case NL_KIND_RADIUS:
        *(double *)field = 0;
        return scan_literal(text, "none") || scan_ranged(text, option, field);
    case NL_KIND_HELD:
        *(nl_values *)field = (nl_values){.count = scan_literal(text, "each")};
        return ((nl_values *)field)->count > 0 || scan_literal(text, "hold") || scan_values(text, option, field);
    case NL_KIND_NUMBERS:
    case NL_KIND_LENGTHS:
    case NL_KIND_SWITCHES:
    case NL_KIND_STROKES:
        return scan_values(text, option, field);
    case NL_KIND_ANGLES:
        return scan_angles(text, option, field, 2);
    case NL_KIND_ROTATION:
        return scan_angles(text, option, field, 3);
    case NL_KIND_POSITION:
        return scan_position(text, option, field);
    case NL_KIND_RANGE:
        return scan_range(text, option, field);
    case NL_KIND_FILE:
    case NL_KIND_FILES:
        return scan_path(text, option, field);
    case NL_KIND_FOCUS:
        return scan_focus(text, option, field);
    case NL_KIND_LENGTH:
        return scan_length(text, option, field);
    case NL_KIND_SPAN:
        return scan_span(text, option, field);
    case NL_KIND_SIZE:
        return scan_size(text, option, field);
    }
    return false;
}

static const char *hint(const nl_option *option, const char *text)
{
    nl_kind kind = option->kind;
    bool list = (nl_option_per_colour(option) && kind != NL_KIND_SWITCHES) || kind == NL_KIND_ANGLES ||
                kind == NL_KIND_ROTATION || kind == NL_KIND_POSITION;
    bool length = kind == NL_KIND_LENGTH || kind == NL_KIND_LENGTHS || kind == NL_KIND_SPAN || kind == NL_KIND_FOCUS;
    if (strchr(text, ',') && list)
        return length ? ", each with its unit and a decimal point, and no space" : ", with decimal points and no space";
    if (strchr(text, ',') && (length || kind == NL_KIND_NUMBER || kind == NL_KIND_RADIUS || kind == NL_KIND_RANGE))
        return ", with a decimal point and no comma";
    return length ? ", with its unit (nm, um, mm, cm or m) and no space" : "";
}

bool nl_value_parse(const nl_option *option, const char *text, nlholo_options *options, nlholo_error *error)
{
    const char *rest = text;
    if (scan_value(&rest, option, (char *)options + option->offset) && at_end(rest))
        return true;
    return NL_FAIL(error, NLHOLO_BAD_OPTION, "%s=%.80s is not valid: give %s%s", option->name, text,
                   nl_value_form(option).text, hint(option, text));
}
