// A stack on Hopper: sweep down the columns, which is the shorter way on a wide panel, and then along the rows.
#include <algorithm>

#include "stack_bands.cuh"

namespace
{

bool reserve(nl_gpu *gpu, nl_buffer *buffer, Bands &bands, nlholo_error *error)
{
    bool done = nl_buffer_reserve(&gpu->device, buffer, bands.index(bands.strips, 0, 0) * sizeof(Band), error);
    bands.data = static_cast<Band *>(buffer->data);
    return done;
}

// Between the two stages.
Bands columns_of(nl_emitters stack, int first_table, int reach, nl_field field)
{
    Span strips = bands_reaching(stack.rect.y, stack.rect.height, reach, nl_ceil_div(field.height, STRIP), STRIP);
    Bands columns = {nullptr, strips.begin, strips.end - strips.begin, nl_ceil_div(stack.rect.width, BAND),
                     stack.sheets};
    columns.first_table = first_table;
    columns.origin = stack.rect.x;
    columns.reach = reach;
    return columns;
}

Bands rows_of(nl_emitters stack, int first_table, int reach)
{
    int strips = nl_ceil_div(stack.rect.width, STRIP);
    Bands rows = {nullptr, 0, stack.sheets * strips, nl_ceil_div(stack.rect.height, BAND), 1};
    rows.first_table = first_table;
    rows.strips_per_table = strips;
    rows.origin = stack.rect.y;
    rows.reach = reach;
    return rows;
}

bool run_sheets(nl_gpu *gpu, const nl_lut *lut, nl_emitters stack, int base, bool add, nl_field field,
                nlholo_error *error)
{
    const auto *table = static_cast<const Half *>(lut->coarse.data);
    Bands rows = rows_of(stack, stack.first_plane - base, lut->tables->reach);
    Bands columns = columns_of(stack, stack.first_plane - base, lut->tables->reach, field);
    if (!reserve(gpu, &gpu->packed, rows, error) || !reserve(gpu, &gpu->lines, columns, error))
        return false;
    Scales scales(lut, stack.peak);
    ColumnSink to_columns = {columns.first_strip * STRIP, columns, rows.strips_per_table,
                             scales.lines / scales.emitters};
    RowSink to_field = {add, field, scales.field};
    return launch(gpu, pack_rows, BAND_WARPS, rows.count * BAND_WARPS, rows.strips, error, stack, scales.emitters,
                  rows) &&
           launch(gpu, sweep<ColumnSink>, SWEEP_WARPS, nl_ceil_div(columns.strips * STRIP, WARP), rows.strips, error,
                  rows, table, to_columns) &&
           launch(gpu, sweep<RowSink>, SWEEP_WARPS, nl_ceil_div(field.width, WARP), nl_ceil_div(field.height, STRIP),
                  error, columns, table, to_field);
}

} // namespace

bool nl_gpu_can_sweep(void)
{
    bool has_wgmma = false;
    nlholo_error ignored;
    return nl_cuda_ok(cudaMemcpyFromSymbol(&has_wgmma, module_has_wgmma, sizeof has_wgmma), "loading the kernels",
                      &ignored) &&
           has_wgmma;
}

bool nl_gpu_sweep(nl_gpu *gpu, const nl_lut *lut, nl_emitters stack, int base, bool add, nl_field field,
                  nlholo_error *error)
{
    nl_emitters sheet = nl_stack_within(stack, stack.first_plane, stack.first_plane + 1);
    Bands rows = rows_of(sheet, 0, lut->tables->reach);
    Bands columns = columns_of(sheet, 0, lut->tables->reach, field);
    size_t bytes = std::max(rows.index(rows.strips, 0, 0), columns.index(columns.strips, 0, 0)) * sizeof(Band);
    int most = static_cast<int>(std::min<size_t>(gpu->line_bytes / bytes, LONGEST_SUM / (columns.count * BAND)));
    return in_lots(stack, most, [&](nl_emitters lot) {
        return run_sheets(gpu, lut, lot, base, add || lot.first_plane > stack.first_plane, field, error);
    });
}
