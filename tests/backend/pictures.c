/* A scene's emitters do not depend on the way that its samples reach the device. */
#include "backend/trial.h"
#include "core/image.h"
#include "scene/scene.h"
#include "support/job.h"

enum { LAYER_COUNT = 3 };

typedef enum route { IN_MEMORY, AS_FLOATS, NOT_KEPT } route;

/* Runs of random levels, many of them black or white. The rows run backward, with gaps. */
static nlholo_image random_image(int width, int height, int channels, nlholo_type type, bool grey, uint64_t seed)
{
    size_t stride = ((size_t)(width * channels) + 3) << type;
    uint8_t *memory = zeros((size_t)height, stride);
    int top = type == NLHOLO_UINT8 ? UINT8_MAX : UINT16_MAX;
    int levels[4] = {0};
    for (int at = 0; at < width * height * channels; at++) {
        int i = at % (width * channels);
        if (i % channels == 0 && uniform(&seed) < 0.1)
            for (int k = 0; k < 4; k++)
                levels[k] = nl_clamp(random_below(&seed, 2 * top) - 3 * top / 4, 0, top);
        uint8_t *row = memory + (size_t)(at / (width * channels)) * stride;
        if (type == NLHOLO_UINT8)
            row[i] = (uint8_t)levels[grey ? 0 : i % channels];
        else
            ((uint16_t *)row)[i] = (uint16_t)levels[grey ? 0 : i % channels];
    }
    return (nlholo_image){memory + (size_t)(height - 1) * stride,
                          width,
                          height,
                          channels,
                          type,
                          -(ptrdiff_t)stride,
                          .name = (const char *)memory};
}

static bool read_floats(void *handle, bool raw, int top, int rows, float *samples, nlholo_error *error)
{
    (void)raw;
    (void)error;
    const nlholo_image *picture = handle;
    for (int y = 0; y < rows; y++)
        nl_image_expand(picture, top + y, samples + (size_t)(y * picture->width * (picture->channels % 2 ? 3 : 4)));
    return true;
}

/* The last wavelength's amplitudes, and then any planes. */
static nlholo_bytes emit(nl_device *device, const char *settings, const nlholo_image *images, size_t count, route way)
{
    static job j;
    nlholo_input inputs[LAYER_COUNT];
    for (size_t i = 0; i < count; i++) {
        assert_true(nlholo_input_of(&images[i], &inputs[i], &j.error));
        inputs[i].name = "an image";
        inputs[i].read = read_floats;
        inputs[i].memory = way == AS_FLOATS ? NULL : inputs[i].memory;
    }
    nlholo_options *options = options_from(&j, NLHOLO_HOLOGRAM, settings, &(image){.width = 61, .height = 40});
    nlholo_host host = host_of(&j);
    nl_easel easel = {.device = device};
    nl_scene scene = {0};
    nl_occupancy planes;
    REQUIRE(options && nl_options_settle(options, &j.error) &&
                nl_scene_open(&scene, options, inputs, count, &host, &j.error),
            "%s\n", j.error.message);
    scene.kept = scene.kept && way != NOT_KEPT;
    nl_emitters lot = {.rect = scene.rect, .sheets = scene.sheets};
    size_t bytes = nl_sheet_size(lot) * (size_t)lot.sheets * sizeof *lot.amplitude;
    size_t more = scene.planes ? nl_sheet_size(lot) * sizeof *lot.plane : 0;
    nlholo_bytes result = {zeros(bytes + more, 1), bytes + more};
    REQUIRE(nl_scene_mount(&scene, &easel, &j.error) &&
                nl_scene_emit(&scene, options->wavelength.count - 1, &lot, &planes, &j.error) &&
                device->ops->download(device, result.data, lot.amplitude, bytes, bytes, 1, &j.error) &&
                (!more || device->ops->download(device, result.data + bytes, lot.plane, more, more, 1, &j.error)),
            "%s\n", j.error.message);
    assert_true(lot.peak > 0.5F);
    nl_scene_close(&scene);
    nl_easel_release(&easel);
    nlholo_options_free(options);
    return result;
}

/* This frees the images. */
static void check_routes(const devices *all, const char *settings, const nlholo_image *images, size_t count, route last)
{
    for (size_t i = 0; i < all->count; i++) {
        nlholo_bytes first = emit(all->list[i], settings, images, count, IN_MEMORY);
        for (route way = AS_FLOATS; way <= last; way++) {
            nlholo_bytes other = emit(all->list[i], settings, images, count, way);
            REQUIRE(memcmp(first.data, other.data, first.size) == 0, "%s: %s, route %d\n", all->list[i]->name, settings,
                    way);
            free(other.data);
        }
        free(first.data);
    }
    for (size_t i = 0; i < count; i++)
        free((void *)images[i].name);
}

void test_bytes_give_the_emitters_that_floats_do(void **state)
{
    for (int channels = 1; channels <= 4; channels++) {
        const nlholo_image layers[LAYER_COUNT] = {random_image(61, 40, channels, NLHOLO_UINT8, false, 1),
                                                  random_image(23, 31, channels, NLHOLO_UINT8, false, 2),
                                                  random_image(150, 70, channels, NLHOLO_UINT8, false, 3)};
        check_routes(*state,
                     channels % 3 ? "scene=layers surface=diffuse" : "scene=layers wavelength=638nm,520nm,450nm",
                     layers, LAYER_COUNT, NOT_KEPT);
    }
}

/* The first is higher than a CUDA grid. Of the second, a few columns fill the panel. */
void test_pictures_of_extreme_shapes(void **state)
{
    const nlholo_image layers[] = {random_image(2, 70001, 4, NLHOLO_UINT8, false, 1),
                                   random_image(70001, 2, 4, NLHOLO_UINT8, false, 2),
                                   random_image(61, 40, 4, NLHOLO_UINT8, false, 3)};
    check_routes(*state, "scene=layers fit=cover", layers, COUNT(layers), AS_FLOATS);
}

void test_a_histogram_gives_the_planes_that_floats_do(void **state)
{
    for (int i = 0; i < 4; i++) {
        const nlholo_image pair[] = {
            random_image(61, 40, 3, NLHOLO_UINT8, false, 1),
            random_image(366, 240, i % 2 ? 3 : 1, i / 2 ? NLHOLO_UINT16 : NLHOLO_UINT8, true, 2)};
        check_routes(*state, i % 3 ? "scene=rgbd depth-hole=0" : "scene=rgbd depth-range=20:200 planes=77", pair, 2,
                     AS_FLOATS);
    }
}
