/* The library's results as MagickCore's images. */
#include <math.h>

#include "core/error.h"
#include "magick/host.h"

static bool within(ResourceType resource, const char *name, size_t wanted, nlholo_error *error)
{
    MagickSizeType limit = GetMagickResourceLimit(resource);
    return wanted <= limit ||
           NL_FAIL(error, NLHOLO_NO_MEMORY,
                   "the result needs a %s of %zu, and ImageMagick allows %llu: raise its -limit %s, or its policy",
                   name, wanted, (unsigned long long)limit, name);
}

/* Pixels that are past the limit on memory or on area go to the disk. */
bool nl_results_fit(const nlholo_output *shape, size_t count, nlholo_error *error)
{
    double pixels = (double)shape->width * shape->height;
    double bytes = (double)count * pixels * (NL_MAGICK_MAJOR >= 7 ? shape->channels : 4) * sizeof(Quantum);
    double room = (double)GetMagickResourceLimit(DiskResource);
    if (pixels <= (double)GetMagickResourceLimit(AreaResource))
        room += (double)GetMagickResourceLimit(MemoryResource);
    return within(WidthResource, "width", (size_t)shape->width, error) &&
           within(HeightResource, "height", (size_t)shape->height, error) &&
           within(ListLengthResource, "list-length", count, error) &&
           (bytes <= room || NL_FAIL(error, NLHOLO_NO_MEMORY,
                                     "the result takes %.0f MB, more than ImageMagick allows: raise its -limit memory, "
                                     "area or disk, or its policy",
                                     ceil(bytes / 1e6)));
}

static bool write_samples(Image *image, const nlholo_output *output, ExceptionInfo *exception)
{
    return NL_CALL(ImportImagePixels, exception, image, 0, 0, image->columns, image->rows,
                   output->channels == 1 ? "I" : "RGB", output->bits == 8 ? CharPixel : ShortPixel, output->samples);
}

/* A new colour map is a ramp of greys, so a level is its own index. */
static bool write_indices(Image *image, const nlholo_output *output, ExceptionInfo *exception)
{
    bool done = NL_CALL(AcquireImageColormap, exception, image, 256);
    const uint8_t *level = output->samples;
    for (int y = 0; done && y < output->height; y++) {
        void *row = GetAuthenticPixels(image, 0, y, image->columns, 1, exception);
        for (size_t x = 0; row && x < image->columns; x++, level++)
#if NL_MAGICK_MAJOR >= 7
            SetPixelIndex(image, *level, (Quantum *)row + x * GetPixelChannels(image));
#else
            SetPixelIndex(GetAuthenticIndexQueue(image) + x, *level);
#endif
        done = row && SyncAuthenticPixels(image, exception);
    }
    return done && NL_CALL(SyncImage, exception, image);
}

/* Without its file name and format, mogrify would not write the result. */
static void take_place_of(Image *image, const Image *origin)
{
    CopyMagickString(image->filename, origin->filename, sizeof image->filename);
    CopyMagickString(image->magick_filename, origin->magick_filename, sizeof image->magick_filename);
    CopyMagickString(image->magick, origin->magick, sizeof image->magick);
    image->scene = origin->scene;
    image->delay = origin->delay;
    image->ticks_per_second = origin->ticks_per_second;
    image->iterations = origin->iterations;
    SetImageProgressMonitor(image, origin->progress_monitor, origin->client_data);
    CloneImageArtifacts(image, origin);
    /* -strip on the picture leaves this behind, and it would keep our properties out of a PNG. */
    DeleteImageArtifact(image, "png:exclude-chunk");
}

/* The PNG writer gives an image fewer bits if its levels allow that, and panels' drivers misread those. This setting
   stops it, and a third of the writer's time, but in version 6 makes the file RGB. It also breaks PNG8:, so only a
   hologram may have it. */
static void keep_depth_in_png(Image *image, const nlholo_output *output)
{
    static const char SETTING[] = "png:preserve-colormap";
    if (NL_MAGICK_MAJOR >= 7 && output->property_count > 0)
        SetImageArtifact(image, SETTING, "true");
    else
        DeleteImageArtifact(image, SETTING);
}

Image *nl_result_image(const nlholo_output *output, const Image *origin, ExceptionInfo *exception, nlholo_error *error)
{
    Image *image = NL_CALL(AcquireImage, exception, NULL);
    image->depth = (size_t)output->bits;
    image->columns = (size_t)output->width;
    image->rows = (size_t)output->height;
    bool done =
        NL_CALL(SetImageColorspace, exception, image, output->channels == 1 ? GRAYColorspace : sRGBColorspace) &&
        NL_CALL(SetImageExtent, exception, image, image->columns, image->rows) &&
        (output->palette ? write_indices(image, output, exception) : write_samples(image, output, exception));
    for (size_t i = 0; done && i < output->property_count; i++)
        done = NL_CALL(SetImageProperty, exception, image, output->properties[i].name, output->properties[i].value);
    if (done) {
        take_place_of(image, origin);
        keep_depth_in_png(image, output);
        if (output->delay) {
            image->delay = (size_t)output->delay;
            image->ticks_per_second = 100;
            image->iterations = 0;
        }
        return image;
    }
    nl_report(error, NLHOLO_HOST_FAILED, "ImageMagick could not make a %dx%d image: raise its -limit, or lower size",
              output->width, output->height);
    return DestroyImage(image);
}
