#include "scene/layers.h"

bool nl_pile_start(nl_pile *pile, const nl_scene *scene, nlholo_error *error)
{
    nl_easel *easel = scene->easel;
    size_t pixels = nl_area(scene->rect);
    size_t plane_bytes = (pixels + pixels % 2) * sizeof *pile->plane;
    *pile = (nl_pile){.plate = {.rect = scene->rect, .sheets = 1},
                      .light = nl_easel_room(easel, NL_STORE_PIXELS, 2 * pixels * sizeof(float), error),
                      .plane = nl_easel_room(easel, NL_STORE_DEPTHS, plane_bytes, error)};
    if (!pile->light || !pile->plane)
        return false;
    pile->most = pile->light + pixels;
    return nl_emit_start(easel, &pile->plate, false, error) &&
           nl_easel_fill(easel, pile->light, 2 * pixels * sizeof(float), 0, error) &&
           nl_easel_fill(easel, pile->plane, plane_bytes, (scene->sheets - 1) * 0x10001, error);
}

bool nl_pile_add(nl_pile *pile, const nl_scene *scene, int index, int first, int end, nlholo_error *error)
{
    nl_easel *easel = scene->easel;
    if (!nl_easel_fill(easel, pile->plate.amplitude, nl_area(scene->rect) * sizeof(nl_complex), 0, error))
        return false;
    for (int sheet = end - 1; sheet >= first; sheet--) {
        nl_lit lit;
        if (!nl_scene_light(scene, index, sheet, &lit, error) ||
            !nl_easel_run(easel, (nl_pass){NL_PASS_LAY, lit.rect.width, lit.rect.height, .lay = {lit, sheet, *pile}},
                          error))
            return false;
    }
    nl_totals plate;
    if (!nl_measure(easel->device, &easel->rows,
                    nl_packed(pile->plate.amplitude, scene->rect.width, scene->rect.height), &plate, error))
        return false;
    pile->plate.peak = (float)sqrt(plate.peak);
    return true;
}

bool nl_pile_finish(const nl_pile *pile, nl_easel *easel, nl_emitters *map, nl_occupancy *planes, nlholo_error *error)
{
    *map = (nl_emitters){.rect = pile->plate.rect, .sheets = 1};
    planes->total_intensity = 0;
    nl_emit_pass how = {{map->rect, pile->light, NULL}, .depths = pile->plane};
    return nl_emit_start(easel, map, true, error) && nl_emit_sheet(easel, how, false, map, 0, planes, error);
}
