// The baselines on the GPU.
#include <cublas_v2.h>

#include "launch.cuh"

extern "C" {
#include "baselines.h"
#include "passes/run.h"
#include "support/copies.h"
}

namespace
{

constexpr int WARPS = 8;

void must_blas(cublasStatus_t status)
{
    must(status == CUBLAS_STATUS_SUCCESS ||
         NL_FAIL(&bench_error, NLHOLO_DEVICE_FAILED, "cuBLAS failed (status %d)", static_cast<int>(status)));
}

// Device memory for a matrix with packed rows.
class Matrix
{
public:
    Matrix(nl_device *device, int width, int height)
        : field{nullptr, width, height, static_cast<size_t>(width)}, device(device)
    {
        field.data = static_cast<nl_complex *>(need(device->ops->alloc(device, bytes(), &bench_error)));
    }

    Matrix(const Matrix &) = delete;
    Matrix &operator=(const Matrix &) = delete;

    ~Matrix()
    {
        device->ops->release(device, field.data);
    }

    size_t bytes() const
    {
        return field.stride * field.height * sizeof(nl_complex);
    }

    cuComplex *data() const
    {
        return reinterpret_cast<cuComplex *>(field.data);
    }

    nl_field field;

private:
    nl_device *device;
};

template <class Step> double time_lambda(nl_device *device, Step step)
{
    return time_step(device, [](void *context) { (*static_cast<Step *>(context))(); }, &step);
}

// sum += spectrum * T(z). `sine` is the direction sine of a frequency of one cycle a pixel.
__global__ void add_plane(nl_field spectrum, float sine, float wavelengths, nl_field sum)
{
    int x = thread_x();
    int y = block_y();
    if (x >= sum.width)
        return;
    float across = sine * static_cast<float>(nl_min(x, sum.width - x)) / static_cast<float>(sum.width);
    float down = sine * static_cast<float>(nl_min(y, sum.height - y)) / static_cast<float>(sum.height);
    float sine2 = across * across + down * down;
    nl_complex factor = nl_cis(-wavelengths * sine2 / (1 + sqrtf(1 - sine2)));
    nl_row(sum, y)[x] = nl_multiply_add(nl_row(spectrum, y)[x], factor, nl_row(sum, y)[x]);
}

// Row (plane, i) of the matrix is that plane's table, centred on pixel first + i.
__global__ void lay_out(const nl_complex *taps, int reach, int first, int per_plane, nl_field matrix)
{
    int row = warp_x();
    if (row >= matrix.height)
        return;
    for (int x = lane(); x < matrix.width; x += WARP) {
        int d = x - first - row % per_plane;
        nl_row(matrix, row)[x] = abs(d) <= reach ? taps[nl_table_centre(reach, row / per_plane) + d] : nl_complex{0, 0};
    }
}

// Even from -1 to 1. The tensor cores run faster on zeros than on real data.
__global__ void randomise(nl_field matrix)
{
    for (int x = thread_x(); x < matrix.width; x += WARPS * WARP) {
        auto *halves = reinterpret_cast<__half *>(nl_row(matrix, block_y()) + x);
        uint64_t random = nl_scramble(reinterpret_cast<uint64_t>(halves));
        for (int i = 0; i < 4; i++)
            halves[i] = static_cast<float>(static_cast<int16_t>(random >> 16 * i)) / 32768;
    }
}

cublasHandle_t open_blas(const nl_gpu *gpu)
{
    cublasHandle_t blas = nullptr;
    must_blas(cublasCreate(&blas));
    must_blas(cublasSetStream(blas, gpu->stream));
    return blas;
}

} // namespace

double time_cufft_loop(nl_device *device, const plane_loop *loop)
{
    nl_gpu *gpu = nl_gpu_of(device);
    nl_sent sent = {};
    nl_emitters map = loop->map;
    must(nl_emitters_send(device, &sent, &map, &bench_error));
    Matrix grid(device, loop->width, loop->height);
    Matrix sum(device, loop->width, loop->height);
    cufftHandle fft = 0;
    must(nl_cufft_ok(cufftPlan2d(&fft, loop->height, loop->width, CUFFT_C2C), "planning", &bench_error) &&
         nl_cufft_ok(cufftSetStream(fft, gpu->stream), "planning", &bench_error));
    double seconds = time_lambda(device, [&] {
        must(nl_cuda_ok(cudaMemsetAsync(sum.data(), 0, sum.bytes(), gpu->stream), "clearing", &bench_error));
        for (int plane = 0; plane < loop->planes; plane++) {
            double z = loop->depth * (0.5 - static_cast<double>(plane) / (loop->planes - 1));
            must(
                nl_place_emitters(device, map, plane, grid.field, &bench_error) &&
                nl_cufft_ok(cufftExecC2C(fft, grid.data(), grid.data(), CUFFT_FORWARD), "transforming", &bench_error) &&
                launch(gpu, add_plane, WARPS, nl_ceil_div(loop->width, WARP), loop->height, &bench_error, grid.field,
                       static_cast<float>(loop->wavelength / loop->pitch), static_cast<float>(z / loop->wavelength),
                       sum.field));
        }
    });
    must(nl_field_download(device, loop->spectrum, sum.field, &bench_error) &&
         nl_cufft_ok(cufftDestroy(fft), "closing", &bench_error));
    nl_sent_release(device, &sent);
    return seconds;
}

// cuBLAS's matrices are ours transposed. Stage one runs down the columns, which is the shorter way on a wide panel.
double time_cgemm(nl_device *device, const nl_tables *tables, nl_emitters stack, nl_field result)
{
    nl_gpu *gpu = nl_gpu_of(device);
    nl_rect rect = stack.rect;
    int width = result.width;
    int height = result.height;
    nl_sent sent = {};
    Matrix taps(device, nl_table_length(tables->reach), tables->count);
    Matrix down(device, height, stack.sheets * rect.height);
    Matrix across(device, width, stack.sheets * rect.width);
    Matrix lines(device, height, stack.sheets * rect.width);
    Matrix field(device, width, height);
    must(nl_emitters_send(device, &sent, &stack, &bench_error) &&
         nl_field_upload(device, taps.field, tables->taps, &bench_error) &&
         launch(gpu, lay_out, WARPS, down.field.height, 1, &bench_error, taps.field.data, tables->reach, rect.y,
                rect.height, down.field) &&
         launch(gpu, lay_out, WARPS, across.field.height, 1, &bench_error, taps.field.data, tables->reach, rect.x,
                rect.width, across.field));
    cublasHandle_t blas = open_blas(gpu);
    must_blas(cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH));
    const cuComplex one = {1, 0};
    const cuComplex zero = {0, 0};
    double seconds = time_lambda(device, [&] {
        must_blas(cublasCgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_T, height, rect.width, rect.height, &one,
                                            down.data(), height, static_cast<long long>(height) * rect.height,
                                            reinterpret_cast<const cuComplex *>(stack.amplitude), rect.width,
                                            static_cast<long long>(nl_sheet_size(stack)), &zero, lines.data(), height,
                                            static_cast<long long>(height) * rect.width, stack.sheets));
        must_blas(cublasCgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, width, height, lines.field.height, &one, across.data(),
                              width, lines.data(), height, &zero, field.data(), width));
    });
    must(nl_field_download(device, result.data, field.field, &bench_error));
    must_blas(cublasDestroy(blas));
    nl_sent_release(device, &sent);
    return seconds;
}

// A complex sample's room holds four halves. The terms of the sum lie side by side, which is what cuBLAS likes best.
double time_real_product(nl_device *device, int rows, int columns, int terms)
{
    nl_gpu *gpu = nl_gpu_of(device);
    Matrix a(device, terms / 4, rows);
    Matrix b(device, terms / 4, columns);
    Matrix product(device, rows, columns);
    must(launch(gpu, randomise, WARPS, WARPS, rows, &bench_error, a.field) &&
         launch(gpu, randomise, WARPS, WARPS, columns, &bench_error, b.field));
    cublasHandle_t blas = open_blas(gpu);
    auto time = [&](const Matrix &left, const Matrix &right) {
        const float one = 1;
        const float zero = 0;
        return time_lambda(device, [&] {
            must_blas(cublasGemmEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, left.field.height, right.field.height, terms, &one,
                                   left.data(), CUDA_R_16F, terms, right.data(), CUDA_R_16F, terms, &zero,
                                   product.data(), CUDA_R_32F, left.field.height, CUBLAS_COMPUTE_32F,
                                   CUBLAS_GEMM_DEFAULT));
        });
    };
    double seconds = fmin(time(a, b), time(b, a));
    must_blas(cublasDestroy(blas));
    return seconds;
}
