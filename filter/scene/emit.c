#include "scene/emit.h"

bool nl_emit_start(nl_easel *easel, nl_emitters *lot, bool map, nlholo_error *error)
{
    size_t pixels = nl_sheet_size(*lot);
    lot->peak = 0;
    lot->amplitude =
        nl_easel_room(easel, NL_STORE_AMPLITUDES, (size_t)lot->sheets * pixels * sizeof(nl_complex), error);
    lot->plane = map ? nl_easel_room(easel, NL_STORE_PLANES, pixels * sizeof(uint16_t), error) : NULL;
    return lot->amplitude && (lot->plane || !map);
}

static bool run(nl_easel *easel, nl_pass_kind kind, nl_emit_pass how, nlholo_error *error)
{
    return nl_easel_run(easel, (nl_pass){kind, how.lit.rect.width, how.lit.rect.height, .emit = how}, error);
}

static bool mark_planes(nl_easel *easel, nl_emit_pass how, nl_occupancy *planes, nlholo_error *error)
{
    int32_t marks[2][NL_MAX_PLANES];
    how.marks = nl_easel_room(easel, NL_STORE_TABLES, sizeof marks, error);
    if (!how.marks || !nl_easel_fill(easel, how.marks, sizeof marks, 0, error) ||
        !run(easel, NL_PASS_MARK, how, error) ||
        !nl_buffer_download(easel->device, marks, &easel->stores[NL_STORE_TABLES], sizeof marks, error))
        return false;
    for (int plane = 0; plane < NL_MAX_PLANES; plane++) {
        planes->lit[plane] = marks[0][plane];
        planes->used[plane] = marks[0][plane] || marks[1][plane];
    }
    return true;
}

bool nl_emit_sheet(nl_easel *easel, nl_emit_pass how, bool diffuse, nl_emitters *lot, int sheet, nl_occupancy *planes,
                   nlholo_error *error)
{
    how.sheet = nl_stack_within(*lot, sheet, sheet + 1);
    size_t pixels = nl_sheet_size(*lot);
    bool filled = nl_area(how.lit.rect) == pixels;
    nl_totals light;
    if ((!filled && !nl_easel_fill(easel, how.sheet.amplitude, pixels * sizeof(nl_complex), 0, error)) ||
        !run(easel, NL_PASS_EMIT, how, error) || (how.hidden && !run(easel, NL_PASS_HIDE, how, error)) ||
        (diffuse && !run(easel, NL_PASS_SCATTER, how, error)) ||
        (how.depths && !mark_planes(easel, how, planes, error)) ||
        !nl_rows_total(easel->device, &easel->rows, how.lit.rect.height, &light, error))
        return false;
    lot->peak = fmaxf(lot->peak, sqrtf((float)light.peak));
    planes->total_intensity += light.seen;
    return true;
}
