/* The way out from the panel: replay, the transposed tables, and the viewer that joins them. */
#include "optics/replay.h"
#include "backend/trial.h"
#include "optics/tables.h"
#include "optics/viewer.h"
#include "support/copies.h"

static nlholo_error error;

static void must(bool done)
{
    REQUIRE(done, "%s\n", error.message);
}

static nl_field random_field(int width, int height, uint64_t seed)
{
    nl_field field = nl_packed(zeros((size_t)width * (size_t)height, sizeof(nl_complex)), width, height);
    for (int i = 0; i < width * height; i++)
        field.data[i] = nl_narrow(uniform(&seed) * cexp(2 * M_PI * I * uniform(&seed)));
    return field;
}

static double complex inner(const nl_complex *a, const nl_complex *b, size_t count)
{
    double complex sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += conj(widen(a[i])) * widen(b[i]);
    return sum;
}

/* The result is for free(). */
static nl_complex *replay_on(nl_device *device, nl_viewing viewing, int index, nl_field panel)
{
    nl_replay replay = {0};
    nl_complex *seen = zeros((size_t)panel.width * (size_t)panel.height, sizeof *seen);
    must(nl_replay_prepare(&replay, device, viewing, &error) &&
         nl_field_upload(device, replay.propagator.hop->input, panel.data, &error) &&
         nl_propagate(&replay.propagator, index, true, true, &error) &&
         nl_field_download(device, seen, replay.propagator.hop->output, &error));
    nl_replay_destroy(&replay);
    return seen;
}

void test_replay_matches_the_direct_sum(void **state)
{
    const devices *all = *state;
    const nl_viewing viewings[] = {{GREEN, 0, 47, 30, 0.003, 0.003, 1}, {GREEN, 0, 47, 30, -0.02, 0.06, 5}};
    const struct {
        int viewing, index;
        double z;
    } cases[] = {{0, 0, 0.003}, {1, 0, -0.02}, {1, 1, 0}, {1, 4, 0.06}};
    nl_field panel = random_field(47, 30, 3);
    for (size_t k = 0; k < COUNT(cases); k++) {
        double complex *expected = direct_replay(GREEN, cases[k].z, panel);
        for (size_t i = 0; i < all->count; i++) {
            nl_complex *seen = replay_on(all->list[i], viewings[cases[k].viewing], cases[k].index, panel);
            assert_below(relative_error(seen, expected, 47 * 30), 1e-3, all->list[i]->name);
            free(seen);
        }
        free(expected);
    }
    free(panel.data);
}

/* Narrow beams just inside and just outside a stop of half Nyquist, along an axis and along the diagonal. */
void test_the_stop_is_round(void **state)
{
    enum { SIDE = 160 };
    const devices *all = *state;
    const double cases[][3] = {{0.22, 0, 1}, {0, -0.28, 0}, {-0.155, 0.155, 1}, {0.2, 0.2, 0}};
    nl_field panel = random_field(SIDE, SIDE, 0);
    for (size_t k = 0; k < COUNT(cases) * all->count; k++) {
        const double *c = cases[k % COUNT(cases)];
        for (int y = -SIDE / 2; y < SIDE / 2; y++)
            for (int x = -SIDE / 2; x < SIDE / 2; x++)
                nl_row(panel, y + SIDE / 2)[x + SIDE / 2] =
                    nl_narrow(cexp(2 * M_PI * I * (c[0] * x + c[1] * y) - (x * x + y * y) / 900.0));
        nl_viewing viewing = {k % 2 ? GREEN : GREEN_FRESNEL, 0.5, SIDE, SIDE, 0.002, 0.002, 1};
        nl_complex *seen = replay_on(all->list[k / COUNT(cases)], viewing, 0, panel);
        double passed = creal(inner(seen, seen, SIDE * SIDE) / inner(panel.data, panel.data, SIDE * SIDE));
        free(seen);
        assert_below(fabs(passed - c[2]), 1e-3, "the stop's error");
    }
    free(panel.data);
}

/* <accumulate(emitters), field> = <emitters, gather(field)>. Table 0 serves plane 2, so some planes have none. */
static void check_adjoint(nl_device *device, const nl_tables *tables, nl_emitters host, nl_field field)
{
    size_t samples = (size_t)field.width * (size_t)field.height;
    size_t bytes = nl_sheet_size(host) * sizeof(nl_complex);
    nl_complex *spread = zeros(samples, sizeof *spread);
    nl_complex *gathered = zeros(bytes, 1);
    nl_buffer buffers[3] = {0};
    nl_lut *lut = device->ops->lut_create(device, tables, &error);
    must(lut && nl_buffer_upload(device, &buffers[0], host.amplitude, bytes, &error) &&
         nl_buffer_reserve(device, &buffers[1], samples * sizeof *spread, &error) &&
         (!host.plane ||
          nl_buffer_upload(device, &buffers[2], host.plane, nl_sheet_size(host) * sizeof *host.plane, &error)));
    nl_emitters there = host;
    there.amplitude = buffers[0].data;
    there.plane = buffers[2].data;
    nl_field plane = nl_packed(buffers[1].data, field.width, field.height);
    must(device->ops->accumulate(device, lut, there, 2, false, plane, &error) &&
         nl_field_download(device, spread, plane, &error) && nl_field_upload(device, plane, field.data, &error) &&
         device->ops->gather(device, lut, plane, 2, there, &error) &&
         nl_buffer_download(device, gathered, &buffers[0], bytes, &error));
    double complex miss = inner(spread, field.data, samples) - inner(host.amplitude, gathered, nl_sheet_size(host));
    double size = sqrt(creal(inner(spread, spread, samples)));
    device->ops->lut_destroy(device, lut);
    for (size_t i = 0; i < COUNT(buffers); i++)
        nl_buffer_release(device, &buffers[i]);
    free(spread);
    free(gathered);
    assert_true(size > 0);
    assert_below(cabs(miss) / size, tables->coarse ? 2e-3 : 1e-5, device->name);
}

void test_gather_is_the_adjoint_of_accumulate(void **state)
{
    const devices *all = *state;
    const struct {
        int width, height, planes;
        double spacing;
        look kind;
    } cases[] = {{301, 70, 256, 2.4e-5, SLOPES}, {97, 41, 256, 2.4e-5, SPECKLE}, {130, 9, 40, 1e-3, SPARKS},
                 {3, 2, 7, 1e-6, SPECKLE},       {1, 1, 5, 0, LAYERS},           {270, 66, 9, 2e-3, LAYERS}};
    for (size_t k = 0; k < 2 * COUNT(cases); k++) {
        nl_problem problem = problem_for(GREEN, cases[k / 2].width, cases[k / 2].height, 0, 0, cases[k / 2].planes);
        bool sheet = cases[k / 2].kind == LAYERS;
        trial t = random_trial(problem, sheet ? SPECKLE : cases[k / 2].kind, k);
        nl_tables tables;
        nl_slab slab = {GREEN, problem.planes - 3, cases[k / 2].spacing, 0, k % 2};
        must(nl_tables_fit(&tables, slab, 1e-3, 1, &error));
        tables.coarse = k % 2;
        nl_emitters emitters = t.emitters;
        emitters.rect.x = emitters.rect.y = tables.reach;
        emitters.plane = sheet ? NULL : emitters.plane;
        emitters.first_plane = 2;
        nl_field field = random_field(problem.width + 2 * tables.reach, problem.height + 2 * tables.reach, k);
        for (size_t i = 0; i < all->count; i++)
            check_adjoint(all->list[i], &tables, emitters, field);
        free(field.data);
        nl_tables_destroy(&tables);
        free_trial(&t);
    }
}

/* A map's view and two frames: what each saw, and what each sends back. */
enum { WIDTH = 70, HEIGHT = 44, PIXELS = WIDTH * HEIGHT, VIEWS = 3 };

typedef struct exchange {
    nl_device *device;
    const uint16_t *map;
    nl_view views[VIEWS];
    nl_field replies[VIEWS];
    nl_complex seen[VIEWS][PIXELS], back[PIXELS];
} exchange;

static bool swap_fields(void *context, nl_sight sight, nlholo_error *failure)
{
    exchange *e = context;
    static nl_complex seen[PIXELS];
    static nl_complex reply[PIXELS];
    memset(reply, 0, sizeof reply);
    if (!nl_field_download(e->device, seen, sight.seen, failure))
        return false;
    for (int i = 0; i < PIXELS; i++) {
        int plane = e->views[sight.view].map ? e->map[i] : e->views[sight.view].plane;
        if (plane >= sight.first_plane && plane < sight.first_plane + sight.planes) {
            e->seen[sight.view][i] = seen[i];
            reply[i] = e->replies[sight.view].data[i];
        }
    }
    return nl_field_upload(e->device, sight.reply, reply, failure);
}

/* Returns the number of slabs. */
static int sweep_on(exchange *e, nl_problem problem, nl_field panel)
{
    nl_buffer map = {0};
    nl_buffer sheet = {0};
    nl_viewer *viewer = nl_viewer_create(e->device, nl_replay_problem(problem, 0), &error);
    must(viewer && nl_buffer_upload(e->device, &map, e->map, PIXELS * sizeof *e->map, &error) &&
         nl_buffer_reserve(e->device, &sheet, sizeof e->back, &error) &&
         nl_field_upload(e->device, nl_viewer_panel(viewer), panel.data, &error));
    e->views[0] = (nl_view){map.data, 0};
    e->views[1] = (nl_view){NULL, 0};
    e->views[2] = (nl_view){NULL, problem.planes * 2 / 3};
    nl_sweep sweep = {e->views, VIEWS, NULL, sheet.data, swap_fields, e, true, 1};
    must(nl_viewer_sweep(viewer, &sweep, &error) && nl_field_download(e->device, e->back, viewer->back->field, &error));
    int slabs = viewer->back->plan.slabs;
    nl_viewer_destroy(viewer);
    nl_buffer_release(e->device, &map);
    nl_buffer_release(e->device, &sheet);
    return slabs;
}

/* One slab, several, and one for each plane. */
void test_the_way_back_is_the_adjoint_of_the_views(void **state)
{
    const devices *all = *state;
    const nl_problem problems[] = {problem_for(GREEN, WIDTH, HEIGHT, 0.007, 0.008, 256),
                                   problem_for(GREEN, WIDTH, HEIGHT, -0.05, 0.07, 200),
                                   problem_for(GREEN, WIDTH, HEIGHT, 1.3, 0.005, 9)};
    static exchange e;
    nl_field panel = random_field(WIDTH, HEIGHT, 1);
    for (int view = 0; view < VIEWS; view++)
        e.replies[view] = random_field(WIDTH, HEIGHT, 2 + (uint64_t)view);
    for (size_t k = 0; k < COUNT(problems) * all->count; k++) {
        nl_problem problem = problems[k % COUNT(problems)];
        trial t = random_trial(problem, SPECKLE, k);
        e.device = all->list[k / COUNT(problems)];
        e.map = t.emitters.plane;
        int slabs = sweep_on(&e, problem, panel);
        free_trial(&t);
        assert_true(problem.planes == 256 ? slabs == 1 : slabs > 1);
        double complex miss = inner(e.back, panel.data, PIXELS);
        for (int view = 0; view < VIEWS; view++)
            miss -= inner(e.replies[view].data, e.seen[view], PIXELS);
        assert_below(cabs(miss) / sqrt(creal(inner(e.back, e.back, PIXELS))), 2e-3, e.device->name);
    }
    for (int view = 0; view < VIEWS; view++)
        free(e.replies[view].data);
    free(panel.data);
}

/* Every one of 256 planes is used. The panel has a hologram's spectrum: mostly low frequencies, and a little of all. */
void test_each_pixel_is_seen_on_its_own_plane(void **state)
{
    const devices *all = *state;
    nl_problem problem = problem_for(GREEN, WIDTH, HEIGHT, 0.005, 0.011, 256);
    static exchange e;
    static uint16_t map[PIXELS];
    static double complex expected[PIXELS];
    nl_field panel = random_field(WIDTH, HEIGHT, 5);
    for (int i = 0; i < PIXELS; i++) {
        map[i] = (uint16_t)(i / 3 % 256);
        panel.data[i] =
            nl_narrow(cexp(I * (0.3 * panel.data[i].re + 3 * sin(i % WIDTH / 4.0 + floor(1.0 * i / WIDTH) / 5))));
    }
    for (int plane = 0; plane < 256; plane++) {
        double z = nl_plane_z(problem, plane);
        nl_complex *seen = replay_on(all->list[0], (nl_viewing){GREEN, 0, WIDTH, HEIGHT, z, z, 1}, 0, panel);
        for (int i = 0; i < PIXELS; i++)
            expected[i] = map[i] == plane ? widen(seen[i]) : expected[i];
        free(seen);
    }
    e.map = map;
    e.replies[0] = e.replies[1] = e.replies[2] = panel;
    for (size_t i = 0; i < all->count; i++) {
        e.device = all->list[i];
        sweep_on(&e, problem, panel);
        assert_below(relative_error(e.seen[0], expected, PIXELS), 0.01, e.device->name);
    }
    free(panel.data);
}
