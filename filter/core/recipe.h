/* What is worked out once for any number of jobs. */
#ifndef NL_RECIPE_H
#define NL_RECIPE_H

#include "encode/calibration.h"

/* A preview's options are settled only with each hologram, and so is its calibration. */
struct nlholo_recipe {
    nlholo_options options;
    nl_calibration calibration;
    int images; /* for each scene */
};

/* Passes on each setting that shapes a hologram's file. Settings that mean the same read the same. */
void nlholo_recipe_describe(const nlholo_recipe *recipe, void (*listener)(void *context, const char *setting),
                            void *context);

#endif
