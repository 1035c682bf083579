/* What the filters and the command share. */
#ifndef NL_MAGICK_HOST_H
#define NL_MAGICK_HOST_H

#include "magick/colour.h"
#include "magick/exr.h"

/* Runs a task on the list and replaces the list with the results. After a failure the list is as it was. */
size_t nl_filter(nlholo_task task, Image **images, int argc, const char **argv, ExceptionInfo *exception);

/* The latest image that had to be turned or converted, and the latest shaper. They are kept, since each wavelength
 * reads them. */
typedef struct nl_shelf {
    Image *image;
    float *exr_samples; /* if set, read instead of the image */
    const struct nl_source *owner;
    bool raw;
    nl_shaper shaper;
    const struct nl_source *shaped; /* whose that is */
} nl_shelf;

void nl_shelf_clear(nl_shelf *shelf);

/* An image, as the library reads it. */
typedef struct nl_source {
    Image *image;
    nl_shelf *shelf;
    ExceptionInfo *exception;
    nl_colour colour;
    nl_exr exr;
    nl_image_geometry geometry;
    char name[160];
} nl_source;

/* Completes a source that has its image, shelf and exception. Messages name it by its file, after any title. `kind` is
   as for nl_open_exr. */
[[nodiscard]] bool nl_open_source(nl_source *source, const char *title, nl_list_kind kind, nlholo_error *error);
nlholo_input nl_get_source_input(nl_source *source);

/* A list of images as the library's inputs. It must stay where it is while it is open. */
typedef struct nl_input_list {
    Image *images;
    nl_source *sources;
    nlholo_input *inputs;
    size_t count;
    nl_shelf shelf;
    nlholo_error warning; /* with an empty message for none */
} nl_input_list;

/* After a failure too, the list is to be closed. It needs nothing of `images` afterwards. */
[[nodiscard]] bool nl_open_input_list(nl_input_list *list, const Image *images, nl_list_request request,
                                      bool has_titles, ExceptionInfo *exception, nlholo_error *error);
void nl_close_input_list(nl_input_list *list);

/* The latest file and image that were opened for the library. It starts as zeros, but for the exception. */
typedef struct nl_files {
    ExceptionInfo *exception;
    char *bytes;
    nl_input_list list;
} nl_files;

bool nl_files_read(nl_files *files, const char *path, size_t limit, nlholo_bytes *file, nlholo_error *error);
bool nl_files_open_image(nl_files *files, const char *path, nlholo_input *input, nlholo_error *error);
void nl_files_close(nl_files *files);

/* Reports why a file could not be read, and is false. */
bool nl_files_refuse(const char *path, const ExceptionInfo *exception, nlholo_error *error);

/* Of an exception's reason, without the place in ImageMagick's source. */
int nl_reason_length(const char *reason);

/* Whether ImageMagick's limits allow `count` results of this shape. */
bool nl_results_fit(const nlholo_output *shape, size_t count, nlholo_error *error);

/* A new image of the result. It takes the place of `origin` and nothing of its look: no profile, page or property. */
Image *nl_result_image(const nlholo_output *output, const Image *origin, ExceptionInfo *exception, nlholo_error *error);

#endif
