/* The viewer: a replay onto a scene's planes, through hops and tables, and its adjoint back to the panel. */
#ifndef NL_VIEWER_H
#define NL_VIEWER_H

#include "optics/wavefront.h"

typedef struct nl_viewer {
    nl_wavefront *back; /* the adjoint is the wavefront of what the views return */
    nl_propagator out;
    nl_buffer kept; /* holds the panel, where several hops need it */
    nl_field panel;
    int loaded; /* the slab that the outward hop has arrived at, or -1 */
} nl_viewer;

/* The problem comes from nl_replay_problem. */
nl_viewer *nl_viewer_create(nl_device *device, nl_problem problem, nlholo_error *error);
void nl_viewer_destroy(nl_viewer *viewer);

/* Where to write what the panel transmits, in device memory. It cannot be read back after a sweep. */
static inline nl_field nl_viewer_panel(nl_viewer *viewer)
{
    viewer->loaded = -1;
    return viewer->panel;
}

/* A panel-sized picture in which each pixel is seen on some plane. */
typedef struct nl_view {
    uint16_t *map; /* each pixel's plane, in device memory; NULL where they share one */
    int plane;
} nl_view;

/* The part of a view that lies on some consecutive planes. Its other pixels are finite, and mean nothing. */
typedef struct nl_sight {
    int view, first_plane, planes;
    nl_field seen;
    nl_field reply; /* receives what is to go back; it may be `seen` itself */
} nl_sight;

typedef struct nl_sweep {
    const nl_view *views;
    int count;
    const bool *occupied; /* the planes that the views use */
    nl_complex *sheet;    /* panel-sized scratch in device memory */
    bool (*look)(void *context, nl_sight sight, nlholo_error *error);
    void *context;
    bool returns; /* look() writes each reply, with zeros on other planes; viewer->back->field receives their sum */
    float peak;   /* no reply is larger */
} nl_sweep;

/* Shows each view to look(), slab by slab. The same panel may be swept again. */
bool nl_viewer_sweep(nl_viewer *viewer, const nl_sweep *sweep, nlholo_error *error);

#endif
