/* Making what a replay should look like, and the emitters that refinement starts from. */
#ifndef NL_PASSES_TARGETS_H
#define NL_PASSES_TARGETS_H

#include "core/emitters.h"

/* A scene in focus, over the whole panel: each pixel's amplitude, and its plane. */
typedef struct nl_sharp {
    float *amplitude;
    uint16_t *plane;
} nl_sharp;

/* From a map or one sheet. Black fills the rest of the panel, on the plane of the nearest emitter. */
typedef struct nl_take_pass {
    nl_emitters emitters;
    int stride; /* multiplies its planes */
    nl_sharp sharp;
} nl_take_pass;

NL_INLINE void nl_take_at(const nl_take_pass *pass, int x, int y, size_t at)
{
    nl_rect rect = pass->emitters.rect;
    int column = nl_clamp(x - rect.x, 0, rect.width - 1);
    int row = nl_clamp(y - rect.y, 0, rect.height - 1);
    size_t from = (size_t)row * (size_t)rect.width + (size_t)column;
    bool inside = column == x - rect.x && row == y - rect.y;
    pass->sharp.amplitude[at] = inside ? sqrtf(nl_power(pass->emitters.amplitude[from])) : 0;
    pass->sharp.plane[at] =
        (uint16_t)(pass->emitters.plane ? (pass->emitters.plane[from] & (NL_DARK - 1)) * pass->stride : 0);
}

/* The first of the pixels, along one axis, that lie in a cell. */
NL_INLINE int nl_cell_start(int cell, int cells, int pixels)
{
    return cell * pixels / cells;
}

/* The mean light in each of `cells` pieces of a row. The pass is that many samples wide. */
typedef struct nl_pool_pass {
    const float *amplitude;
    int pixels, cells;
    float *light;
} nl_pool_pass;

NL_INLINE float nl_pool_at(const nl_pool_pass *pass, int cell, int y)
{
    const float *row = pass->amplitude + (size_t)y * (size_t)pass->pixels;
    int begin = nl_cell_start(cell, pass->cells, pass->pixels);
    int end = nl_cell_start(cell + 1, pass->cells, pass->pixels);
    float light = 0;
    for (int x = begin; x < end; x++)
        light += row[x] * row[x];
    return light / (float)(end - begin);
}

/* Emitters with a smooth phase, which is a quadratic B-spline. */
typedef struct nl_steer_pass {
    nl_sharp sharp;
    const float *turns; /* at the centre of each cell, and of one more cell all round */
    int cells_x;
    float per_pixel_x, per_pixel_y; /* cells */
    float own_plane, drift;         /* the spline holds on that plane. Pixels that unit frequency moves a plane */
    nl_field emitters;
} nl_steer_pass;

NL_INLINE float nl_spline_weight(int node, float t)
{
    return node == 1 ? 0.5F + t - t * t : 0.5F * (node == 0 ? (1 - t) * (1 - t) : t * t);
}

NL_INLINE float nl_spline_slope(int node, float t)
{
    return node == 1 ? 1 - 2 * t : t - (node == 0 ? 1.0F : 0.0F);
}

/* A tilted wave falls behind from plane to plane. Each emitter allows for that, so that no depth edge is a step in
   phase. */
NL_INLINE void nl_steer_at(const nl_steer_pass *pass, int x, int y, size_t at)
{
    float u = ((float)x + 0.5F) * pass->per_pixel_x;
    float v = ((float)y + 0.5F) * pass->per_pixel_y;
    int corner = (int)v * (pass->cells_x + 2) + (int)u;
    u -= (float)(int)u;
    v -= (float)(int)v;
    float turns = 0;
    nl_complex tilt = {0, 0};
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            float node = pass->turns[corner + j * (pass->cells_x + 2) + i];
            turns += node * nl_spline_weight(i, u) * nl_spline_weight(j, v);
            tilt.re += node * nl_spline_slope(i, u) * nl_spline_weight(j, v) * pass->per_pixel_x;
            tilt.im += node * nl_spline_weight(i, u) * nl_spline_slope(j, v) * pass->per_pixel_y;
        }
    }
    turns -= 0.5F * ((float)pass->sharp.plane[at] - pass->own_plane) * pass->drift * nl_power(tilt);
    nl_put(pass->emitters, x, y, nl_scale(nl_cis(turns), pass->sharp.amplitude[at]));
}

/* A map for blurring: light in the real part and presence in the imaginary, on groups of planes. */
typedef struct nl_split_pass {
    nl_sharp sharp;
    int group_planes;
    nl_field emitters;
    uint16_t *group;
} nl_split_pass;

NL_INLINE void nl_split_at(const nl_split_pass *pass, int x, int y, size_t at)
{
    nl_put(pass->emitters, x, y, nl_complex_of(pass->sharp.amplitude[at] * pass->sharp.amplitude[at], 1));
    pass->group[at] = (uint16_t)(pass->sharp.plane[at] / pass->group_planes);
}

/* A frame's amplitude, from blurred light in the real part and blurred cover in the imaginary. */
typedef struct nl_develop_pass {
    nl_field blurred;
    float *frame;
    bool first, last; /* of the layers */
} nl_develop_pass;

/* A map does not say what lies behind an edge, so each pixel is the mean of what reaches it. */
NL_INLINE void nl_develop_at(const nl_develop_pass *pass, int x, int y, size_t at)
{
    nl_complex blurred = nl_get(pass->blurred, x, y);
    pass->frame[at] = sqrtf(nl_greater(blurred.re, 0) / nl_greater(blurred.im, 1e-20F));
}

/* Lays a layer over those behind it. Until the last, the frame holds light. */
NL_INLINE void nl_over_at(const nl_develop_pass *pass, int x, int y, size_t at)
{
    nl_complex blurred = nl_get(pass->blurred, x, y);
    float light = nl_greater(blurred.re + (pass->first ? 0 : (1 - blurred.im) * pass->frame[at]), 0);
    pass->frame[at] = pass->last ? sqrtf(light) : light;
}

#endif
