// Stage one for a map. A piece of a row meets only a few planes, and gets a line for each of those and no others.
// A warp serves one piece: warp_x is its row and block_y its strip.
#ifndef NL_CUDA_MAP_LINES_CUH
#define NL_CUDA_MAP_LINES_CUH

#include "lines.cuh"

constexpr int MAP_WARPS = 8;

struct Map {
    nl_emitters emitters;
    int base, tables;   // table k serves plane base + k
    const int *reaches; // of each table
    int reach;          // the longest
    int first_strip;
};

class Piece
{
public:
    __device__ explicit Piece(const Map &map)
        : map(map), left((map.first_strip + block_y()) * STRIP - map.emitters.rect.x),
          planes(map.emitters.plane + static_cast<size_t>(warp_x()) * map.emitters.rect.width),
          amplitudes(map.emitters.amplitude + static_cast<size_t>(warp_x()) * map.emitters.rect.width)
    {
    }

    __device__ int words() const
    {
        return nl_ceil_div(map.tables, 32);
    }

    // A bit for each table that has an emitter within its reach of the piece.
    __device__ const unsigned *mark_tables() const
    {
        __shared__ unsigned block_marks[MAP_WARPS][NL_MAX_PLANES / 32];
        unsigned *marks = block_marks[warp_in_block()];
        for (int word = lane(); word < words(); word += WARP)
            marks[word] = 0;
        __syncwarp();
        Span near = columns(map.reach);
        for (int column = near.begin + lane(); column - lane() < near.end; column += WARP) {
            int k = column < near.end ? table_reaching(column) : -1;
            int neighbour = __shfl_up_sync(ALL_LANES, k, 1);
            if (k >= 0 && (k != neighbour || lane() == 0))
                atomicOr(&marks[k / 32], 1U << (k % 32));
        }
        __syncwarp();
        return marks;
    }

    // Sums the emitters of table k, whose tap 0 is `centre`, into this lane's pair of their line.
    __device__ void sum_line(int k, const nl_complex *centre, nl_complex (&sums)[2]) const
    {
        Span near = columns(map.reaches[k]);
        for (int first = near.begin; first < near.end; first += WARP) {
            int column = nl_min(first + lane(), near.end - 1);
            nl_complex mine = amplitudes[column];
            unsigned waiting = __ballot_sync(ALL_LANES, first + lane() < near.end && planes[column] == map.base + k);
            const nl_complex *taps = centre + (left + sample_of(lane(), 0) - first);
            while (waiting) {
                int from = 31 - __clz(static_cast<int>(waiting));
                waiting ^= 1U << from;
                nl_complex emitter = {__shfl_sync(ALL_LANES, mine.re, from), __shfl_sync(ALL_LANES, mine.im, from)};
                sums[0] = nl_multiply_add(emitter, taps[-from], sums[0]);
                sums[1] = nl_multiply_add(emitter, taps[sample_of(0, 1) - from], sums[1]);
            }
        }
    }

private:
    __device__ Span columns(int reach) const
    {
        return {nl_max(left - reach, 0), nl_min(left + STRIP + reach, map.emitters.rect.width)};
    }

    __device__ int table_reaching(int column) const
    {
        int k = planes[column] - map.base;
        if (k < 0 || k >= map.tables)
            return -1;
        Span near = columns(map.reaches[k]);
        return column >= near.begin && column < near.end ? k : -1;
    }

    const Map &map;
    int left; // the strip's first pixel, in the columns of the emitters
    const uint16_t *planes;
    const nl_complex *amplitudes;
};

static_assert(PAIRS == WARP, "a lane holds one pair of a line");

static __global__ void count_lines(Map map, int *counts)
{
    if (warp_x() >= map.emitters.rect.height)
        return;
    Piece piece(map);
    const unsigned *marks = piece.mark_tables();
    int count = 0;
    for (int word = 0; word < piece.words(); word++)
        count += __popc(marks[word]);
    if (lane() == 0)
        counts[block_y() * (map.emitters.rect.height + 1) + warp_x()] = count;
}

// Turns a strip's counts into where each piece's lines start, followed by their total. Each lane takes a run of rows.
static __global__ void start_lines(int *counts, int rows)
{
    counts += block_y() * (rows + 1);
    int begin = lane() * nl_ceil_div(rows, WARP);
    int end = nl_min(begin + nl_ceil_div(rows, WARP), rows);
    int own = 0;
    for (int row = begin; row < end; row++)
        own += counts[row];
    int through = own;
    for (int apart = 1; apart < WARP; apart *= 2) {
        int before = __shfl_up_sync(ALL_LANES, through, apart);
        through += lane() >= apart ? before : 0;
    }
    if (lane() == WARP - 1)
        counts[rows] = through;
    for (int row = end - 1; row >= begin; row--) {
        through -= counts[row];
        counts[row] = through;
    }
}

// Makes the lines that lie in the window.
template <class Sample> __global__ void fill_lines(Map map, const nl_complex *table, float scale, Lines<Sample> lines)
{
    int strip = block_y();
    int row = warp_x();
    if (row == 0)
        for (int line = lines.start(strip, lines.bands); line % STEP != 0; line++)
            lines.pair(line, lane()) = {};
    if (row >= lines.bands || lines.start(strip, row) == lines.start(strip, row + 1))
        return;
    Piece piece(map);
    const unsigned *marks = piece.mark_tables();
    int place = lines.start_in_window(strip, row);
    for (int word = 0; word < piece.words(); word++) {
        for (unsigned bits = marks[word]; bits; bits &= bits - 1, place++) {
            if (place < 0 || place >= lines.window)
                continue;
            int line = strip * lines.window + place;
            int k = 32 * word + __ffs(static_cast<int>(bits)) - 1;
            int centre = nl_table_centre(map.reach, k);
            nl_complex sums[2] = {};
            piece.sum_line(k, table + centre, sums);
            lines.pair(line, lane()) = to_pair<Sample>(sums[0], sums[1], scale);
            if (lane() == 0)
                lines.taps[line] = centre - (lines.origin + row);
        }
    }
}

#endif
