/* Every element is read to its end, since only a body that fits its header exactly can be trusted. */
#include "files/ply.h"

#include <endian.h>
#include <math.h>
#include <string.h>

#include "core/samples.h"
#include "core/system.h"
#include "files/ply_colour.h"

/* Beyond any real coordinate, and far below where a float's sums overflow. */
static const double FARTHEST = 1e30;

enum { PARTS = 64 }; /* of a binary cloud, which are read side by side */

typedef struct body {
    nl_ply ply;
    nl_cloud *cloud;
    nl_ply_role colour_role;
    bool ignores_line_ends; /* an ASCII record may start and end anywhere in a line */
    nl_cells cells;         /* what is left of the current line, or of a binary body */
    bool anchored;          /* cloud->anchor is set */
    size_t zero_count;      /* of the points at 0, 0, 0 */
    float brightest;
} body;

NL_INLINE uint64_t bits_at(const char *at, int bytes, bool big)
{
    union {
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } raw;
    switch (bytes) {
    case 2:
        memcpy(&raw, at, 2);
        return big ? be16toh(raw.two) : le16toh(raw.two);
    case 4:
        memcpy(&raw, at, 4);
        return big ? be32toh(raw.four) : le32toh(raw.four);
    case 8:
        memcpy(&raw, at, 8);
        return big ? be64toh(raw.eight) : le64toh(raw.eight);
    default:
        return (uint8_t)*at;
    }
}

NL_INLINE bool take_binary(nl_stretch *rest, nl_ply_type type, bool big, double *value)
{
    if (nl_stretch_length(*rest) < type.bytes)
        return false;
    uint64_t bits = bits_at(rest->at, type.bytes, big);
    uint64_t sign = (uint64_t)1 << (8 * type.bytes - 1);
    rest->at += type.bytes;
    union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    if (type.kind == 'f')
        *value = type.bytes == 4 ? single.value : wide.value;
    else
        *value = type.kind == 'i' ? (double)(int64_t)((bits ^ sign) - sign) : (double)bits;
    return true;
}

static bool start_next_line(body *b)
{
    nl_stretch line;
    do {
        if (!nl_next_line(&b->ply.lines, &line))
            return false;
    } while (*line.at == '#');
    b->cells = nl_cells_of(line);
    return true;
}

NL_INLINE bool take_value(body *b, nl_ply_type type, double *value)
{
    if (b->ply.format != NL_PLY_ASCII)
        return take_binary(&b->cells.rest, type, b->ply.format == NL_PLY_BIG_ENDIAN, value);
    nl_stretch cell;
    while (!nl_next_cell(&b->cells, &cell))
        if (!b->ignores_line_ends || !start_next_line(b))
            return false;
    return nl_cell_number(cell, value);
}

/* Sets `values` by the properties' roles. */
static bool take_record(body *b, const nl_ply_element *element, double *values)
{
    for (int i = element->first; i < element->end; i++) {
        nl_ply_property property = b->ply.properties[i];
        double length = 1;
        if (property.length.bytes > 0 &&
            (!take_value(b, property.length, &length) || !(length >= 0 && length <= (double)NL_MAX_PLY_BYTES)))
            return false;
        for (size_t left = (size_t)length; left > 0; left--)
            if (!take_value(b, property.type, &values[property.role]))
                return false;
    }
    return true;
}

static bool cut_off(const nl_ply *ply, const nl_ply_element *element, size_t index)
{
    return NL_PLY_REFUSE(ply, "is cut off, or its header is wrong: it ends after %zu of the %zu %.*s records promised",
                         index, element->count, NL_QUOTE(element->name));
}

static bool read_record(body *b, const nl_ply_element *element, size_t index, double *values)
{
    nl_ply *ply = &b->ply;
    if (ply->format != NL_PLY_ASCII) {
        b->cells.rest = ply->lines.rest;
        bool whole = take_record(b, element, values);
        ply->lines.rest = b->cells.rest;
        return whole || cut_off(ply, element, index);
    }
    if (b->ignores_line_ends)
        return take_record(b, element, values) || cut_off(ply, element, index);
    if (!start_next_line(b))
        return cut_off(ply, element, index);
    nl_stretch line = b->cells.rest;
    nl_stretch extra;
    return (take_record(b, element, values) && !nl_next_cell(&b->cells, &extra)) ||
           NL_PLY_REFUSE(ply, "has '%.*s' on line %zu, where its header promises %.*s %zu of %zu, with %d properties",
                         NL_QUOTE(line), ply->lines.number, NL_QUOTE(element->name), index + 1, element->count,
                         element->end - element->first);
}

static void add_point(body *b, const double *values)
{
    nl_cloud *cloud = b->cloud;
    nl_point *point = &cloud->points[cloud->count];
    double size = fabs(values[0]) + fabs(values[1]) + fabs(values[2]);
    if (!(size < FARTHEST) || !nl_decode_vertex_colour(&b->ply, b->colour_role, values, point->colour)) {
        cloud->skipped++;
        return;
    }
    if (!b->anchored && size > 0) {
        memcpy(cloud->anchor, values, sizeof cloud->anchor);
        b->anchored = true;
    }
    cloud->count++;
    b->zero_count += size == 0;
    for (int i = 0; i < 3; i++) {
        point->position[i] = size > 0 ? (float)(values[i] - cloud->anchor[i]) : NAN;
        b->brightest = nl_greater(point->colour[i], b->brightest);
    }
}

/* 0 where the records differ in length. */
static size_t record_bytes(const nl_ply *ply, const nl_ply_element *element)
{
    size_t bytes = 0;
    for (int i = element->first; i < element->end; i++) {
        if (ply->format == NL_PLY_ASCII || ply->properties[i].length.bytes > 0)
            return 0;
        bytes += ply->properties[i].type.bytes;
    }
    return bytes;
}

typedef struct sharing {
    const body *whole;
    size_t records, bytes; /* that are left, and of each */
    nl_cloud clouds[PARTS];
    float brightest[PARTS];
    size_t zero_counts[PARTS];
} sharing;

/* Its points start where they would if none before were skipped. */
static void read_part(void *context, int part, int worker)
{
    (void)worker;
    sharing *job = context;
    size_t first = job->records * (size_t)part / PARTS;
    size_t end = job->records * (size_t)(part + 1) / PARTS;
    body b = *job->whole;
    nl_cloud cloud = {.points = b.cloud->points + b.cloud->count + first};
    memcpy(cloud.anchor, b.cloud->anchor, sizeof cloud.anchor);
    b.cloud = &cloud;
    b.zero_count = 0;
    b.cells.rest = (nl_stretch){b.ply.lines.rest.at + first * job->bytes, b.ply.lines.rest.end};
    for (size_t i = first; i < end; i++) {
        double values[NL_PLY_ROLES] = {0};
        take_record(&b, b.ply.vertices, values);
        add_point(&b, values);
    }
    job->clouds[part] = cloud;
    job->brightest[part] = b.brightest;
    job->zero_counts[part] = b.zero_count;
}

/* For records that are known to be all there. */
static void read_in_parts(body *b, size_t records, size_t bytes, int threads)
{
    sharing job = {b, records, .bytes = bytes};
    nl_cloud *cloud = b->cloud;
    nl_parallel(threads, PARTS, read_part, &job);
    for (int part = 0; part < PARTS; part++) {
        if (job.clouds[part].points != cloud->points + cloud->count)
            memmove(cloud->points + cloud->count, job.clouds[part].points, job.clouds[part].count * sizeof(nl_point));
        cloud->count += job.clouds[part].count;
        cloud->skipped += job.clouds[part].skipped;
        b->zero_count += job.zero_counts[part];
        b->brightest = nl_greater(job.brightest[part], b->brightest);
    }
    b->ply.lines.rest.at += records * bytes;
}

static bool read_element(body *b, const nl_ply_element *element, int threads)
{
    size_t bytes = record_bytes(&b->ply, element);
    bool vertices = element == b->ply.vertices;
    bool regular = vertices && bytes > 0 && element->count <= nl_stretch_length(b->ply.lines.rest) / bytes;
    for (size_t i = 0; element->first < element->end && i < element->count; i++) {
        if (regular && b->anchored) {
            read_in_parts(b, element->count - i, bytes, threads);
            break;
        }
        double values[NL_PLY_ROLES] = {0};
        if (!read_record(b, element, i, values))
            return false;
        if (vertices)
            add_point(b, values);
    }
    return true;
}

/* A binary body may be followed by a line end. More of them could be a record of zeros, or one that is misread. */
static bool check_end(nl_ply *ply)
{
    size_t left = nl_stretch_length(ply->lines.rest);
    nl_stretch line;
    return ((ply->format == NL_PLY_ASCII || left <= 2) && !nl_next_line(&ply->lines, &line)) ||
           NL_PLY_REFUSE(ply, "has %zu bytes more than its header accounts for: a count or a type there is wrong",
                         left);
}

static bool read_body(body *b, int threads)
{
    for (int i = 0; i < b->ply.element_count; i++)
        if (!read_element(b, &b->ply.elements[i], threads))
            return false;
    nl_stretch extra;
    return check_end(&b->ply) && (!b->ignores_line_ends || !nl_next_cell(&b->cells, &extra));
}

/* The format lets records break across lines. That is the second attempt, since a line for each record tells where a
   damaged file goes wrong. */
static bool read_body_with_any_line_breaks(body *b, int threads)
{
    body start = *b;
    if (read_body(b, threads))
        return true;
    if (b->ply.format != NL_PLY_ASCII)
        return false;
    nlholo_error first_error = *b->ply.error;
    *b = start;
    *b->cloud = (nl_cloud){.points = b->cloud->points};
    b->ignores_line_ends = true;
    bool succeeded = read_body(b, threads);
    *b->ply.error = succeeded ? (nlholo_error){} : first_error;
    return succeeded;
}

bool nl_check_ply_point_count(nlholo_bytes start, const char *name, nlholo_error *error)
{
    nlholo_error header_error;
    nl_ply ply = {name, &header_error, .lines = nl_lines_of(start)};
    if (nl_ply_read_header(&ply) || !ply.vertices || ply.vertices->count <= NL_MAX_POINTS)
        return true;
    *error = header_error;
    return false;
}

bool nl_ply_parse(nlholo_bytes file, const char *name, int threads, nl_cloud *cloud, nlholo_error *error)
{
    *cloud = (nl_cloud){0};
    body b = {{name, error, .lines = nl_lines_of(file)}, .cloud = cloud};
    nl_ply *ply = &b.ply;
    if (!nl_ply_read_header(ply))
        return false;
    size_t count = ply->vertices->count;
    if (count > nl_stretch_length(ply->lines.rest) / 3)
        return NL_PLY_REFUSE(ply, "is cut off, or its header is wrong: %zu bytes cannot hold the %zu vertices promised",
                             nl_stretch_length(ply->lines.rest), count);
    b.colour_role = nl_find_colour_role(ply);
    cloud->points = nl_alloc(count * sizeof *cloud->points, error);
    if (!cloud->points || !read_body_with_any_line_breaks(&b, threads))
        return false;
    if (cloud->count == 0)
        return NL_PLY_REFUSE(ply, "has no points: all its %zu vertices are infinite or NaN, or transparent splats",
                             count);
    nl_resolve_zero_points(cloud, b.zero_count, ply->has_faces);
    nl_find_cloud_white(ply, b.brightest, cloud);
    return true;
}
