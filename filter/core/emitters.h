/* Emitters: the points of a scene, on its planes. */
#ifndef NL_EMITTERS_H
#define NL_EMITTERS_H

#include "core/samples.h"

enum {
    NL_MAX_PLANES = 4096,
    NL_DARK = 0x8000, /* added to a map's plane where there is no light, so that the pixel costs nothing */
};

/* Of a cloud. */
typedef struct nl_point {
    float position[3]; /* from one of the points, so that survey coordinates keep their precision */
    float colour[3];
} nl_point;

/* Emitters on a rectangle of pixels, in one of two forms. A map is one sheet in which `plane` names each pixel's
   plane. A stack (`plane` is NULL) is `sheets` sheets on consecutive planes from `first_plane`. */
typedef struct nl_emitters {
    nl_complex *amplitude; /* [sheet][y][x] */
    uint16_t *plane;       /* [y][x] */
    nl_rect rect;
    int sheets, first_plane;
    float peak; /* no amplitude is larger */
} nl_emitters;

NL_INLINE size_t nl_sheet_size(nl_emitters emitters)
{
    return nl_area(emitters.rect);
}

/* A packed field as one sheet, or with `plane` as a map. */
NL_INLINE nl_emitters nl_emitters_of(nl_field field, uint16_t *plane, float peak)
{
    nl_emitters emitters = {field.data, NULL, {0, 0, field.width, field.height}, 1, 0, peak};
    emitters.plane = plane;
    return emitters;
}

/* The sheets of a stack that lie on planes from `first` up to `end`. */
NL_INLINE nl_emitters nl_stack_within(nl_emitters stack, int first, int end)
{
    first = nl_max(first, stack.first_plane);
    stack.amplitude += (size_t)(first - stack.first_plane) * nl_sheet_size(stack);
    stack.sheets = nl_min(end, stack.first_plane + stack.sheets) - first;
    stack.first_plane = first;
    return stack;
}

/* The emitter of one plane at a pixel of the field, or zero. A stack must be that plane's sheet alone. */
NL_INLINE nl_complex nl_emitter_at(nl_emitters emitters, int plane, int x, int y)
{
    nl_complex none = {0, 0};
    x -= emitters.rect.x;
    y -= emitters.rect.y;
    if (x < 0 || y < 0 || x >= emitters.rect.width || y >= emitters.rect.height)
        return none;
    size_t at = (size_t)y * (size_t)emitters.rect.width + (size_t)x;
    return !emitters.plane || emitters.plane[at] == plane ? emitters.amplitude[at] : none;
}

#endif
