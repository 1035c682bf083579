/* A mountain lake at dusk, under the word "nlholo". Lengths are in pixels, and y points down. */
#include <stdint.h>

#include "pictures.h"

enum { SHORE = 384, SUN_X = 640, SUN_Y = 232, SUN_RADIUS = 46 };

/* A repeatable number in 0...1 for each point of the integer grid. */
static double chance(double column, double row)
{
    uint32_t h = (uint32_t)(int)column * 0x9E3779B1U + (uint32_t)(int)row * 0x7F4A7C15U;
    for (int i = 0; i < 2; i++)
        h = (h ^ h >> 15) * 0x6C8E9CF5U;
    return h / 0x1p32;
}

static double noise(double x, double y)
{
    double i = floor(x);
    double j = floor(y);
    double u = ease(0, 1, x - i);
    double v = ease(0, 1, y - j);
    return (chance(i, j) * (1 - u) + chance(i + 1, j) * u) * (1 - v) +
           (chance(i, j + 1) * (1 - u) + chance(i + 1, j + 1) * u) * v;
}

/* Straight runs between random heights, summed over octaves: about -1...1, with corners like rock. */
static double crags(double x, int seed)
{
    double sum = 0;
    double weight = 1;
    for (int octave = 0; octave < 6; octave++) {
        double i = floor(x);
        sum += weight * (chance(i, seed) * (i + 1 - x) + chance(i + 1, seed) * (x - i) - 0.5);
        x = x * 2.13 + 17.3;
        weight *= 0.5;
    }
    return sum;
}

static bool is_star(double x, double y)
{
    double i = floor(x / 24);
    double j = floor(y / 24);
    return radius(x - 24 * i - 2 - 20 * chance(i, j + 40), y - 24 * j - 2 - 20 * chance(i, j + 80)) <
           1.9 * chance(i, j) - 0.8;
}

static bool is_bird(double x, double y)
{
    static const vec flock[] = {{722, 172, 13}, {756, 153, 10}, {694, 149, 9}, {781, 176, 7}};
    for (int i = 0; i < 4; i++) {
        double wing = fabs(x - flock[i].x) / flock[i].z;
        double rise = (flock[i].y - y - 0.2 * (x - flock[i].x)) / flock[i].z;
        if (wing < 1 && fabs(rise - wing * (1.1 - 0.8 * wing)) < 0.13 * (1.1 - wing))
            return true;
    }
    return false;
}

static vec sky(double x, double y)
{
    double from_sun = radius(x - SUN_X, y - SUN_Y);
    vec colour = mix(rgb(0x1B2A5E), rgb(0x7660A0), ease(-30, 170, y));
    colour = mix(colour, rgb(0xF4957F), pow(ease(30, 235, y), 2));
    colour = mix(colour, rgb(0xFFDCA0), ease(170, 300, y));
    colour = mix(colour, rgb(0xFFEBB4), saturate(1.5 * exp(-from_sun / 62)) * ease(330, 100, from_sun));
    if (from_sun < SUN_RADIUS)
        colour = rgb(0xFFFFFA);
    if (is_star(x, y))
        colour = mix(colour, rgb(0xFFFFFF), ease(150, 0, y));
    double cloud = 0.6 * noise(x / 190, y / 13) + 0.28 * noise(x / 64, y / 5.5) + 0.12 * noise(x / 19, y / 2.6);
    vec lit = mix(rgb(0xFFE2B8), rgb(0xF0A0A0), ease(40, 380, from_sun));
    colour = mix(colour, lit, 0.7 * ease(0.54, 0.8, cloud) * ease(95, 200, y));
    return is_bird(x, y) ? rgb(0x2A2140) : colour;
}

/* x and `down` are measured from the tip. */
static bool is_pine(double x, double down, double height)
{
    if (down < 0 || fabs(x) > 0.3 * down)
        return false;
    double bough = fraction((down - 0.45 * fabs(x)) / (0.9 * sqrt(height)) + (x > 0 ? 0.4 : 0));
    double needles = 0.75 + 0.4 * noise(x / 1.5 + height, down / 2.5);
    double reach = down * (0.06 + 0.16 * bough) * needles * ease(0.95 * height, 0.8 * height, down);
    return fabs(x) < greater(reach, 0.014 * down + 0.3);
}

/* Pines `spacing` apart, and the bank that they stand on. */
static bool is_forest(double x, double y, double spacing, double (*root)(double), double (*tallest)(double))
{
    for (int k = -2; k <= 2; k++) {
        double i = floor(x / spacing) + k;
        double trunk = (i + 0.7 * chance(i, 3)) * spacing;
        double height = tallest(trunk) * (0.55 + 0.45 * chance(i, 8));
        if (height > 8 && is_pine(x - trunk, y - root(trunk) + height, height))
            return true;
    }
    return y > root(x) - 3 + 4 * crags(x / 14, 5);
}

static double far_bank(double x)
{
    return SHORE + 3 - 20 * ease(130, 480, fabs(x - SUN_X + 30));
}

static double far_pines(double x)
{
    return 42 * ease(50, 300, fabs(x - SUN_X + 30));
}

static double near_bank(double x)
{
    return HEIGHT + 14 - 62 * ease(380, 0, x) - 42 * ease(770, WIDTH, x);
}

static double near_pines(double x)
{
    return 370 * ease(290, 10, x) + 250 * ease(810, 950, x);
}

static vec mountains(vec colour, double x, double y)
{
    for (int ridge = 0; ridge < 5; ridge++) {
        double near = ridge / 4.0;
        double valley = ease(0, 330, fabs(x - SUN_X));
        int seed = 21 + ridge;
        double top = 272 + 104 * near - (46 - 10 * near) * valley + (66 - 42 * near) * crags(x / 125, seed);
        if (y < top)
            continue;
        double down = y - top;
        double facing = crags((x + 0.7 * down + 14 * noise(x / 25, y / 14)) / 46, seed + 9);
        vec rock = mix(rgb(0x2B3260), rgb(0x866CA0), pow(1 - near, 1.7));
        rock = scale(rock, 1 + 0.3 * ease(0, 0.08, facing) * ease(60, 0, down));
        vec haze = mix(rgb(0xD8A4B4), rgb(0xFFD09C), ease(380, 0, fabs(x - SUN_X)));
        colour = mix(rock, haze, (0.75 - 0.55 * near) * ease(0, 75, down) + 0.3 * (1 - valley) * pow(1 - near, 2));
    }
    return colour;
}

static vec above_water(double x, double y)
{
    return is_forest(x, y, 6, far_bank, far_pines) ? rgb(0x1A2142) : mountains(sky(x, y), x, y);
}

static vec lake(double x, double y)
{
    double out = y - SHORE;
    /* Ripples are laid out on the water's plane, so that they shrink towards the far shore. */
    double across = (x - SUN_X) / (out + 50);
    double away = 9000 / (out + 70);
    double ripple = noise(across * 2.2, away) + 0.5 * noise(across * 7, away * 2.3) - 0.75;
    vec mirrored = above_water(x + ripple * (2 + 0.16 * out), SHORE - 1.3 * out + ripple * 0.22 * out);
    vec colour = mix(mirrored, rgb(0x3C5688), (0.2 + 0.3 * ease(40, 170, out)) * ease(1, 0.4, mirrored.y));
    double glitter = ease(0.2, 0.5, ripple) * ease(0.55, 0, fabs(across));
    return mix(colour, rgb(0xFFF0C8), greater(0.9 * glitter, 0.2 * ease(2, 0, out)));
}

/* The distance from the centre line of a letter, with y up from the baseline and a bowl's radius as the unit. */
static double letter_distance(char letter, double x, double y)
{
    double bowl = fabs(radius(x - 1, y - 1) - 1);
    if (letter == 'o')
        return bowl;
    double stem = radius(x, y - lesser(greater(y, 0), letter == 'n' ? 2 : 3.2));
    if (letter == 'l')
        return stem;
    return lesser(stem, y > 1 ? bowl : radius(x - 2, lesser(y, 0)));
}

static bool is_title(double x, double y)
{
    x = (x - 150) / 26;
    y = (132 - y) / 26;
    for (const char *letter = "nlholo"; *letter; letter++) {
        if (letter_distance(*letter, x, y) < 0.17)
            return true;
        x -= *letter == 'l' ? 0.9 : 2.85;
    }
    return false;
}

vec landscape_colour(double x, double y)
{
    if (is_title(x, y))
        return rgb(0xFFF8EC);
    if (is_forest(x, y, 41, near_bank, near_pines))
        return rgb(0x04060E);
    return y < SHORE ? above_water(x, y) : lake(x, y);
}
