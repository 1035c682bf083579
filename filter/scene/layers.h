/* Piling a scene's layers on its easel. */
#ifndef NL_LAYERS_H
#define NL_LAYERS_H

#include "scene/scene.h"

bool nl_pile_start(nl_pile *pile, const nl_scene *scene, nlholo_error *error);

/* Lays the sheets from `first` up to `end` on the pile, as one lot, for the wavelength of this index. */
bool nl_pile_add(nl_pile *pile, const nl_scene *scene, int index, int first, int end, nlholo_error *error);

/* All the light that shows, as a map. It takes the plate's memory. */
bool nl_pile_finish(const nl_pile *pile, nl_easel *easel, nl_emitters *map, nl_occupancy *planes, nlholo_error *error);

#endif
