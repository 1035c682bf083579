// Table accumulation on the GPU: scaling operands into range, and cutting the work into launches.
#include <algorithm>

#include "map_lines.cuh"
#include "stack_lines.cuh"

namespace
{

// Single precision takes this much longer than tensor cores on a slow card.
constexpr int FINE_SLOWDOWN = 4;

// Lines that a warp may have to take one after another, however few other warps there are: under a tenth of a second.
constexpr int LONGEST_LOOP = 1 << 17;

constexpr int MAX_STRIPS = 2 * NL_MAX_SIDE / STRIP; // the border is far narrower than the widest panel

void find_range(nl_lut *lut)
{
    const nl_tables *tables = lut->tables;
    float largest = 0;
    for (int k = 0; k < tables->count; k++) {
        const nl_complex *table = tables->taps + nl_table_centre(tables->reach, k);
        float total = 0;
        for (int d = -tables->reaches[k]; d <= tables->reaches[k]; d++) {
            float size = sqrtf(nl_power(table[d]));
            largest = std::max(largest, size);
            total += size;
        }
        lut->gain = std::max(lut->gain, total);
    }
    lut->scale = scale_for(largest);
}

template <class Sample> bool upload_taps(nl_device *device, const nl_lut *lut, nl_buffer *buffer, nlholo_error *error)
{
    size_t count = static_cast<size_t>(lut->tables->count) * nl_table_length(lut->tables->reach);
    auto *taps = static_cast<Sample *>(nl_calloc(count, sizeof(Sample), error));
    if (!taps)
        return false;
    for (size_t i = 0; i < count; i++)
        taps[i] = to_sample<Sample>(nl_scale(lut->tables->taps[i], lut->scale));
    bool done = nl_buffer_upload(device, buffer, taps, count * sizeof(Sample), error);
    free(taps);
    return done;
}

// One call of accumulate.
template <class Sample> class Accumulation
{
public:
    Accumulation(nl_gpu *gpu, const nl_lut *lut, const nl_buffer &table, nl_emitters emitters, int base, bool add,
                 nl_field field, nlholo_error *error)
        : gpu(gpu), lut(lut), table(static_cast<const Sample *>(table.data)), emitters(emitters), base(base),
          error(error), reach(lut->tables->reach), scales(lut, emitters.peak),
          launch_taps(gpu->launch_taps / (lut->tables->coarse ? 1 : FINE_SLOWDOWN)),
          sink{field.height, add, field, scales.field}
    {
        Span strips =
            bands_reaching(emitters.rect.x, emitters.rect.width, reach, nl_ceil_div(field.width, STRIP), STRIP);
        rows.first_strip = strips.begin;
        rows.strips = strips.end - strips.begin;
        rows.origin = emitters.rect.y;
        rows.reach = reach;
    }

    bool run()
    {
        return emitters.plane ? run_map() : run_stack();
    }

private:
    // The work of one line, among this many outputs.
    long long line_taps(int outputs) const
    {
        return static_cast<long long>(STRIP) * TILE * nl_ceil_div(nl_min(outputs, 2 * reach + TILE + BAND), TILE);
    }

    // How many lines of each strip one launch of stage two may take.
    int widest_window() const
    {
        long long lines =
            std::min<long long>(gpu->line_bytes / Lines<Sample>::BYTES, launch_taps / line_taps(sink.outputs));
        return static_cast<int>(std::clamp<long long>(lines / rows.strips, STEP, LONGEST_LOOP)) / STEP * STEP;
    }

    bool reserve(nl_buffer *buffer, Lines<Sample> &lines, int window)
    {
        size_t room = static_cast<size_t>(lines.strips) * window;
        if (!nl_buffer_reserve(&gpu->device, buffer, room * Lines<Sample>::BYTES, error))
            return false;
        lines.pairs = static_cast<Pair<Sample> *>(buffer->data);
        lines.taps = reinterpret_cast<int *>(lines.pairs + room * PAIRS);
        lines.window = window;
        return true;
    }

    // Even one sheet can be too much for a launch, and then goes a few strips at a time.
    template <class Sink> bool spread_strips(const Lines<Sample> &lines, int strips, const Sink &to)
    {
        long long fitting = launch_taps / (line_taps(to.outputs) * lines.window);
        int at_once = fitting >= lines.strips ? strips : nl_max(static_cast<int>(fitting), 1);
        for (int first = 0; first < strips; first += at_once)
            if (!launch(gpu, spread<Sample, Sink>, SPREAD_WARPS, nl_ceil_div(to.outputs, TILE),
                        nl_min(at_once, strips - first), error, lines, table, first, to))
                return false;
        return true;
    }

    bool stage_two()
    {
        bool done = spread_strips(rows, nl_ceil_div(sink.field.width, STRIP), sink);
        sink.add = true;
        return done;
    }

    // Finds the most lines that a strip has. The host waits for it, so that memory follows the scene and not its worst
    // case.
    bool count_map(const Map &map, int *most)
    {
        nl_device *device = &gpu->device;
        size_t pitch = (rows.bands + 1) * sizeof(int);
        if (!nl_buffer_reserve(device, &gpu->starts, rows.strips * pitch, error))
            return false;
        auto *starts = static_cast<int *>(gpu->starts.data);
        rows.starts = starts;
        int totals[MAX_STRIPS];
        if (!launch(gpu, count_lines, MAP_WARPS, rows.bands, rows.strips, error, map, starts) ||
            !launch(gpu, start_lines, 1, 1, rows.strips, error, starts, rows.bands) ||
            !device->ops->download(device, totals, starts + rows.bands, pitch, sizeof(int), rows.strips, error))
            return false;
        *most = *std::max_element(totals, totals + rows.strips);
        return true;
    }

    bool run_map()
    {
        Map map = {emitters,        base, lut->tables->count, static_cast<const int *>(lut->reaches.data), reach,
                   rows.first_strip};
        rows.band_size = 1;
        rows.bands = emitters.rect.height;
        int most = 0;
        if (!count_map(map, &most) ||
            !reserve(&gpu->lines, rows, nl_clamp(nl_ceil_div(most, STEP) * STEP, STEP, widest_window())))
            return false;
        do {
            if (!launch(gpu, fill_lines<Sample>, MAP_WARPS, rows.bands, rows.strips, error, map,
                        static_cast<const nl_complex *>(lut->fine.data), scales.lines, rows) ||
                !stage_two())
                return false;
            rows.first += rows.window;
        } while (rows.first < most);
        return true;
    }

    bool run_sheets(nl_emitters stack, Lines<Sample> columns)
    {
        int strips_per_sheet = nl_ceil_div(stack.rect.height, STRIP);
        int first_table = stack.first_plane - base;
        columns.strips = stack.sheets * strips_per_sheet;
        rows.band_lines = stack.sheets * BAND;
        if (!reserve(&gpu->packed, columns, columns.bands * BAND) ||
            !reserve(&gpu->lines, rows, rows.bands * rows.band_lines))
            return false;
        LineSink<Sample> to_rows = {rows.strips * STRIP, rows, strips_per_sheet, first_table,
                                    scales.lines / scales.emitters};
        return launch(gpu, pack_columns<Sample>, PACK_WARPS, columns.window / 4, columns.strips, error, stack,
                      scales.emitters, first_table, columns) &&
               spread_strips(columns, columns.strips, to_rows) && stage_two();
    }

    bool run_stack()
    {
        Lines<Sample> columns = {};
        columns.band_size = columns.band_lines = rows.band_size = BAND;
        columns.bands = nl_ceil_div(emitters.rect.width, BAND);
        columns.origin = emitters.rect.x - rows.first_strip * STRIP;
        columns.reach = reach;
        rows.bands = nl_ceil_div(emitters.rect.height, BAND);
        int most = MAX_GRID_HEIGHT / nl_ceil_div(emitters.rect.height, STRIP);
        return in_lots(emitters, nl_min(widest_window() / (rows.bands * BAND), most),
                       [&](nl_emitters lot) { return run_sheets(lot, columns); });
    }

    nl_gpu *gpu;
    const nl_lut *lut;
    const Sample *table;
    nl_emitters emitters;
    int base;
    nlholo_error *error;
    int reach;
    Scales scales;
    long long launch_taps;
    FieldSink sink;
    Lines<Sample> rows = {}; // between the two stages
};

} // namespace

nl_lut *nl_gpu_lut_create(nl_device *device, const nl_tables *tables, nlholo_error *error)
{
    auto *lut = static_cast<nl_lut *>(nl_calloc(1, sizeof(nl_lut), error));
    if (!lut)
        return nullptr;
    lut->tables = tables;
    find_range(lut);
    if (nl_buffer_upload(device, &lut->reaches, tables->reaches, tables->count * sizeof(int), error) &&
        upload_taps<nl_complex>(device, lut, &lut->fine, error) &&
        (!tables->coarse || upload_taps<Half>(device, lut, &lut->coarse, error)))
        return lut;
    nl_gpu_lut_destroy(device, lut);
    return nullptr;
}

void nl_gpu_lut_destroy(nl_device *device, nl_lut *lut)
{
    nl_buffer_release(device, &lut->fine);
    nl_buffer_release(device, &lut->coarse);
    nl_buffer_release(device, &lut->reaches);
    free(lut);
}

bool nl_gpu_accumulate(nl_device *device, const nl_lut *lut, nl_emitters emitters, int base, bool add, nl_field field,
                       nlholo_error *error)
{
    nl_gpu *gpu = nl_gpu_of(device);
    if (lut->tables->coarse && !emitters.plane && gpu->sweeps)
        return nl_gpu_sweep(gpu, lut, emitters, base, add, field, error);
    if (lut->tables->coarse)
        return Accumulation<Half>(gpu, lut, lut->coarse, emitters, base, add, field, error).run();
    return Accumulation<nl_complex>(gpu, lut, lut->fine, emitters, base, add, field, error).run();
}
