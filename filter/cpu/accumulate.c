/* Table accumulation on the CPU. Each task owns one strip of the field from top to bottom. It makes the lines that
   reach the strip (stage one), a cacheful at a time, and spreads them down the strip (stage two). */
#include <string.h>

#include "core/error.h"
#include "core/system.h"
#include "cpu/device.h"

enum { LINES_AT_ONCE = 192, ROWS_AHEAD = 6, CACHE_LINE = 64 };

nl_lut *nl_cpu_lut_create(nl_device *device, const nl_tables *tables, nlholo_error *error)
{
    size_t taps = (size_t)tables->count * (size_t)nl_table_length(tables->reach);
    nl_lut *lut = nl_calloc(1, sizeof *lut, error);
    if (!lut)
        return NULL;
    *lut = (nl_lut){tables, nl_calloc((size_t)tables->count, sizeof *lut->planar, error),
                    nl_calloc(2 * taps, sizeof *lut->parts, error)};
    if (!lut->planar || !lut->parts) {
        nl_cpu_lut_destroy(device, lut);
        return NULL;
    }
    for (size_t i = 0; i < taps; i++) {
        lut->parts[i] = tables->taps[i].re;
        lut->parts[taps + i] = tables->taps[i].im;
    }
    for (int k = 0; k < tables->count; k++) {
        const float *re = lut->parts + nl_table_centre(tables->reach, k);
        lut->planar[k] = (nl_planar_table){re, re + taps, tables->reaches[k]};
    }
    return lut;
}

void nl_cpu_lut_destroy(nl_device *device, nl_lut *lut)
{
    (void)device;
    free(lut->planar);
    free(lut->parts);
    free(lut);
}

typedef struct accumulation {
    const nl_cpu *cpu;
    const nl_lut *lut;
    nl_emitters emitters;
    int base;
    bool add;
    nl_field field;
    int height;   /* the field's, in whole tiles */
    int capacity; /* of a strip's lines: a cacheful, and all that one more row can add */
} accumulation;

typedef struct strip {
    const accumulation *job;
    int x;              /* of its first pixel, in the columns of the emitters */
    nl_strip_row *rows; /* its pixels */
    nl_strip_row *sums; /* the lines that wait for stage two */
    nl_line *lines;
    int count;
    int *line_of; /* each table's latest line; stale unless that line has this table and row */
} strip;

typedef struct columns {
    int begin, end;
} columns;

static size_t scratch_bytes(const accumulation *job)
{
    return (size_t)(job->height + job->capacity) * sizeof(nl_strip_row) + (size_t)job->capacity * sizeof(nl_line) +
           (size_t)job->lut->tables->count * sizeof(int);
}

static strip start_strip(const accumulation *job, int x, void *scratch)
{
    strip s = {.job = job, .x = x - job->emitters.rect.x, .rows = scratch};
    s.sums = s.rows + job->height;
    s.lines = (nl_line *)(s.sums + job->capacity);
    s.line_of = (int *)(s.lines + job->capacity);
    memset(s.rows, 0, (size_t)job->height * sizeof *s.rows);
    memset(s.line_of, 0, (size_t)job->lut->tables->count * sizeof *s.line_of);
    return s;
}

/* Those of the columns that are within reach of the strip. */
static columns within_reach(const strip *s, columns all, int reach)
{
    return (columns){nl_max(all.begin, s->x - reach), nl_min(all.end, s->x + NL_STRIP + reach)};
}

static void flush_lines(strip *s)
{
    const accumulation *job = s->job;
    job->cpu->kernels->spread_lines(s->rows, job->height, s->lines, s->sums, s->count, job->lut->tables->reach);
    s->count = 0;
}

/* Adds a run of one row's emitters, all served by table k, to their line. */
static inline void add_run(strip *s, int k, int row, const nl_complex *amplitude, columns run)
{
    const accumulation *job = s->job;
    const nl_planar_table *table = job->lut->planar + k;
    run = within_reach(s, run, table->reach);
    if (run.begin >= run.end)
        return;
    int y = job->emitters.rect.y + row;
    int line = s->line_of[k];
    if (line >= s->count || s->lines[line].y != y || s->lines[line].table.re != table->re) {
        line = s->line_of[k] = s->count++;
        s->lines[line] = (nl_line){*table, y};
        s->sums[line] = (nl_strip_row){0};
    }
    job->cpu->kernels->spread_row(s->sums + line, *table, amplitude + run.begin, run.begin - s->x, run.end - run.begin);
}

static void add_map_row(strip *s, int row, const nl_complex *amplitude, const uint16_t *plane, columns near)
{
    for (columns run = {near.begin, near.begin}; run.begin < near.end; run.begin = run.end) {
        while (run.end < near.end && plane[run.end] == plane[run.begin])
            run.end++;
        int k = plane[run.begin] - s->job->base;
        if (k >= 0 && k < s->job->lut->tables->count)
            add_run(s, k, row, amplitude, run);
    }
}

static void add_sheet_row(strip *s, int row, const nl_complex *amplitude, int k, columns near)
{
    while (near.begin < near.end && nl_power(amplitude[near.begin]) == 0)
        near.begin++;
    add_run(s, k, row, amplitude, near);
}

/* A strip takes a few bytes from each row, a stride that the processor does not follow by itself. */
static void prefetch(const void *begin, const void *end)
{
    for (const char *at = begin; at < (const char *)end; at += CACHE_LINE)
        __builtin_prefetch(at);
}

static void add_sheet(strip *s, int sheet)
{
    nl_emitters emitters = s->job->emitters;
    size_t width = (size_t)emitters.rect.width;
    columns near = within_reach(s, (columns){0, emitters.rect.width}, s->job->lut->tables->reach);
    for (int row = 0; row < emitters.rect.height && near.begin < near.end; row++) {
        size_t ahead = (size_t)nl_min(ROWS_AHEAD, emitters.rect.height - 1 - row) * width;
        const nl_complex *amplitude = emitters.amplitude + (size_t)sheet * nl_sheet_size(emitters) + row * width;
        prefetch(amplitude + ahead + near.begin, amplitude + ahead + near.end);
        if (emitters.plane) {
            const uint16_t *plane = emitters.plane + row * width;
            prefetch(plane + ahead + near.begin, plane + ahead + near.end);
            add_map_row(s, row, amplitude, plane, near);
        } else {
            add_sheet_row(s, row, amplitude, emitters.first_plane + sheet - s->job->base, near);
        }
        if (s->count >= LINES_AT_ONCE)
            flush_lines(s);
    }
    flush_lines(s);
}

static void accumulate_strip(void *context, int index, int worker)
{
    const accumulation *job = context;
    int left = index * NL_STRIP;
    strip s = start_strip(job, left, nl_cpu_scratch(job->cpu, worker));
    for (int sheet = 0; sheet < job->emitters.sheets; sheet++)
        add_sheet(&s, sheet);
    int width = nl_min(NL_STRIP, job->field.width - left);
    for (int y = 0; y < job->field.height; y++) {
        nl_complex *pixels = nl_row(job->field, y) + left;
        for (int x = 0; x < width; x++) {
            pixels[x].re = s.rows[y].re[x] + (job->add ? pixels[x].re : 0);
            pixels[x].im = s.rows[y].im[x] + (job->add ? pixels[x].im : 0);
        }
    }
}

bool nl_cpu_accumulate(nl_device *device, const nl_lut *lut, nl_emitters emitters, int base, bool add, nl_field field,
                       nlholo_error *error)
{
    nl_cpu *cpu = (nl_cpu *)device;
    accumulation job = {cpu, lut, emitters, base, add, field, 0, 0};
    job.height = nl_ceil_div(field.height, NL_TILE) * NL_TILE;
    job.capacity = LINES_AT_ONCE + nl_min(lut->tables->count, NL_STRIP + 2 * lut->tables->reach);
    if (!nl_cpu_reserve(cpu, scratch_bytes(&job), error))
        return false;
    nl_parallel(device->threads, nl_ceil_div(field.width, NL_STRIP), accumulate_strip, &job);
    return true;
}
