/* The options. One table declares them; parsing, help, image properties and the manual's table all come from it. */
#ifndef NL_OPTIONS_H
#define NL_OPTIONS_H

#include "hosts.h"

typedef enum nl_key {
    NL_KEY_PANEL,
    NL_KEY_SIZE,
    NL_KEY_PITCH,
    NL_KEY_WAVELENGTH,
    NL_KEY_SCENE,
    NL_KEY_DISTANCE,
    NL_KEY_PLANES,
    NL_KEY_DEPTH_RANGE,
    NL_KEY_DEPTH_WHITE,
    NL_KEY_DEPTH_HOLE,
    NL_KEY_OCCLUSION,
    NL_KEY_POINTS,
    NL_KEY_ROTATE,
    NL_KEY_UNIT,
    NL_KEY_ORIGIN,
    NL_KEY_POINT_SIZE,
    NL_KEY_FIT,
    NL_KEY_SURFACE,
    NL_KEY_SEED,
    NL_KEY_ENCODE,
    NL_KEY_ITERATIONS,
    NL_KEY_EXPOSURE,
    NL_KEY_CARRIER,
    NL_KEY_FILTER,
    NL_KEY_BITS,
    NL_KEY_TWO_PI,
    NL_KEY_RESPONSE,
    NL_KEY_FLATNESS,
    NL_KEY_INVERT,
    NL_KEY_PALETTE,
    NL_KEY_PROPAGATION,
    NL_KEY_METHOD,
    NL_KEY_TOLERANCE,
    NL_KEY_SCORE,
    NL_KEY_FOCUS,
    NL_KEY_SHOW,
    NL_KEY_AMPLITUDE_SCALE,
    NL_KEY_BACKEND,
    NL_KEY_VERBOSE,
    NL_KEY_HELP,
    NL_KEY_COUNT
} nl_key;

/* Choices, in the order of their words in the table. `method` takes nl_method. Points have a key and no word. */
enum { NL_SCENE_FLAT, NL_SCENE_RGBD, NL_SCENE_LAYERS, NL_SCENE_POINTS };
enum { NL_WHITE_NEAR, NL_WHITE_FAR };
enum { NL_FIT_CONTAIN, NL_FIT_COVER, NL_FIT_NONE };
enum { NL_SURFACE_SMOOTH, NL_SURFACE_DIFFUSE };
enum { NL_ENCODE_PHASE, NL_ENCODE_COMPLEX, NL_ENCODE_DOUBLE_PHASE, NL_ENCODE_AMPLITUDE, NL_ENCODE_BINARY };
enum { NL_PROPAGATION_EXACT, NL_PROPAGATION_FRESNEL };
enum { NL_SHOW_LIGHT, NL_SHOW_PHASE };
enum { NL_BACKEND_AUTO, NL_BACKEND_CPU, NL_BACKEND_CUDA };

typedef struct nl_size {
    int width, height;
} nl_size;

static inline size_t nl_pixels_of(nl_size size)
{
    return (size_t)size.width * (size_t)size.height;
}

typedef struct nl_span {
    double from, to;
    bool single; /* given as one length */
} nl_span;

typedef struct nl_range {
    double from, to;
    bool automatic; /* to be taken from the data */
    bool found;     /* and that has been done */
} nl_range;

/* In a point cloud's own coordinates. */
typedef struct nl_position {
    double coordinates[3];
    bool is_fixed; /* otherwise each cloud has its own, the centre of its bounding box */
} nl_position;

/* `count` evenly spaced distances. */
typedef struct nl_focus {
    double from, to;
    int count;
} nl_focus;

enum { NL_COLOURS = 3, NL_MAX_FRAMES = 1000, NL_PATH_BYTES = 4096 };

#define NL_LEAST_EXPOSURE 1e-6

/* One value, or one for each of red, green and blue. */
typedef struct nl_values {
    double of[NL_COLOURS];
    int count;
    bool in_pi[NL_COLOURS]; /* written as a multiple of pi */
} nl_values;

static inline double nl_value_for(nl_values values, int channel)
{
    return values.of[values.count > 1 ? channel : 0];
}

/* Lengths are metres, and angles degrees. */
struct nlholo_options {
    nlholo_task task;
    bool given[NL_KEY_COUNT];
    nl_size size;
    nl_span distance;
    nl_focus focus;
    nl_range depth_range;
    nl_values wavelength, amplitude_scale, two_pi, invert;
    nl_values exposure; /* none if it is not given, or until the one to hold has been found; 0 for "each" */
    nl_position origin;
    double carrier[2], rotate[3];
    double pitch, tolerance, depth_hole, unit, point_size;
    double filter; /* 0 for none */
    uint64_t seed;
    int planes, bits, iterations;
    int panel, scene, depth_white, fit, surface, encode, propagation, method, show, backend;
    bool occlusion, palette, score, verbose, help;
    bool is_stream;       /* no key: scenes are video frames, and an error in one ends the video */
    bool has_many_clouds; /* no key: the point cloud is one of a batch */
    char points[NL_PATH_BYTES], response[NL_PATH_BYTES], flatness[NL_PATH_BYTES]; /* empty for none */
};

/* A larger distance is nearer to the viewer. */
static inline bool nl_last_is_nearest(const nlholo_options *options)
{
    return options->distance.to >= options->distance.from;
}

static inline bool nl_is_map(const nlholo_options *options)
{
    return options->scene == NL_SCENE_RGBD || options->scene == NL_SCENE_POINTS;
}

/* Under 512x512 pixels a job is over on the CPU long before CUDA has started. */
static inline bool nl_wants_gpu(int backend, nl_size size)
{
    return backend == NL_BACKEND_CUDA || (backend == NL_BACKEND_AUTO && nl_pixels_of(size) >= 512 * 512);
}

typedef enum nl_kind {
    NL_KIND_SWITCH,   /* bool */
    NL_KIND_CHOICE,   /* int */
    NL_KIND_INTEGER,  /* int */
    NL_KIND_SEED,     /* uint64_t */
    NL_KIND_NUMBER,   /* double */
    NL_KIND_RADIUS,   /* double; 0 for "none" */
    NL_KIND_NUMBERS,  /* nl_values */
    NL_KIND_HELD,     /* nl_values; none for "hold", and 0 for "each" */
    NL_KIND_ANGLES,   /* double[2] */
    NL_KIND_LENGTH,   /* double */
    NL_KIND_LENGTHS,  /* nl_values */
    NL_KIND_SPAN,     /* nl_span */
    NL_KIND_FOCUS,    /* nl_focus */
    NL_KIND_SIZE,     /* nl_size */
    NL_KIND_RANGE,    /* nl_range */
    NL_KIND_ROTATION, /* double[3] */
    NL_KIND_POSITION, /* nl_position */
    NL_KIND_SWITCHES, /* nl_values of 0 and 1 */
    NL_KIND_STROKES,  /* nl_values */
    NL_KIND_FILE,     /* char[NL_PATH_BYTES] */
    NL_KIND_FILES,    /* the same, with commas between those of the colours */
} nl_kind;

typedef enum nl_scope {
    NL_FOR_HOLOGRAM = 1 << NLHOLO_HOLOGRAM,
    NL_FOR_PREVIEW = 1 << NLHOLO_PREVIEW,
    NL_FOR_BOTH = NL_FOR_HOLOGRAM | NL_FOR_PREVIEW,
    NL_RECORDED = 4, /* a replay needs it, so it is an image property */
    NL_IF_GIVEN = 8, /* the property is left out where the option has no value */
} nl_scope;

typedef struct nl_option {
    const char *name;
    nl_kind kind;
    unsigned scope;
    size_t offset;
    const char *preset;  /* NULL where the default depends on the job; the help then gives it */
    const char *choices; /* with | between them */
    double low, high;
    const char *help;
} nl_option;

extern const nl_option nl_option_table[NL_KEY_COUNT];

static inline bool nl_option_serves(const nl_option *option, nlholo_task task)
{
    return (option->scope & 1U << task) != 0;
}

/* Whether it holds nl_values. */
static inline bool nl_option_per_colour(const nl_option *option)
{
    nl_kind kind = option->kind;
    return kind == NL_KIND_NUMBERS || kind == NL_KIND_HELD || kind == NL_KIND_LENGTHS || kind == NL_KIND_SWITCHES ||
           kind == NL_KIND_STROKES;
}

static inline const void *nl_option_in(const nl_option *option, const nlholo_options *options)
{
    return (const char *)options + option->offset;
}

static inline const char *nl_filter_name(nlholo_task task)
{
    return task == NLHOLO_HOLOGRAM ? "nlholo" : "nlholo-preview";
}

/* Checks a value, and keeps it unless the key has been given before. */
bool nl_options_give(nlholo_options *options, nl_key key, const char *value, nlholo_error *error);

/* Gives the size and pitch of any named panel. In a preview those come before the file's, and its bits do not. */
bool nl_options_take_geometry(nlholo_options *options, nlholo_error *error);

/* Fills in what `panel` and `points` imply, and refuses options that contradict each other. */
bool nl_options_settle(nlholo_options *options, nlholo_error *error);

/* Gives the host a few lines on each key; and before those, the filter's usage. */
void nlholo_options_help(nlholo_task task, const nlholo_host *host);
void nl_filter_help(nlholo_task task, const nlholo_host *host);

/* Gives it any text, in indented lines. */
void nlholo_help_wrap(const char *text, const nlholo_host *host);

#endif
