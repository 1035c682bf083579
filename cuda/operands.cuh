// What both accumulation kernels share: their samples, the scaling of those, and which of them reach an output.
#ifndef NL_CUDA_OPERANDS_CUH
#define NL_CUDA_OPERANDS_CUH

#include <cuda_fp16.h>

#include "launch.cuh"

constexpr int STRIP = NL_GPU_STRIP; // samples in a line
constexpr int BAND = NL_GPU_BAND; // positions that a stack's plane keeps together, so that its table stays in the cache

// Tensor cores round their sums toward zero, so a long sum would shrink. It is stored and begun afresh this often.
constexpr int LONGEST_SUM = 16384;

static_assert(NL_MAX_SIDE <= LONGEST_SUM, "one sheet's lines must be one sum");

// Samples are nl_complex, or this: the real part in the low half, which is the order of mma's inner dimension.
struct Half {
    unsigned bits;
};

template <class Sample> __host__ __device__ Sample to_sample(nl_complex value);

template <> __host__ __device__ inline nl_complex to_sample(nl_complex value)
{
    return value;
}

template <> __host__ __device__ inline Half to_sample(nl_complex value)
{
    __half2_raw pair = __floats2half2_rn(value.re, value.im);
    return {pair.x | static_cast<unsigned>(pair.y) << 16U};
}

// Two samples of a line, which one load brings into neighbouring registers of an mma operand.
template <class Sample> struct alignas(2 * sizeof(Sample)) Pair {
    Sample at[2];
};

template <class Sample> __device__ Pair<Sample> to_pair(nl_complex first, nl_complex second, float scale)
{
    return {{to_sample<Sample>(nl_scale(first, scale)), to_sample<Sample>(nl_scale(second, scale))}};
}

// With a sample as (re, im), the real sum needs the tap as (re, -im) and the imaginary sum needs it as (im, re).
__device__ inline unsigned for_real_sum(unsigned tap)
{
    return tap ^ 0x80000000U;
}

__device__ inline unsigned for_imaginary_sum(unsigned tap)
{
    return tap << 16U | tap >> 16U;
}

// Half precision overflows at 65504 and loses digits below 6e-5, so operands are scaled to just under 32768. The factor
// is a power of two, which rounds nothing.
inline float scale_for(float largest)
{
    return largest > 0 ? exp2f(floorf(log2f(32768 / largest))) : 1;
}

// What to multiply by at each step from emitters to a field. The taps are already scaled.
struct Scales {
    Scales(const nl_lut *lut, float peak)
        : emitters(scale_for(peak)), lines(scale_for(peak * lut->gain) / lut->scale),
          field(1 / (lines * lut->scale * lut->scale))
    {
    }

    float emitters;
    float lines; // for sums of emitters that were not scaled
    float field;
};

struct Span {
    int begin, end;
};

// Of `bands` bands of `size` positions, those that lie within reach of `count` positions from `first`.
__host__ __device__ inline Span bands_reaching(int first, int count, int reach, int bands, int size)
{
    return {nl_clamp(first - reach, 0, bands * size) / size,
            nl_ceil_div(nl_clamp(first + count + reach, 0, bands * size), size)};
}

// Cuts a stack into even lots of at most `most` sheets, but at least one.
template <class Run> bool in_lots(nl_emitters stack, int most, Run run)
{
    int at_once = nl_ceil_div(stack.sheets, nl_ceil_div(stack.sheets, nl_max(most, 1)));
    for (int plane = stack.first_plane; plane < stack.first_plane + stack.sheets; plane += at_once)
        if (!run(nl_stack_within(stack, plane, plane + at_once)))
            return false;
    return true;
}

#endif
