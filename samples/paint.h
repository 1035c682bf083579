/* Vectors, colours and blending for the sample pictures. */
#ifndef NL_SAMPLES_PAINT_H
#define NL_SAMPLES_PAINT_H

#include <math.h>

#include "scene/srgb.h"

/* A point, a direction, or red, green and blue in linear light. */
typedef struct {
    double x, y, z;
} vec;

static inline vec add(vec a, vec b)
{
    return (vec){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline vec sub(vec a, vec b)
{
    return (vec){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline vec scale(vec a, double k)
{
    return (vec){a.x * k, a.y * k, a.z * k};
}
static inline vec along(vec from, vec step, double k)
{
    return add(from, scale(step, k));
}
static inline double dot(vec a, vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double length(vec a)
{
    return sqrt(dot(a, a));
}
static inline double radius(double x, double y)
{
    return sqrt(x * x + y * y);
}
static inline vec unit(vec a)
{
    return scale(a, 1 / length(a));
}

/* Unlike fmin and fmax, these compile to one instruction, which matters in the ray marcher. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}
static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double saturate(double v)
{
    return lesser(greater(v, 0), 1);
}
static inline double fraction(double v)
{
    return v - floor(v);
}

/* Eases from 0 to 1 as v goes from `from` to `to`, in either direction. */
static inline double ease(double from, double to, double v)
{
    double t = saturate((v - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static inline vec mix(vec a, vec b, double t)
{
    return along(a, sub(b, a), t);
}

/* The light of an sRGB colour written 0xRRGGBB. */
static inline vec rgb(int hex)
{
    return (vec){nl_srgb_decode((hex >> 16) / 255.0), nl_srgb_decode((hex >> 8 & 255) / 255.0),
                 nl_srgb_decode((hex & 255) / 255.0)};
}

#endif
