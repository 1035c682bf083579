#include "scene/placement.h"

static nl_extent centre(int picture, double scale, int panel)
{
    double length = fmax(rint(picture * scale), 1);
    double start = trunc((panel - length) / 2);
    return (nl_extent){start, length, (int)fmax(start, 0), (int)fmin(length, panel)};
}

nl_placement nl_place(nl_size picture, nl_size panel, int fit)
{
    double across = (double)panel.width / picture.width;
    double down = (double)panel.height / picture.height;
    double scale = 1;
    if (fit != NL_FIT_NONE)
        scale = fit == NL_FIT_CONTAIN ? fmin(across, down) : fmax(across, down);
    return (nl_placement){centre(picture.width, scale, panel.width), centre(picture.height, scale, panel.height)};
}

/* Mitchell and Netravali's cubic. Sharper filters ring, and in linear light that shows as black fringes. */
static double cubic(double x)
{
    x = fabs(x);
    if (x < 1)
        return (7 * x - 12) * x * x + 16.0 / 3;
    return x < 2 ? ((-7.0 / 3 * x + 12) * x - 20) * x + 32.0 / 3 : 0;
}

/* How the visible pixels along one axis draw on the picture's. */
typedef struct axis {
    nl_extent extent;
    int pixels; /* of the picture */
    int taps;
    double width; /* of the filter, in those */
} axis;

static axis axis_of(nl_extent extent, int pixels)
{
    double width = fmax(pixels / extent.length, 1);
    return (axis){extent, pixels, extent.length == pixels ? 1 : (int)fmin(ceil(4 * width), pixels), width};
}

static int first_tap(axis a, int i)
{
    return nl_clamp((int)rint(nl_source_position(a.extent, i, a.pixels) - a.taps / 2.0), 0, a.pixels - a.taps);
}

static void find_weights(axis a, int *first, float *weights)
{
    for (int i = 0; i < a.extent.count; i++, weights += a.taps) {
        double offset = first_tap(a, i) + 0.5 - nl_source_position(a.extent, i, a.pixels);
        first[i] = first_tap(a, i) - first_tap(a, 0);
        double total = 0;
        for (int k = 0; k < a.taps; k++) {
            weights[k] = (float)cubic((offset + k) / a.width);
            total += weights[k];
        }
        for (int k = 0; k < a.taps; k++)
            weights[k] = (float)(weights[k] / total);
    }
}

/* Gives a pass its weights, and runs it. It reads from the axis's first tap. */
static bool resample_axis(nl_easel *easel, nl_pass pass, axis a, nlholo_error *error)
{
    size_t bytes = (size_t)a.extent.count * (sizeof(int) + (size_t)a.taps * sizeof(float));
    int *tables = nl_alloc(bytes, error);
    if (!tables)
        return false;
    find_weights(a, tables, (float *)(tables + a.extent.count));
    const int *sent = nl_easel_copy(easel, NL_STORE_TABLES, nl_block_of(tables, bytes), error);
    free(tables);
    if (!sent)
        return false;
    pass.resample.taps = a.taps;
    pass.resample.first = sent;
    pass.resample.weights = (const float *)(sent + a.extent.count);
    return nl_easel_run(easel, pass, error);
}

int nl_find_source_rows(nl_placement placement, int image_height, int *first_row)
{
    axis y = axis_of(placement.y, image_height);
    *first_row = first_tap(y, 0);
    return first_tap(y, placement.y.count - 1) + y.taps - *first_row;
}

/* Down the columns that will be needed, and then across them. */
bool nl_resample(nl_easel *easel, const float *picture, nl_size size, int first_row, nl_placement placement,
                 float *placed, nlholo_error *error)
{
    axis x = axis_of(placement.x, size.width);
    axis y = axis_of(placement.y, size.height);
    int columns = first_tap(x, placement.x.count - 1) + x.taps - first_tap(x, 0);
    size_t floats = (size_t)columns * (size_t)placement.y.count;
    float *halfway = nl_easel_room(easel, NL_STORE_HALFWAY, floats * sizeof *halfway, error);
    const float *corner = picture + (size_t)(first_tap(y, 0) - first_row) * (size_t)size.width + first_tap(x, 0);
    nl_pass down = {NL_PASS_RESAMPLE_DOWN, columns, placement.y.count,
                    .resample = {corner, (size_t)size.width, .to = halfway}};
    nl_pass across = {NL_PASS_RESAMPLE_ACROSS, placement.x.count, placement.y.count,
                      .resample = {.from = halfway, .from_width = (size_t)columns}};
    across.resample.to = placed;
    return halfway && resample_axis(easel, down, y, error) && resample_axis(easel, across, x, error);
}
