/* Running passes from the host. */
#ifndef NL_PASSES_RUN_H
#define NL_PASSES_RUN_H

#include "core/buffer.h"

/* Makes room in `rows` for the sums of a pass this high. */
static inline bool nl_rows_reserve(nl_device *device, nl_buffer *rows, int height, nlholo_error *error)
{
    return nl_buffer_reserve(device, rows, (size_t)height * sizeof(nl_sums), error);
}

/* Waits for the rows' sums, and adds them up in order: to each of `count` totals in turn. */
bool nl_rows_totals(nl_device *device, const nl_buffer *rows, int height, nl_totals *totals, int count,
                    nlholo_error *error);

static inline bool nl_rows_total(nl_device *device, const nl_buffer *rows, int height, nl_totals *totals,
                                 nlholo_error *error)
{
    return nl_rows_totals(device, rows, height, totals, 1, error);
}

/* Sets the peak and the sum of a field's light. */
bool nl_measure(nl_device *device, nl_buffer *rows, nl_field field, nl_totals *totals, nlholo_error *error);

/* Accumulation for the one-tap table of a plane at no distance: a masked copy. */
bool nl_place_emitters(nl_device *device, nl_emitters emitters, int plane, nl_field field, nlholo_error *error);

#endif
