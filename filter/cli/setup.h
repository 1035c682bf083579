/* A recipe, with the calibration files that its options name. */
#ifndef NL_SETUP_H
#define NL_SETUP_H

#include "cli/identity.h"
#include "core/recipe.h"

typedef struct nl_setup {
    nlholo_recipe *recipe;
    nl_digest digest; /* of what those files hold */
    nl_place_on_disk places[2 * NL_COLOURS];
    size_t place_count;
} nl_setup;

/* A refusal ends the program, with `subject` before its message. */
nl_setup nl_setup_from(const nlholo_options *options, int threads, const char *subject);

#endif
