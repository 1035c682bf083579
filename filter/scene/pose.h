/* Turning a cloud, and fitting it to the panel and the planes. */
#ifndef NL_POSE_H
#define NL_POSE_H

#include "core/options.h"
#include "scene/easel.h"

/* Sets the pose, and the point that each pixel shows. `anchor` is as in nl_cloud. At true scale this sets the options'
 * distance. */
bool nl_project(nl_easel *easel, nl_points_pass *how, const double anchor[3], nlholo_options *options,
                nlholo_error *error);

#endif
