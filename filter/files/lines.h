/* Text files as editors, spreadsheets and scripts save them: their lines, and the numbers on a line. */
#ifndef NL_LINES_H
#define NL_LINES_H

#include "hosts.h"

/* The text from `at` up to `end`. Reading takes from its front. */
typedef struct nl_stretch {
    const char *at, *end;
} nl_stretch;

static inline size_t nl_stretch_length(nl_stretch text)
{
    return (size_t)(text.end - text.at);
}

/* For "%.*s", within what a message can quote. */
#define NL_QUOTE(text) (int)(nl_stretch_length(text) < 40 ? nl_stretch_length(text) : 40), (text).at

typedef struct nl_lines {
    nl_stretch rest;
    size_t number; /* of the latest line, from 1 */
} nl_lines;

/* Drops a byte order mark, and turns UTF-16 into bytes in place. */
nl_lines nl_lines_of(nlholo_bytes file);

/* Takes the next line that is not blank, ended by LF, CRLF or CR. False at the end. */
bool nl_next_line(nl_lines *lines, nl_stretch *line);

/* A line, cut at blanks, tabs, commas, semicolons and bars. */
typedef struct nl_cells {
    nl_stretch rest;
    bool decimal_comma;
} nl_cells;

/* A comma within a number is its decimal mark if something else parts the line's cells, or if it is in quotes. */
nl_cells nl_cells_of(nl_stretch line);

/* False at the end of the line. */
bool nl_next_cell(nl_cells *cells, nl_stretch *cell);

/* Whether a cell is this word, in either case. */
bool nl_cell_is(nl_stretch cell, const char *word);

/* False for a cell that is not a number. Infinities and NaN, however they are spelt, give NaN. */
bool nl_cell_number(nl_stretch cell, double *value);

#endif
