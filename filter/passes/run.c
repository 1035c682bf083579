#include "passes/run.h"

#include <stdlib.h>

#include "core/system.h"

bool nl_rows_totals(nl_device *device, const nl_buffer *rows, int height, nl_totals *totals, int count,
                    nlholo_error *error)
{
    size_t bytes = (size_t)height * sizeof(nl_sums);
    nl_sums *sums = nl_alloc(bytes, error);
    bool done = sums && nl_buffer_download(device, sums, rows, bytes, error);
    for (int i = 0; i < count; i++)
        totals[i] = nl_totals_of(sums, i, count, done ? height : 0);
    free(sums);
    return done;
}

bool nl_measure(nl_device *device, nl_buffer *rows, nl_field field, nl_totals *totals, nlholo_error *error)
{
    if (!nl_rows_reserve(device, rows, field.height, error))
        return false;
    nl_pass pass = {NL_PASS_MEASURE, field.width, field.height, rows->data, .measure = field};
    return device->ops->pass(device, &pass, error) && nl_rows_total(device, rows, field.height, totals, error);
}

bool nl_place_emitters(nl_device *device, nl_emitters emitters, int plane, nl_field field, nlholo_error *error)
{
    nl_pass pass = {NL_PASS_PLACE, field.width, field.height, .place = {emitters, plane, field}};
    return device->ops->pass(device, &pass, error);
}
