/* Threads, large blocks of memory and the clock. What is inline serves the filters and the command too. */
#ifndef NL_SYSTEM_H
#define NL_SYSTEM_H

#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <time.h>
#include <unistd.h>

#include "core/error.h"

/* `worker` is below the thread count, and no two tasks run under one worker at once. */
typedef void nl_task(void *context, int index, int worker);

/* Runs task 0 to count - 1, in any order. A task's result must not depend on its worker. */
void nl_parallel(int threads, int count, nl_task *task, void *context);

/* The same for tasks that can fail. After a failure, which is reported, no more of them start. */
typedef bool nl_fallible_task(void *context, int index, nlholo_error *error);
bool nl_parallel_try(int threads, int count, nl_fallible_task *task, void *context, nlholo_error *error);

/* Rows of bytes on the host. */
typedef struct nl_block {
    const void *data;
    size_t row_bytes, rows;
    ptrdiff_t stride;
} nl_block;

static inline nl_block nl_block_of(const void *data, size_t bytes)
{
    return (nl_block){data, bytes, 1, (ptrdiff_t)bytes};
}

/* Copies `bytes` bytes of a block from its `first`, leaving the gaps out. One core cannot keep memory busy. */
void nl_copy(int threads, void *to, nl_block from, size_t first, size_t bytes);

/* Uninitialised memory for free(), aligned for any vector and no more: glibc would map a block that is aligned to a
   page afresh for every frame. */
static inline void *nl_alloc(size_t bytes, nlholo_error *error)
{
    const size_t huge_page = (size_t)2 << 20;
    void *memory = NULL;
    if (posix_memalign(&memory, 64, bytes) != 0) {
        nl_report_no_memory(error, bytes);
        return NULL;
    }
    size_t lead = (uintptr_t)memory % (size_t)getpagesize();
    if (bytes >= huge_page) /* faulting a frame in by small pages takes longer than transforming it */
        madvise((char *)memory - lead, lead + bytes, MADV_HUGEPAGE);
    return memory;
}

/* In bytes, with swap. */
static inline size_t nl_machine_memory(void)
{
    struct sysinfo machine;
    sysinfo(&machine);
    return (machine.totalram + machine.totalswap) * machine.mem_unit;
}

static inline double nl_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
