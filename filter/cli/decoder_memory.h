/* A limit on the memory that all decoder processes take together. */
#ifndef NL_DECODER_MEMORY_H
#define NL_DECODER_MEMORY_H

#include <stddef.h>

void nl_set_decoder_memory_limit(size_t bytes);

/* Waits until `bytes` fit within the limit, or nothing else is being decoded. Callers are served in order. */
void nl_acquire_decoder_memory(size_t bytes);
void nl_release_decoder_memory(size_t bytes);

#endif
