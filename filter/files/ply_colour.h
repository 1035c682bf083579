/* The colour of a PLY file's vertices, in the encodings that scanners, point-cloud libraries and splat trainers use. */
#ifndef NL_PLY_COLOUR_H
#define NL_PLY_COLOUR_H

#include "files/ply.h"
#include "files/ply_header.h"

/* The role of the first property that gives the colour; NL_PLY_GREY also where there is none. */
nl_ply_role nl_find_colour_role(const nl_ply *ply);

/* Sets a vertex's sRGB colour, in the file's units, from its `values` by role. False for a transparent splat. */
bool nl_decode_vertex_colour(const nl_ply *ply, nl_ply_role colour_role, const double *values, float colour[3]);

/* Sets cloud->white, given the highest value of any channel. Intensities are first made positive. */
void nl_find_cloud_white(const nl_ply *ply, float brightest, nl_cloud *cloud);

#endif
