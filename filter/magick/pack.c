#include "magick/pack.h"

#include "core/rows.h"
#include "core/system.h"

bool nl_pack(const nlholo_input *input, bool raw, nlholo_image *image, nlholo_error *error)
{
    *image = (nlholo_image){NULL, input->width, input->height, nl_channels(input), .linear = input->linear};
    size_t row = (size_t)image->width * (size_t)image->channels;
    int height = nl_band_rows(image);
    float *band = nl_alloc((size_t)height * row * sizeof *band, error);
    bool done = band != NULL;
    /* A type that is too small nearly always shows in the first band. */
    for (int y = 0; done && y < image->height;) {
        int rows = nl_min(height, image->height - y);
        if (!image->samples)
            image->samples = nl_alloc(nl_image_bytes(image), error);
        done = image->samples && input->read(input->handle, raw, y, rows, band, error);
        if (done && !nl_narrow_samples(band, (size_t)rows * row, image->type, (void *)nl_image_row(image, y))) {
            free((void *)image->samples);
            image->samples = NULL;
            image->type++;
            y = rows = 0;
        }
        y += rows;
    }
    free(band);
    return done;
}
