#include "core/fork.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>

#include "core/fft.h"

static atomic_bool is_cuda_used, is_cuda_inherited;

/* The child has only the thread that forks. With that thread's OpenMP pool still on record, the child's first parallel
   region would wait forever for the pool's threads. Both processes create a new pool when they need one. */
static void prepare_fork(void)
{
    omp_pause_resource_all(omp_pause_soft);
    nl_lock_fft_planner();
}

static void resume_child(void)
{
    nl_unlock_fft_planner();
    is_cuda_inherited = is_cuda_used;
}

__attribute__((constructor)) static void register_fork_handlers(void)
{
    pthread_atfork(prepare_fork, nl_unlock_fft_planner, resume_child);
}

void nl_note_cuda_use(void)
{
    is_cuda_used = true;
}

bool nl_is_cuda_inherited(void)
{
    return is_cuda_inherited;
}
