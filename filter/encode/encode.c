#include "encode/encode.h"

static bool calibrate(nl_device *device, nl_pass_kind kind, const nl_levels *levels, uint16_t *to, nlholo_error *error)
{
    nl_size size = levels->options->size;
    nl_pass pass = {kind, size.width, size.height, .calibrate.curve = levels->curve};
    pass.calibrate.from = levels->images[nl_last_image(levels->options)];
    pass.calibrate.to = to;
    return !levels->curve.drives || device->ops->pass(device, &pass, error);
}

bool nl_encode(nl_device *device, nl_field wavefront, double peak, const nl_levels *levels, nlholo_error *error)
{
    const nl_encoding *encoding = nl_encoding_of(levels->options);
    for (int i = 0; i < encoding->images; i++) {
        nl_pass pass = {encoding->passes[i], wavefront.width, wavefront.height,
                        .quantise = {.field = wavefront,
                                     .gain = peak > 0 ? (float)(1 / peak) : 0,
                                     .carrier = nl_carrier_of(levels->options, levels->channel),
                                     .top = levels->tops[i],
                                     .step = levels->options->encode == NL_ENCODE_BINARY ? levels->tops[i] : 1,
                                     .levels = levels->images[i]}};
        if (!device->ops->pass(device, &pass, error))
            return false;
    }
    return calibrate(device, NL_PASS_DRIVE, levels, levels->images[nl_last_image(levels->options)], error);
}

bool nl_transmit(nl_device *device, const nl_levels *levels, nl_field field, nlholo_error *error)
{
    const nl_encoding *encoding = nl_encoding_of(levels->options);
    nl_pass pass = {NL_PASS_TRANSMIT, field.width, field.height,
                    .transmit = {.carrier = nl_carrier_of(levels->options, levels->channel), .field = field}};
    int last = nl_last_image(levels->options);
    for (int i = 0; i <= last; i++) {
        const uint16_t *image = levels->curve.drives && i == last ? levels->spare : levels->images[i];
        if (encoding->parts[i] == NL_PART_PHASE) {
            pass.transmit.phase = image;
            pass.transmit.turn = 1 / (float)(levels->tops[i] + 1);
        } else {
            pass.transmit.amplitude = image;
            pass.transmit.share = 1 / (float)levels->tops[i];
        }
    }
    return calibrate(device, NL_PASS_IDEALISE, levels, levels->spare, error) && device->ops->pass(device, &pass, error);
}
