/* Steering: a smooth phase on a scene that spreads its light evenly over the panel.

   A phase panel is equally bright everywhere, and the wavefront of emitters in phase is as uneven as the picture. Left
   to mend that, refinement is slow and leaves vortices: black dots. Tilting each emitter's light toward a dim part of
   the panel mends it beforehand. The least such tilts are a problem of optimal transport, whose potential is the phase.
 */
#ifndef NL_STEERING_H
#define NL_STEERING_H

#include "refine/target.h"

/* Writes the target's sharp picture, steered, to target->spare. `scratch` is any buffer. */
bool nl_steer(const nl_target *target, nl_buffer *scratch, nlholo_error *error);

#endif
