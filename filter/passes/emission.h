/* From placed pictures to emitters, and to the pile of layers that a target is made from. */
#ifndef NL_PASSES_EMISSION_H
#define NL_PASSES_EMISSION_H

#include "core/emitters.h"
#include "passes/racing.h"
#include "passes/sums.h"

/* One channel of a placed picture. A pass over it is of the size of its rectangle. */
typedef struct nl_lit {
    nl_rect rect;       /* on the panel */
    const float *light; /* times alpha */
    const float *cover; /* the share of what lies behind that is hidden, which resampling may leave a little over 1 */
} nl_lit;

/* The share of the light from behind that passes a pixel. */
NL_INLINE float nl_passes(const nl_lit *lit, size_t at)
{
    return lit->cover ? 1 - nl_lesser(lit->cover[at], 1) : 1;
}

/* Where one of its rows starts among the pixels of a rectangle that holds it. */
NL_INLINE size_t nl_row_within(const nl_lit *lit, nl_rect whole, int y)
{
    return (size_t)(lit->rect.y + y - whole.y) * (size_t)whole.width + (size_t)(lit->rect.x - whole.x);
}

typedef struct nl_emit_pass {
    nl_lit lit;
    nl_emitters sheet;
    float *hidden;          /* over the sheet: the share of the light that nearer layers stop */
    uint64_t seed, picture; /* for random phases */
    const uint16_t *depths; /* a map's planes */
    int32_t *marks;         /* raised for each plane with light, and then for each with black pixels */
} nl_emit_pass;

NL_INLINE nl_sums nl_emit_at(const nl_emit_pass *pass, int x, int y, size_t at)
{
    nl_complex *emitter = pass->sheet.amplitude + nl_row_within(&pass->lit, pass->sheet.rect, y) + x;
    float light = pass->lit.light[at];
    emitter->re = sqrtf(light);
    emitter->im = 0;
    return nl_sums_of_light(light);
}

NL_INLINE void nl_hide_at(const nl_emit_pass *pass, int x, int y, size_t from)
{
    size_t at = nl_row_within(&pass->lit, pass->sheet.rect, y) + x;
    float visible = 1 - pass->hidden[at];
    pass->sheet.amplitude[at].re *= sqrtf(visible);
    pass->hidden[at] = 1 - visible * nl_passes(&pass->lit, from);
}

/* The finaliser of Vigna's SplitMix64. */
NL_INLINE uint64_t nl_scramble(uint64_t bits)
{
    bits += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31U;
}

/* An emitter's random phase depends on the seed, its picture and its panel pixel, and on nothing else. */
NL_INLINE void nl_scatter_at(const nl_emit_pass *pass, int x, int y)
{
    nl_rect rect = pass->lit.rect;
    nl_complex *emitter = pass->sheet.amplitude + nl_row_within(&pass->lit, pass->sheet.rect, y) + x;
    uint64_t key = nl_scramble(nl_scramble(pass->seed) ^ (pass->picture << 32U | (uint64_t)(rect.y + y)));
    uint64_t random = nl_scramble(key ^ (uint64_t)(rect.x + x));
    nl_complex turned = nl_scale(nl_cis((float)(int32_t)(random >> 40U) * 0x1p-24F), emitter->re);
    emitter->re = turned.re;
    emitter->im = turned.im;
}

/* A map's picture fills its sheet. */
NL_INLINE void nl_mark_at(const nl_emit_pass *pass, size_t at)
{
    bool dark = pass->lit.light[at] == 0;
    int plane = pass->depths[at];
    pass->sheet.plane[at] = (uint16_t)(plane + dark * NL_DARK);
    nl_raise(pass->marks + plane + dark * NL_MAX_PLANES);
}

/* Layers laid over each other, from the farthest to the nearest. */
typedef struct nl_pile {
    nl_emitters plate; /* the latest lot alone: its light in the real part and its cover in the imaginary */
    float *light;      /* all that shows */
    uint16_t *plane;   /* that gives most of it */
    float *most;       /* the light of that plane */
} nl_pile;

typedef struct nl_lay_pass {
    nl_lit lit;
    int sheet;
    nl_pile pile;
} nl_lay_pass;

NL_INLINE void nl_lay_at(const nl_lay_pass *pass, int x, int y, size_t from)
{
    const nl_pile *pile = &pass->pile;
    size_t at = nl_row_within(&pass->lit, pile->plate.rect, y) + x;
    float light = pass->lit.light[from];
    float passes = nl_passes(&pass->lit, from);
    float behind = passes * pile->most[at];
    nl_complex *plate = pile->plate.amplitude + at;
    plate->re = light + passes * plate->re;
    plate->im = 1 - passes * (1 - plate->im);
    pile->light[at] = light + passes * pile->light[at];
    pile->plane[at] = light > behind || passes == 0 ? (uint16_t)pass->sheet : pile->plane[at];
    pile->most[at] = nl_greater(light, behind);
}

#endif
