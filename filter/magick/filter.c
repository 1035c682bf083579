/* One call of a filter: options, progress, errors and the image list. */
#include <pthread.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "core/error.h"
#include "core/options.h"
#include "magick/command_line.h"
#include "magick/host.h"
#include "magick/output_guard.h"
#include "magick/slm.h"

typedef struct call {
    nlholo_task task;
    nl_input_list list;
    Image *results; /* the last of them */
    ExceptionInfo *exception;
    nl_files files;
    size_t reported; /* steps, to the progress monitor */
    time_t started;
} call;

static bool define(nlholo_options *options, const Image *image, const char *name, nlholo_error *error)
{
    if (strncasecmp(name, NL_PREFIX, strlen(NL_PREFIX)) != 0)
        return true;
    const char *value = GetImageArtifact(image, name);
    return nlholo_options_define(options, name + strlen(NL_PREFIX), value ? value : "", error);
}

/* Every -define is listed, not looked up, so that a misspelt one is caught. */
static bool read_defines(nlholo_options *options, const Image *image, nlholo_error *error)
{
    ResetImageArtifactIterator(image);
    for (const char *name = NULL; (name = GetNextImageArtifact(image));)
        if (!define(options, image, name, error))
            return false;
#if NL_MAGICK_MAJOR >= 7
    if (!image->image_info)
        return true;
    ResetImageOptionIterator(image->image_info);
    for (const char *name = NULL; (name = GetNextImageOption(image->image_info));)
        if (!define(options, image, name, error))
            return false;
#endif
    return true;
}

static bool read_options(nlholo_options *options, const Image *image, int argc, const char **argv, nlholo_error *error)
{
    for (int i = 0; i < argc; i++)
        if (*argv[i] && !nlholo_options_set(options, argv[i], error))
            return false;
    return read_defines(options, image, error);
}

static bool keep_result(void *context, const nlholo_output *output, nlholo_error *error)
{
    call *c = context;
    Image *image = nl_result_image(output, c->list.sources[output->source].image, c->exception, error);
    if (!image)
        return false;
    if (c->results)
        image->scene = c->results->scene + 1;
    AppendImageToList(&c->results, image);
    c->results = image;
    return true;
}

/* ImageMagick looks at its time limit only when pixels are touched, which here may be minutes apart. */
static bool report_progress(void *context, size_t done, size_t total, nlholo_error *error)
{
    call *c = context;
    MagickSizeType seconds = GetMagickResourceLimit(TimeResource);
    if (seconds > 0 && difftime(time(NULL), c->started) > (double)seconds)
        return NL_FAIL(error, NLHOLO_HOST_FAILED,
                       "the job has run past ImageMagick's limit of %llu s: raise its -limit time",
                       (unsigned long long)seconds);
    const Image *image = c->list.sources[0].image;
    if (!image->progress_monitor || done <= c->reported)
        return true;
    c->reported = done;
    nlholo_error tag; /* whose message has control characters escaped */
    nl_report(&tag, NLHOLO_OK, "%s/Image/%s", c->task == NLHOLO_HOLOGRAM ? "Hologram" : "Replay", image->filename);
    return image->progress_monitor(tag.message, (MagickOffsetType)done - 1, total, image->client_data) ||
           NL_FAIL(error, NLHOLO_HOST_FAILED, "cancelled");
}

static bool admit(void *context, const nlholo_output *shape, size_t count, nlholo_error *error)
{
    return nl_results_fit(shape, GetImageListLength(((call *)context)->results) + count, error);
}

static bool read_file(void *context, const char *path, size_t limit, nlholo_bytes *file, nlholo_error *error)
{
    return nl_files_read(&((call *)context)->files, path, limit, file, error);
}

static bool open_image(void *context, const char *path, nlholo_input *image, nlholo_error *error)
{
    return nl_files_open_image(&((call *)context)->files, path, image, error);
}

static void report(nlholo_task task, ExceptionType severity, const char *message, ExceptionInfo *exception)
{
    char reason[sizeof(nlholo_error) + 160];
    snprintf(reason, sizeof reason, "%s: %s", nl_filter_name(task), message);
    if (severity == FatalErrorException)
        MagickFatalError(severity, reason, NULL);
    else
        ThrowMagickException(exception, GetMagickModule(), severity, reason, "%s", "");
}

static void warn(void *context, const char *line)
{
    const call *c = context;
    report(c->task, FilterWarning, line, c->exception);
}

static void print_help(void *context, const char *line)
{
    (void)context;
    puts(line);
}

static void print_log(void *context, const char *line)
{
    fprintf(stderr, "%s: %s\n", nl_filter_name(((call *)context)->task), line);
}

static nl_list_kind get_list_kind(const nlholo_options *options)
{
    if (options->task == NLHOLO_PREVIEW)
        return NL_LIST_HOLOGRAMS;
    if (options->scene == NL_SCENE_LAYERS)
        return NL_LIST_LAYERS;
    return options->scene == NL_SCENE_RGBD ? NL_LIST_RGBD : NL_LIST_IMAGES;
}

static bool run(call *c, const nlholo_options *options, const Image *images, nlholo_error *error)
{
    MagickSizeType limit = GetMagickResourceLimit(ThreadResource);
    nlholo_host host = {.context = c,
                        .threads = limit ? (int)limit : 1,
                        .write = keep_result,
                        .progress = report_progress,
                        .help = print_help,
                        .log = print_log,
                        .warn = warn,
                        .admit = admit,
                        .read_file = read_file,
                        .open_image = open_image};
    nlholo_recipe *recipe = nlholo_recipe_new(options, &host, error);
    nlholo_engine *engine = recipe ? nlholo_engine_take(error) : NULL;
    nl_list_request request = {.kind = get_list_kind(options)};
    bool done = engine && (options->help || nl_open_input_list(&c->list, images, request, true, c->exception, error)) &&
                nlholo_run(engine, recipe, c->list.inputs, c->list.count, &host, error);
    if (done && *c->list.warning.message)
        warn(c, c->list.warning.message);
    nlholo_engine_park(engine);
    nlholo_recipe_free(recipe);
    nl_close_input_list(&c->list);
    nl_files_close(&c->files);
    return done;
}

/* After a filter's error, convert and mogrify still write the list as it stands: the picture, under the hologram's
   name. An emptied list crashes them, and a stand-in image could overwrite the input. So in those two commands the
   error is fatal, which has ImageMagick print it and exit with 1. Any other host gets an ordinary exception. */
static ExceptionType severity_of(nlholo_status status)
{
    if (nl_is_command("convert") || nl_is_command("mogrify"))
        return FatalErrorException;
    /* Never ResourceLimitError: it is the one error after which `magick` goes on, and exits with 0. */
    return status == NLHOLO_BAD_OPTION ? OptionError : FilterError;
}

/* So slm: works wherever the filter does, though ImageMagick may not have the coder on its path. */
static void offer_slm(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    ExceptionInfo *ignored = AcquireExceptionInfo();
    pthread_mutex_lock(&lock);
    if (!GetMagickInfo("SLM", ignored) && ignored->severity != PolicyError)
        nl_slm_register();
    pthread_mutex_unlock(&lock);
    DestroyExceptionInfo(ignored);
}

size_t nl_filter(nlholo_task task, Image **images, int argc, const char **argv, ExceptionInfo *exception)
{
    offer_slm();
    nlholo_error error = {0};
    call c = {.task = task, .exception = exception, .files = {exception}, .started = time(NULL)};
    Image *first = GetFirstImageInList(*images);
    nlholo_options *options = nlholo_options_new(task, &error);
    bool done = options && read_options(options, first, argc, argv, &error) && run(&c, options, first, &error);
    nlholo_options_free(options);
    if (!done) {
        DestroyImageList(c.results);
        report(task, severity_of(error.status), error.message, exception);
    } else if (c.results) {
        DestroyImageList(first);
        *images = GetFirstImageInList(c.results);
        if (task == NLHOLO_HOLOGRAM)
            nl_guard_output_formats(*images);
    }
    return MagickImageFilterSignature;
}
