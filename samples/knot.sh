#!/bin/sh
# Prints the sample point cloud: a trefoil knot, in millimetres.
LC_ALL=C awk 'BEGIN {
    count = 240
    printf "ply\nformat ascii 1.0\nelement vertex %d\n", count
    printf "property float x\nproperty float y\nproperty float z\n"
    printf "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
    for (i = 0; i < count; i++) {
        t = 2 * atan2(0, -1) * i / count
        printf "%.3f %.3f %.3f", sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t), -sin(3 * t)
        printf " %d %d %d\n", 200 + 55 * cos(t), 200 + 55 * cos(t + 2.1), 200 + 55 * cos(t + 4.2)
    }
}'
