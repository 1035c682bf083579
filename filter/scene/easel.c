#include "scene/easel.h"

#include <sys/param.h>

/* A block passes through a ring of staging memory in pieces, so that the host copies one while the device takes
 * another. */
static const size_t RING = (size_t)16 << 20;
static const size_t PIECE = (size_t)2 << 20;

enum { FILL_WIDTH = NL_MAX_SIDE };

static void release_from(nl_easel *easel, nl_store first)
{
    for (nl_store store = first; store < NL_STORE_COUNT; store++)
        nl_buffer_release(easel->device, &easel->stores[store]);
}

void nl_easel_release(nl_easel *easel)
{
    release_from(easel, 0);
    nl_buffer_release(easel->device, &easel->rows);
    nl_buffer_release(easel->device, &easel->staging);
}

void nl_easel_tidy(nl_easel *easel)
{
    if (easel->device->ops->host_memory)
        release_from(easel, NL_STORE_SOURCE);
}

bool nl_easel_put(nl_easel *easel, void *to, nl_block block, nlholo_error *error)
{
    nl_device *device = easel->device;
    size_t bytes = block.row_bytes * block.rows;
    if (device->ops->host_memory) {
        nl_copy(device->threads, to, block, 0, bytes);
        return true;
    }
    easel->staging.staging = true;
    if (!nl_buffer_reserve(device, &easel->staging, RING, error))
        return false;
    for (size_t done = 0; done < bytes; done += PIECE) {
        size_t piece = MIN(bytes - done, PIECE);
        if (easel->staged + piece > RING) {
            if (!device->ops->finish(device, error))
                return false;
            easel->staged = 0;
        }
        char *slot = (char *)easel->staging.data + easel->staged;
        easel->staged += roundup(piece, 256);
        nl_copy(device->threads, slot, block, done, piece);
        if (!device->ops->upload_staging(device, (char *)to + done, slot, piece, error))
            return false;
    }
    return true;
}

void *nl_easel_copy(nl_easel *easel, nl_store store, nl_block block, nlholo_error *error)
{
    void *to = nl_easel_room(easel, store, block.row_bytes * block.rows, error);
    return to && nl_easel_put(easel, to, block, error) ? to : NULL;
}

const void *nl_easel_send(nl_easel *easel, nl_store store, nl_block block, nlholo_error *error)
{
    bool packed = block.stride == (ptrdiff_t)block.row_bytes;
    return easel->device->ops->host_memory && packed ? block.data : nl_easel_copy(easel, store, block, error);
}

bool nl_easel_fill(nl_easel *easel, void *memory, size_t bytes, int32_t value, nlholo_error *error)
{
    size_t count = bytes / sizeof value;
    nl_pass pass = {NL_PASS_FILL, (int)MIN(count, FILL_WIDTH), (int)howmany(count, FILL_WIDTH),
                    .fill = {.count = count, .value = value}};
    pass.fill.words = memory;
    return nl_easel_run(easel, pass, error);
}
