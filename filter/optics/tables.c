#include "optics/tables.h"

#include "core/error.h"
#include "core/system.h"

bool nl_tables_create(nl_tables *tables, int count, int reach, nlholo_error *error)
{
    *tables = (nl_tables){.count = count, .reach = reach};
    tables->taps = nl_calloc((size_t)count * (size_t)nl_table_length(reach), sizeof *tables->taps, error);
    tables->reaches = nl_calloc((size_t)count, sizeof *tables->reaches, error);
    if (!tables->taps || !tables->reaches)
        return false;
    for (int k = 0; k < count; k++)
        tables->reaches[k] = reach;
    return true;
}

void nl_tables_destroy(nl_tables *tables)
{
    free(tables->taps);
    free(tables->reaches);
    *tables = (nl_tables){0};
}

typedef struct sampling {
    nl_tables *tables;
    const nl_chirp *chirps;
} sampling;

static bool sample_table(void *context, int k, nlholo_error *error)
{
    const sampling *job = context;
    nl_complex *table = nl_table(job->tables, k);
    int reach = job->tables->reaches[k];
    if (!nl_chirp_sample(job->chirps[k], reach, table, error))
        return false;
    for (int d = 1; d <= reach; d++)
        table[-d] = table[d];
    return true;
}

static int sampled_reach(nl_chirp chirp, int longest, double tail)
{
    return (int)fmin(ceil(nl_reach(chirp.optics, chirp.z, chirp.aperture, tail)), longest);
}

bool nl_tables_sample(nl_tables *tables, const nl_chirp *chirps, int count, int longest, double tail, int threads,
                      nlholo_error *error)
{
    int reach = 0;
    for (int k = 0; k < count; k++)
        reach = nl_max(reach, sampled_reach(chirps[k], longest, tail));
    if (!nl_tables_create(tables, count, reach, error))
        return false;
    for (int k = 0; k < count; k++)
        tables->reaches[k] = sampled_reach(chirps[k], longest, tail);
    sampling job = {tables, chirps};
    return nl_parallel_try(threads, count, sample_table, &job, error);
}
