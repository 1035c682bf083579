/* The benchmark's scenes. */
#include <png.h>

#include "bench.h"
#include "core/text.h"
#include "support/random.h"

nlholo_image load_png(const char *path)
{
    png_image *header = &(png_image){.version = PNG_IMAGE_VERSION};
    must(png_image_begin_read_from_file(header, path) ||
         NL_FAIL(&bench_error, NLHOLO_BAD_INPUT, "%s: %s", path, header->message));
    must(!(header->format & PNG_FORMAT_FLAG_LINEAR) ||
         NL_FAIL(&bench_error, NLHOLO_BAD_INPUT, "%s has 16 bits: give an 8-bit PNG", path));
    header->format &= PNG_FORMAT_FLAG_COLOR;
    size_t channels = PNG_IMAGE_SAMPLE_CHANNELS(header->format);
    png_byte *samples = need(calloc((size_t)header->width * header->height, channels));
    must(png_image_finish_read(header, NULL, samples, 0, NULL) ||
         NL_FAIL(&bench_error, NLHOLO_BAD_INPUT, "%s: %s", path, header->message));
    return (nlholo_image){samples, (int)header->width, (int)header->height, (int)channels, NLHOLO_UINT8, .name = path};
}

static void *fetched(nl_device *device, const void *from, size_t bytes)
{
    void *copy = need(malloc(bytes));
    must(device->ops->download(device, copy, from, bytes, bytes, 1, &bench_error));
    return copy;
}

nl_emitters map_of(nl_device *device, const nlholo_image *pair, nl_problem problem)
{
    rig r;
    open_rig(&r, device,
             nl_print("scene=rgbd fit=cover size=%dx%d planes=%d", problem.width, problem.height, problem.planes).text);
    mount_on_rig(&r, pair, 2);
    nl_emitters map = {.rect = r.scene.rect, .sheets = 1};
    nl_occupancy planes;
    must(nl_scene_emit(&r.scene, 0, &map, &planes, &bench_error));
    map.amplitude = fetched(device, map.amplitude, nl_sheet_size(map) * sizeof *map.amplitude);
    map.plane = fetched(device, map.plane, nl_sheet_size(map) * sizeof *map.plane);
    close_rig(&r);
    return map;
}

nl_emitters random_stack(nl_problem problem, int width, int height)
{
    nl_emitters stack = {.rect = {(problem.width - width) / 2, (problem.height - height) / 2, width, height},
                         .sheets = problem.planes,
                         .peak = 1};
    size_t points = nl_sheet_size(stack) * (size_t)stack.sheets;
    stack.amplitude = need(calloc(points, sizeof *stack.amplitude));
    uint64_t seed = 1;
    for (size_t i = 0; i < points; i++) {
        float size = (float)uniform(&seed);
        stack.amplitude[i] = nl_scale(nl_cis((float)uniform(&seed)), size);
    }
    return stack;
}

void free_emitters(nl_emitters emitters)
{
    free(emitters.amplitude);
    free(emitters.plane);
}
