#include "files/ply_header.h"

#include <math.h>

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

static nl_stretch next_word(nl_cells *words)
{
    nl_stretch word;
    nl_next_cell(words, &word);
    return word;
}

/* Text needs no type, so there any name will do. */
static nl_ply_type type_named(const nl_ply *ply, nl_stretch word)
{
    static const struct {
        const char *name, *sized;
        nl_ply_type type;
    } types[] = {{"char", "int8", {1, 'i'}},     {"uchar", "uint8", {1, 'u'}},   {"short", "int16", {2, 'i'}},
                 {"ushort", "uint16", {2, 'u'}}, {"int", "int32", {4, 'i'}},     {"uint", "uint32", {4, 'u'}},
                 {"int64", "int64", {8, 'i'}},   {"uint64", "uint64", {8, 'u'}}, {"float", "float32", {4, 'f'}},
                 {"double", "float64", {8, 'f'}}};
    for (int i = 0; i < COUNT(types); i++)
        if (nl_cell_is(word, types[i].name) || nl_cell_is(word, types[i].sized))
            return types[i].type;
    return ply->format == NL_PLY_ASCII ? (nl_ply_type){8, 'f'} : (nl_ply_type){};
}

static nl_ply_role role_named(nl_stretch word)
{
    static const char *const names[][3] = {{"x"},
                                           {"y"},
                                           {"z"},
                                           {"red", "diffuse_red", "r"},
                                           {"green", "diffuse_green", "g"},
                                           {"blue", "diffuse_blue", "b"},
                                           {"grey", "gray"},
                                           {"f_dc_0"},
                                           {"f_dc_1"},
                                           {"f_dc_2"},
                                           {"opacity"},
                                           {"rgb", "rgba"},
                                           {"intensity", "scalar_intensity", "reflectance"}};
    for (int role = 0; role < COUNT(names); role++)
        for (int i = 0; i < COUNT(*names) && names[role][i]; i++)
            if (nl_cell_is(word, names[role][i]))
                return (nl_ply_role)role;
    return NL_PLY_UNUSED;
}

static bool read_format(nl_ply *ply, nl_cells words)
{
    static const char *const formats[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    nl_stretch word = next_word(&words);
    for (ply->format = 0; ply->format < NL_PLY_NO_FORMAT; ply->format++)
        if (nl_cell_is(word, formats[ply->format]))
            return true;
    return false;
}

static bool read_element(nl_ply *ply, nl_cells words)
{
    nl_stretch name = next_word(&words);
    double count = 0;
    if (!nl_cell_number(next_word(&words), &count) || !(count >= 0 && count < 1e18) || count != floor(count))
        return false;
    nl_ply_element *element = &ply->elements[ply->element_count++];
    *element = (nl_ply_element){name, (size_t)count, ply->property_count, ply->property_count};
    if (!ply->vertices && nl_cell_is(name, "vertex"))
        ply->vertices = element;
    ply->has_faces = ply->has_faces || (count > 0 && nl_cell_is(name, "face"));
    return true;
}

static bool read_property(nl_ply *ply, nl_cells words)
{
    nl_stretch word = next_word(&words);
    bool list = nl_cell_is(word, "list");
    nl_ply_property property = {.role = NL_PLY_UNUSED};
    if (list) {
        property.length = type_named(ply, next_word(&words));
        word = next_word(&words);
    }
    property.type = type_named(ply, word);
    nl_stretch name = next_word(&words);
    if (ply->element_count == 0 || name.at == name.end || property.type.bytes == 0 ||
        (list && property.length.bytes == 0))
        return false;
    nl_ply_element *element = &ply->elements[ply->element_count - 1];
    nl_ply_role role = role_named(name);
    if (element == ply->vertices && !list && !ply->kinds[role] &&
        (role != NL_PLY_PACKED_RGB || property.type.bytes >= 4))
        property.role = role;
    /* As a float, a packed colour may be a signalling NaN, which a conversion would change. */
    if (property.role == NL_PLY_PACKED_RGB && property.type.bytes == 4)
        property.type.kind = 'u';
    ply->kinds[property.role] = property.type.kind;
    ply->properties[ply->property_count++] = property;
    element->end++;
    return true;
}

/* Lines of any other kind are comments, unless they are numbers: then the header has no end. */
static bool read_line(nl_ply *ply, nl_stretch line)
{
    nl_cells words = {line, false};
    nl_stretch keyword = next_word(&words);
    double number = 0;
    if (ply->element_count == NL_PLY_ELEMENTS || ply->property_count == NL_PLY_PROPERTIES)
        return NL_PLY_REFUSE(ply, "reaches the limit of %d elements or %d properties", NL_PLY_ELEMENTS,
                             NL_PLY_PROPERTIES);
    if (nl_cell_number(keyword, &number))
        return NL_PLY_REFUSE(ply, "has no end_header before the numbers on line %zu", ply->lines.number);
    bool valid = (!nl_cell_is(keyword, "format") || read_format(ply, words)) &&
                 (!nl_cell_is(keyword, "element") || read_element(ply, words)) &&
                 (!nl_cell_is(keyword, "property") || read_property(ply, words));
    return valid || NL_PLY_REFUSE(ply, "has '%.*s' on line %zu, which is not valid in a header", NL_QUOTE(line),
                                  ply->lines.number);
}

static bool check_header(const nl_ply *ply)
{
    if (ply->format == NL_PLY_NO_FORMAT)
        return NL_PLY_REFUSE(ply, "has no %s line in its header", "format");
    if (!ply->vertices || ply->vertices->count == 0)
        return NL_PLY_REFUSE(ply, "has no points: its header lists no %s", "vertices");
    for (int axis = 0; axis < 3; axis++)
        if (!ply->kinds[NL_PLY_X + axis])
            return NL_PLY_REFUSE(ply, "gives its vertices no property %c", "xyz"[axis]);
    return ply->vertices->count <= NL_MAX_POINTS ||
           NL_PLY_REFUSE(ply, "has %zu points, and the limit is %d: thin it out", ply->vertices->count, NL_MAX_POINTS);
}

bool nl_ply_read_header(nl_ply *ply)
{
    nl_stretch line;
    if (!nl_next_line(&ply->lines, &line) || !nl_cell_is(line, "ply"))
        return NL_FAIL(ply->error, NLHOLO_BAD_INPUT,
                       "'%.200s' is not a PLY file, which starts with the line 'ply': export the points as one",
                       ply->name);
    bool lone_returns = ply->lines.rest.at[-1] == '\r';
    ply->format = NL_PLY_NO_FORMAT;
    while (nl_next_line(&ply->lines, &line)) {
        if (nl_cell_is(line, "end_header")) {
            /* Where lines end in CR alone, a LF after it belongs to the body. */
            ply->lines.rest.at -= lone_returns && ply->lines.rest.at[-2] == '\r';
            return check_header(ply);
        }
        if (!read_line(ply, line))
            return false;
    }
    return NL_PLY_REFUSE(ply, "is cut off: it ends on line %zu with no end_header", ply->lines.number);
}
