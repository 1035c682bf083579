/* The adjoint of accumulation on the CPU. Each run of a row's pixels that share a plane is filtered down the columns
   within its reach, and then along the row. A task owns a block whose surroundings fit the cache. */
#include <string.h>

#include "core/system.h"
#include "cpu/device.h"

enum { BLOCK_WIDTH = 256, BLOCK_HEIGHT = 64 };

typedef struct gathering {
    const nl_cpu *cpu;
    const nl_lut *lut;
    nl_field field;
    int base;
    nl_emitters emitters;
    int across; /* blocks */
} gathering;

/* `line` has room for the run, its reach on both sides and NL_STRIP more, and then for the run's result. */
static void gather_run(const gathering *job, int plane, int x, int y, int count, nl_complex *line)
{
    nl_rect rect = job->emitters.rect;
    nl_complex *result = job->emitters.amplitude + (size_t)y * (size_t)rect.width + x;
    int k = plane - job->base;
    if (k < 0 || k >= job->lut->tables->count) {
        memset(result, 0, (size_t)count * sizeof *result);
        return;
    }
    nl_planar_table table = job->lut->planar[k];
    const nl_kernels *kernels = job->cpu->kernels;
    int length = count + 2 * table.reach;
    kernels->correlate(line, nl_row(job->field, rect.y + y) + rect.x + x - table.reach, job->field.stride, table,
                       length);
    /* A short run is made up to a whole vector. */
    memset(line + length, 0, NL_STRIP * sizeof *line);
    nl_complex *sums = line + length + NL_STRIP;
    kernels->correlate(sums, line + table.reach, 1, table, nl_max(count, kernels->samples));
    memcpy(result, sums, (size_t)count * sizeof *result);
}

static void gather_block(void *context, int index, int worker)
{
    const gathering *job = context;
    nl_emitters emitters = job->emitters;
    int left = index % job->across * BLOCK_WIDTH;
    int right = nl_min(left + BLOCK_WIDTH, emitters.rect.width);
    int top = index / job->across * BLOCK_HEIGHT;
    for (int y = top; y < nl_min(top + BLOCK_HEIGHT, emitters.rect.height); y++) {
        const uint16_t *plane = emitters.plane ? emitters.plane + (size_t)y * (size_t)emitters.rect.width : NULL;
        for (int x = left, end = 0; x < right; x = end) {
            end = plane ? x + 1 : right;
            while (end < right && plane[end] == plane[x])
                end++;
            gather_run(job, plane ? plane[x] : emitters.first_plane, x, y, end - x, nl_cpu_scratch(job->cpu, worker));
        }
    }
}

bool nl_cpu_gather(nl_device *device, const nl_lut *lut, nl_field field, int base, nl_emitters emitters,
                   nlholo_error *error)
{
    nl_cpu *cpu = (nl_cpu *)device;
    gathering job = {cpu, lut, field, base, emitters, nl_ceil_div(emitters.rect.width, BLOCK_WIDTH)};
    if (!nl_cpu_reserve(cpu, (size_t)(2 * (BLOCK_WIDTH + lut->tables->reach) + NL_STRIP) * sizeof(nl_complex), error))
        return false;
    nl_parallel(device->threads, job.across * nl_ceil_div(emitters.rect.height, BLOCK_HEIGHT), gather_block, &job);
    return true;
}
