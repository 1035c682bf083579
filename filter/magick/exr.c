#include "magick/exr.h"

#include <math.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"

/* From 7.1.1 on, ImageMagick reads every channel through OpenEXRCore. Before, it gets RGBA from the C++ library. */
#define HAS_META_CHANNELS (MagickLibVersion >= 0x711)

static void ignore_error(exr_const_context_t, exr_result_t, const char *)
{
}

exr_context_t nl_open_exr_file(const Image *image)
{
    struct stat status;
    exr_context_initializer_t initializer = EXR_DEFAULT_CONTEXT_INITIALIZER;
    initializer.error_handler_fn = ignore_error;
    exr_context_t file = nullptr;
    if (stat(image->filename, &status) == 0 && S_ISREG(status.st_mode) &&
        IsRightsAuthorized(PathPolicyDomain, ReadPolicyRights, image->filename) &&
        exr_start_read(&file, image->filename, &initializer) != EXR_ERR_SUCCESS)
        exr_finish(&file);
    return file;
}

/* NULL past the last. */
static const char *get_meta_channel_name(const Image *image, int index, ExceptionInfo *exception)
{
#if HAS_META_CHANNELS
    char property[40];
    snprintf(property, sizeof property, "exr:meta-channel.%d", index);
    return (size_t)index < image->number_meta_channels ? GetImageProperty(image, property, exception) : nullptr;
#else
    (void)image, (void)index, (void)exception;
    return nullptr;
#endif
}

bool nl_is_exr(const Image *image, ExceptionInfo *exception)
{
    return NL_HAS_FORMAT(image, "EXR") || get_meta_channel_name(image, 0, exception);
}

bool nl_is_rgbd_exr(const Image *image, ExceptionInfo *exception)
{
    exr_context_t file = nl_is_exr(image, exception) ? nl_open_exr_file(image) : nullptr;
    bool has_both = file && nl_select_exr_colour(file).rank > 0 && nl_select_exr_depth(file).rank > 0;
    if (file)
        exr_finish(&file);
    return has_both;
}

#if HAS_META_CHANNELS
static int find_meta_channel(const Image *image, const char *name, ExceptionInfo *exception)
{
    const char *meta_name = nullptr;
    for (int i = 0; (meta_name = get_meta_channel_name(image, i, exception)); i++)
        if (strcmp(meta_name, name) == 0)
            return MetaPixelChannels + i;
    return NL_NO_CHANNEL;
}

static bool is_selected(const nl_exr_selection *selection, int index)
{
    const int *channels = selection->channels;
    return channels[0] == index || channels[1] == index || channels[2] == index || channels[NL_EXR_ALPHA] == index;
}

/* ImageMagick drops a layer's name only if all channels have it, and then takes any name that starts with R, G, B, A or
   Y for that channel of the image. So AO.R overwrites the alpha, and all of RenderLayer the red. */
static bool find_image_channels(nl_exr *exr, const exr_attr_chlist_t *list, const Image *image,
                                ExceptionInfo *exception)
{
    const int *channels = exr->selection.channels;
    const char *first_name = list->entries[channels[0]].name.str;
    bool is_meta = true;
    for (int i = 0; i < 3 + exr->has_alpha; i++) {
        exr->image_channels[i] = find_meta_channel(image, list->entries[channels[i]].name.str, exception);
        is_meta = is_meta && exr->image_channels[i] != NL_NO_CHANNEL;
    }
    exr->route = NL_EXR_FROM_CHANNELS;
    if (is_meta)
        return true;
    for (int i = 0; i < list->num_channels; i++) {
        const char *name = list->entries[i].name.str;
        if ((!is_selected(&exr->selection, i) && find_meta_channel(image, name, exception) == NL_NO_CHANNEL) ||
            (strchr(first_name, '.') && !nl_is_same_exr_layer(name, first_name)))
            return false;
    }
    if (channels[0] != channels[1]) {
        exr->route = NL_EXR_UNUSED;
        return true;
    }
    /* Y sets only the red, so a conversion to grey has mixed it with uninitialised memory. */
    exr->image_channels[NL_EXR_ALPHA] = AlphaPixelChannel;
    if (exr->image_channels[0] != NL_NO_CHANNEL)
        return true;
    exr->image_channels[0] = exr->image_channels[1] = exr->image_channels[2] = RedPixelChannel;
    return NL_IS_ONE_OF(nl_get_exr_component(first_name), "Y") && image->colorspace != GRAYColorspace;
}

static bool loses_last_chunk;

/* Writes and reads a ZIP image of 17 equal rows. Their value is not a half float, so no stale memory holds the result.
 */
static void probe_last_chunk(void)
{
    enum { WIDTH = 2, HEIGHT = 17 };
    float samples[HEIGHT * WIDTH];
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        samples[i] = 0.3F;
    ExceptionInfo *exception = AcquireExceptionInfo();
    ImageInfo *info = AcquireImageInfo();
    CopyMagickString(info->filename, "EXR:", sizeof info->filename);
    CopyMagickString(info->magick, "EXR", sizeof info->magick);
    info->compression = ZipCompression;
    Image *written = ConstituteImage(WIDTH, HEIGHT, "I", FloatPixel, samples, exception);
    size_t size = 0;
    if (written)
        CopyMagickString(written->magick, "EXR", sizeof written->magick);
    void *bytes = written ? ImageToBlob(info, written, &size, exception) : nullptr;
    Image *read = bytes ? BlobToImage(info, bytes, size, exception) : nullptr;
    loses_last_chunk = !read || !ExportImagePixels(read, 0, 0, WIDTH, HEIGHT, "R", FloatPixel, samples, exception) ||
                       samples[0] != samples[HEIGHT * WIDTH - 1];
    DestroyImageList(read);
    RelinquishMagickMemory(bytes);
    DestroyImageList(written);
    DestroyImageInfo(info);
    DestroyExceptionInfo(exception);
}

static bool has_lost_rows(exr_const_context_t file, const Image *image)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int32_t chunk_rows = 1;
    if (exr_get_scanlines_per_chunk(file, 0, &chunk_rows) != EXR_ERR_SUCCESS ||
        image->magick_rows % (size_t)chunk_rows == 0)
        return false;
    pthread_once(&once, probe_last_chunk);
    return loses_last_chunk;
}
#else
static bool find_image_channels(nl_exr *exr, const exr_attr_chlist_t *list, const Image *, ExceptionInfo *)
{
    exr->route = NL_EXR_UNUSED;
    return NL_IS_ONE_OF(list->entries[exr->selection.channels[0]].name.str, "R", "Y");
}

static bool has_lost_rows(exr_const_context_t, const Image *)
{
    return false;
}
#endif

static bool has_size_of(const Image *image, exr_attr_box2i_t window)
{
    return (int64_t)image->magick_columns == 1LL + window.max.x - window.min.x &&
           (int64_t)image->magick_rows == 1LL + window.max.y - window.min.y;
}

/* Returns what is wrong with ImageMagick's pixels, or NULL after setting the route to them. */
static const char *find_defect(nl_exr *exr, exr_const_context_t file, const Image *image, ExceptionInfo *exception)
{
    const exr_attr_chlist_t *list = nullptr;
    exr_attr_box2i_t data_window;
    exr_attr_box2i_t display_window;
    exr_get_channels(file, 0, &list);
    exr_get_data_window(file, 0, &data_window);
    exr_get_display_window(file, 0, &display_window);
    if (exr->selection.part > 0 || !find_image_channels(exr, list, image, exception))
        return "does not deliver its layers and channels by name";
    if (has_size_of(image, data_window) && memcmp(&data_window, &display_window, sizeof data_window) != 0)
        return "has ignored its data window";
    return has_lost_rows(file, image) ? "has lost its last rows, as it does unless the compression is ZIPS, RLE or none"
                                      : nullptr;
}

static bool select_channels(nl_exr *exr, exr_const_context_t file, nl_list_kind kind, const char *name,
                            nlholo_error *error)
{
    bool is_data = kind == NL_LIST_DATA || kind == NL_LIST_DEPTH_CHANNELS;
    exr->selection = is_data ? nl_select_exr_depth(file) : (nl_exr_selection){};
    exr->is_distance = exr->selection.rank > 0;
    if (!exr->is_distance && kind != NL_LIST_DEPTH_CHANNELS)
        exr->selection = nl_select_exr_colour(file);
    exr->has_alpha = exr->selection.channels[NL_EXR_ALPHA] != NL_NO_CHANNEL;
    exr->empty_value = is_data ? NAN : 0;
    if (exr->selection.rank == 0)
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "%s has no %s", name,
                       is_data ? "depth channel, such as Z: render it with the Z pass, or give a depth map"
                               : "R, G and B channels and no Y: give the image, and then any depth map");
    if (exr->selection.names[1])
        return NL_FAIL(
            error, NLHOLO_BAD_INPUT,
            "both %.100s and %.100s of %s could be its %s: save the layer that you want as a file of its own",
            exr->selection.names[0], exr->selection.names[1], name, is_data ? "depth" : "image");
    return true;
}

/* Rejects what OpenEXRCore or ImageMagick's use of it decodes wrongly without an error. B44 compresses only half
   floats, so a file without any is stored uncompressed, which OpenEXRCore 3.1 does not allow for and 3.4 does. */
static bool check_encoding(const nl_exr *exr, exr_const_context_t file, const char *name, nlholo_error *error)
{
    if (!HAS_META_CHANNELS && exr->route != NL_EXR_FROM_FILE)
        return true;
    const exr_attr_chlist_t *list = nullptr;
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    exr_get_channels(file, exr->selection.part, &list);
    exr_get_compression(file, exr->selection.part, &compression);
    bool has_half_channel = false;
    for (int i = 0; i < list->num_channels; i++) {
        if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1)
            return NL_FAIL(error, NLHOLO_BAD_INPUT,
                           "%s has subsampled chroma, which ImageMagick misreads: save it as RGB", name);
        has_half_channel = has_half_channel || list->entries[i].pixel_type == EXR_PIXEL_HALF;
    }
    bool is_b44 = compression == EXR_COMPRESSION_B44 || compression == EXR_COMPRESSION_B44A;
    return !is_b44 || has_half_channel || OPENEXR_VERSION_MAJOR * 100 + OPENEXR_VERSION_MINOR >= 304 ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s has 32-bit floats under B44 compression, which this OpenEXR misreads: save it with ZIP", name);
}

/* Without HDRI, the file also has the values above 1 that ImageMagick has clipped. OpenEXRCore 3.1 cannot read DWA. */
static bool is_file_better(exr_const_context_t file, int part)
{
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    const exr_attr_chlist_t *list = nullptr;
    exr_get_compression(file, part, &compression);
    exr_get_channels(file, part, &list);
    return !MAGICKCORE_HDRI_ENABLE && compression < EXR_COMPRESSION_DWAA &&
           strcmp(list->entries[0].name.str, "BY") != 0;
}

static bool choose_route(nl_exr *exr, exr_const_context_t file, const Image *image, const char *name,
                         ExceptionInfo *exception, nlholo_error *error)
{
    const char *defect = find_defect(exr, file, image, exception);
    bool is_edited = image->taint || image->columns != image->magick_columns || image->rows != image->magick_rows;
    exr->width = (int)image->columns;
    exr->height = (int)image->rows;
    if (is_edited || (!defect && !is_file_better(file, exr->selection.part)))
        return !defect ||
               NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "%s cannot be edited before -process, since this ImageMagick %s: give the file as it is", name,
                       defect);
    exr_attr_box2i_t window;
    exr_get_display_window(file, exr->selection.part, &window);
    double width = 1.0 + window.max.x - window.min.x;
    double height = 1.0 + window.max.y - window.min.y;
    if (width > fmin((double)GetMagickResourceLimit(WidthResource), 1 << 16) ||
        height > fmin((double)GetMagickResourceLimit(HeightResource), 1 << 16))
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "%s has a display window of %.0fx%.0f, past 65536 or ImageMagick's -limit", name, width, height);
    exr->route = NL_EXR_FROM_FILE;
    exr->width = (int)width;
    exr->height = (int)height;
    return true;
}

bool nl_open_exr(nl_exr *exr, const Image *image, nl_list_kind kind, const char *name, ExceptionInfo *exception,
                 nlholo_error *error)
{
    exr_context_t file = nl_open_exr_file(image);
    if (!file)
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "%s is an EXR whose header cannot be read again, so its channels and data window are unknown: "
                       "give the EXR file by its name, and not through a pipe",
                       name);
    bool succeeded = select_channels(exr, file, kind, name, error) &&
                     choose_route(exr, file, image, name, exception, error) && check_encoding(exr, file, name, error);
    exr_finish(&file);
    return succeeded;
}
