/* The passes that make and read levels, against the C library, on a field that is not packed. */
#include "backend/trial.h"
#include "passes/run.h"
#include "support/copies.h"

enum { WIDTH = 301, HEIGHT = 19, STRIDE = 310, PIXELS = WIDTH * HEIGHT };

static const nl_carrier CARRIER = {0x12345678U, 0xC0000001U};
static const float GAIN = 0.8F;

typedef struct bench {
    nl_device *device;
    const nl_complex *host;
    nl_field field;
    nl_buffer scratch;
    nlholo_error error;
} bench;

static double carrier_turns(int x, int y)
{
    return ldexp(CARRIER.x, -32) * x + ldexp(CARRIER.y, -32) * y;
}

static double complex sample(const bench *b, int x, int y)
{
    return widen(b->host[nl_clamp(y, 0, HEIGHT - 1) * WIDTH + nl_min(x, WIDTH - 1)]);
}

static double exact_level(const bench *b, nl_pass_kind kind, int top, int x, int y)
{
    double complex value = sample(b, x, y);
    if (kind == NL_PASS_MAGNITUDE)
        return cabs(value) * GAIN * top;
    if (kind == NL_PASS_FRINGES)
        return (1 + GAIN * creal(value * cexp(2 * M_PI * I * carrier_turns(x, y)))) / 2 * top;
    double aside = 0;
    if (kind == NL_PASS_DOUBLE_PHASE) {
        value = 0;
        for (int dy = -1; dy <= 1; dy++)
            value += (sample(b, x / 2 * 2, y + dy) + sample(b, x / 2 * 2 + 1, y + dy)) / (dy ? 8 : 4);
        double complex lean = GAIN * value + fmax(0.05 - GAIN * cabs(value) / 2, 0);
        aside = ((x + y) % 2 ? -1 : 1) * acos(GAIN * creal(value * conj(lean)) / cabs(lean));
        value = lean;
    }
    return ((carg(value) + aside) / (2 * M_PI) + carrier_turns(x, y)) * (top + 1);
}

static void check_levels(bench *b, nl_pass_kind kind, int top)
{
    static uint16_t levels[PIXELS];
    nl_pass pass = {kind, WIDTH, HEIGHT, .quantise = {b->field, GAIN, CARRIER, top, 1, b->scratch.data}};
    assert_true(b->device->ops->pass(b->device, &pass, &b->error));
    assert_true(nl_buffer_download(b->device, levels, &b->scratch, sizeof levels, &b->error));
    for (int i = 0; i < PIXELS; i++) {
        assert_true(levels[i] <= top);
        assert_below(fabs(remainder(levels[i] - exact_level(b, kind, top, i % WIDTH, i / WIDTH), top + 1)),
                     0.5 + 5e-6 * top + 1e-4, b->device->name);
    }
}

static void check_measure(bench *b)
{
    nl_totals totals;
    assert_true(nl_measure(b->device, &b->scratch, b->field, &totals, &b->error));
    double peak = 0;
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        peak = fmax(peak, pow(cabs(widen(b->host[i])), 2));
        sum += pow(cabs(widen(b->host[i])), 2);
    }
    assert_below(fabs(totals.peak / peak - 1) + fabs(totals.seen / sum - 1), 1e-5, b->device->name);
}

void test_measure_and_quantise(void **state)
{
    const devices *all = *state;
    const nl_pass_kind kinds[] = {NL_PASS_PHASE, NL_PASS_MAGNITUDE, NL_PASS_DOUBLE_PHASE, NL_PASS_FRINGES};
    trial t = random_trial(problem_for(GREEN, WIDTH, HEIGHT, 0, 0, 1), SPECKLE, 11);
    for (size_t i = 0; i < all->count; i++) {
        bench b = {all->list[i], .host = t.emitters.amplitude};
        b.field = (nl_field){b.device->ops->alloc(b.device, sizeof(nl_complex) * STRIDE * HEIGHT, &b.error), WIDTH,
                             HEIGHT, STRIDE};
        REQUIRE(b.field.data && nl_buffer_reserve(b.device, &b.scratch, sizeof(uint16_t) * PIXELS, &b.error) &&
                    nl_field_upload(b.device, b.field, b.host, &b.error),
                "%s\n", b.error.message);
        check_measure(&b);
        for (size_t k = 0; k < 4 * COUNT(kinds); k++)
            check_levels(&b, kinds[k / 4], (2 << k % 4 * 5) - 1);
        nl_buffer_release(b.device, &b.scratch);
        b.device->ops->release(b.device, b.field.data);
    }
    free_trial(&t);
}
