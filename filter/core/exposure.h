/* The exposures, or amplitude scales, that the library imposes where the options give none. */
#ifndef NL_EXPOSURE_H
#define NL_EXPOSURE_H

#include "core/options.h"

/* Of one wavelength's emitters, with 1 for a white pixel. */
typedef struct nl_scene_brightness {
    double peak_intensity, total_intensity;
} nl_scene_brightness;

/* The lowest exposure for a nearly black scene, whose few lit pixels would otherwise receive the whole beam; 0 for any
   other scene. */
double nl_compute_min_exposure(const nlholo_options *options, nl_scene_brightness brightness);

/* Gives the options of a stream the exposure of a white frame, unless they have one or cannot be dimmed. */
void nl_set_stream_exposure(nlholo_options *options);

#endif
