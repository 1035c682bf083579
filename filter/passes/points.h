/* From a cloud of points to a picture and a plane for each pixel. */
#ifndef NL_PASSES_POINTS_H
#define NL_PASSES_POINTS_H

#include "core/emitters.h"
#include "passes/racing.h"
#include "passes/sums.h"

/* A point is turned, and then lies (position - centre) * scale from the optical axis, or from the middle of the depth.
 */
typedef struct nl_pose {
    float rotation[3][3];
    double centre[3];
    double scale, per_depth;
    double axis[2];          /* in pixels from the top left corner */
    double rounding_bias[2]; /* added to a position to find its pixel, so that float rounding decides no tie */
} nl_pose;

enum {
    NL_NOBODY = -1,
    NL_SQUARE = 16, /* the points' spacing is judged from the squares of this many pixels that have any */
    NL_BOUNDS = 6,  /* the highest x, y and z, and then the highest of their negatives */
};

/* A pixel as one number. */
NL_INLINE int32_t nl_pixel_number(int x, int y)
{
    return y << 16 | x;
}

typedef struct nl_points_pass {
    const nl_point *points; /* with linear colours */
    size_t count;
    nl_pose pose;
    int width, height; /* of the panel, which has each of these: */
    int32_t *shown;    /* the point that lies in front there, or NL_NOBODY */
    float *nearness;   /* of that point, from 0 to 1 */
    int32_t *owner;    /* the number of the pixel whose point lights this one, or NL_NOBODY */
    float radius;      /* of a point's light */
    bool spots;        /* which is soft; otherwise it is a disc */
    bool is_subpixel;  /* it is centred on the point, and not on the point's pixel */
    int farthest;      /* the largest square of a distance that it reaches */
    float weights[3];  /* of the colours */
    float *light;
    int last_plane;
    bool last_is_nearest;
    uint32_t *seeds; /* as in nl_creep_pass */
} nl_points_pass;

NL_INLINE float nl_turned(const nl_points_pass *pass, size_t index, int axis)
{
    const float *along = pass->pose.rotation[axis];
    const float *position = pass->points[index].position;
    return along[0] * position[0] + along[1] * position[1] + along[2] * position[2];
}

/* Each run of points gets NL_BOUNDS rows, whose peaks are the bounds. The anchor point makes them at least 0. */
NL_INLINE nl_sums nl_bound_at(const nl_points_pass *pass, int x, int y, int width)
{
    size_t index = (size_t)(y / NL_BOUNDS) * (size_t)width + (size_t)x;
    float turned = index < pass->count ? nl_turned(pass, index, y % 3) : 0;
    nl_sums sums = {y % NL_BOUNDS < 3 ? turned : -turned, 0, 0, 0, 0};
    return sums;
}

NL_INLINE float nl_nearness(const nl_points_pass *pass, int32_t index)
{
    return (float)(0.5 + (nl_turned(pass, (size_t)index, 2) - pass->pose.centre[2]) * pass->pose.per_depth);
}

NL_INLINE float nl_brightness(const nl_points_pass *pass, int32_t index)
{
    const float luminance[] = NL_LUMINANCE_WEIGHTS;
    return nl_weigh(luminance, pass->points[index].colour);
}

/* Of two points at one depth the brighter shows, or else the earlier. */
NL_INLINE bool nl_wins_tie(const nl_points_pass *pass, int32_t index, int32_t rival)
{
    float lead = nl_brightness(pass, index) - nl_brightness(pass, rival);
    return lead > 0 || (lead == 0 && index < rival);
}

NL_INLINE bool nl_hides(const nl_points_pass *pass, int32_t index, int32_t rival)
{
    float nearer = nl_nearness(pass, index) - nl_nearness(pass, rival);
    return nearer != 0 ? nearer > 0 : nl_wins_tie(pass, index, rival);
}

/* In pixels from the top left corner: to the right for axis 0, and down for axis 1. */
NL_INLINE double nl_project_point(const nl_points_pass *pass, size_t index, int axis)
{
    double offset = (nl_turned(pass, index, axis) - pass->pose.centre[axis]) * pass->pose.scale;
    return pass->pose.axis[axis] + (axis == 0 ? offset : -offset);
}

/* A sample for each point. `seen` counts those that land on the panel. */
NL_INLINE nl_sums nl_project_at(const nl_points_pass *pass, size_t index)
{
    if (index >= pass->count)
        return nl_sums_of_light(0);
    double x = nl_project_point(pass, index, 0) + pass->pose.rounding_bias[0];
    double y = nl_project_point(pass, index, 1) + pass->pose.rounding_bias[1];
    if (!(x >= 0 && x < pass->width && y >= 0 && y < pass->height))
        return nl_sums_of_light(0);
    int32_t *pixel = pass->shown + (size_t)y * (size_t)pass->width + (size_t)x;
    int32_t own = (int32_t)index;
    for (int32_t rival = nl_peek(pixel); rival == NL_NOBODY || nl_hides(pass, own, rival);)
        if (nl_exchange(pixel, &rival, own))
            break;
    return nl_sums_of_light(1);
}

NL_INLINE void nl_settle_at(const nl_points_pass *pass, int x, int y, size_t at)
{
    int32_t index = pass->shown[at];
    pass->nearness[at] = index == NL_NOBODY ? 0 : nl_nearness(pass, index);
    pass->owner[at] = index == NL_NOBODY ? NL_NOBODY : nl_pixel_number(x, y);
}

/* A sample for each square. `seen` counts its points, `cross` those at about the depth of the one before, and `wanted`
   the square itself if it has any. */
NL_INLINE nl_sums nl_tally_at(const nl_points_pass *pass, int column, int row)
{
    const float same_depth = 0.02F;
    nl_sums sums = {0, 0, 0, 0, 0};
    float last = -1;
    for (int y = row * NL_SQUARE; y < nl_min((row + 1) * NL_SQUARE, pass->height); y++) {
        for (int x = column * NL_SQUARE; x < nl_min((column + 1) * NL_SQUARE, pass->width); x++) {
            size_t at = (size_t)y * (size_t)pass->width + (size_t)x;
            float nearness = pass->nearness[at];
            bool here = pass->shown[at] != NL_NOBODY;
            sums.seen += (float)here;
            sums.cross += (float)(here && fabsf(nearness - last) < same_depth);
            last = here ? nearness : last;
        }
    }
    sums.wanted = (float)(sums.seen > 0);
    return sums;
}

NL_INLINE size_t nl_owner_index(const nl_points_pass *pass, int32_t owner)
{
    return (size_t)(owner >> 16) * (size_t)pass->width + (size_t)(owner & 0xFFFF);
}

NL_INLINE int nl_square_distance(int32_t owner, int x, int y)
{
    int dx = x - (owner & 0xFFFF);
    int dy = y - (owner >> 16);
    return dx * dx + dy * dy;
}

/* The share of a point's light at a pixel that it owns. A spot's rim is soft, as a hard one would ring. */
NL_INLINE float nl_glow(const nl_points_pass *pass, int32_t owner, int x, int y)
{
    float square_distance = (float)nl_square_distance(owner, x, y);
    if (pass->is_subpixel) {
        size_t index = (size_t)pass->shown[nl_owner_index(pass, owner)];
        float dx = (float)(x + 0.5 - nl_project_point(pass, index, 0));
        float dy = (float)(y + 0.5 - nl_project_point(pass, index, 1));
        square_distance = dx * dx + dy * dy;
    }
    float fall = nl_greater(1 - square_distance / (pass->radius * pass->radius), 0);
    return pass->spots ? fall * fall : 1;
}

/* Where spots overlap, a pixel goes to the one that it is closer to. The own point's pixel is `at`. */
NL_INLINE bool nl_outshines(const nl_points_pass *pass, size_t at, int32_t own, int32_t rival, int x, int y)
{
    int closer = pass->spots ? nl_square_distance(rival, x, y) - nl_square_distance(own, x, y) : 0;
    if (closer != 0)
        return closer > 0;
    size_t theirs = nl_owner_index(pass, rival);
    float nearer = pass->nearness[at] - pass->nearness[theirs];
    return nearer != 0 ? nearer > 0 : nl_wins_tie(pass, pass->shown[at], pass->shown[theirs]);
}

/* A pixel's own point contends for those around it. Neighbours mostly have one owner, who need win only once. */
NL_INLINE void nl_widen_at(const nl_points_pass *pass, int column, int row, size_t at)
{
    if (pass->shown[at] == NL_NOBODY)
        return;
    int32_t own = nl_pixel_number(column, row);
    int32_t winner = own;
    int reach = (int)sqrtf((float)pass->farthest);
    for (int y = nl_max(row - reach, 0); y <= nl_min(row + reach, pass->height - 1); y++) {
        int half = (int)sqrtf((float)(pass->farthest - (y - row) * (y - row)));
        int32_t *owners = pass->owner + (size_t)y * (size_t)pass->width;
        for (int x = nl_max(column - half, 0); x <= nl_min(column + half, pass->width - 1); x++) {
            int32_t rival = nl_peek(owners + x);
            while (rival != winner) {
                if (rival != NL_NOBODY && !nl_outshines(pass, at, own, rival, x, y)) {
                    winner = pass->spots ? own : rival;
                    break;
                }
                if (nl_exchange(owners + x, &rival, own))
                    break;
            }
        }
    }
}

NL_INLINE void nl_paint_at(const nl_points_pass *pass, int x, int y, size_t at)
{
    int32_t owner = pass->owner[at];
    float light = 0;
    if (owner != NL_NOBODY) {
        const float *colour = pass->points[pass->shown[nl_owner_index(pass, owner)]].colour;
        light = nl_glow(pass, owner, x, y) * nl_weigh(pass->weights, colour);
    }
    pass->light[at] = light;
}

/* A seed is a plane, and above that its distance in steps along rows and columns. */
enum { NL_STEP = 1 << 16, NL_UNREACHED = 0x7FFF * NL_STEP };

NL_INLINE void nl_sow_at(const nl_points_pass *pass, size_t at)
{
    int32_t owner = pass->owner[at];
    int last = pass->last_plane;
    float nearness = owner == NL_NOBODY ? 0 : pass->nearness[nl_owner_index(pass, owner)];
    int plane = nl_clamp((int)nl_round(nearness * (float)last), 0, last);
    pass->seeds[at] = (uint32_t)(owner == NL_NOBODY ? NL_UNREACHED : pass->last_is_nearest ? plane : last - plane);
}

/* A sample for each line of pixels, along which each takes the closest seed. */
typedef struct nl_creep_pass {
    uint32_t *seeds, *spare;
    uint16_t *planes; /* receives them too */
    size_t lines, line_step;
    size_t length, step;
} nl_creep_pass;

/* One way along a line. Several loads go ahead of their stores, since each may take a GPU's thread a long time. */
NL_INLINE void nl_creep(const nl_creep_pass *pass, const uint32_t *from, uint32_t *to, size_t at, size_t step)
{
    enum { AHEAD = 16 };
    uint32_t best = NL_UNREACHED;
    for (size_t done = 0; done < pass->length; done += AHEAD) {
        uint32_t seeds[AHEAD];
        for (size_t i = 0; i < AHEAD; i++)
            seeds[i] = done + i < pass->length ? from[at + i * step] : 0;
        for (size_t i = 0; i < AHEAD && done + i < pass->length; i++, at += step) {
            best = seeds[i] < best + NL_STEP ? seeds[i] : best + NL_STEP;
            to[at] = best;
            if (to == pass->seeds && pass->planes)
                pass->planes[at] = (uint16_t)best;
        }
    }
}

NL_INLINE void nl_creep_at(const nl_creep_pass *pass, size_t line)
{
    if (line >= pass->lines)
        return;
    size_t first = line * pass->line_step;
    nl_creep(pass, pass->seeds, pass->spare, first, pass->step);
    nl_creep(pass, pass->spare, pass->seeds, first + (pass->length - 1) * pass->step, 0 - pass->step);
}

#endif
