/* From light on the easel to emitters there. */
#ifndef NL_EMIT_H
#define NL_EMIT_H

#include "scene/easel.h"

/* Where a scene has light: in all, and for a map on each plane. */
typedef struct nl_occupancy {
    double total_intensity;   /* before any occlusion */
    bool lit[NL_MAX_PLANES];  /* with light */
    bool used[NL_MAX_PLANES]; /* with pixels, black ones included */
} nl_occupancy;

/* Gives a lot of sheets its memory. */
bool nl_emit_start(nl_easel *easel, nl_emitters *lot, bool map, nlholo_error *error);

/* Lights one of them, raises the lot's peak to its own, and adds to planes->total_intensity. Where `how.hidden` is set,
   the picture is dimmed by that and adds to it. Where `how.depths` is, the sheet is a map, and this sets the rest of
   `planes`. */
bool nl_emit_sheet(nl_easel *easel, nl_emit_pass how, bool diffuse, nl_emitters *lot, int sheet, nl_occupancy *planes,
                   nlholo_error *error);

#endif
