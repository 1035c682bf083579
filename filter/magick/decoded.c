#include "magick/decoded.h"

#include "core/error.h"
#include "core/image.h"

bool nl_allocate_decoded(nl_decoded *decoded, size_t count, nlholo_error *error)
{
    decoded->inputs = nl_calloc(count, sizeof *decoded->inputs, error);
    decoded->images = decoded->inputs ? nl_calloc(count, sizeof *decoded->images, error) : nullptr;
    decoded->count = decoded->images ? count : 0;
    return decoded->images != nullptr;
}

static bool read_shaped_rows(void *handle, bool raw, int y, int row_count, float *samples, nlholo_error *)
{
    const nl_decoded *decoded = handle;
    const nlholo_image *image = decoded->images;
    size_t width = (size_t)image->width;
    for (int row = 0; row < row_count; row++) {
        const uint8_t *bytes = nl_image_row(image, y + row);
        for (size_t i = 0; i < 3 * width; i++)
            samples[3 * width * (size_t)row + i] =
                nl_share_of_level(bytes[image->channels == 3 ? i : i / 3], UINT8_MAX);
    }
    if (!raw)
        nl_shaper_apply(decoded->shaper, samples, width * (size_t)row_count, 3);
    return true;
}

void nl_link_decoded(nl_decoded *decoded)
{
    decoded->bytes = 0;
    for (size_t i = 0; i < decoded->count; i++) {
        nlholo_input *input = &decoded->inputs[i];
        input->name = decoded->name;
        input->property = nullptr;
        input->handle = decoded;
        input->read = decoded->shaper ? read_shaped_rows : nullptr;
        input->memory = decoded->shaper ? nullptr : &decoded->images[i];
        decoded->bytes += nl_image_bytes(&decoded->images[i]);
    }
}

void nl_decoded_free(nl_decoded *decoded)
{
    for (size_t i = 0; i < decoded->count; i++)
        free((void *)decoded->images[i].samples);
    free(decoded->inputs);
    free(decoded->images);
    free(decoded->shaper);
    decoded->inputs = nullptr;
    decoded->images = nullptr;
    decoded->shaper = nullptr;
    decoded->count = decoded->bytes = 0;
}
