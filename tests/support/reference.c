#include "support/reference.h"

#include "support/check.h"

/* The light of one point after a distance z, at offsets from 0 up to width and height. */
typedef struct point {
    nl_optics optics;
    double z;
    bool aperture;
    int width, height;
    double clearance; /* pixels between the steepest ray and the quadrature's nearest alias */
} point;

static double aperture(point p, double f)
{
    return p.aperture ? 0.5 * erfc((2 * p.optics.pitch * fabs(f) - 0.9) / 0.04) : 1;
}

static double complex transfer(point p, double fx, double fy)
{
    double lambda = p.optics.wavelength;
    double f2 = fx * fx + fy * fy;
    double rate = p.optics.fresnel ? -M_PI * lambda * f2 : 2 * M_PI * (sqrt(1 / (lambda * lambda) - f2) - 1 / lambda);
    return aperture(p, fx) * aperture(p, fy) * cexp(I * p.z * rate);
}

static double steepest_ray(point p)
{
    double sine = p.optics.wavelength / (2 * p.optics.pitch);
    return fabs(p.z) * sine / (p.optics.fresnel ? 1 : sqrt(1 - 2 * sine * sine)) / p.optics.pitch;
}

/* The midpoint rule over the positive half of the band. */
static int nodes_for(point p)
{
    return (int)((fmax(p.width, p.height) + steepest_ray(p) + p.clearance) / 2);
}

static double node(point p, int i, int nodes)
{
    return (i + 0.5) / (2 * nodes * p.optics.pitch);
}

/* to[d][r] = the integral over the band of from[r][f] exp(2 pi i f d), for even functions. */
static double complex *integrate(const double complex *from, int rows, int nodes, int offsets)
{
    double complex *to = zeros((size_t)offsets * (size_t)rows, sizeof *to);
    double *wave = zeros((size_t)nodes, sizeof *wave);
    for (int d = 0; d < offsets; d++) {
        for (int i = 0; i < nodes; i++)
            wave[i] = cos(M_PI * d * (i + 0.5) / nodes) / nodes;
        for (int r = 0; r < rows; r++) {
            double complex sum = 0;
            for (int i = 0; i < nodes; i++)
                sum += from[(size_t)r * (size_t)nodes + (size_t)i] * wave[i];
            to[d * rows + r] = sum;
        }
    }
    free(wave);
    return to;
}

static double complex *by_quadrature(point p)
{
    int nodes = nodes_for(p);
    double complex *spectrum = zeros((size_t)nodes * (size_t)nodes, sizeof *spectrum);
    for (int j = 0; j < nodes; j++)
        for (int i = 0; i <= j; i++)
            spectrum[j * nodes + i] = spectrum[i * nodes + j] = transfer(p, node(p, i, nodes), node(p, j, nodes));
    double complex *half = integrate(spectrum, nodes, nodes, p.width);
    double complex *pattern = integrate(half, p.width, nodes, p.height);
    free(half);
    free(spectrum);
    return pattern;
}

/* Rayleigh and Sommerfeld's first solution, or its paraxial form. */
static double complex *in_closed_form(point p)
{
    double complex *pattern = zeros((size_t)p.width * (size_t)p.height, sizeof *pattern);
    double k = 2 * M_PI / p.optics.wavelength;
    double z = fabs(p.z);
    double area = p.optics.pitch * p.optics.pitch;
    for (int y = 0; y < p.height; y++) {
        for (int x = 0; x < p.width; x++) {
            double aside2 = (x * x + y * y) * area;
            double r = p.optics.fresnel ? z : sqrt(z * z + aside2);
            double complex slope = (p.optics.fresnel ? 0 : 1 / r) - I * k;
            double complex value = area * z / (2 * M_PI * r * r) * slope * cexp(I * k * aside2 / (r + z));
            pattern[y * p.width + x] = p.z > 0 ? value : conj(value);
        }
    }
    return pattern;
}

/* From far enough, the panel sees only rays that the aperture passes untouched. The closed form lacks a few
   millionths from the band's edge until much farther. */
static double complex *pattern_of(point p)
{
    double reach = fabs(p.z) * p.optics.wavelength / (2 * p.optics.pitch * p.optics.pitch);
    bool far = p.aperture && fmax(p.width, p.height) + 5 * sqrt(2 * reach) < 0.7 * reach && reach > 5 * p.clearance;
    return far ? in_closed_form(p) : by_quadrature(p);
}

static void add_pattern(double complex *field, point p, const double complex *pattern, int x0, int y0, nl_complex a)
{
    for (int y = 0; y < p.height; y++)
        for (int x = 0; x < p.width; x++)
            field[y * p.width + x] += widen(a) * pattern[abs(y - y0) * p.width + abs(x - x0)];
}

static point point_on(nl_problem problem, int plane)
{
    double v = problem.planes == 1 ? 0.5 : (double)plane / (problem.planes - 1);
    return (point){problem.optics, -((1 - v) * problem.first_z + v * problem.last_z),
                   true,           problem.width,
                   problem.height, problem.tolerance < 2e-4 ? 400 : 80};
}

double complex *direct_sum(nl_problem problem, nl_emitters emitters)
{
    double complex *field = zeros((size_t)problem.width * (size_t)problem.height, sizeof *field);
    nl_rect rect = emitters.rect;
    int pixels = rect.width * rect.height;
    for (int plane = 0; plane < problem.planes; plane++) {
        point p = point_on(problem, plane);
        double complex *pattern = NULL;
        for (int i = 0; i < pixels; i++) {
            nl_complex a = emitters.amplitude[emitters.plane ? i : plane * pixels + i];
            if ((emitters.plane && emitters.plane[i] != plane) || widen(a) == 0)
                continue;
            pattern = pattern ? pattern : pattern_of(p);
            add_pattern(field, p, pattern, rect.x + i % rect.width, rect.y + i / rect.width, a);
        }
        free(pattern);
    }
    return field;
}

static double complex *line_table(point p)
{
    int nodes = nodes_for(p);
    double complex *spectrum = zeros((size_t)nodes, sizeof *spectrum);
    for (int i = 0; i < nodes; i++)
        spectrum[i] = transfer(p, node(p, i, nodes), 0);
    double complex *table = integrate(spectrum, 1, nodes, p.width > p.height ? p.width : p.height);
    free(spectrum);
    return table;
}

double complex *four_level_loop(nl_problem problem, nl_emitters stack)
{
    nl_rect rect = stack.rect;
    double complex *field = zeros((size_t)problem.width * (size_t)problem.height, sizeof *field);
    for (int plane = 0; plane < problem.planes; plane++) {
        double complex *table = line_table(point_on(problem, plane));
        const nl_complex *sheet = stack.amplitude + (size_t)plane * nl_sheet_size(stack);
        for (int c = 0; c < rect.width; c++) {
            for (int y = 0; y < problem.height; y++) {
                double complex column = 0;
                for (int r = 0; r < rect.height; r++)
                    column += widen(sheet[r * rect.width + c]) * table[abs(y - rect.y - r)];
                for (int x = 0; x < problem.width; x++)
                    field[y * problem.width + x] += column * table[abs(x - rect.x - c)];
            }
        }
        free(table);
    }
    return field;
}

double complex *direct_replay(nl_optics optics, double z, nl_field panel)
{
    point p = {optics, z, false, panel.width, panel.height, 4000};
    double complex *field = zeros((size_t)p.width * (size_t)p.height, sizeof *field);
    double complex *pattern = pattern_of(p);
    for (int y = 0; y < p.height; y++)
        for (int x = 0; x < p.width; x++)
            add_pattern(field, p, pattern, x, y, nl_row(panel, y)[x]);
    free(pattern);
    return field;
}
