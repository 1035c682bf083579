#include "files/cloud.h"

/* A depth sensor writes 0, 0, 0 for each pixel without a measurement. This many points there are taken for that. */
enum { MIN_INVALID_POINTS = 8 };

/* Fewer are, if they lie outside a cloud that has this many other points: one, or several. */
enum { MIN_CLOUD_FOR_ONE_INVALID = 1000, MIN_CLOUD_FOR_SEVERAL_INVALID = 16 };

nl_bounding_box nl_find_bounding_box(const nl_cloud *cloud)
{
    nl_bounding_box box;
    for (int axis = 0; axis < 3; axis++) {
        float low = 0;
        float high = 0;
        for (size_t i = 0; i < cloud->count; i++) {
            low = nl_lesser(cloud->points[i].position[axis], low);
            high = nl_greater(cloud->points[i].position[axis], high);
        }
        box.low[axis] = cloud->anchor[axis] + low;
        box.high[axis] = cloud->anchor[axis] + high;
    }
    return box;
}

static bool is_zero_outside(const nl_cloud *cloud)
{
    nl_bounding_box box = nl_find_bounding_box(cloud);
    for (int axis = 0; axis < 3; axis++) {
        double margin = (box.high[axis] - box.low[axis]) / 100;
        if (box.low[axis] > margin || box.high[axis] < -margin)
            return true;
    }
    return false;
}

static bool are_zero_points_invalid(const nl_cloud *cloud, size_t zero_count)
{
    size_t other_count = cloud->count - zero_count;
    if (zero_count >= MIN_INVALID_POINTS)
        return other_count > 0;
    return other_count >= (zero_count > 1 ? MIN_CLOUD_FOR_SEVERAL_INVALID : MIN_CLOUD_FOR_ONE_INVALID) &&
           is_zero_outside(cloud);
}

void nl_resolve_zero_points(nl_cloud *cloud, size_t zero_count, bool is_mesh)
{
    if (zero_count == 0)
        return;
    bool are_invalid = !is_mesh && are_zero_points_invalid(cloud, zero_count);
    size_t kept_count = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        nl_point point = cloud->points[i];
        bool is_zero = isnan(point.position[0]);
        for (int axis = 0; is_zero && axis < 3; axis++)
            point.position[axis] = (float)-cloud->anchor[axis];
        if (!is_zero || !are_invalid)
            cloud->points[kept_count++] = point;
    }
    cloud->skipped += cloud->count - kept_count;
    cloud->count = kept_count;
}
