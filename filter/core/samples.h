/* Sample types and per-sample formulas, compiled by both cc and nvcc. The formulas have no branches or library
   calls that would keep a loop from being vectorised. */
#ifndef NL_SAMPLES_H
#define NL_SAMPLES_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define NL_INLINE static inline __host__ __device__
#else
#define NL_INLINE static inline __attribute__((always_inline))
#endif

#define NL_PI 3.14159265358979323846

typedef struct __attribute__((aligned(8))) nl_complex {
    float re, im;
} nl_complex;

typedef struct nl_rect {
    int x, y, width, height;
} nl_rect;

NL_INLINE size_t nl_area(nl_rect rect)
{
    return (size_t)rect.width * (size_t)rect.height;
}

/* A view of complex samples; rows lie `stride` samples apart. */
typedef struct nl_field {
    nl_complex *data;
    int width, height;
    size_t stride;
} nl_field;

NL_INLINE nl_complex *nl_row(nl_field field, int y)
{
    return field.data + (size_t)y * field.stride;
}

/* Member by member, since gcc vectorises no loop that copies a struct. */
NL_INLINE nl_complex nl_get(nl_field field, int x, int y)
{
    nl_complex value = {nl_row(field, y)[x].re, nl_row(field, y)[x].im};
    return value;
}

NL_INLINE void nl_put(nl_field field, int x, int y, nl_complex value)
{
    nl_row(field, y)[x].re = value.re;
    nl_row(field, y)[x].im = value.im;
}

NL_INLINE nl_field nl_packed(void *samples, int width, int height)
{
    nl_field field = {(nl_complex *)samples, width, height, (size_t)width};
    return field;
}

NL_INLINE nl_field nl_part_of(nl_field field, nl_rect rect)
{
    nl_field part = {nl_row(field, rect.y) + rect.x, rect.width, rect.height, field.stride};
    return part;
}

NL_INLINE int nl_min(int a, int b)
{
    return a < b ? a : b;
}

NL_INLINE int nl_max(int a, int b)
{
    return a > b ? a : b;
}

NL_INLINE int nl_clamp(int value, int low, int high)
{
    return nl_min(nl_max(value, low), high);
}

/* fminf and fmaxf are calls, for the sake of NaN. */
NL_INLINE float nl_lesser(float a, float b)
{
    return a < b ? a : b;
}

NL_INLINE float nl_greater(float a, float b)
{
    return a > b ? a : b;
}

NL_INLINE int nl_ceil_div(int value, int unit)
{
    return (value + unit - 1) / unit;
}

NL_INLINE nl_complex nl_complex_of(float re, float im)
{
    nl_complex value = {re, im};
    return value;
}

NL_INLINE nl_complex nl_conjugate(nl_complex a)
{
    return nl_complex_of(a.re, -a.im);
}

NL_INLINE nl_complex nl_multiply(nl_complex a, nl_complex b)
{
    nl_complex product = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    return product;
}

NL_INLINE nl_complex nl_multiply_add(nl_complex a, nl_complex b, nl_complex sum)
{
    nl_complex result = {sum.re + a.re * b.re - a.im * b.im, sum.im + a.re * b.im + a.im * b.re};
    return result;
}

NL_INLINE nl_complex nl_scale(nl_complex a, float factor)
{
    nl_complex product = {a.re * factor, a.im * factor};
    return product;
}

NL_INLINE float nl_power(nl_complex a)
{
    return a.re * a.re + a.im * a.im;
}

/* The nearest whole number, for |x| < 2^22: adding 1.5 * 2^23 leaves no bits for a fraction. */
NL_INLINE float nl_round(float x)
{
    return (x + 12582912.0F) - 12582912.0F;
}

/* exp(2 pi i turns), good to 3e-7: Taylor series of half the angle, then squared. */
NL_INLINE nl_complex nl_cis(float turns)
{
    float x = (turns - nl_round(turns)) * (float)NL_PI;
    float q = x * x;
    float sine = 1.0F / 362880 - q * (1 / 39916800.0F);
    float cosine = 1.0F / 40320 - q * (1.0F / 3628800 - q * (1 / 479001600.0F));
    nl_complex half = {1 - q * (0.5F - q * (1.0F / 24 - q * (1.0F / 720 - q * cosine))),
                       x * (1 - q * (1.0F / 6 - q * (1.0F / 120 - q * (1.0F / 5040 - q * sine))))};
    return nl_multiply(half, half);
}

/* arg(a) in turns, from -0.5 to 0.5 and good to 1e-7; 0 for a = 0. */
NL_INLINE float nl_turns_of(nl_complex a)
{
    float x = fabsf(a.re);
    float y = fabsf(a.im);
    float low = x < y ? x : y;
    float high = x < y ? y : x;
    /* Past tan(pi/8) measure from the diagonal, so that a short arctangent series serves. */
    float fold = low > 0.41421356F * high ? 1.0F : 0.0F;
    float t = (low - fold * high) / (high + fold * low + 1e-37F);
    float q = t * t;
    float tail = 1.0F / 7 - q * (1.0F / 9 - q * (1.0F / 11 - q * (1.0F / 13)));
    float turns = 0.125F * fold + (float)(0.5 / NL_PI) * t * (1 - q * (1.0F / 3 - q * (1.0F / 5 - q * tail)));
    turns = 0.125F - copysignf(0.125F - turns, x - y);
    turns = 0.25F - copysignf(0.25F - turns, a.re + 0.0F);
    return copysignf(turns, a.im);
}

/* sqrt(1 - u - v) - sqrt(1 - u) - sqrt(1 - v) + 1 for squared direction sines u and v, without cancellation.
   Times z / wavelength, these are the turns of the exact propagator that do not split into an x and a y factor. */
NL_INLINE float nl_coupling(float u, float v)
{
    float a = sqrtf(1 - u);
    float b = sqrtf(1 - v);
    float r = sqrtf(1 - u - v);
    return -u * v * (1 + a + b + r) / ((1 + a) * (1 + b) * (r + a) * (r + b));
}

/* The transfer function of one hop, on an FFT grid. It is even in both frequencies. */
typedef struct nl_transfer {
    const nl_complex *along_x, *along_y; /* the separable factors, a value for each bin */
    const float *square_x, *square_y;    /* each bin's squared frequency, as a fraction of Nyquist's */
    float sine2;                         /* the squared direction sine at Nyquist; 0 where nothing couples */
    float wavelengths;                   /* z / wavelength */
    float stop2;                         /* higher squared frequencies are blocked */
} nl_transfer;

NL_INLINE nl_complex nl_transfer_at(nl_transfer transfer, int x, int y)
{
    float u = transfer.square_x[x];
    float v = transfer.square_y[y];
    nl_complex coupled = nl_cis(transfer.wavelengths * nl_coupling(transfer.sine2 * u, transfer.sine2 * v));
    coupled = nl_scale(coupled, u + v <= transfer.stop2 ? 1.0F : 0.0F);
    return nl_multiply(nl_multiply(transfer.along_x[x], transfer.along_y[y]), coupled);
}

/* Of red, green and blue in Rec. 709. */
#define NL_LUMINANCE_WEIGHTS {0.2126F, 0.7152F, 0.0722F}

NL_INLINE float nl_weigh(const float weights[3], const float rgb[3])
{
    return weights[0] * rgb[0] + weights[1] * rgb[1] + weights[2] * rgb[2];
}

/* The sRGB value of an amplitude's light, clipped to 1 and good to 1e-5. The curve is a^(5/6), which is
   a * (a^(1/8))^(-4/3); the eighth root stays so near 0.85 that a binomial series serves. */
NL_INLINE float nl_srgb_of_amplitude(float amplitude)
{
    float a = nl_lesser(amplitude, 1);
    float t = sqrtf(sqrtf(sqrtf(a))) * (1 / 0.85F) - 1;
    float tail = 455.0F / 243 - t * (1456.0F / 729 - t * (13832.0F / 6561 - t * (43472.0F / 19683)));
    float series = 1 - t * (4.0F / 3 - t * (14.0F / 9 - t * (140.0F / 81 - t * tail)));
    return a * a <= 0.0031308F ? 12.92F * a * a : 1.055F * 1.2419614F * a * series - 0.055F;
}

NL_INLINE uint8_t nl_byte_of_light(float light)
{
    return (uint8_t)(int)nl_round(255 * nl_srgb_of_amplitude(sqrtf(nl_greater(light, 0))));
}

#endif
