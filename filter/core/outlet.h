/* The outlet: results are put together on the device as the host takes them, and come over in one copy. */
#ifndef NL_OUTLET_H
#define NL_OUTLET_H

#include "core/buffer.h"
#include "hosts.h"

/* Starts as zeros. */
typedef struct nl_outlet {
    nl_buffer images, staging;
    nlholo_output shape; /* of each */
    int count;
} nl_outlet;

bool nl_outlet_start(nl_outlet *outlet, nl_device *device, nlholo_output shape, int count, nlholo_error *error);
void nl_outlet_release(nl_outlet *outlet, nl_device *device);

/* Sets one channel of an image from levels in device memory. */
bool nl_outlet_put(const nl_outlet *outlet, nl_device *device, int image, int channel, const uint16_t *levels,
                   nlholo_error *error);

bool nl_outlet_fetch(nl_outlet *outlet, nl_device *device, nlholo_error *error);

/* An image that has been fetched. It lasts until the outlet's next start. */
nlholo_output nl_outlet_image(const nl_outlet *outlet, int image);

#endif
