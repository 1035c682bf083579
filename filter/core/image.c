#include "core/image.h"

#include "core/error.h"
#include "hosts.h"

/* Keeps a row's samples within an int. */
enum { LONGEST_SIDE = 1 << 24 };

static const char *name_of(const nlholo_image *image)
{
    return image->name ? image->name : "the image";
}

static const char *fault_of(const nlholo_image *image)
{
    if (!image->samples)
        return "has no samples";
    if (image->width < 1 || image->height < 1 || image->width > LONGEST_SIDE || image->height > LONGEST_SIDE)
        return "needs a width and a height from 1 to 16,777,216";
    if (image->channels < 1 || image->channels > 4)
        return "needs 1 to 4 channels";
    if ((unsigned)image->type > NLHOLO_FLOAT)
        return "needs a type of NLHOLO_UINT8, NLHOLO_UINT16 or NLHOLO_FLOAT";
    if (image->stride != 0 && (size_t)labs(image->stride) < nl_row_bytes(image))
        return "has a stride that is shorter than a row: give it in bytes, or as 0";
    if (((uintptr_t)image->samples | (uintptr_t)image->stride) % nl_sample_bytes(image->type) != 0)
        return "has rows that are not aligned for their type";
    return image->property_count > 0 && !image->properties ? "has a property_count, and no properties" : NULL;
}

bool nl_image_check(const nlholo_image *image, nlholo_error *error)
{
    const char *fault = fault_of(image);
    return !fault || NL_FAIL(error, NLHOLO_BAD_INPUT, "%.200s %s", name_of(image), fault);
}

static const char *find_property(void *handle, const char *name)
{
    const nlholo_image *image = handle;
    for (size_t i = 0; i < image->property_count; i++)
        if (strcmp(image->properties[i].name, name) == 0)
            return image->properties[i].value;
    return NULL;
}

bool nlholo_input_of(const nlholo_image *image, nlholo_input *input, nlholo_error *error)
{
    if (!nl_image_check(image, error))
        return false;
    *input = (nlholo_input){.name = name_of(image),
                            .width = image->width,
                            .height = image->height,
                            .bits = 8 * (int)nl_sample_bytes(image->type),
                            .alpha = image->channels % 2 == 0,
                            .linear = image->linear,
                            .floating = image->type == NLHOLO_FLOAT,
                            .is_hologram = find_property((void *)image, NL_FORMAT_PROPERTY) != NULL,
                            .property = find_property,
                            .handle = (void *)image,
                            .memory = image};
    return true;
}

static void to_shares(nlholo_type type, const void *row, size_t count, float *restrict shares)
{
    if (type == NLHOLO_FLOAT)
        memcpy(shares, row, count * sizeof *shares);
    for (size_t i = 0; type == NLHOLO_UINT8 && i < count; i++)
        shares[i] = nl_share_of_level(((const uint8_t *)row)[i], UINT8_MAX);
    for (size_t i = 0; type == NLHOLO_UINT16 && i < count; i++)
        shares[i] = nl_share_of_level(((const uint16_t *)row)[i], UINT16_MAX);
}

void nl_image_expand(const nlholo_image *image, int y, float *samples)
{
    size_t channels = (size_t)image->channels;
    to_shares(image->type, nl_image_row(image, y), (size_t)image->width * channels, samples);
    /* Grey spreads out in place, from the row's end. */
    for (size_t x = (size_t)image->width; channels < 3 && x-- > 0;) {
        float grey = samples[x * channels];
        float *pixel = samples + x * (channels + 2);
        pixel[channels + 1] = samples[x * channels + channels - 1];
        pixel[0] = pixel[1] = pixel[2] = grey;
    }
}
