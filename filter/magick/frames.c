#include "magick/frames.h"

#include <string.h>
#include <sys/param.h>

#include "core/error.h"

static bool is_animation(const Image *image)
{
    return NL_HAS_FORMAT(image, "GIF", "GIF87", "MNG", "WEBP", "APNG");
}

/* The first image of such a file is the composite, and the layers follow it. */
static bool is_photoshop_document(const Image *image)
{
    return NL_HAS_FORMAT(image, "PSD", "PSB") || GetImageArtifact(image, "tiff:has-layers");
}

static bool is_thumbnail(const Image *image, ExceptionInfo *exception)
{
    const char *type = NL_CALL(GetImageProperty, exception, image, "tiff:subfiletype");
    return type && (strcmp(type, "REDUCEDIMAGE") == 0 || strcmp(type, "MASK") == 0);
}

static bool is_photoshop_layer(const Image *image)
{
    return is_photoshop_document(image) && GetImageArtifact(image, "psd:layer.opacity");
}

/* Layers do not have consecutive scene numbers. */
static bool continues_file(const Image *image, const Image *previous)
{
    return strcmp(image->magick_filename, previous->magick_filename) == 0 &&
           (image->scene == previous->scene + 1 || is_photoshop_layer(image) || NL_HAS_FORMAT(image, "XCF"));
}

static bool report_failure(nlholo_error *error)
{
    return NL_FAIL(error, NLHOLO_HOST_FAILED, "ImageMagick could not combine the frames or layers: raise its -limit");
}

/* Clones the images from `*next` on that came from one file, without its thumbnails unless it has nothing else. */
static Image *clone_file(const Image **next, ExceptionInfo *exception)
{
    const Image *first = *next;
    bool has_full_image = false;
    do {
        has_full_image = has_full_image || !is_thumbnail(*next, exception);
        *next = (*next)->next;
    } while (*next && continues_file(*next, (*next)->previous));
    Image *last = nullptr;
    for (const Image *image = first; image != *next; image = image->next) {
        if (has_full_image && is_thumbnail(image, exception))
            continue;
        Image *clone = CloneImage(image, 0, 0, MagickTrue, exception);
        if (!clone)
            return DestroyImageList(last);
        AppendImageToList(&last, clone);
        last = clone;
    }
    return GetFirstImageInList(last);
}

/* As after a -crop of them all, whose offset the user does not expect to see. */
static bool have_same_rectangle(const Image *images)
{
    for (const Image *image = images->next; image; image = image->next)
        if (image->columns != images->columns || image->rows != images->rows || image->page.x != images->page.x ||
            image->page.y != images->page.y)
            return false;
    return true;
}

static bool is_opaque(const Image *image, ExceptionInfo *exception)
{
#if NL_MAGICK_MAJOR >= 7
    return IsImageOpaque(image, exception);
#else
    return IsOpaqueImage(image, exception);
#endif
}

/* A later frame that is selected as in a.gif[5] may hold only its difference from the frames that were left out. */
static bool check_first_frame(const Image *frame, ExceptionInfo *exception, nlholo_error *error)
{
    bool is_partial =
        frame->columns < frame->page.width || frame->rows < frame->page.height || !is_opaque(frame, exception);
    return frame->scene == 0 || frame->taint || !is_partial || frame->dispose == BackgroundDispose ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "frame %zu of '%.200s' is drawn over the earlier frames, which are missing: read the whole file, "
                   "-coalesce it, and then -delete the others",
                   frame->scene, frame->magick_filename);
}

/* Frames that the user has coalesced must not be blended again, but a GIF's alpha is only 0 or 1. */
static bool coalesce_frames(Image **frames, ExceptionInfo *exception, nlholo_error *error)
{
    if (!check_first_frame(*frames, exception, error))
        return false;
    bool is_edited = (*frames)->taint && have_same_rectangle(*frames);
    if (!(*frames)->next || (is_edited && !NL_HAS_FORMAT(*frames, "GIF", "GIF87")))
        return true;
    for (Image *frame = *frames; is_edited && frame; frame = frame->next)
        frame->page = (RectangleInfo){frame->columns, frame->rows, 0, 0};
    Image *coalesced = CoalesceImages(*frames, exception);
    DestroyImageList(*frames);
    *frames = coalesced;
    return coalesced || report_failure(error);
}

/* Gives every layer the canvas as its page, and removes the hidden ones. Without a composite to give the canvas's size,
   it is the least that holds the layers. */
static void keep_visible_layers(Image **layers, const Image *composite)
{
    size_t width = composite ? composite->columns : 1;
    size_t height = composite ? composite->rows : 1;
    for (const Image *layer = *layers; !composite && layer; layer = layer->next) {
        width = (size_t)MAX((ssize_t)width, layer->page.x + (ssize_t)layer->columns);
        height = (size_t)MAX((ssize_t)height, layer->page.y + (ssize_t)layer->rows);
    }
    Image *visible = nullptr;
    for (Image *layer = nullptr; (layer = RemoveFirstImageFromList(layers));) {
        layer->page.width = width;
        layer->page.height = height;
        if (layer->compose == NoCompositeOp)
            DestroyImage(layer);
        else
            AppendImageToList(&visible, layer);
    }
    *layers = visible;
}

static bool select_document_images(Image **images, bool as_layers, ExceptionInfo *exception, nlholo_error *error)
{
    Image *composite =
        is_photoshop_document(*images) && !is_photoshop_layer(*images) ? RemoveFirstImageFromList(images) : nullptr;
    if (composite && !as_layers) {
        DestroyImageList(*images);
        *images = composite;
        return true;
    }
    keep_visible_layers(images, composite);
    DestroyImageList(composite);
    if (!*images)
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "every layer of the document is hidden: show one");
    if (as_layers || is_photoshop_document(*images))
        return true;
    QueryColorCompliance("none", AllCompliance, &(*images)->background_color, exception);
    Image *flattened = MergeImageLayers(*images, FlattenLayer, exception);
    DestroyImageList(*images);
    *images = flattened;
    return flattened || report_failure(error);
}

static bool has_offset(const Image *layer)
{
    return layer->page.x != 0 || layer->page.y != 0 || layer->page.width > layer->columns ||
           layer->page.height > layer->rows;
}

/* Replaces each layer by its page, which is transparent around it. */
static bool extend_to_pages(Image **layers, ExceptionInfo *exception, nlholo_error *error)
{
    for (Image *layer = *layers; layer; layer = layer->next) {
        if (!has_offset(layer))
            continue;
        RectangleInfo page = {layer->page.width ? layer->page.width : layer->columns + (size_t)MAX(layer->page.x, 0),
                              layer->page.height ? layer->page.height : layer->rows + (size_t)MAX(layer->page.y, 0),
                              -layer->page.x, -layer->page.y};
        layer->compose = OverCompositeOp;
        QueryColorCompliance("none", AllCompliance, &layer->background_color, exception);
        bool has_alpha = NL_HAS_ALPHA(layer) || NL_CALL(SetImageAlphaChannel, exception, layer, OpaqueAlphaChannel);
        Image *extended = has_alpha ? ExtentImage(layer, &page, exception) : nullptr;
        if (!extended)
            return report_failure(error);
        ReplaceImageInList(&layer, extended);
        *layers = layer->previous ? *layers : layer;
    }
    return true;
}

Image *nl_resolve_frames(const Image *images, bool as_layers, ExceptionInfo *exception, nlholo_error *error)
{
    Image *last = nullptr;
    bool succeeded = true;
    while (succeeded && images) {
        Image *file = clone_file(&images, exception);
        if (!file)
            succeeded = report_failure(error);
        else if (is_animation(file))
            succeeded = coalesce_frames(&file, exception, error);
        else if (file->next && (is_photoshop_document(file) || NL_HAS_FORMAT(file, "XCF")))
            succeeded = select_document_images(&file, as_layers, exception, error);
        AppendImageToList(&last, file);
        last = GetLastImageInList(last);
    }
    Image *resolved = GetFirstImageInList(last);
    if (succeeded && as_layers && (!have_same_rectangle(resolved) || is_photoshop_document(resolved)))
        succeeded = extend_to_pages(&resolved, exception, error);
    return succeeded ? resolved : DestroyImageList(resolved);
}
