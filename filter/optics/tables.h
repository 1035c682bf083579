/* Making look-up tables. After a failure too, they are freed with nl_tables_destroy. */
#ifndef NL_TABLES_H
#define NL_TABLES_H

#include "core/backend.h"
#include "optics/chirp.h"

/* Evenly spaced planes around a middle. */
typedef struct nl_slab {
    nl_optics optics;
    int planes;
    double spacing; /* from one plane to the next */
    double pivot;
    bool whole_band; /* the hop has no aperture */
} nl_slab;

/* For each plane, the shortest table that carries it to the slab's middle within `misfit`, as seen through the
   aperture. The tables leave the aperture itself to the hop.

   No short table follows the kink that the whole band has at Nyquist. Those tables stop a few taps past the steepest
   ray, and come as near as they can. */
bool nl_tables_fit(nl_tables *tables, nl_slab slab, double misfit, int threads, nlholo_error *error);

/* About the reach that nl_tables_fit finds for a plane z from the middle. */
double nl_fitted_reach(nl_optics optics, double z, double misfit);

/* Each chirp's own samples, out to `longest` or to where only `tail` is left. */
bool nl_tables_sample(nl_tables *tables, const nl_chirp *chirps, int count, int longest, double tail, int threads,
                      nlholo_error *error);

/* Tables of zeros, each of the full reach. */
bool nl_tables_create(nl_tables *tables, int count, int reach, nlholo_error *error);
void nl_tables_destroy(nl_tables *tables);

/* Tap 0 of a table. */
static inline nl_complex *nl_table(const nl_tables *tables, int table)
{
    return tables->taps + nl_table_centre(tables->reach, table);
}

#endif
