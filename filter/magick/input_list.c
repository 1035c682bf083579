/* Which image of a list has the colours and which the depths, and how each is oriented. */
#include <string.h>

#include "core/error.h"
#include "magick/frames.h"
#include "magick/host.h"
#include "magick/orientation.h"

/* Whether each image is a scene with its own depth. A file that is named twice in a row is a pair, as is one that any
   other kind of image follows. */
static bool are_all_rgbd_exr(const Image *images, ExceptionInfo *exception)
{
    bool has_repeat = images->next && strcmp(images->filename, images->next->filename) == 0;
    for (; !has_repeat && images; images = images->next)
        if (!nl_is_rgbd_exr(images, exception))
            return false;
    return !has_repeat;
}

/* A map without an orientation is stored as its image is, unless its shape shows that it is upright. */
static void follow_orientation(nl_source *depth, nl_image_geometry image, nlholo_error *warning)
{
    nl_image_geometry *map = &depth->geometry;
    if (image.orientation <= TopLeftOrientation || map->orientation > TopLeftOrientation)
        return;
    bool is_shape_decisive = nl_swaps_axes(image.orientation) && image.width != image.height;
    if (is_shape_decisive && (map->width > map->height) != (image.width > image.height))
        return;
    map->orientation = image.orientation;
    if (!is_shape_decisive)
        nl_report(warning, NLHOLO_OK,
                  "%s has no orientation, so it is turned as its image is. If it is already upright, apply "
                  "-auto-orient to the image first",
                  depth->name);
}

bool nl_open_input_list(nl_input_list *list, const Image *images, nl_list_request request, bool has_titles,
                        ExceptionInfo *exception, nlholo_error *error)
{
    *list = (nl_input_list){.images = nl_resolve_frames(images, request.kind == NL_LIST_LAYERS, exception, error)};
    if (!list->images)
        return false;
    bool is_rgbd = request.kind == NL_LIST_RGBD;
    bool is_own_depth = is_rgbd && are_all_rgbd_exr(list->images, exception);
    list->count = GetImageListLength(list->images) << is_own_depth;
    list->sources = nl_calloc(list->count, sizeof *list->sources, error);
    list->inputs = list->sources ? nl_calloc(list->count, sizeof *list->inputs, error) : nullptr;
    if (!list->inputs)
        return false;
    Image *image = list->images;
    for (size_t i = 0; i < list->count; i++) {
        bool is_depth = is_rgbd && i % 2 == 1;
        char title[32] = "";
        if (has_titles)
            snprintf(title, sizeof title, "image %zu", i >> is_own_depth);
        nl_source *source = &list->sources[i];
        *source = (nl_source){.image = image, .shelf = &list->shelf, .exception = exception};
        if (!nl_open_source(source, title, is_depth ? NL_LIST_DATA : request.kind, error))
            return false;
        follow_orientation(source, is_depth ? source[-1].geometry : request.image, &list->warning);
        list->inputs[i] = nl_get_source_input(source);
        image = is_own_depth && !is_depth ? image : image->next;
    }
    return true;
}

void nl_close_input_list(nl_input_list *list)
{
    nl_shelf_clear(&list->shelf);
    list->images = DestroyImageList(list->images);
    free(list->sources);
    free(list->inputs);
    list->sources = nullptr;
    list->inputs = nullptr;
}
