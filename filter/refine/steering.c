/* The transport is found on a coarse grid of cells, by Sinkhorn's iteration. With K the Gaussian of the distance moved,
   scene cell i sends panel cell j the light u[i] * K[i][j] * v[j], and u and v are scaled in turn until both sides add
   up. K is a product of a row and a column factor. */
#include "refine/steering.h"

#include "core/error.h"
#include "core/system.h"

enum {
    CELLS = 32,        /* at most, along the panel's longer side */
    NODES = CELLS + 2, /* the cells, and one more at each end */
    ROUNDS = 16,
};

static const double BLUR = 0.7;            /* of K, in cells */
static const double OVERSHOOT = 1.6;       /* of each scaling, which speeds the iteration up */
static const double DIMMEST = 0.01;        /* light added everywhere, against a mean of 1 */
static const double STEEPEST = 0.7;        /* tilt, as a share of the band */
static const double MARGIN = 0.3;          /* Fresnel zones kept clear of the panel's edge, which diffracts */
static const double LEAST_EXPONENT = -300; /* so that the product of two factors is still a number */

typedef struct axis {
    int pixels, cells;
    double factor[NODES][CELLS]; /* K from each node to each cell */
} axis;

typedef struct grid {
    double at[NODES][NODES];
} grid;

typedef struct transport {
    axis x, y;
    double blur;     /* in pixels */
    double firmness; /* from 0 to 1: how far the panel insists on even light */
    grid light, u, v, sums;
} transport;

static void set_axis(axis *a, int pixels, double cell, double blur, double farthest)
{
    a->pixels = pixels;
    a->cells = nl_clamp((int)rint(pixels / cell), 1, CELLS);
    for (int node = 0; node < a->cells + 2; node++) {
        for (int j = 0; j < a->cells; j++) {
            double moved = (double)(node - 1 - j) * pixels / a->cells;
            a->factor[node][j] = exp(fmax(-pow(moved / blur, 2) / 2 - pow(moved / farthest, 8), LEAST_EXPONENT));
        }
    }
}

/* Sets t->sums, at the nodes, to K times values at the cells. Cell (x, y) is node (x + 1, y + 1). */
static void spread(transport *t, const grid *values)
{
    double across[CELLS][NODES];
    for (int y = 0; y < t->y.cells; y++) {
        for (int node = 0; node < t->x.cells + 2; node++) {
            double sum = 0;
#pragma omp simd reduction(+ : sum)
            for (int x = 0; x < t->x.cells; x++)
                sum += t->x.factor[node][x] * values->at[y + 1][x + 1];
            across[y][node] = sum;
        }
    }
    t->sums = (grid){0};
    for (int row = 0; row < t->y.cells + 2; row++)
        for (int y = 0; y < t->y.cells; y++)
            for (int node = 0; node < t->x.cells + 2; node++)
                t->sums.at[row][node] += t->y.factor[row][y] * across[y][node];
}

/* Moves `scales` toward (wanted / t->sums) ^ firmness. `wanted` is NULL for even light. */
static void rescale(const transport *t, grid *scales, const grid *wanted, double firmness, double overshoot)
{
    for (int y = 1; y <= t->y.cells; y++) {
        for (int x = 1; x <= t->x.cells; x++) {
            double aim = firmness * log((wanted ? wanted->at[y][x] : 1) / t->sums.at[y][x]);
            scales->at[y][x] = exp(overshoot * aim + (1 - overshoot) * log(scales->at[y][x]));
        }
    }
}

/* Leaves K * v in t->sums: its logarithm is the potential. */
static void solve(transport *t, const grid *light, int rounds)
{
    for (int y = 0; y < NODES; y++)
        for (int x = 0; x < NODES; x++)
            t->u.at[y][x] = t->v.at[y][x] = 1;
    spread(t, &t->v);
    for (int round = 0; round < rounds; round++) {
        double overshoot = round < 2 ? 1 : OVERSHOOT;
        rescale(t, &t->u, light, 1, overshoot);
        spread(t, &t->u);
        rescale(t, &t->v, NULL, t->firmness, overshoot);
        spread(t, &t->v);
    }
}

/* Sets t->light to each cell's mean light, against a mean of 1. */
static bool pool_light(transport *t, const nl_target *target, nl_buffer *scratch, nlholo_error *error)
{
    nl_device *device = target->device;
    int height = target->sheet.height;
    size_t bytes = (size_t)height * (size_t)t->x.cells * sizeof(float);
    float *rows = nl_alloc(bytes, error);
    bool done = rows && nl_buffer_reserve(device, scratch, bytes, error);
    nl_pass pass = {NL_PASS_POOL, t->x.cells, height,
                    .pool = {target->sharp.amplitude, target->sheet.width, t->x.cells, scratch->data}};
    done = done && device->ops->pass(device, &pass, error) && nl_buffer_download(device, rows, scratch, bytes, error);
    double mean = 0;
    for (int y = 0; done && y < t->y.cells; y++) {
        int top = nl_cell_start(y, t->y.cells, height);
        int bottom = nl_cell_start(y + 1, t->y.cells, height);
        for (int x = 0; x < t->x.cells; x++) {
            for (int row = top; row < bottom; row++)
                t->light.at[y + 1][x + 1] += rows[row * t->x.cells + x] / (double)(bottom - top);
            mean += t->light.at[y + 1][x + 1] / t->x.cells / t->y.cells;
        }
    }
    for (int y = 1; y <= t->y.cells; y++)
        for (int x = 1; x <= t->x.cells; x++)
            t->light.at[y][x] = mean > 0 ? (t->light.at[y][x] / mean + DIMMEST) / (1 + DIMMEST) : 1;
    free(rows);
    return done;
}

/* `drift` is the pixels that unit frequency moves between the panel and the scene. */
static void set_up(transport *t, nl_problem problem, double drift)
{
    /* Rays mean nothing on a scale finer than a Fresnel zone. */
    double cell = fmax(fmax(nl_max(problem.width, problem.height) / (double)CELLS, 0.7 * sqrt(fabs(drift))), 2);
    double band = problem.stop > 0 ? fmin(problem.stop, 1) / 2 : 0.5;
    double farthest = fmax(STEEPEST * band * fabs(drift), 2 * cell);
    t->blur = BLUR * cell;
    set_axis(&t->x, problem.width, cell, t->blur, farthest);
    set_axis(&t->y, problem.height, cell, t->blur, farthest);
    /* Where the panel cannot steer light far, it asks for less, or the tilts would pass the edge of the band. */
    double range = 2 * band * fabs(drift) / t->blur;
    double stiffness = 2 * band * range * fmin(range, 5);
    t->firmness = stiffness / (stiffness + 1);
}

/* The potential that draws light in from both ends of the panel by `margin` pixels. */
static double narrowing(const axis *a, int node, double margin)
{
    double from_centre = (node - 0.5 - a->cells / 2.0) * a->pixels / a->cells;
    return fmin(margin / a->pixels, 0.1) * from_centre * from_centre;
}

/* The potential of an even picture is taken off: the blur alone would draw light in from the edges. */
static void find_turns(transport *t, double drift, float *turns)
{
    solve(t, NULL, ROUNDS / 2);
    grid even = t->sums;
    solve(t, &t->light, ROUNDS);
    double margin = MARGIN * sqrt(fabs(drift));
    double centre = t->sums.at[1 + t->y.cells / 2][1 + t->x.cells / 2];
    for (int y = 0; y < t->y.cells + 2; y++)
        for (int x = 0; x < t->x.cells + 2; x++)
            *turns++ = (float)((narrowing(&t->x, x, margin) + narrowing(&t->y, y, margin) -
                                t->blur * t->blur * log(t->sums.at[y][x] / even.at[y][x] / centre)) /
                               drift);
}

bool nl_steer(const nl_target *target, nl_buffer *scratch, nlholo_error *error)
{
    nl_problem problem = target->problem;
    nl_device *device = target->device;
    double own_plane = nl_target_middle(target);
    double per_metre = problem.optics.wavelength / (problem.optics.pitch * problem.optics.pitch);
    double drift = per_metre * nl_plane_z(problem, own_plane);
    double depth = per_metre * (nl_plane_z(problem, target->last_plane) - nl_plane_z(problem, target->first_plane));
    transport *t = nl_calloc(1, sizeof *t, error);
    if (!t)
        return false;
    set_up(t, problem, drift);
    float turns[NODES * NODES] = {0};
    bool done = true;
    /* One phase serves all the planes only of a scene that is thin for its distance. */
    if (fabs(drift) > fmax(fabs(depth), 1)) {
        done = pool_light(t, target, scratch, error);
        find_turns(t, drift, turns);
    }
    done = done && nl_buffer_upload(device, scratch, turns, sizeof turns, error);
    nl_pass pass = {NL_PASS_STEER, problem.width, problem.height,
                    .steer = {.sharp = target->sharp,
                              .turns = scratch->data,
                              .cells_x = t->x.cells,
                              .per_pixel_x = (float)t->x.cells / (float)problem.width,
                              .per_pixel_y = (float)t->y.cells / (float)problem.height,
                              .own_plane = (float)own_plane,
                              .drift = (float)(depth / nl_max(target->last_plane - target->first_plane, 1)),
                              .emitters = target->spare}};
    free(t);
    return done && device->ops->pass(device, &pass, error);
}
