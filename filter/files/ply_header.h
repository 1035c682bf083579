/* What a PLY file's header promises. */
#ifndef NL_PLY_HEADER_H
#define NL_PLY_HEADER_H

#include "core/error.h"
#include "files/lines.h"

enum { NL_PLY_ELEMENTS = 64, NL_PLY_PROPERTIES = 1024 };

typedef enum nl_ply_format { NL_PLY_ASCII, NL_PLY_LITTLE_ENDIAN, NL_PLY_BIG_ENDIAN, NL_PLY_NO_FORMAT } nl_ply_format;

/* What a vertex's property is to us. */
typedef enum nl_ply_role {
    NL_PLY_X,
    NL_PLY_Y,
    NL_PLY_Z,
    NL_PLY_RED,
    NL_PLY_GREEN,
    NL_PLY_BLUE,
    NL_PLY_GREY,
    NL_PLY_SH_RED, /* a Gaussian splat's spherical harmonic coefficients of degree 0 */
    NL_PLY_SH_GREEN,
    NL_PLY_SH_BLUE,
    NL_PLY_OPACITY,    /* a splat's, as a logit */
    NL_PLY_PACKED_RGB, /* 0xAARRGGBB, in the bits of an integer or of a float */
    NL_PLY_INTENSITY,
    NL_PLY_UNUSED,
    NL_PLY_ROLES
} nl_ply_role;

typedef struct nl_ply_type {
    uint8_t bytes; /* 0 for none */
    char kind;     /* 'i', 'u' or 'f' */
} nl_ply_type;

typedef struct nl_ply_property {
    nl_ply_type type;
    nl_ply_type length; /* of a list */
    nl_ply_role role;
} nl_ply_property;

typedef struct nl_ply_element {
    nl_stretch name;
    size_t count;
    int first, end; /* of its properties */
} nl_ply_element;

typedef struct nl_ply {
    const char *name;
    nlholo_error *error;
    nl_lines lines; /* what is still to be read */
    nl_ply_format format;
    nl_ply_element elements[NL_PLY_ELEMENTS];
    nl_ply_property properties[NL_PLY_PROPERTIES];
    int element_count, property_count;
    const nl_ply_element *vertices;
    char kinds[NL_PLY_ROLES]; /* of the vertex property with each role, as in nl_ply_type; 0 where there is none */
    bool has_faces;
} nl_ply;

#define NL_PLY_REFUSE(ply, format, ...)                                                                                \
    NL_FAIL((ply)->error, NLHOLO_BAD_INPUT, "the PLY file '%.200s' " format, (ply)->name, __VA_ARGS__)

enum { NL_MAX_POINTS = 100000000 };

/* Needs the name, the error and the lines, and leaves the lines at the body. */
bool nl_ply_read_header(nl_ply *ply);

#endif
