/* A ray-marched still life. y points up from the floor and z away from the camera. */
#include <stddef.h>

#include "pictures.h"

static const vec EYE = {0, 3, -7.5};
static const vec FORWARD = {0, -0.2425356, 0.9701425};
static const vec UP = {0, 0.9701425, 0.2425356};
static const vec TO_LAMP = {-0.6, 0.64, -0.48};
static const double FOCAL_PIXELS = 1020;

#define IVORY rgb(0xF6F0E2)
#define INK rgb(0x14161E)
#define RED rgb(0xD03028)
#define GOLD rgb(0xF2B53C)
#define BLUE rgb(0x183C8C)
#define TEAL rgb(0x17686E)

static bool odd(double v)
{
    return fraction(v / 2) >= 0.5;
}

/* How far v is from the nearest whole number. */
static double off_grid(double v)
{
    return fabs(fraction(v + 0.5) - 0.5);
}

static double turns(double x, double y)
{
    return atan2(y, x) / (2 * M_PI);
}

static vec turn_about_y(vec p, double angle)
{
    return (vec){p.x * cos(angle) - p.z * sin(angle), p.y, p.x * sin(angle) + p.z * cos(angle)};
}

static vec turn_about_x(vec p, double angle)
{
    return (vec){p.x, p.y * cos(angle) - p.z * sin(angle), p.y * sin(angle) + p.z * cos(angle)};
}

/* A minimum that rounds the crease between two shapes into a fillet. */
static double blend(double a, double b, double width)
{
    double overlap = greater(width - fabs(a - b), 0);
    return lesser(a, b) - overlap * overlap / (4 * width);
}

static double floor_shape(vec p)
{
    return p.y;
}

static vec floor_paint(vec p)
{
    p = scale(turn_about_y(p, 0.62), 1.25);
    if (off_grid(p.x) + off_grid(p.z) < 0.12)
        return INK;
    return odd(p.x) != odd(p.z) ? rgb(0xE6DECC) : rgb(0x8C8C8C);
}

static double wall_shape(vec p)
{
    p = turn_about_y(p, -0.12);
    return lesser(-p.z, radius(greater(p.y - 0.26, 0), lesser(p.z + 0.04, 0)) - 0.04);
}

static vec wall_paint(vec p)
{
    if (p.y < 0.305)
        return IVORY;
    double u = off_grid(p.x * 0.9);
    double v = off_grid(p.y * 0.9);
    bool lattice = fabs(radius(u, v) - 0.5) < 0.011 || fabs(radius(0.5 - u, 0.5 - v) - 0.5) < 0.011;
    return lattice ? rgb(0xB8CDBE) : rgb(0x3F7C80);
}

static double plate_shape(vec p)
{
    p = turn_about_y(p, -0.12);
    double r = radius(p.x, p.y);
    return lesser(radius(r - 0.93, p.z + 0.04) - 0.07, radius(greater(r - 0.9, 0), p.z) - 0.04);
}

/* A Siemens star, whose centre blurs at the slightest defocus. */
static vec plate_paint(vec p)
{
    if (radius(p.x, p.y) > 0.855)
        return GOLD;
    return odd(48 * turns(p.x, p.y)) ? INK : IVORY;
}

static double die_shape(vec p)
{
    p = turn_about_y(p, 0.42);
    return length((vec){greater(fabs(p.x) - 0.4, 0), greater(fabs(p.y) - 0.4, 0), greater(fabs(p.z) - 0.4, 0)}) - 0.1;
}

/* Five on top, three in front, and six on the side. */
static vec die_paint(vec p)
{
    p = turn_about_y(p, 0.42);
    double top = lesser(radius(p.x, p.z), radius(fabs(p.x) - 0.23, fabs(p.z) - 0.23));
    double front = lesser(radius(p.x, p.y), radius(fabs(p.x) - 0.23, copysign(p.y, p.x * p.y) - 0.23));
    double side = radius(fabs(p.z) - 0.2, lesser(fabs(p.y), fabs(fabs(p.y) - 0.25)));
    double pip = p.y > 0.49 ? top : p.z < -0.49 ? front : side;
    return pip < 0.085 && p.y > -0.4 ? IVORY : RED;
}

static double ball_shape(vec p)
{
    return length(p) - 1;
}

static vec ball_paint(vec p)
{
    p = turn_about_x(turn_about_y(p, 0.7), 0.75);
    if (p.y > 0.985)
        return RED;
    return odd(20 * turns(p.x, p.z) + 3 * atan2(p.y, radius(p.x, p.z))) ? GOLD : INK;
}

static vec globe_paint(vec p)
{
    p = turn_about_x(turn_about_y(p, -0.6), 0.5);
    return odd(24 * turns(p.x, p.z)) != odd(24 * turns(radius(p.x, p.z), p.y)) ? IVORY : TEAL;
}

static double vase_shape(vec p)
{
    double r = radius(p.x, p.z);
    double belly = radius(r, p.y + 0.42) - 0.56;
    double neck = radius(r, greater(fabs(p.y) - 0.8, 0)) - 0.17;
    double foot = radius(greater(r - 0.3, 0), p.y + 0.96) - 0.04;
    double body = greater(blend(blend(belly, neck, 0.4), foot, 0.08), p.y - 0.8);
    return blend(body, radius(r - 0.22, p.y - 0.84) - 0.035, 0.1);
}

static vec vase_paint(vec p)
{
    double around = turns(p.x, p.z);
    double band = fabs(p.y + 0.38);
    if (p.y > 0.78 || p.y < -0.92)
        return GOLD;
    if (band < 0.24) {
        double u = off_grid(8 * around) * 0.43;
        return radius(u, band) < 0.11 + 0.07 * cos(16 * M_PI * turns(u, band)) && radius(u, band) > 0.035 ? IVORY
                                                                                                          : BLUE;
    }
    if (band < 0.36)
        return odd(band / 0.024) ? BLUE : IVORY;
    return fraction(9 * p.y + off_grid(10 * around) * 1.6) < 0.35 ? BLUE : IVORY;
}

static double ring_shape(vec p)
{
    p = turn_about_y(p, -0.5);
    return radius(radius(p.x, p.y) - 0.72, p.z) - 0.28;
}

static vec ring_paint(vec p)
{
    p = turn_about_y(p, -0.5);
    return odd(28 * turns(p.x, p.y) + 6 * turns(radius(p.x, p.y) - 0.72, p.z)) ? RED : IVORY;
}

static double cone_shape(vec p)
{
    double r = radius(p.x, p.z);
    double down = 0.9 - p.y;
    return (0.96 * down + 0.28 * r > 0 ? 0.96 * r - 0.28 * down : radius(r, down)) - 0.03;
}

static vec cone_paint(vec p)
{
    return odd(9 * p.y + 2 * turns(p.x, p.z)) ? rgb(0x6A2C70) : GOLD;
}

/* `shape` is a signed distance. It and `paint` take points relative to `centre`, in units of `size`. */
typedef struct {
    double (*shape)(vec);
    vec (*paint)(vec);
    vec centre;
    double size;
    double gloss;
} object;

static const object OBJECTS[] = {
    {floor_shape, floor_paint, {0, 0, 0}, 1, 0.4},         {wall_shape, wall_paint, {0, 0, 5}, 1, 0},
    {plate_shape, plate_paint, {2, 1.8, 5.18}, 1.1, 0},    {cone_shape, cone_paint, {-4.35, 1.2, 3.7}, 1.2, 0.6},
    {ball_shape, globe_paint, {3.85, 0.85, 3.1}, 0.85, 1}, {ring_shape, ring_paint, {-2.15, 0.9, 2.1}, 0.9, 1},
    {vase_shape, vase_paint, {0, 1.35, 0.7}, 1.35, 1},     {ball_shape, ball_paint, {1.65, 0.62, -0.8}, 0.62, 1},
    {die_shape, die_paint, {-1.7, 0.42, -1.35}, 0.84, 1},  {ball_shape, globe_paint, {0.35, 0.24, -1.8}, 0.24, 1},
};

static vec local(const object *thing, vec p)
{
    return scale(sub(p, thing->centre), 1 / thing->size);
}

static double distance_to(const object *thing, vec p)
{
    return thing->size * thing->shape(local(thing, p));
}

static double clearance(vec p)
{
    double least = INFINITY;
#pragma GCC unroll 16
    for (size_t i = 0; i < sizeof OBJECTS / sizeof *OBJECTS; i++)
        least = lesser(least, distance_to(&OBJECTS[i], p));
    return least;
}

static const object *object_at(vec p)
{
    const object *nearest = OBJECTS;
    for (size_t i = 1; i < sizeof OBJECTS / sizeof *OBJECTS; i++)
        if (distance_to(&OBJECTS[i], p) < distance_to(nearest, p))
            nearest = &OBJECTS[i];
    return nearest;
}

static vec normal_at(const object *thing, vec p)
{
    const double h = 1e-4;
    double here = distance_to(thing, p);
    return unit((vec){distance_to(thing, (vec){p.x + h, p.y, p.z}) - here,
                      distance_to(thing, (vec){p.x, p.y + h, p.z}) - here,
                      distance_to(thing, (vec){p.x, p.y, p.z + h}) - here});
}

static vec march(vec p, vec ray)
{
    for (int i = 0; i < 300; i++) {
        double step = clearance(p);
        p = along(p, ray, step);
        if (step < 5e-4)
            break;
    }
    return p;
}

/* The penumbra comes from how narrowly one ray clears the objects, so it has no sampling noise. */
static double lamp_share(vec p)
{
    double narrowest = 1;
    double t = 0.03;
    while (t < 4.5 && narrowest > -1) {
        double gap = clearance(along(p, TO_LAMP, t));
        narrowest = lesser(narrowest, 14 * gap / t);
        t += greater(0.6 * gap, 0.015 + 0.025 * t);
    }
    return ease(-1, 1, narrowest);
}

static double openness(vec p, vec normal)
{
    double open = 0;
    for (int i = 1; i <= 5; i++) {
        double reach = 0.025 * i * i;
        open += saturate(clearance(along(p, normal, reach)) / reach) / 5;
    }
    return open * open;
}

static vec shade(const object *thing, vec p, vec normal)
{
    double facing = dot(normal, TO_LAMP);
    double lamp = facing > 0 ? facing * lamp_share(along(p, normal, 0.01)) : 0;
    vec light = along(scale((vec){0.27, 0.3, 0.36}, openness(p, normal)), (vec){1.05, 0.96, 0.82}, lamp);
    vec paint = thing->paint(local(thing, p));
    return (vec){paint.x * light.x, paint.y * light.y, paint.z * light.z};
}

static vec camera_ray(double x, double y)
{
    return unit(along(along((vec){x - WIDTH / 2.0, 0, 0}, UP, HEIGHT / 2.0 - y), FORWARD, FOCAL_PIXELS));
}

vec still_life_colour(double x, double y)
{
    vec ray = camera_ray(x, y);
    vec p = march(EYE, ray);
    const object *thing = object_at(p);
    vec normal = normal_at(thing, p);
    vec mirrored = along(ray, normal, -2 * dot(ray, normal));
    double highlight = pow(saturate(dot(mirrored, TO_LAMP)), 8);
    double sheen = 0.06 * highlight + 0.8 * ease(0.82, 0.95, highlight) + 0.2 * pow(1 + dot(ray, normal), 4);
    return mix(shade(thing, p, normal), (vec){1, 1, 1}, thing->gloss * sheen);
}

double still_life_depth(double x, double y)
{
    return dot(sub(march(EYE, camera_ray(x, y)), EYE), FORWARD);
}
