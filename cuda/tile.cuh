// A warp's tile of TILE by STRIP sums, and the two micro-kernels that add lines to it:
//
//     sum[i][x] += table[lines.taps[line] + output + i] * line[x]      for each line of the span
//
// Operands go from the cache straight into registers, so warps share nothing and never wait for each other.
#ifndef NL_CUDA_TILE_CUH
#define NL_CUDA_TILE_CUH

#include "lines.cuh"

// A thread's share, laid out as mma leaves it: sum[m][half][n] is output(n) of that half of pair(m).
struct Tile {
    nl_complex sum[4][2][8];

    __device__ static int pair(int m)
    {
        return 8 * m + lane() / 4;
    }

    __device__ static int output(int n)
    {
        return 4 * n + lane() % 4;
    }
};

// Single precision, on the ordinary cores.
__device__ inline void add_lines(Tile &tile, const Lines<nl_complex> &lines, Span span, const nl_complex *table,
                                 int output)
{
    int offset = span.begin < span.end ? lines.taps[span.begin] : 0;
    for (int line = span.begin; line < span.end; line++) {
        const nl_complex *taps = table + (offset + output);
        offset = lines.taps[nl_min(line + 1, span.end - 1)];
#pragma unroll
        for (int m = 0; m < 4; m++) {
            Pair<nl_complex> pair = lines.pair(line, Tile::pair(m));
#pragma unroll
            for (int k = 0; k < 16; k++) {
                nl_complex &sum = tile.sum[m][k % 2][k / 2];
                sum = nl_multiply_add(taps[Tile::output(k / 2)], pair.at[k % 2], sum);
            }
        }
    }
}

// c += a * b for a 16 by 16 a and a 16 by 8 b, with the fragments that the PTX manual gives for mma.m16n8k16.
__device__ inline void mma(float &c0, float &c1, float &c2, float &c3, Pair<Half> a0, Pair<Half> a1, unsigned b0,
                           unsigned b1)
{
    asm(
#if __CUDA_ARCH__ >= 800
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
#else
        "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};"
        "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
#endif
        : "+f"(c0), "+f"(c1), "+f"(c2), "+f"(c3)
        : "r"(a0.at[0].bits), "r"(a0.at[1].bits), "r"(a1.at[0].bits), "r"(a1.at[1].bits), "r"(b0), "r"(b1));
}

// A step's STEP complex lines are the 16 real terms of an mma. A thread brings two of them, four apart.
struct Step {
    Pair<Half> pairs[2][4];
    unsigned taps[2][4];
};

// Reads the steps of a span in turn. Past its end they add nothing.
class StepReader
{
public:
    __device__ StepReader(const Lines<Half> &lines, Span span, const Half *table, int output)
        : span(span), output(output), first(span.begin / STEP * STEP), offsets(lines.taps), table(table),
          pairs(&lines.pair(first + lane() % 4, Tile::pair(0))),
          ahead(&lines.pair(first + STEPS_AHEAD * STEP, 0) + lane() * (STEP * PAIRS / WARP))
    {
    }

    // The table offsets of WARP lines, one in each lane, from `skip` lines past the next step. A line outside the span
    // takes the zeros that pad the first table.
    __device__ int fetch_offsets(int skip) const
    {
        int line = first + skip + lane();
        return line >= span.begin && line < span.end ? offsets[line] : -output;
    }

    // The next step is the `index`th of those that `fetched` serves.
    __device__ void read(Step &step, int fetched, int index)
    {
        // This lane brings column c = lane / 4 of b, which is summed where lane % 4 = c / 2, as sum c % 2.
        int column_output = lane() / 4 % 2 * 4 + lane() / 8;
#pragma unroll
        for (int k = 0; k < 2; k++) {
            int offset = __shfl_sync(ALL_LANES, fetched + output, index * STEP + 4 * k + lane() % 4);
            const Half *taps = table + static_cast<unsigned>(offset + column_output);
#pragma unroll
            for (int i = 0; i < 4; i++) {
                step.pairs[k][i] = pairs[k * 4 * PAIRS + i * 32];
                step.taps[k][i] = taps[i * 8].bits;
            }
        }
        if (first + STEPS_AHEAD * STEP < span.end)
            asm volatile("prefetch.global.L2 [%0];" ::"l"(ahead));
        first += STEP;
        pairs += first < span.end ? STEP * PAIRS : 0;
        ahead += STEP * PAIRS;
        __syncwarp(); // or the compiler sinks these loads to their use
    }

private:
    static constexpr int STEPS_AHEAD = 4;

    Span span;
    int output;
    int first; // line of the next step
    const int *offsets;
    const Half *table;
    const Pair<Half> *pairs, *ahead;
};

__device__ inline void multiply(Tile &tile, const Step &step)
{
#pragma unroll
    for (int n = 0; n < 8; n += 2) {
        unsigned b0 = step.taps[0][n / 2];
        unsigned b1 = step.taps[1][n / 2];
#pragma unroll
        for (int m = 0; m < 4; m++) {
            auto &c = tile.sum[m];
            mma(c[0][n].re, c[0][n + 1].re, c[1][n].re, c[1][n + 1].re, step.pairs[0][m], step.pairs[1][m],
                for_real_sum(b0), for_real_sum(b1));
            mma(c[0][n].im, c[0][n + 1].im, c[1][n].im, c[1][n + 1].im, step.pairs[0][m], step.pairs[1][m],
                for_imaginary_sum(b0), for_imaginary_sum(b1));
        }
    }
}

// Half precision with single-precision sums, on the tensor cores. One step loads while the other is multiplied,
// and table offsets come a round of steps ahead.
__device__ inline void add_lines(Tile &tile, const Lines<Half> &lines, Span span, const Half *table, int output)
{
    if (span.begin >= span.end)
        return;
    StepReader reader(lines, span, table, output);
    Step steps[2];
    int fetched = reader.fetch_offsets(0);
    reader.read(steps[0], fetched, 0);
    for (int line = span.begin / STEP * STEP; line < span.end; line += WARP) {
        int following = reader.fetch_offsets(WARP - STEP);
#pragma unroll
        for (int index = 1; index <= WARP / STEP; index++) {
            reader.read(steps[index % 2], index < WARP / STEP ? fetched : following, index % (WARP / STEP));
            multiply(tile, steps[(index + 1) % 2]);
        }
        fetched = following;
    }
}

#endif
