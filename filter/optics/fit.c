/* Short tables by weighted least squares.

   An even table's spectrum is a cosine series, so all planes share one normal matrix. The Cholesky factor of a
   shorter table's matrix is the top left of a longer one's, and each step of the forward substitution takes a known
   amount off the misfit. One factorisation therefore finds the shortest table for every plane. */
#include "core/error.h"
#include "core/system.h"
#include "optics/tables.h"

/* The weight of zero frequency, where pictures have most of their light, against 1 for the whole band. */
static const double UNIFORM_WEIGHT = 4;

/* For the whole band: the least weight of a frequency, and the taps past the steepest ray. */
static const double BAND_EDGE_WEIGHT = 0.1;
enum { BAND_MARGIN = 10 };

typedef struct fitting {
    nl_slab slab;
    double misfit;
    int terms, points;
    double *weights; /* [points] */
    double *basis;   /* [terms][points] */
    double *factor;  /* [terms][terms], lower triangle */
    nl_tables *tables;
} fitting;

/* The steepest ray plus a margin, whose curve follows what solve() finds from 1 to 160 pixels. Past three digits the
   fit must follow light that the aperture all but shuts out, and the margin grows with the ray. */
double nl_fitted_reach(nl_optics optics, double z, double misfit)
{
    double ray = fabs(z) * nl_drift(optics, 0.5, 0.25);
    double digits = log10(1 / misfit);
    return ray + 0.55 * pow(digits, 2.5) * pow(fmax(ray, 1), fmax(0.133 * (digits - 3.2), 0));
}

static double frequency(const fitting *job, int point)
{
    return 0.5 * point / (job->points - 1);
}

static const double *term(const fitting *job, int d)
{
    return job->basis + (size_t)d * (size_t)job->points;
}

static double *factor_row(const fitting *job, int d)
{
    return job->factor + (size_t)d * (size_t)job->terms;
}

static void weigh(fitting *job)
{
    /* The floor keeps the gain near 1 where the aperture is shut. Left free it grows, and rounding noise with it. */
    double floor = job->slab.whole_band ? BAND_EDGE_WEIGHT : pow(job->misfit / 2, 2);
    double total = 0;
    for (int i = 0; i < job->points; i++) {
        double share = i == 0 || i == job->points - 1 ? 0.5 : 1;
        job->weights[i] = share * (pow(nl_aperture(frequency(job, i)), 2) + floor);
        total += job->weights[i];
    }
    for (int i = 0; i < job->points; i++)
        job->weights[i] /= total;
    job->weights[0] += UNIFORM_WEIGHT;
}

static void factorise(fitting *job)
{
    double *basis = job->basis;
    for (int d = 0; d < job->terms; d++)
        for (int i = 0; i < job->points; i++)
            *basis++ = (d ? 2 : 1) * cos(2 * NL_PI * d * frequency(job, i));
    for (int d = 0; d < job->terms; d++) {
        double *row = factor_row(job, d);
        for (int e = 0; e <= d; e++) {
            const double *above = factor_row(job, e);
            double sum = 0;
            for (int i = 0; i < job->points; i++)
                sum += job->weights[i] * term(job, d)[i] * term(job, e)[i];
            for (int k = 0; k < e; k++)
                sum -= row[k] * above[k];
            row[e] = e < d ? sum / above[e] : sqrt(sum);
        }
    }
}

/* Returns the reach, or -1 if no table of these terms is good enough. `target` is already weighted. */
static int solve(const fitting *job, int longest, const double complex *target, double complex *taps)
{
    double missed = 1 + UNIFORM_WEIGHT;
    int reach = -1;
    while (missed > job->misfit * job->misfit && reach < longest) {
        if (++reach == job->terms)
            return -1;
        const double *row = factor_row(job, reach);
        double complex sum = 0;
        for (int i = 0; i < job->points; i++)
            sum += term(job, reach)[i] * target[i];
        for (int k = 0; k < reach; k++)
            sum -= row[k] * taps[k];
        taps[reach] = sum / row[reach];
        missed -= creal(taps[reach] * conj(taps[reach]));
    }
    for (int d = reach; d >= 0; d--) {
        for (int k = d + 1; k <= reach; k++)
            taps[d] -= factor_row(job, k)[d] * taps[k];
        taps[d] /= factor_row(job, d)[d];
    }
    return reach;
}

/* Fits plane k, and its mirror image about the middle, whose table is the conjugate. */
static bool fit_pair(void *context, int k, nlholo_error *error)
{
    const fitting *job = context;
    double complex *target = nl_calloc((size_t)job->points + (size_t)job->terms, sizeof *target, error);
    if (!target)
        return false;
    double complex *taps = target + job->points;
    int mirror = job->slab.planes - 1 - k;
    double z = (mirror - k) * job->slab.spacing / 2;
    for (int i = 0; i < job->points; i++)
        target[i] = job->weights[i] * nl_factor(job->slab.optics, z, job->slab.pivot, frequency(job, i));
    double ray = fabs(z) * nl_drift(job->slab.optics, 0.5, job->slab.pivot);
    int reach = solve(job, job->slab.whole_band ? (int)ray + BAND_MARGIN : job->terms, target, taps);
    job->tables->reaches[k] = job->tables->reaches[mirror] = reach;
    for (int d = -reach; d <= reach; d++) {
        nl_table(job->tables, k)[d] = nl_narrow(taps[abs(d)]);
        nl_table(job->tables, mirror)[d] = nl_narrow(conj(taps[abs(d)]));
    }
    free(target);
    return reach >= 0 || NL_FAIL(error, NLHOLO_BAD_OPTION, "no table meets this tolerance: use method=fft");
}

/* Copies tables into storage no wider than the longest of them needs. */
static bool trim(nl_tables *tables, const nl_tables *wide, nlholo_error *error)
{
    int reach = 0;
    for (int k = 0; k < wide->count; k++)
        reach = nl_max(reach, wide->reaches[k]);
    if (!nl_tables_create(tables, wide->count, reach, error))
        return false;
    for (int k = 0; k < wide->count; k++) {
        tables->reaches[k] = wide->reaches[k];
        for (int d = -reach; d <= reach; d++)
            nl_table(tables, k)[d] = nl_table(wide, k)[d];
    }
    return true;
}

bool nl_tables_fit(nl_tables *tables, nl_slab slab, double misfit, int threads, nlholo_error *error)
{
    double depth = (slab.planes - 1) * slab.spacing / 2;
    int terms = depth == 0 ? 1 : (int)(1.25 * nl_fitted_reach(slab.optics, depth, misfit)) + 16;
    int points = 2 * terms + 64;
    nl_tables wide = {0};
    fitting job = {.slab = slab, .misfit = misfit, .terms = terms, .points = points, .tables = &wide};
    *tables = (nl_tables){0};
    job.weights = nl_calloc((size_t)(1 + terms) * (size_t)(points + terms), sizeof(double), error);
    if (!job.weights)
        return false;
    job.basis = job.weights + points;
    job.factor = job.basis + (size_t)terms * (size_t)points;
    weigh(&job);
    factorise(&job);
    bool done = nl_tables_create(&wide, slab.planes, terms - 1, error) &&
                nl_parallel_try(threads, (slab.planes + 1) / 2, fit_pair, &job, error) && trim(tables, &wide, error);
    nl_tables_destroy(&wide);
    free(job.weights);
    return done;
}
