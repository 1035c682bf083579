/* What the files of the CPU back end share. */
#ifndef NL_CPU_DEVICE_H
#define NL_CPU_DEVICE_H

#include "core/buffer.h"
#include "cpu/kernels.h"

typedef struct nl_cpu {
    nl_device device;
    const nl_kernels *kernels;
    nl_buffer scratch;
    size_t scratch_share;
} nl_cpu;

struct nl_lut {
    const nl_tables *tables;
    nl_planar_table *planar;
    float *parts;
};

/* Gives each worker `bytes` of scratch memory, aligned for any vector. */
static inline bool nl_cpu_reserve(nl_cpu *cpu, size_t bytes, nlholo_error *error)
{
    cpu->scratch_share = (bytes + 127) / 128 * 128;
    return nl_buffer_reserve(&cpu->device, &cpu->scratch, cpu->scratch_share * (size_t)cpu->device.threads, error);
}

static inline void *nl_cpu_scratch(const nl_cpu *cpu, int worker)
{
    return (char *)cpu->scratch.data + cpu->scratch_share * (size_t)worker;
}

nl_lut *nl_cpu_lut_create(nl_device *device, const nl_tables *tables, nlholo_error *error);
void nl_cpu_lut_destroy(nl_device *device, nl_lut *lut);
bool nl_cpu_accumulate(nl_device *device, const nl_lut *lut, nl_emitters emitters, int base, bool add, nl_field field,
                       nlholo_error *error);
bool nl_cpu_gather(nl_device *device, const nl_lut *lut, nl_field field, int base, nl_emitters emitters,
                   nlholo_error *error);

nl_hop *nl_cpu_hop_create(nl_device *device, nl_hop_shape shape, nlholo_error *error);
void nl_cpu_hop_destroy(nl_device *device, nl_hop *hop);
bool nl_cpu_hop_run(nl_device *device, nl_hop *hop, nl_transfer transfer, bool first, bool last, nlholo_error *error);

#endif
