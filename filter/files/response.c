#include "files/response.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/system.h"
#include "files/lines.h"

#define REFUSE(table, format, ...)                                                                                     \
    NL_FAIL((table)->error, NLHOLO_BAD_INPUT, "the response table '%.200s' " format, (table)->name, __VA_ARGS__)

/* How a number is written, as far as that tells whether it is part of a larger one. */
typedef enum notation : uint8_t {
    FOLLOWS_COMMA = 1,      /* with nothing else between it and the previous number */
    IS_DIGIT_GROUP = 2,     /* three digits after one comma or one space */
    HAS_MARK = 4,           /* a comma or a point within it */
    HAS_THREE_DECIMALS = 8, /* exactly three digits after that */
} notation;

#define MARKS_HINT "write each drive with no comma, point or space between its digits"

typedef struct table {
    const char *name;
    nlholo_error *error;
    float *cells;       /* row after row */
    uint8_t *notations; /* of each cell */
    size_t rows, columns, first_line;
} table;

static bool starts_comment(nl_stretch cell)
{
    return *cell.at == '#' || *cell.at == '%' ||
           (nl_stretch_length(cell) > 1 && cell.at[0] == '/' && cell.at[1] == '/');
}

/* A line's numbers, up to its first word or comment. */
typedef struct numbers {
    size_t count;
    nl_stretch word; /* empty where there is none */
} numbers;

/* `gap` is the text between the previous number on the line and `cell`. */
static uint8_t find_notation(nl_stretch gap, nl_stretch cell)
{
    size_t length = nl_stretch_length(cell);
    const char *mark = memchr(cell.at, ',', length);
    mark = mark ? mark : memchr(cell.at, '.', length);
    bool follows_comma = nl_cell_is(gap, ",");
    bool follows_space = nl_cell_is(gap, " ") || nl_cell_is(gap, "\xC2\xA0") || nl_cell_is(gap, "\xA0");
    return (uint8_t)(follows_comma * FOLLOWS_COMMA |
                     ((follows_comma || follows_space) && length == 3 && !mark) * IS_DIGIT_GROUP |
                     (mark != nullptr) * HAS_MARK | (mark && cell.end - mark == 4) * HAS_THREE_DECIMALS);
}

/* Stores them from the cell at index `first` on. */
static numbers read_numbers(nl_stretch line, const table *t, size_t first)
{
    numbers found = {0};
    nl_cells cells = nl_cells_of(line);
    const char *previous_end = line.at;
    for (double value = 0;
         nl_next_cell(&cells, &found.word) && nl_cell_number(found.word, &value) && fabs(value) < 1e30; found.count++) {
        t->cells[first + found.count] = (float)value;
        t->notations[first + found.count] = find_notation((nl_stretch){previous_end, found.word.at}, found.word);
        previous_end = found.word.end;
    }
    if (found.word.at < found.word.end && starts_comment(found.word))
        found.word.end = found.word.at;
    return found;
}

static bool is_worded(numbers r)
{
    return r.word.at < r.word.end;
}

/* A title may start with a number, as "532 nm" does, or be nothing else, as a count of the rows is. */
static bool is_title(numbers first, numbers second)
{
    if (first.count == second.count)
        return first.count == 1 && is_worded(first) && !is_worded(second);
    return first.count <= 3 || is_worded(first);
}

/* Words may follow a row's numbers, or the table. A line of them within it is a damaged row. */
static bool read_rows(table *t, nl_lines lines)
{
    numbers last = {0};
    nl_stretch stray = {0};
    size_t stray_line = 0;
    for (nl_stretch line; nl_next_line(&lines, &line);) {
        numbers next = read_numbers(line, t, t->rows * t->columns);
        if (is_worded(next) && next.count < t->columns && !stray.at) {
            stray = next.word;
            stray_line = lines.number;
        }
        if (next.count == 0)
            continue;
        if (t->rows == 0 || (t->rows == 1 && is_title(last, next))) {
            t->rows = 0;
            t->first_line = lines.number;
            t->columns = read_numbers(line, t, 0).count;
            stray.at = NULL;
        }
        if (stray.at)
            return REFUSE(t, "has '%.*s' on line %zu, where a number should be", NL_QUOTE(stray), stray_line);
        if (next.count != t->columns)
            return REFUSE(t,
                          "has %zu numbers on line %zu, and %zu on the lines before it: is it cut off? If a number is "
                          "split there, " MARKS_HINT,
                          next.count, lines.number, t->columns);
        last = next;
        t->rows++;
    }
    if (t->rows == 1) {
        t->rows = t->columns;
        t->columns = 1;
    }
    return (t->rows >= 2 && t->rows <= NL_MAX_LEVELS) ||
           REFUSE(t, "has %zu rows of numbers: give from 2 to %d, each a level and its drive, or the drive alone",
                  t->rows, NL_MAX_LEVELS);
}

static float cell_at(const table *t, size_t row, size_t column)
{
    return t->cells[row * t->columns + column];
}

/* Whether each cell of a column is `step` more than the one above. */
static bool steps_by(const table *t, size_t column, float step)
{
    for (size_t row = 1; row < t->rows; row++)
        if (cell_at(t, row, column) != cell_at(t, row - 1, column) + step)
            return false;
    return true;
}

static bool counts_rows(const table *t, size_t column)
{
    return (cell_at(t, 0, column) == 0 || cell_at(t, 0, column) == 1) && steps_by(t, column, 1);
}

/* Columns that count the rows, or never change, are not the drives. But a table may well give each level itself. */
static bool find_drives(const table *t, size_t *drives)
{
    size_t others = 0;
    size_t counting = 0;
    bool levels_last = false;
    for (size_t column = 0; column < t->columns; column++) {
        bool counts = counts_rows(t, column);
        bool other = !counts && !steps_by(t, column, 0);
        if (other || (counts && others == 0))
            *drives = column;
        levels_last = levels_last || (counts && counting == 0 && others > 0);
        others += other;
        counting += counts;
    }
    if (others > 1 || levels_last)
        return REFUSE(t,
                      "has %zu columns that could be the drives: keep one, after levels that count up from 0 or 1 with "
                      "none left out. If they are parts of one number, " MARKS_HINT,
                      others + levels_last);
    return others == 1 || counting > 1 || (counting == 1 && t->columns == 1) ||
           REFUSE(t, "gives all its %zu levels the same drive", t->rows);
}

static size_t count_notation(const table *t, size_t column, notation flag)
{
    size_t count = 0;
    for (size_t row = 0; row < t->rows; row++)
        count += (t->notations[row * t->columns + column] & flag) != 0;
    return count;
}

/* 1,004 and 1 004 and 0,996 all parse as a constant column followed by the drives. Among integers, 1,000 parses as 1.
 */
static bool check_digit_groups(const table *t, size_t column)
{
    bool follows_thousands =
        column > 0 && steps_by(t, column - 1, 0) && cell_at(t, 0, column - 1) <= UINT16_MAX / 1000.0F;
    bool is_split = count_notation(t, column, IS_DIGIT_GROUP) == t->rows ||
                    (t->columns == 2 && count_notation(t, column, FOLLOWS_COMMA) == t->rows);
    size_t marked_count = count_notation(t, column, HAS_MARK);
    bool is_grouped =
        marked_count > 0 && marked_count < t->rows && count_notation(t, column, HAS_THREE_DECIMALS) == marked_count;
    return !((follows_thousands && is_split) || is_grouped) ||
           REFUSE(t,
                  "has numbers from line %zu on in which a comma, a point or a space may separate thousands, decimals "
                  "or columns: " MARKS_HINT,
                  t->first_line);
}

static bool take_drives(const table *t, size_t column, nl_response *response)
{
    response->levels = (int)t->rows;
    response->highest = 0;
    response->first_line = t->first_line;
    response->numbered = column > 0 && cell_at(t, 0, 0) == 0 && counts_rows(t, 0);
    response->bare = t->columns == 1 && counts_rows(t, 0);
    for (size_t row = 0; row < t->rows; row++) {
        float drive = cell_at(t, row, column);
        if (!(drive >= 0 && drive <= UINT16_MAX) || drive != floorf(drive))
            return REFUSE(t,
                          "has a drive for level %zu that is not a whole number from 0 to 65535: give the grey "
                          "values to write, not volts or phases, and no commas or other marks between thousands",
                          row);
        response->drives[row] = (uint16_t)drive;
        response->highest = response->drives[row] > response->highest ? response->drives[row] : response->highest;
    }
    return true;
}

bool nl_response_parse(nlholo_bytes file, const char *name, nl_response *response, nlholo_error *error)
{
    /* Each number takes a byte, and one more to end it. */
    size_t capacity = file.size / 2 + 1;
    table t = {name, error, .cells = nl_alloc(capacity * (sizeof *t.cells + sizeof *t.notations), error)};
    if (!t.cells)
        return false;
    t.notations = (uint8_t *)(t.cells + capacity);
    size_t column = 0;
    bool done = read_rows(&t, nl_lines_of(file)) && find_drives(&t, &column) && check_digit_groups(&t, column) &&
                take_drives(&t, column, response);
    free(t.cells);
    return done;
}
