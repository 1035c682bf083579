/* One-dimensional FFTs on the host. */
#ifndef NL_FFT_H
#define NL_FFT_H

#include "core/samples.h"
#include "nlholo.h"

typedef struct nl_fft nl_fft;

/* The transforms of a length. They last as long as the process, and any thread may use them. */
const nl_fft *nl_fft_get(int length, nlholo_error *error);

/* The lock that nl_fft_get takes. */
void nl_lock_fft_planner(void);
void nl_unlock_fft_planner(void);

/* Unscaled. The arrays are distinct and aligned to 64 bytes; `from` is left as it was. */
void nl_fft_forward(const nl_fft *fft, nl_complex *from, nl_complex *to);
void nl_fft_backward(const nl_fft *fft, nl_complex *from, nl_complex *to);

/* The least length from `length` up that keeps the next array aligned. */
static inline size_t nl_fft_stride(int length)
{
    return (size_t)nl_ceil_div(length, 8) * 8;
}

#endif
