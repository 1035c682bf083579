#include "core/outlet.h"

bool nl_outlet_start(nl_outlet *outlet, nl_device *device, nlholo_output shape, int count, nlholo_error *error)
{
    outlet->shape = shape;
    outlet->count = count;
    outlet->staging.staging = true;
    return nl_buffer_reserve(device, &outlet->images, (size_t)count * nl_output_bytes(&shape), error);
}

void nl_outlet_release(nl_outlet *outlet, nl_device *device)
{
    nl_buffer_release(device, &outlet->images);
    nl_buffer_release(device, &outlet->staging);
}

bool nl_outlet_put(const nl_outlet *outlet, nl_device *device, int image, int channel, const uint16_t *levels,
                   nlholo_error *error)
{
    nlholo_output shape = outlet->shape;
    size_t offset = (size_t)image * nl_output_bytes(&shape) + (size_t)(channel * shape.bits / 8);
    nl_pass pass = {shape.bits == 8 ? NL_PASS_PACK_BYTES : NL_PASS_PACK_WORDS, shape.width, shape.height,
                    .pack = {levels, (size_t)shape.channels, (char *)outlet->images.data + offset}};
    return device->ops->pass(device, &pass, error);
}

bool nl_outlet_fetch(nl_outlet *outlet, nl_device *device, nlholo_error *error)
{
    size_t bytes = (size_t)outlet->count * nl_output_bytes(&outlet->shape);
    return device->ops->host_memory ||
           (nl_buffer_reserve(device, &outlet->staging, bytes, error) &&
            nl_buffer_download(device, outlet->staging.data, &outlet->images, bytes, error));
}

nlholo_output nl_outlet_image(const nl_outlet *outlet, int image)
{
    nlholo_output output = outlet->shape;
    const char *first = outlet->staging.data ? outlet->staging.data : outlet->images.data;
    output.samples = first + (size_t)image * nl_output_bytes(&output);
    return output;
}
