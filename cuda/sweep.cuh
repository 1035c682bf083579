// The accumulation kernel for stacks on Hopper. Four warps hold SWEEP by STRIP sums in registers, and loop over the
// bands, of every depth plane, that reach them:
//
//     sum[i][x] += table[output + i - position] * line[x]      for each line of each band
//
// The lines are wgmma's operand in shared memory. Its other operand, the table, is the same along each diagonal, so a
// thread makes its share of that for a whole band from seven taps.
#ifndef NL_CUDA_SWEEP_CUH
#define NL_CUDA_SWEEP_CUH

#include <climits>

#include "operands.cuh"
#include "warpgroup.cuh"

constexpr int SWEEP_WARPS = 4;
constexpr int SWEEP = NL_GPU_SWEEP; // outputs that a block makes of each sample
constexpr int QUAD = 4;             // lines whose samples lie side by side, as the terms of a core
constexpr int QUADS = BAND / QUAD;

static_assert(SWEEP == 4 * 32 && STRIP == 64 && QUADS == 4, "a band is four by two products, each of 32 outputs");

// The lines of one sheet at BAND consecutive positions.
struct alignas(128) Band {
    Half samples[QUADS][STRIP][QUAD];
};

// Each strip has `count` positions for bands, and at each of those a band of each of `sheets`.
struct Bands {
    Band *data;
    int first_strip, strips, count, sheets;
    int first_table = 0;
    int strips_per_table = INT_MAX; // strips beyond those take the tables after
    int origin = 0;                 // the output that lies at position 0
    int reach = 0;

    __host__ __device__ size_t index(int strip, int position, int sheet) const
    {
        return (static_cast<size_t>(strip) * count + position) * sheets + sheet;
    }
};

// A thread's share, laid out as wgmma leaves it. The matrices' upper rows are real parts, and the lower imaginary.
struct SweepTile {
    float parts[4][32];

    __device__ static int output(int m)
    {
        return 32 * warp_in_block() + lane() / 16 * 16 + QUAD * m + lane() / 4 % 4;
    }

    __device__ static int sample(int n)
    {
        return n / 2 * 8 + lane() % 4 * 2 + n % 2;
    }

    __device__ nl_complex sum(int m, int n) const
    {
        return {parts[m][n / 2 * 4 + n % 2], parts[m][n / 2 * 4 + n % 2 + 2]};
    }
};

// A ring of slots in shared memory, through which the bands that reach a tile pass with their taps.
class BandReader
{
public:
    static constexpr int SLOTS = 2 * SWEEP_WARPS;
    static constexpr int DIAGONALS = 2 * QUADS - 1;
    static constexpr int TAPS = SWEEP + BAND + NL_TABLE_ALIGNMENT; // a copy starts on a multiple of the last
    static_assert(TAPS <= NL_TABLE_PAD && NL_TABLE_ALIGNMENT * sizeof(Half) == 16, "copies must suit the tables");

    struct Ring {
        Band bands[SLOTS];
        Half taps[SLOTS][TAPS];
        Delivery deliveries[SLOTS];
    };

    __device__ BandReader(Ring &ring, const Bands &bands, const Half *table, int strip, int output)
        : ring(ring), sheets(bands.sheets), table_length(nl_table_length(bands.reach))
    {
        strip -= bands.first_strip;
        if (strip < 0 || strip >= bands.strips)
            return;
        Span span = bands_reaching(output - bands.origin, SWEEP, bands.reach, bands.count, BAND);
        count = (span.end - span.begin) * sheets;
        source = bands.data + bands.index(strip, span.begin, 0);
        int lowest = nl_table_centre(bands.reach, bands.first_table + strip / bands.strips_per_table) + output -
                     (bands.origin + span.begin * BAND + BAND - 1);
        skipped = lowest % NL_TABLE_ALIGNMENT;
        taps = table + (lowest - skipped);
    }

    __device__ void start() const
    {
        if (warp_in_block() == 0 && lane() < SLOTS)
            ring.deliveries[lane()].start();
        refill(0);
        fetch(SWEEP_WARPS + warp_in_block());
    }

    // Once every warp has finished with their slots, fetches the SWEEP_WARPS bands from this one.
    __device__ void refill(int index) const
    {
        __syncthreads();
        fetch(index + warp_in_block());
    }

    __device__ void fetch(int index) const
    {
        if (index >= count || lane() != 0)
            return;
        Delivery &delivery = ring.deliveries[index % SLOTS];
        delivery.expect(sizeof(Band) + TAPS * sizeof(Half));
        delivery.copy(&ring.bands[index % SLOTS], source + index, sizeof(Band));
        delivery.copy(ring.taps[index % SLOTS], taps + (index % sheets * table_length - index / sheets * BAND),
                      TAPS * sizeof(Half));
    }

    // Waits for a band. This thread's tap for output(m) and its line of quad q is then diagonals[QUADS - 1 + m - q].
    __device__ void take(unsigned index, unsigned (&diagonals)[DIAGONALS]) const
    {
        ring.deliveries[index % SLOTS].wait(index / SLOTS);
        const Half *own = ring.taps[index % SLOTS] + skipped + SweepTile::output(0) + (QUAD - 1 - lane() % 4);
#pragma unroll
        for (int d = 0; d < DIAGONALS; d++)
            diagonals[d] = own[QUAD * d].bits;
    }

    __device__ const Band &band(unsigned index) const
    {
        return ring.bands[index % SLOTS];
    }

    int count = 0;

private:
    Ring &ring;
    int sheets, table_length;
    const Band *source = nullptr;
    const Half *taps = nullptr; // for the first band
    int skipped = 0;
};

__device__ inline void start_band(SweepTile &tile, const Band &band, const unsigned (&diagonals)[BandReader::DIAGONALS])
{
    // A product takes two quads, so its taps are two neighbouring diagonals.
    Fragment taps[BandReader::DIAGONALS - 1];
#pragma unroll
    for (int d = 1; d < BandReader::DIAGONALS; d++)
        taps[d - 1] = {{for_real_sum(diagonals[d]), for_imaginary_sum(diagonals[d]), for_real_sum(diagonals[d - 1]),
                        for_imaginary_sum(diagonals[d - 1])}};
    begin_products(taps, tile.parts);
#pragma unroll
    for (int q = 0; q < QUADS; q += 2) {
        uint64_t lines = describe(band.samples[q], sizeof band.samples[q], 8 * sizeof band.samples[q][0]);
#pragma unroll
        for (int m = 0; m < 4; m++)
            start_product(tile.parts[m], taps[QUADS - 2 + m - q], lines);
    }
    commit_products();
}

// Two bands are under way at once, each with registers of its own for its taps.
__device__ inline void add_bands(SweepTile &tile, const BandReader &reader)
{
    unsigned diagonals[BandReader::DIAGONALS];
    reader.start();
    reader.take(0, diagonals);
    for (int index = 0; index + 1 < reader.count; index += 2) {
        start_band(tile, reader.band(index), diagonals);
        reader.take(index + 1, diagonals);
        await_all_but_latest();
        if (index > 0 && index % SWEEP_WARPS == 0)
            reader.refill(index + SWEEP_WARPS);
        start_band(tile, reader.band(index + 1), diagonals);
        reader.take(nl_min(index + 2, reader.count - 1), diagonals);
        await_all_but_latest();
    }
    await_products(tile.parts);
    if (reader.count % 2) {
        start_band(tile, reader.band(reader.count - 1), diagonals);
        await_products(tile.parts);
    }
}

// Whether the code that the driver loaded for this GPU was compiled for sm_90a, and so has a body in `sweep`.
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
static __device__ bool module_has_wgmma = true;
#else
static __device__ bool module_has_wgmma = false;
#endif

// A sink has `first_output`, `add`, and store(tile, strip, output). The kernel is empty but for sm_90a.
template <class Sink>
__global__ void __launch_bounds__(WARP *SWEEP_WARPS, 2) sweep(Bands bands, const Half *table, Sink sink)
{
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    __shared__ BandReader::Ring ring;
    int output = static_cast<int>(blockIdx.x) * SWEEP;
    BandReader reader(ring, bands, table, block_y(), sink.first_output + output);
    SweepTile tile = {};
    if (reader.count > 0)
        add_bands(tile, reader);
    if (reader.count > 0 || !sink.add)
        sink.store(tile, block_y(), output);
#endif
}

#endif
