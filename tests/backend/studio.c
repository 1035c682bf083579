#include "backend/studio.h"

static const nl_rect ALL = {0, 0, PANEL_WIDTH, PANEL_HEIGHT};

float wedge_grey(int step)
{
    return 0.3F + 0.15F * (float)step;
}

static void paint_hills(image picture, int left, int right)
{
    for (int y = 0; y < picture.height; y++) {
        for (int x = left; x < right; x++) {
            double ridge = tanh((y - 45 - 14 * sin(x / 17.0)) / 2);
            paint_rect(picture, (nl_rect){x, y, 1, 1}, (float)(0.62 - 0.2 * ridge + 0.1 * sin(x / 5.0 + y / 7.0)));
        }
    }
}

image paint_subject(subject kind)
{
    image picture = new_image(PANEL_WIDTH, PANEL_HEIGHT);
    if (kind == HILLS || kind == PORTRAIT)
        paint_hills(picture, kind == HILLS ? 0 : 50, kind == HILLS ? PANEL_WIDTH : 110);
    for (int step = 0; kind == WEDGE && step < WEDGE_STEPS; step++)
        paint_rect(picture, (nl_rect){step * PANEL_WIDTH / WEDGE_STEPS, 0, PANEL_WIDTH / WEDGE_STEPS, PANEL_HEIGHT},
                   wedge_grey(step));
    const nl_rect letter_f[] = {{40, 14, 14, 62}, {40, 14, 60, 14}, {40, 40, 44, 14}};
    for (size_t i = 0; kind == LETTER && i < COUNT(letter_f); i++)
        paint_rect(picture, letter_f[i], 1);
    if (kind == DOT || kind == WHITE)
        paint_rect(picture, kind == DOT ? (nl_rect){61, 33, 1, 1} : ALL, 1);
    return picture;
}

void in_each_studio(void **state, void (*test)(studio *s))
{
    const devices *all = *state;
    studio *s = zeros(1, sizeof *s);
    for (size_t i = 0; i < all->count; i++) {
        s->hologram.device = s->preview.device = all->list[i];
        test(s);
    }
    free_results(&s->hologram);
    free_results(&s->preview);
    set_file(&s->hologram, NULL, 0);
    set_file(&s->preview, NULL, 0);
    free(s);
}

image look_again(studio *s, const char *settings)
{
    return must_run(&s->preview, NLHOLO_PREVIEW, settings, s->hologram.results, s->hologram.count);
}

image shoot(studio *s, const image *inputs, size_t count, const char *settings, const char *preview_settings)
{
    must_run(&s->hologram, NLHOLO_HOLOGRAM, settings, inputs, count);
    return look_again(s, preview_settings);
}

tones tones_within(image picture, nl_rect rect, int channel)
{
    tones found = {.darkest = 1};
    for (int i = 0; i < rect.width * rect.height; i++) {
        double value = pixel_of(picture, rect.x + i % rect.width, rect.y + i / rect.width)[channel];
        found.mean += value / rect.width / rect.height;
        found.deviation += value * value / rect.width / rect.height;
        found.darkest = fmin(found.darkest, value);
        found.brightest = fmax(found.brightest, value);
    }
    found.deviation = sqrt(fmax(found.deviation - found.mean * found.mean, 0));
    return found;
}
