#include "core/fft.h"

#include <fftw3.h>
#include <pthread.h>

#include "core/error.h"
#include "core/system.h"

struct nl_fft {
    int length;
    fftwf_plan forward, backward;
    nl_fft *next;
};

/* FFTW's planner is not re-entrant. */
static pthread_mutex_t planner = PTHREAD_MUTEX_INITIALIZER;
static nl_fft *known;

/* Plans are estimated: measured ones take seconds, and would make results differ from run to run. */
static nl_fft *create(int length, nlholo_error *error)
{
    size_t stride = nl_fft_stride(length);
    fftwf_complex *arrays = nl_alloc(2 * stride * sizeof *arrays, error);
    nl_fft *fft = arrays ? nl_calloc(1, sizeof *fft, error) : NULL;
    if (fft) {
        fft->length = length;
        fft->forward = fftwf_plan_dft_1d(length, arrays, arrays + stride, FFTW_FORWARD, FFTW_ESTIMATE);
        fft->backward = fftwf_plan_dft_1d(length, arrays, arrays + stride, FFTW_BACKWARD, FFTW_ESTIMATE);
        fft->next = known;
        known = fft;
    }
    free(arrays);
    return fft;
}

void nl_lock_fft_planner(void)
{
    pthread_mutex_lock(&planner);
}

void nl_unlock_fft_planner(void)
{
    pthread_mutex_unlock(&planner);
}

const nl_fft *nl_fft_get(int length, nlholo_error *error)
{
    nl_lock_fft_planner();
    const nl_fft *fft = known;
    while (fft && fft->length != length)
        fft = fft->next;
    if (!fft)
        fft = create(length, error);
    nl_unlock_fft_planner();
    return fft;
}

void nl_fft_forward(const nl_fft *fft, nl_complex *from, nl_complex *to)
{
    fftwf_execute_dft(fft->forward, (fftwf_complex *)from, (fftwf_complex *)to);
}

void nl_fft_backward(const nl_fft *fft, nl_complex *from, nl_complex *to)
{
    fftwf_execute_dft(fft->backward, (fftwf_complex *)from, (fftwf_complex *)to);
}
