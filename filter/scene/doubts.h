/* Refusing a depth map whose reading would be a guess, and warning of one that is likely to be misread. */
#ifndef NL_DOUBTS_H
#define NL_DOUBTS_H

#include "scene/survey.h"

/* For depth-range=auto. A mark for "no data" that is taken for a depth would squeeze the real ones together. */
bool nl_check_outliers(nl_survey all, nlholo_error *error);

/* For depth-range=auto without depth-white. Fails if the samples are measurements, whose direction is unknown. */
bool nl_check_direction(nl_survey all, double full_scale, nlholo_error *error);

/* `range` is the options', or else the file's. */
bool nl_check_meaning(const nlholo_input *depth, const nlholo_options *options, nl_range range, nl_survey survey,
                      nlholo_error *error);

/* `planes` has one for each of the map's samples. Under verbose this logs the range too. */
void nl_warn_of_doubts(const nlholo_input *depth, const nlholo_options *options, nl_range range, nl_survey survey,
                       const uint16_t *planes, const nlholo_host *host);

#endif
