#include "files/ply_colour.h"

#include <string.h>

/* The spherical harmonic of degree 0, 1 / (2 sqrt(pi)). */
static constexpr double SH_CONSTANT = 0.28209479177387814;

/* The logit of an opacity of 0.1. Training leaves many fainter splats in empty space. */
static constexpr double MIN_OPACITY_LOGIT = -2.2;

static bool has_three_roles(const nl_ply *ply, nl_ply_role first)
{
    return ply->kinds[first] && ply->kinds[first + 1] && ply->kinds[first + 2];
}

/* A lone r may be a radius. */
nl_ply_role nl_find_colour_role(const nl_ply *ply)
{
    if (has_three_roles(ply, NL_PLY_RED))
        return NL_PLY_RED;
    if (has_three_roles(ply, NL_PLY_SH_RED))
        return NL_PLY_SH_RED;
    if (ply->kinds[NL_PLY_PACKED_RGB])
        return NL_PLY_PACKED_RGB;
    return ply->kinds[NL_PLY_INTENSITY] && !ply->kinds[NL_PLY_GREY] ? NL_PLY_INTENSITY : NL_PLY_GREY;
}

/* Text has either the integer, or the float with those bits, which is tiny, huge or not a number. */
static uint32_t get_packed_bits(double value)
{
    if (value >= INT32_MIN && value <= UINT32_MAX && value == floor(value))
        return (uint32_t)(int64_t)value;
    float single = fabs(value) <= 3.4028235e38 ? (float)value : NAN;
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

static double decode_channel(nl_ply_role colour_role, const double *values, int channel)
{
    switch (colour_role) {
    case NL_PLY_RED:
        return values[NL_PLY_RED + channel];
    case NL_PLY_SH_RED:
        return 0.5 + SH_CONSTANT * values[NL_PLY_SH_RED + channel];
    case NL_PLY_PACKED_RGB:
        return get_packed_bits(values[NL_PLY_PACKED_RGB]) >> (16 - 8 * channel) & UINT8_MAX;
    default:
        return values[colour_role];
    }
}

bool nl_decode_vertex_colour(const nl_ply *ply, nl_ply_role colour_role, const double *values, float colour[3])
{
    for (int channel = 0; channel < 3; channel++) {
        double value = decode_channel(colour_role, values, channel);
        colour[channel] = fabs(value) < 1e30 ? (float)value : 0;
    }
    return !ply->kinds[NL_PLY_SH_RED] || !(values[NL_PLY_OPACITY] < MIN_OPACITY_LOGIT);
}

/* Some scanners give decibels, or a range about zero. Returns the highest intensity after the offset. */
static float offset_negative_intensities(nl_cloud *cloud)
{
    float lowest = 0;
    float highest = -INFINITY;
    for (size_t i = 0; i < cloud->count; i++) {
        lowest = nl_lesser(cloud->points[i].colour[0], lowest);
        highest = nl_greater(cloud->points[i].colour[0], highest);
    }
    for (size_t i = 0; lowest < 0 && i < cloud->count; i++)
        for (int channel = 0; channel < 3; channel++)
            cloud->points[i].colour[channel] -= lowest;
    return highest - lowest;
}

/* Whether most of the points that are not black have all channels below `limit`. */
static bool is_mostly_below(const nl_cloud *cloud, float limit)
{
    size_t lit_count = 0;
    size_t below_count = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        const float *colour = cloud->points[i].colour;
        float brightest = nl_greater(nl_greater(colour[0], colour[1]), colour[2]);
        lit_count += brightest > 0;
        below_count += brightest > 0 && brightest < limit;
    }
    return 2 * below_count > lit_count;
}

/* Files put colours from 0 to 1 and from 0 to 255 into any type. Floats may exceed white, so there the majority of the
   points decides. */
void nl_find_cloud_white(const nl_ply *ply, float brightest, nl_cloud *cloud)
{
    nl_ply_role role = nl_find_colour_role(ply);
    bool is_float = ply->kinds[role] == 'f' && role != NL_PLY_PACKED_RGB;
    if (role == NL_PLY_INTENSITY)
        brightest = offset_negative_intensities(cloud);
    if (!(brightest > 0))
        cloud->white = 0;
    else if (role == NL_PLY_SH_RED || brightest < 2 || (is_float && is_mostly_below(cloud, 2)))
        cloud->white = 1;
    else if (brightest < 256 || (is_float && role != NL_PLY_INTENSITY && is_mostly_below(cloud, 256)))
        cloud->white = UINT8_MAX;
    else
        cloud->white = role == NL_PLY_INTENSITY ? brightest : nl_greater(brightest, UINT16_MAX);
}
