#include "scene/look.h"

/* A smaller spot is finer than the panel resolves at the default distance, and a larger one stays sharp through the
   default depth. */
static const double SPOT = 4;

/* Discs this much wider than their spacing leave no gaps in a scanner's grid. */
static const double OVERLAP = 1.9;

/* Points make a surface if they are this crowded, or this close with neighbours mostly at about their depth. And a
   surface is more than a few lines: it covers this share of the panel. */
static const double CROWDED = 3;
static const double CLOSE = 8;
static const double LEAST_SHARE = 0.03;

bool nl_look_for(nl_easel *easel, nl_points_pass how, const nlholo_options *options, nl_look *look, nlholo_error *error)
{
    nl_pass pass = {NL_PASS_TALLY, nl_ceil_div(how.width, NL_SQUARE), nl_ceil_div(how.height, NL_SQUARE),
                    .points = how};
    nl_totals tally;
    if (!nl_easel_sum(easel, pass, &tally, error))
        return false;
    double points = tally.seen;
    double level = tally.cross;
    double spacing = NL_SQUARE * sqrt(tally.wanted / points);
    bool sized = options->given[NL_KEY_POINT_SIZE];
    double disc = sized ? options->point_size : OVERLAP * spacing;
    bool joined = spacing < CROWDED || (spacing < CLOSE && 2 * level > points);
    bool surface = joined && points * disc * disc >= LEAST_SHARE * (double)nl_pixels_of(options->size);
    *look = (nl_look){!surface, surface || sized ? disc : SPOT, (size_t)points};
    return true;
}
