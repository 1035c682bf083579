/* A point cloud as the panel sees it: a picture and a plane for each pixel. */
#ifndef NL_POINTS_H
#define NL_POINTS_H

#include "files/ply.h"
#include "scene/picture.h"

/* Reads the options' file, and makes its colours linear. After a failure too, the points are for free(). */
bool nl_points_load(nl_cloud *cloud, const nlholo_options *options, const nlholo_host *host, nlholo_error *error);

/* For a cloud on the easel. A dark pixel lies on the plane of the closest point, so that each point is in focus on
   black. At true scale this sets the options' distance. */
bool nl_points_draw(nl_easel *easel, nl_cloud cloud, nlholo_options *options, const nlholo_host *host,
                    nl_drawing *drawing, nlholo_error *error);

#endif
