#include "preview/render.h"

#include <string.h>

#include "core/system.h"

enum { HUES = 256, GLYPH_ROWS = 7, LEGEND_UNITS = 24, LEAST_LEGEND_WIDTH = 64 };

typedef struct colour {
    uint8_t rgb[3];
} colour;

typedef struct canvas {
    const uint16_t *levels;
    int level_width, top;
    int width;
    colour *pixels;
    colour palette[HUES];
} canvas;

/* A tilted circle in Ottosson's Oklab: even steps all the way round, darkest at zero so that it reads in grey too. */
static colour hue(float turns)
{
    nl_complex round = nl_cis(turns + 0.8F);
    float lightness = 0.65F - 0.2F * nl_cis(turns).re;
    float a = 0.11F * round.re;
    float b = 0.11F * round.im;
    float l = powf(lightness + 0.39634F * a + 0.21580F * b, 3);
    float m = powf(lightness - 0.10556F * a - 0.06385F * b, 3);
    float s = powf(lightness - 0.08948F * a - 1.29149F * b, 3);
    return (colour){{nl_byte_of_light(4.07674F * l - 3.30771F * m + 0.23097F * s),
                     nl_byte_of_light(-1.26844F * l + 2.60976F * m - 0.34132F * s),
                     nl_byte_of_light(-0.00420F * l - 0.70342F * m + 1.70761F * s)}};
}

static colour *pixel_at(const canvas *job, int x, int y)
{
    return job->pixels + (size_t)y * (size_t)job->width + (size_t)x;
}

static void phase_row(void *context, int y, int worker)
{
    (void)worker;
    const canvas *job = context;
    const uint16_t *row = job->levels + (size_t)y * (size_t)job->level_width;
    for (int x = 0; x < job->level_width; x++)
        *pixel_at(job, x, y) = job->palette[(2 * HUES * row[x] / (job->top + 1) + 1) / 2 % HUES];
}

static void fill(const canvas *job, nl_rect rect, colour paint)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            *pixel_at(job, x, y) = paint;
}

/* 0, pi and 2 pi, drawn here because ImageMagick may have no fonts. */
static const char *const labels[3][GLYPH_ROWS] = {
    {" ### ", "#   #", "#   #", "#   #", "#   #", "#   #", " ### "},
    {"     ", "     ", "#####", " # # ", " # # ", " # # ", " # ##"},
    {" ###       ", "#   #      ", "    # #####", "   #   # # ", "  #    # # ", " #     # # ", "#####  # ##"},
};

static void draw_legend(const canvas *job, int top, int unit)
{
    const colour white = {{255, 255, 255}};
    int margin = 8 * unit;
    int length = job->width - 2 * margin;
    for (int x = 0; x < length; x++)
        fill(job, (nl_rect){margin + x, top + 3 * unit, 1, 7 * unit}, job->palette[x * HUES / length]);
    for (int i = 0; i < 3; i++) {
        int centre = margin + i * (length - unit) / 2;
        int columns = (int)strlen(labels[i][0]);
        fill(job, (nl_rect){centre, top + 10 * unit, unit, 2 * unit}, white);
        for (int row = 0; row < GLYPH_ROWS; row++)
            for (int column = 0; column < columns; column++)
                if (labels[i][row][column] == '#')
                    fill(job, (nl_rect){centre + (column - columns / 2) * unit, top + (14 + row) * unit, unit, unit},
                         white);
    }
}

uint8_t *nl_render_phase(const uint16_t *levels, int top, nl_size size, int threads, nlholo_output *picture,
                         nlholo_error *error)
{
    canvas job = {levels, size.width, top, .width = nl_max(size.width, LEAST_LEGEND_WIDTH)};
    int unit = nl_ceil_div(job.width, 500);
    int height = size.height + LEGEND_UNITS * unit;
    size_t bytes = (size_t)job.width * (size_t)height * sizeof(colour);
    job.pixels = nl_alloc(bytes, error);
    if (!job.pixels)
        return NULL;
    memset(job.pixels, 0, bytes);
    for (int i = 0; i < HUES; i++)
        job.palette[i] = hue((float)i / HUES);
    nl_parallel(threads, size.height, phase_row, &job);
    draw_legend(&job, size.height, unit);
    *picture = (nlholo_output){.width = job.width, .height = height, .channels = 3, .bits = 8};
    return job.pixels->rgb;
}
