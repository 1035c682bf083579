#include "core/system.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

void nl_parallel(int threads, int count, nl_task *task, void *context)
{
    atomic_int next = 0;
    /* The team keeps its size whatever the count, since OpenMP ends the threads that a smaller team leaves out. */
#pragma omp parallel for num_threads(threads) if (count > 1)
    for (int worker = 0; worker < threads; worker++)
        for (int index = next++; index < count; index = next++)
            task(context, index, worker);
}

typedef struct attempt {
    nl_fallible_task *task;
    void *context;
    nlholo_error *error;
    atomic_bool failed;
} attempt;

static void try_task(void *context, int index, int worker)
{
    (void)worker;
    attempt *job = context;
    nlholo_error error;
    if (!job->failed && !job->task(job->context, index, &error) && !atomic_exchange(&job->failed, true))
        *job->error = error;
}

bool nl_parallel_try(int threads, int count, nl_fallible_task *task, void *context, nlholo_error *error)
{
    attempt job = {task, context, error, false};
    nl_parallel(threads, count, try_task, &job);
    return !job.failed;
}

enum { COPY_TASK = 1 << 17 }; /* bytes */

typedef struct copying {
    char *to;
    nl_block from;
    size_t first, bytes;
} copying;

static void copy_part(void *context, int index, int worker)
{
    (void)worker;
    const copying *job = context;
    size_t at = (size_t)index * COPY_TASK;
    size_t end = MIN(at + COPY_TASK, job->bytes);
    while (at < end) {
        size_t row = (job->first + at) / job->from.row_bytes;
        size_t column = (job->first + at) % job->from.row_bytes;
        size_t bytes = MIN(end - at, job->from.row_bytes - column);
        memcpy(job->to + at, (const char *)job->from.data + (ptrdiff_t)row * job->from.stride + column, bytes);
        at += bytes;
    }
}

void nl_copy(int threads, void *to, nl_block from, size_t first, size_t bytes)
{
    nl_parallel(threads, (int)howmany(bytes, COPY_TASK), copy_part, &(copying){to, from, first, bytes});
}
