/* The sample pictures, as functions of a position in pixels from the top left corner. */
#ifndef NL_SAMPLES_PICTURES_H
#define NL_SAMPLES_PICTURES_H

#include "paint.h"

enum { WIDTH = 960, HEIGHT = 540 };

vec landscape_colour(double x, double y);
vec still_life_colour(double x, double y);

/* The distance along the camera's axis. */
double still_life_depth(double x, double y);

#endif
