/* Whether a cloud is lone points or a surface, and how large its points are to be. */
#ifndef NL_LOOK_H
#define NL_LOOK_H

#include "core/options.h"
#include "scene/easel.h"

typedef struct nl_look {
    bool spots; /* soft, and on black; otherwise discs that join up */
    double diameter;
    size_t points; /* that show */
} nl_look;

/* For a cloud whose pixels have their points and their nearness. */
bool nl_look_for(nl_easel *easel, nl_points_pass how, const nlholo_options *options, nl_look *look,
                 nlholo_error *error);

#endif
