/* Emitters and fields between the host and a device, for the tests and the benchmark. */
#ifndef COPIES_H
#define COPIES_H

#include "core/buffer.h"

/* Emitters' samples on a device. */
typedef struct nl_sent {
    nl_buffer amplitudes, planes;
} nl_sent;

/* Points emitters on the host at copies in `sent`, where the device has memory of its own. */
static inline bool nl_emitters_send(nl_device *device, nl_sent *sent, nl_emitters *emitters, nlholo_error *error)
{
    size_t samples = nl_sheet_size(*emitters) * (size_t)emitters->sheets;
    if (device->ops->host_memory)
        return true;
    if (!nl_buffer_upload(device, &sent->amplitudes, emitters->amplitude, samples * sizeof(nl_complex), error) ||
        (emitters->plane &&
         !nl_buffer_upload(device, &sent->planes, emitters->plane, samples * sizeof(uint16_t), error)))
        return false;
    emitters->amplitude = (nl_complex *)sent->amplitudes.data;
    emitters->plane = emitters->plane ? (uint16_t *)sent->planes.data : NULL;
    return true;
}

static inline void nl_sent_release(nl_device *device, nl_sent *sent)
{
    nl_buffer_release(device, &sent->amplitudes);
    nl_buffer_release(device, &sent->planes);
}

/* Copies between a field on the device and packed samples on the host. */
static inline bool nl_field_upload(nl_device *device, nl_field to, const nl_complex *from, nlholo_error *error)
{
    return device->ops->upload(device, to.data, to.stride * sizeof *from, from, (size_t)to.width * sizeof *from,
                               (size_t)to.height, error);
}

static inline bool nl_field_download(nl_device *device, nl_complex *to, nl_field from, nlholo_error *error)
{
    return device->ops->download(device, to, from.data, from.stride * sizeof *to, (size_t)from.width * sizeof *to,
                                 (size_t)from.height, error);
}

#endif
