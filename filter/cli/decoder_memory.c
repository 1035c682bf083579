#include "cli/decoder_memory.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static size_t limit_bytes, acquired_bytes;
static size_t next_ticket, served_ticket;

void nl_set_decoder_memory_limit(size_t bytes)
{
    limit_bytes = bytes;
}

void nl_acquire_decoder_memory(size_t bytes)
{
    pthread_mutex_lock(&lock);
    for (size_t ticket = next_ticket++;
         ticket != served_ticket || (acquired_bytes > 0 && acquired_bytes + bytes > limit_bytes);)
        pthread_cond_wait(&changed, &lock);
    served_ticket++;
    acquired_bytes += bytes;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

void nl_release_decoder_memory(size_t bytes)
{
    pthread_mutex_lock(&lock);
    acquired_bytes -= bytes;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}
