#include "files/lines.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* DOS programs end a file with 0x1A. A no-break space is 0xA0, after 0xC2 in UTF-8. */
static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\0' || c == '\x1A' || c == '\xA0' || c == '\xC2';
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

static bool is_separator(char c, bool decimal_comma)
{
    return is_blank(c) || c == ';' || c == '|' || (c == ',' && !decimal_comma);
}

static bool starts_with(nlholo_bytes file, const char *mark)
{
    return file.size >= strlen(mark) && memcmp(file.data, mark, strlen(mark)) == 0;
}

nl_lines nl_lines_of(nlholo_bytes file)
{
    bool big = starts_with(file, "\xFE\xFF");
    if (!big && !starts_with(file, "\xFF\xFE"))
        return (nl_lines){{file.data + (starts_with(file, "\xEF\xBB\xBF") ? 3 : 0), file.data + file.size}, 0};
    char *end = file.data;
    for (size_t i = 2; i + 1 < file.size; i += 2)
        *end++ = (char)(file.data[i + !big] ? '?' : file.data[i + big]);
    return (nl_lines){{file.data, end}, 0};
}

bool nl_next_line(nl_lines *lines, nl_stretch *line)
{
    const char *at = lines->rest.at;
    const char *end = lines->rest.end;
    *line = (nl_stretch){at, at};
    while (at < end && line->at == line->end) {
        while (at < end && is_blank(*at))
            at++;
        line->at = at;
        while (at < end && !is_line_end(*at))
            at++;
        for (line->end = at; line->end > line->at && is_blank(line->end[-1]);)
            line->end--;
        if (at < end)
            at += end - at > 1 && at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        lines->number++;
    }
    lines->rest.at = at;
    return line->at < line->end;
}

/* Past the last digit before any word or comment. */
static const char *end_of_numbers(nl_stretch line)
{
    const char *end = line.at;
    for (const char *at = line.at; at < line.end; at++) {
        if (is_digit(*at))
            end = at + 1;
        else if (!is_separator(*at, false) && !is_quote(*at) && !strchr("+-.eE", *at))
            break;
    }
    return end;
}

nl_cells nl_cells_of(nl_stretch line)
{
    nl_cells cells = {line, false};
    if (!memchr(line.at, ',', nl_stretch_length(line)))
        return cells;
    line.end = end_of_numbers(line);
    for (const char *at = line.at; at < line.end; at++) {
        if (*at == ',' && !(at > line.at && at + 1 < line.end && is_digit(at[-1]) && is_digit(at[1])))
            return (nl_cells){cells.rest, false};
        cells.decimal_comma = cells.decimal_comma || is_separator(*at, true);
    }
    return cells;
}

bool nl_next_cell(nl_cells *cells, nl_stretch *cell)
{
    const char *at = cells->rest.at;
    const char *end = cells->rest.end;
    for (*cell = (nl_stretch){at, at}; at < end && cell->at == cell->end;) {
        while (at < end && is_separator(*at, cells->decimal_comma))
            at++;
        bool quoted = at < end && is_quote(*at);
        at += quoted;
        cell->at = at;
        while (at < end && !(quoted ? is_quote(*at) : is_separator(*at, cells->decimal_comma)))
            at++;
        cell->end = at;
        at += quoted && at < end;
    }
    cells->rest.at = at;
    return cell->at < cell->end;
}

bool nl_cell_is(nl_stretch cell, const char *word)
{
    return nl_stretch_length(cell) == strlen(word) && strncasecmp(cell.at, word, strlen(word)) == 0;
}

static bool take(nl_stretch *text, char one, char other)
{
    bool found = text->at < text->end && (*text->at == one || *text->at == other);
    text->at += found;
    return found;
}

static double take_sign(nl_stretch *text)
{
    return take(text, '+', '-') && text->at[-1] == '-' ? -1 : 1;
}

/* Appends digits to `value`, and returns how many. */
static size_t take_digits(nl_stretch *text, double *value)
{
    const char *first = text->at;
    for (; text->at < text->end && is_digit(*text->at); text->at++)
        *value = 10 * *value + (*text->at - '0');
    return (size_t)(text->at - first);
}

/* C prints nan, -nan(ind) and inf, and older Windows programs 1.#QNAN and 1.#INF. */
static bool is_not_finite(nl_stretch cell)
{
    take_sign(&cell);
    if (nl_cell_is(cell, "infinity") || nl_cell_is(cell, "inf") || nl_cell_is(cell, "nan"))
        return true;
    return nl_stretch_length(cell) > 4 && (strncasecmp(cell.at, "nan(", 4) == 0 || strncmp(cell.at, "1.#", 3) == 0);
}

static double times_power_of_ten(double value, double exponent)
{
    static const double tens[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    return exponent <= 0 && exponent >= -15 ? value / tens[(int)-exponent] : value * pow(10, exponent);
}

/* strtod knows one decimal mark, needs an end mark, and is several times slower. This is good to a few parts in 1e16.
 */
bool nl_cell_number(nl_stretch cell, double *value)
{
    nl_stretch rest = cell;
    double sign = take_sign(&rest);
    double digits = 0;
    size_t whole = take_digits(&rest, &digits);
    size_t decimals = take(&rest, '.', ',') ? take_digits(&rest, &digits) : 0;
    double exponent = 0;
    bool valid = whole + decimals > 0;
    if (valid && take(&rest, 'e', 'E')) {
        double direction = take_sign(&rest);
        valid = take_digits(&rest, &exponent) > 0;
        exponent *= direction;
    }
    valid = valid && rest.at == rest.end;
    *value = valid ? sign * times_power_of_ten(digits, exponent - (double)decimals) : NAN;
    return valid || is_not_finite(cell);
}
