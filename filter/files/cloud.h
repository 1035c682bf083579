/* A point cloud, as a file gives it. */
#ifndef NL_CLOUD_H
#define NL_CLOUD_H

#include "core/emitters.h"

typedef struct nl_cloud {
    nl_point *points; /* for free(), after a failure too */
    size_t count;     /* at least 1 */
    size_t skipped;   /* vertices that are not finite, transparent splats, and a sensor's invalid points */
    double anchor[3]; /* the file coordinates of one of the points, from which all positions are measured */
    float white;      /* of the points' colours, which are sRGB and may exceed it; 0 where they have none */
} nl_cloud;

typedef struct nl_bounding_box {
    double low[3], high[3];
} nl_bounding_box;

/* In the file's coordinates. Positions that are NaN do not count. */
nl_bounding_box nl_find_bounding_box(const nl_cloud *cloud);

/* The `zero_count` points at the file's 0, 0, 0 come with a position of NaN, so that none of them is the anchor.
   Removes them if they are a sensor's invalid points, and otherwise gives them their position. */
void nl_resolve_zero_points(nl_cloud *cloud, size_t zero_count, bool is_mesh);

#endif
