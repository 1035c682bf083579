/* Device memory that grows on demand and is kept for the next job. */
#ifndef NL_BUFFER_H
#define NL_BUFFER_H

#include "core/backend.h"

typedef struct nl_buffer {
    void *data;
    size_t bytes;
    bool staging; /* it is on the host instead */
} nl_buffer;

static inline void nl_buffer_release(nl_device *device, nl_buffer *buffer)
{
    (buffer->staging ? device->ops->release_staging : device->ops->release)(device, buffer->data);
    buffer->data = NULL;
    buffer->bytes = 0;
}

/* Makes room for `bytes`. What the buffer held may be lost. */
static inline bool nl_buffer_reserve(nl_device *device, nl_buffer *buffer, size_t bytes, nlholo_error *error)
{
    if (buffer->data && bytes <= buffer->bytes)
        return true;
    nl_buffer_release(device, buffer);
    buffer->data =
        (buffer->staging ? device->ops->alloc_staging : device->ops->alloc)(device, bytes ? bytes : 1, error);
    buffer->bytes = buffer->data ? bytes : 0;
    return buffer->data != NULL;
}

static inline bool nl_buffer_upload(nl_device *device, nl_buffer *buffer, const void *from, size_t bytes,
                                    nlholo_error *error)
{
    return nl_buffer_reserve(device, buffer, bytes, error) &&
           device->ops->upload(device, buffer->data, bytes, from, bytes, 1, error);
}

static inline bool nl_buffer_download(nl_device *device, void *to, const nl_buffer *from, size_t bytes,
                                      nlholo_error *error)
{
    return device->ops->download(device, to, from->data, bytes, bytes, 1, error);
}

#endif
