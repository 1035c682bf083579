/* The operations that a back end supplies. Planning, optics and encodings are written once over this table.

   "Device memory" comes from alloc() and is opaque to the caller. Operations run in the order of their calls but may
   return early; upload(), download() and finish() wait. */
#ifndef NL_BACKEND_H
#define NL_BACKEND_H

#include "core/emitters.h"
#include "nlholo.h"
#include "passes/pass.h"

enum {
    NL_MAX_SIDE = 16384,
    NL_TABLE_PAD = 152,     /* zeros on either side of a table, so that kernels may read past its reach */
    NL_TABLE_ALIGNMENT = 4, /* tables lie a multiple of this many taps apart */
};

/* The look-up tables of consecutive planes. A point on plane k lights the pixel (dx, dy) away from it with
   t_k[dx] * t_k[dy]. Every table is even. */
typedef struct nl_tables {
    int count;
    int reach;        /* the largest of `reaches` */
    int *reaches;     /* t_k[d] is zero for |d| > reaches[k] */
    nl_complex *taps; /* t_k[d] lies at nl_table_centre(reach, k) + d */
    bool coarse;      /* operands may be rounded to half precision */
} nl_tables;

NL_INLINE int nl_table_length(int reach)
{
    return nl_ceil_div(2 * (reach + NL_TABLE_PAD) + 1, NL_TABLE_ALIGNMENT) * NL_TABLE_ALIGNMENT;
}

NL_INLINE int nl_table_centre(int reach, int table)
{
    return table * nl_table_length(reach) + reach + NL_TABLE_PAD;
}

/* Grids of a hop: zero-pad `input`, transform, multiply, transform back, and keep a window. */
typedef struct nl_hop_shape {
    int width, height;           /* of the panel */
    int border;                  /* the scene's side overhangs the panel by this much all round */
    int grid_width, grid_height; /* of the FFT; multiples of 16 */
    bool sums;                   /* several inputs may add up to one output */
    bool outward;                /* the panel is the input, and not the output */
} nl_hop_shape;

/* Where on the grid the panel lies, or else the scene's side. */
NL_INLINE nl_rect nl_hop_window(nl_hop_shape shape, bool panel)
{
    int inset = panel ? shape.border : 0;
    nl_rect rect = {inset, inset, shape.width + 2 * (shape.border - inset), shape.height + 2 * (shape.border - inset)};
    return rect;
}

/* A back end's hop starts with this. Both fields are device memory, and they may overlap. */
typedef struct nl_hop {
    nl_hop_shape shape;
    nl_field input, output;
} nl_hop;

/* FFT lengths worth using are `odd` times a power of two, at this relative cost a point. */
typedef struct nl_fft_family {
    int odd;
    double cost;
} nl_fft_family;

/* What the planner weighs. Times are nanoseconds on the whole device, of which only the ratios matter. */
typedef struct nl_costs {
    int strip, tile; /* width and height of the kernel's pixel tile */
    /* Unless this is 0, a stack with coarse tables takes tiles of this length, and goes down the columns first. */
    int sweep;
    double map_tap;            /* a complex multiply-add in stage one of a map */
    double line_tap;           /* one in its stage two, with coarse tables */
    double stack_tap;          /* one for a stack, with coarse tables */
    double fine_tap;           /* either of those two with fine tables */
    double pixel;              /* moving a sheet or a field through memory to accumulate, for each pixel */
    double slab;               /* a slab's fixed cost */
    double map_slab;           /* and more for a map's, where it accumulates */
    double grid_point;         /* a slab's forward transform and product, for each point of the grid */
    double way_back;           /* the inverse transform, as a share of a slab */
    nl_fft_family families[8]; /* ends with odd = 0 */
} nl_costs;

typedef struct nl_backend nl_backend;
typedef struct nl_lut nl_lut; /* tables in a back end's own form */

/* A back end's device starts with this. */
typedef struct nl_device {
    const nl_backend *ops;
    char name[128];
    size_t memory; /* of its own, and free when it was opened */
    int threads;   /* for work on the host; the caller may change it between operations */
    /* The caller's too, or NULL. It is asked before each hop, and false ends the work. */
    bool (*proceed)(void *context, nlholo_error *error);
    void *context;
} nl_device;

struct nl_backend {
    nl_costs costs;
    bool host_memory; /* device memory is ordinary memory */

    /* Readies the calling thread for the other operations. */
    bool (*enter)(nl_device *device, nlholo_error *error);
    void (*close)(nl_device *device);
    bool (*finish)(nl_device *device, nlholo_error *error);

    void *(*alloc)(nl_device *device, size_t bytes, nlholo_error *error);
    void (*release)(nl_device *device, void *memory);
    /* The same for host memory that the device copies fastest, and without holding up other threads. */
    void *(*alloc_staging)(nl_device *device, size_t bytes, nlholo_error *error);
    void (*release_staging)(nl_device *device, void *memory);
    /* Starts a copy from staging memory, which must not change until the next wait. */
    bool (*upload_staging)(nl_device *device, void *to, const void *from, size_t bytes, nlholo_error *error);
    /* Both copy `rows` rows of `bytes` bytes, and are done with the host's memory when they return. The rows are packed
       on the host and `pitch` bytes apart on the device. */
    bool (*upload)(nl_device *device, void *to, size_t pitch, const void *from, size_t bytes, size_t rows,
                   nlholo_error *error);
    bool (*download)(nl_device *device, void *to, const void *from, size_t pitch, size_t bytes, size_t rows,
                     nlholo_error *error);

    /* `tables` must outlive the result. */
    nl_lut *(*lut_create)(nl_device *device, const nl_tables *tables, nlholo_error *error);
    void (*lut_destroy)(nl_device *device, nl_lut *lut);
    /* Sets `field` to the patterns of the emitters, or with `add` adds them to it. Table k serves plane base + k. A
       map's other planes are passed over; a stack has none. The emitters' rectangle lies within the field. */
    bool (*accumulate)(nl_device *device, const nl_lut *lut, nl_emitters emitters, int base, bool add, nl_field field,
                       nlholo_error *error);
    /* The adjoint of accumulate: sets each emitter of a map or of one sheet to the field as its plane sees it, or to
       zero where no table serves that plane. The field overhangs the emitters by at least the tables' reach. */
    bool (*gather)(nl_device *device, const nl_lut *lut, nl_field field, int base, nl_emitters emitters,
                   nlholo_error *error);

    nl_hop *(*hop_create)(nl_device *device, nl_hop_shape shape, nlholo_error *error);
    void (*hop_destroy)(nl_device *device, nl_hop *hop);
    /* Multiplies the spectrum of hop->input by `transfer`. That starts a sum if `first`, and otherwise joins it. If
       `last`, hop->output receives the sum's inverse transform, unscaled. The input does not survive. */
    bool (*hop_run)(nl_device *device, nl_hop *hop, nl_transfer transfer, bool first, bool last, nlholo_error *error);

    /* Works out nl_pass_at for each sample of the pass. */
    bool (*pass)(nl_device *device, const nl_pass *pass, nlholo_error *error);
};

/* The CUDA module's symbols. Their number changes with anything in this file or those that it includes. */
#define NL_CUDA_COUNT "nlholo_cuda_count_7"
#define NL_CUDA_OPEN "nlholo_cuda_open_7"
int nlholo_cuda_count_7(nlholo_error *error);
nl_device *nlholo_cuda_open_7(int card, nlholo_error *error);

#endif
