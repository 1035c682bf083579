/* Carrying out a plan: emitters on a device become the wavefront on the panel. */
#ifndef NL_WAVEFRONT_H
#define NL_WAVEFRONT_H

#include "optics/plan.h"

/* The way from one plane to the panel, made when it is first needed. */
typedef struct nl_shortcut {
    nl_buffer memory;
    nl_transfer transfer;
} nl_shortcut;

typedef struct nl_wavefront {
    nl_device *device;
    nl_plan plan;
    nl_lut *lut;
    nl_propagator propagator; /* with hops */
    nl_shortcut *shortcuts;   /* for each plane */
    nl_buffer panel;          /* without */
    nl_field field;           /* the result, in device memory */
} nl_wavefront;

nl_wavefront *nl_wavefront_create(nl_device *device, nl_problem problem, nlholo_error *error);
void nl_wavefront_destroy(nl_wavefront *wavefront);

/* Turns emitters in device memory into wavefront->field. A map comes whole. A stack may come in lots of any size, in
   order of plane; the field is ready after the last.

   `occupied`, on the host, is true for each plane of a map that has emitters. It may be NULL, for all of them. */
bool nl_wavefront_add(nl_wavefront *wavefront, nl_emitters emitters, const bool *occupied, nlholo_error *error);

#endif
