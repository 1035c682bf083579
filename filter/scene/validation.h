/* Rejects images and layer stacks that would give a hologram, but not the one that the user expects. */
#ifndef NL_VALIDATION_H
#define NL_VALIDATION_H

#include "scene/scene.h"

[[nodiscard]] bool nl_check_not_hologram(const nlholo_input *image, nlholo_error *error);

/* For floats that the host has clipped to 1: fails if that has saturated nearly all of them. */
[[nodiscard]] bool nl_check_float_clipping(const nlholo_input *image, int thread_count, nlholo_error *error);

/* For a scene without light at its first wavelength: fails if it is a black shape on a transparent background. */
[[nodiscard]] bool nl_check_black_scene(const nl_scene *scene, nlholo_error *error);

/* For an uploaded layer stack: fails if the front layer is opaque almost everywhere, and occlusion was not given. */
[[nodiscard]] bool nl_check_front_layer(const nl_scene *scene, nlholo_error *error);

#endif
