/* Transfer functions that make a circular FFT convolution equal the one on an unbounded grid.

   The window needs a point's pattern only out to the panel's own size. A pattern that ends sooner is used whole. A
   longer one is tapered off just beyond that, so the grid stays near twice the panel at any distance. */
#ifndef NL_TRANSFER_H
#define NL_TRANSFER_H

#include "core/buffer.h"
#include "optics/optics.h"

/* One propagation, T(z). */
typedef struct nl_leg {
    nl_optics optics;
    double z;
    bool aperture;
    double tail; /* the error allowed for wrap-round */
    double stop; /* the radius of a round Fourier stop, as a fraction of Nyquist; 0 for none */
} nl_leg;

/* Grows the shape's grid, if need be, to the fastest that serves this leg. Any larger one serves it too. */
void nl_hop_shape_serve(nl_hop_shape *shape, nl_leg leg, const nl_costs *costs);

/* A hop on a device, with the transfer functions of legs that differ only in z. */
typedef struct nl_propagator {
    nl_device *device;
    nl_hop *hop;
    nl_transfer *transfers;
    nl_buffer factors, squares;
} nl_propagator;

/* After a failure it holds nothing. */
bool nl_propagator_create(nl_propagator *propagator, nl_device *device, nl_hop_shape shape, const nl_leg *legs,
                          int count, nlholo_error *error);
void nl_propagator_destroy(nl_propagator *propagator);

/* Transfer functions for more legs that its shape serves. They lie in `memory`. */
bool nl_transfers_create(const nl_propagator *propagator, const nl_leg *legs, int count, nl_buffer *memory,
                         nl_transfer *transfers, nlholo_error *error);

/* hop_run, with the transfer function of one leg. */
bool nl_propagate_by(const nl_propagator *propagator, nl_transfer transfer, bool first, bool last, nlholo_error *error);

static inline bool nl_propagate(const nl_propagator *propagator, int leg, bool first, bool last, nlholo_error *error)
{
    return nl_propagate_by(propagator, propagator->transfers[leg], first, last, error);
}

#endif
