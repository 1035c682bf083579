/* Scenes: the caller's images as emitters on planes. */
#ifndef NL_SCENE_H
#define NL_SCENE_H

#include "scene/emit.h"
#include "scene/picture.h"
#include "scene/points.h"

typedef struct nl_scene {
    nlholo_options *options;
    const nlholo_host *host;
    const nlholo_input *pictures; /* one for each sheet */
    int sheets;
    nl_rect rect;  /* holds every sheet */
    bool reversed; /* sheets run from the nearest to the farthest, which here is from the last picture to the first */

    /* On the host. */
    nl_picture early; /* the first sheet, if it has been read ahead of its mounting */
    uint16_t *planes; /* a depth map's */
    nl_cloud cloud;

    nl_easel *easel;
    bool kept; /* there. Many layers are instead read whenever they are needed */
    nl_drawing drawing;
} nl_scene;

/* Finds how many images of a list make one scene. */
bool nl_scene_group(const nlholo_options *options, size_t count, size_t *group, nlholo_error *error);

/* Lays one scene out, and does what needs no device. After a failure too, it is to be closed. */
bool nl_scene_open(nl_scene *scene, nlholo_options *options, const nlholo_input *images, size_t group,
                   const nlholo_host *host, nlholo_error *error);
void nl_scene_close(nl_scene *scene);

/* Puts it on an easel, for what follows. It may later go on another. Points at true scale set the options' distance. */
bool nl_scene_mount(nl_scene *scene, nl_easel *easel, nlholo_error *error);

/* One sheet's light for the wavelength of this index, with its cover where it hides others. It may last only until the
   next is asked for. */
bool nl_scene_light(const nl_scene *scene, int index, int sheet, nl_lit *lit, nlholo_error *error);

/* Gives `lot` the emitters of the sheets that it names, and their peak. Lots come in order. It sets `planes`. */
bool nl_scene_emit(const nl_scene *scene, int index, nl_emitters *lot, nl_occupancy *planes, nlholo_error *error);

#endif
