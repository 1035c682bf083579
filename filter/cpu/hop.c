/* The hop on the CPU, from one-dimensional FFTs. Rows that are only padding are never stored or transformed, and each
   block of columns goes forward, through the transfer function and back while it is in the cache. */
#include <string.h>

#include "core/error.h"
#include "core/fft.h"
#include "core/system.h"
#include "cpu/device.h"

enum { BLOCK = 8 }; /* a block of columns is one cache line wide */

typedef struct cpu_hop {
    nl_hop hop;
    const nl_fft *row_fft, *column_fft;
    nl_field rows;    /* the input, then its rows' spectra, then the output */
    nl_rect from, to; /* where in it the input and the output lie */
    nl_complex *sum;  /* [grid_width][grid_height] */
} cpu_hop;

typedef struct hop_step {
    const nl_cpu *cpu;
    const cpu_hop *hop;
    nl_transfer transfer;
    bool first, last;
} hop_step;

/* An odd number of cache lines, so that the samples of a column fall into different sets of the cache. */
static size_t staggered(int length)
{
    return nl_fft_stride(length) | BLOCK;
}

nl_hop *nl_cpu_hop_create(nl_device *device, nl_hop_shape shape, nlholo_error *error)
{
    cpu_hop *hop = nl_calloc(1, sizeof *hop, error);
    if (!hop)
        return NULL;
    int height = shape.height + 2 * shape.border;
    size_t stride = staggered(shape.grid_width);
    hop->row_fft = nl_fft_get(shape.grid_width, error);
    hop->column_fft = nl_fft_get(shape.grid_height, error);
    hop->rows =
        (nl_field){nl_alloc(stride * (size_t)height * sizeof(nl_complex), error), shape.grid_width, height, stride};
    if (shape.sums)
        hop->sum = nl_alloc((size_t)shape.grid_width * (size_t)shape.grid_height * sizeof(nl_complex), error);
    if (!hop->row_fft || !hop->column_fft || !hop->rows.data || (shape.sums && !hop->sum)) {
        nl_cpu_hop_destroy(device, &hop->hop);
        return NULL;
    }
    hop->from = nl_hop_window(shape, shape.outward);
    hop->to = nl_hop_window(shape, !shape.outward);
    hop->hop = (nl_hop){shape, nl_part_of(hop->rows, hop->from), nl_part_of(hop->rows, hop->to)};
    return &hop->hop;
}

void nl_cpu_hop_destroy(nl_device *device, nl_hop *hop)
{
    (void)device;
    cpu_hop *own = (cpu_hop *)hop;
    free(own->rows.data);
    free(own->sum);
    free(own);
}

/* Zeros all but `count` samples from `first`. */
static void pad(nl_complex *samples, int length, int first, int count)
{
    memset(samples, 0, (size_t)first * sizeof *samples);
    memset(samples + first + count, 0, (size_t)(length - first - count) * sizeof *samples);
}

static void forward_row(void *context, int y, int worker)
{
    const hop_step *step = context;
    nl_rect from = step->hop->from;
    nl_complex *padded = nl_cpu_scratch(step->cpu, worker);
    nl_complex *row = nl_row(step->hop->rows, from.y + y);
    memcpy(padded + from.x, row + from.x, (size_t)from.width * sizeof *row);
    pad(padded, step->hop->rows.width, from.x, from.width);
    nl_fft_forward(step->hop->row_fft, padded, row);
}

static void backward_row(void *context, int y, int worker)
{
    const hop_step *step = context;
    nl_complex *spectrum = nl_cpu_scratch(step->cpu, worker);
    nl_complex *row = nl_row(step->hop->rows, step->hop->to.y + y);
    memcpy(spectrum, row, (size_t)step->hop->rows.width * sizeof *row);
    nl_fft_backward(step->hop->row_fft, spectrum, row);
}

/* Takes a column, zero-padded here, through the transfer function into the sum, and the last sum back. */
static void run_column(const hop_step *step, int x, nl_complex *column, nl_complex *spectrum,
                       const nl_complex *transfer)
{
    const cpu_hop *hop = step->hop;
    size_t length = (size_t)hop->hop.shape.grid_height;
    pad(column, (int)length, hop->from.y, hop->from.height);
    nl_fft_forward(hop->column_fft, column, spectrum);
    step->cpu->kernels->multiply_even(spectrum, (int)length, transfer);
    if (!step->first) {
        const nl_complex *sum = hop->sum + (size_t)x * length;
        for (size_t y = 0; y < length; y++) {
            spectrum[y].re += sum[y].re;
            spectrum[y].im += sum[y].im;
        }
    }
    if (step->last)
        nl_fft_backward(hop->column_fft, spectrum, column);
    else
        memcpy(hop->sum + (size_t)x * length, spectrum, length * sizeof *spectrum);
}

/* Column c takes row c of `transfers`, or with `mirrored` row BLOCK - c. While it is transformed, a part of the block
   at `next` comes into the cache: the processor does not follow so long a stride by itself. */
static void run_block(const hop_step *step, int left, int next, nl_field columns, nl_field transfers, bool mirrored)
{
    nl_field rows = step->hop->rows;
    nl_rect from = step->hop->from;
    nl_rect to = step->hop->to;
    const nl_kernels *kernels = step->cpu->kernels;
    kernels->transpose(nl_part_of(columns, (nl_rect){from.y, 0, from.height, BLOCK}), nl_row(rows, from.y) + left,
                       rows.stride);
    for (int c = 0; c < BLOCK; c++) {
        for (int y = c; y < rows.height; y += BLOCK)
            __builtin_prefetch(nl_row(rows, y) + next, 0, 2);
        run_column(step, left + c, nl_row(columns, c), nl_row(columns, BLOCK),
                   nl_row(transfers, mirrored ? BLOCK - c : c));
    }
    if (step->last)
        kernels->transpose(nl_part_of(rows, (nl_rect){left, to.y, BLOCK, to.height}), columns.data + to.y,
                           columns.stride);
}

/* The transfer function is even in both frequencies, so a block and its mirror image share a quarter of its values. */
static void run_blocks(void *context, int index, int worker)
{
    const hop_step *step = context;
    nl_hop_shape shape = step->hop->hop.shape;
    nl_field columns = {nl_cpu_scratch(step->cpu, worker), shape.grid_height, BLOCK + 1, staggered(shape.grid_height)};
    nl_field transfers = nl_packed(nl_row(columns, columns.height), shape.grid_height / 2 + 1, BLOCK + 1);
    int left = index * BLOCK;
    for (int c = 0; c <= BLOCK; c++)
        step->cpu->kernels->transfer(nl_row(transfers, c), transfers.width, step->transfer, left + c);
    run_block(step, left, shape.grid_width - BLOCK - left, columns, transfers, false);
    run_block(step, shape.grid_width - BLOCK - left, left + BLOCK, columns, transfers, true);
}

bool nl_cpu_hop_run(nl_device *device, nl_hop *hop, nl_transfer transfer, bool first, bool last, nlholo_error *error)
{
    nl_cpu *cpu = (nl_cpu *)device;
    hop_step step = {cpu, (cpu_hop *)hop, transfer, first, last};
    size_t samples = 2 * (BLOCK + 1) * staggered(hop->shape.grid_height) + (size_t)hop->shape.grid_width;
    if (!nl_cpu_reserve(cpu, samples * sizeof(nl_complex), error))
        return false;
    nl_parallel(device->threads, hop->input.height, forward_row, &step);
    nl_parallel(device->threads, hop->shape.grid_width / BLOCK / 2, run_blocks, &step);
    if (last)
        nl_parallel(device->threads, hop->output.height, backward_row, &step);
    return true;
}
