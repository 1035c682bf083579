/* nlholo stream: raw frames in, raw holograms out. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <strings.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/conveyor.h"
#include "cli/lanes.h"
#include "cli/messages.h"
#include "cli/setup.h"
#include "core/hold.h"
#include "core/image.h"
#include "core/system.h"

enum { LONGEST_SIDE = 65535, PIPE_BYTES = 1 << 20, MOST_WARNED = 5 };

typedef struct slot {
    nlholo_image *images;
    nlholo_results results;
    nlholo_error error; /* NLHOLO_OK until the frame fails */
} slot;

typedef struct stream {
    nl_arguments arguments;
    nlholo_recipe *recipe;
    nlholo_image layouts[2]; /* of the first image of a scene, and of the others */
    int images;
    nl_lanes lanes;
    slot *slots;
    atomic_size_t waiting; /* scenes that are read, and not yet computed */
    int warned;
} stream;

static nlholo_image layout_of(const char *format, const int size[2], const char *name)
{
#define ENTRY(name, channels, type) {name, channels, type},
    static const struct {
        const char *name;
        int channels;
        nlholo_type type;
    } formats[] = {NL_RAW_FORMATS(ENTRY)};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (strcasecmp(format, formats[i].name) == 0)
            return (nlholo_image){NULL, size[0], size[1], formats[i].channels, formats[i].type, .name = name};
    NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "there is no format '%s': give one of" NL_RAW_FORMAT_NAMES, format);
}

static void check_flags(const nl_arguments *arguments)
{
    const char *const *flags = arguments->flags;
    int scene = arguments->options.scene;
    if (arguments->file_count > 0)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "stream takes no files: it reads standard input");
    if (!flags[NL_FLAG_FRAME])
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "stream needs --frame WIDTHxHEIGHT, the size of the frames that come in");
    if (flags[NL_FLAG_DEPTH_FORMAT] && scene != NL_SCENE_RGBD)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "--depth-format needs scene=rgbd");
    if (!flags[NL_FLAG_LAYERS] == (scene == NL_SCENE_LAYERS))
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "scene=layers and --layers N go together: give both or neither");
    nl_wanted wanted = nl_wanted_by(&arguments->options);
    if (wanted != NL_WANTS_NOTHING)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "a stream cannot look at its later frames: give %s",
                             wanted == NL_WANTS_DEPTHS
                                 ? "depth-range=LO:HI"
                                 : "exposure as a number, or leave it out for that of a white frame");
    if (isatty(STDOUT_FILENO))
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED,
                             "raw holograms are not for a terminal: send standard output to a file or a pipe");
}

static void lay_out(stream *s)
{
    const char *const *flags = s->arguments.flags;
    int size[2] = {0};
    bool mapped = s->arguments.options.scene == NL_SCENE_RGBD;
    s->images = 1 + mapped;
    nl_flag_numbers(&s->arguments, NL_FLAG_FRAME, "xX", LONGEST_SIDE, size, 2);
    nl_flag_numbers(&s->arguments, NL_FLAG_LAYERS, "", NL_MAX_PLANES, &s->images, 1);
    const char *format = flags[NL_FLAG_FORMAT] ? flags[NL_FLAG_FORMAT] : "rgb24";
    s->layouts[0] = layout_of(format, size, "the picture");
    s->layouts[1] = layout_of(flags[NL_FLAG_DEPTH_FORMAT] ? flags[NL_FLAG_DEPTH_FORMAT] : format, size,
                              mapped ? "the depth map" : "a layer");
}

static void drop_images(const stream *s, slot *scene)
{
    for (int i = 0; scene->images && i < s->images; i++)
        free((void *)scene->images[i].samples);
    free(scene->images);
    scene->images = NULL;
}

static bool read_stage(void *context, nl_turn *turn)
{
    stream *s = context;
    slot *scene = &s->slots[turn->slot];
    if (feof(stdin) || ferror(stdin))
        return false;
    scene->images = nl_need(calloc((size_t)s->images, sizeof *scene->images));
    size_t got = 0;
    size_t wanted = 0;
    for (int i = 0; i < s->images; i++) {
        nlholo_image *image = &scene->images[i];
        *image = s->layouts[i > 0];
        wanted += nl_image_bytes(image);
        image->samples = nl_alloc(nl_image_bytes(image), &scene->error);
        if (!image->samples)
            break;
        got += fread((void *)image->samples, 1, nl_image_bytes(image), stdin);
    }
    if (ferror(stdin))
        nl_report(&scene->error, NLHOLO_HOST_FAILED, "cannot read standard input: %s", strerror(errno));
    else if (scene->error.status == NLHOLO_OK && got < wanted && (got > 0 || turn->index == 0))
        nl_report(&scene->error, NLHOLO_BAD_INPUT,
                  "the input ends after %zu of its %zu bytes: check what feeds it, and --frame and --format", got,
                  wanted);
    s->waiting++;
    return got == wanted || scene->error.status != NLHOLO_OK;
}

/* A live source's lone frame gets every core, and a file's many get one each. */
static bool compute_stage(void *context, nl_turn *turn)
{
    stream *s = context;
    slot *scene = &s->slots[turn->slot];
    nlholo_host host = nlholo_results_host(&scene->results, nl_lane_threads(&s->lanes, s->waiting));
    nlholo_error error; /* a job that falls back from the GPU writes one, and succeeds */
    if (scene->error.status == NLHOLO_OK &&
        !nlholo_run_images(s->lanes.engines[turn->worker], s->recipe, scene->images, (size_t)s->images, &host, &error))
        scene->error = error;
    turn->resigns = nl_lane_resigns(&s->lanes, turn->worker);
    s->waiting--;
    drop_images(s, scene);
    return true;
}

static void tell(stream *s, size_t index, const char *messages)
{
    char subject[32];
    snprintf(subject, sizeof subject, "frame %zu", index);
    if (s->arguments.options.verbose || ++s->warned <= MOST_WARNED)
        nl_print_messages(subject, messages);
    if (s->warned == MOST_WARNED)
        nl_print_message("the warnings of later frames are shown only under verbose");
}

/* A frame that is left out would shift all after it, so a failure ends the stream. The reader may be waiting for input
   that never comes, so nobody waits for it. */
static bool write_stage(void *context, nl_turn *turn)
{
    stream *s = context;
    slot *scene = &s->slots[turn->slot];
    if (scene->results.messages)
        tell(s, turn->index, scene->results.messages);
    for (size_t i = 0; scene->error.status == NLHOLO_OK && i < scene->results.count; i++)
        if (fwrite(scene->results.images[i].samples, nl_image_bytes(&scene->results.images[i]), 1, stdout) != 1)
            nl_report(&scene->error, NLHOLO_HOST_FAILED, "cannot write standard output: %s", strerror(errno));
    if (scene->error.status != NLHOLO_OK) {
        nl_print_message("frame %zu: %s", turn->index, scene->error.message);
        _exit(NL_EXIT_FAILED);
    }
    nlholo_results_clear(&scene->results);
    return true;
}

int nl_stream(int argc, char **argv)
{
    stream s = {0};
    nl_arguments_parse(&s.arguments, NL_STREAM, argc, argv);
    check_flags(&s.arguments);
    lay_out(&s);
    setvbuf(stdout, NULL, _IONBF, 0);
    fcntl(STDIN_FILENO, F_SETPIPE_SZ, PIPE_BYTES);
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, PIPE_BYTES);
    s.arguments.options.is_stream = true;
    s.recipe = nl_setup_from(&s.arguments.options, s.arguments.cores, "").recipe;
    s.lanes = nl_lanes_open(s.recipe, &s.arguments, SIZE_MAX);
    s.recipe->options.backend = s.lanes.backend;

    /* One more scene is being read, and one written. */
    size_t capacity = (size_t)s.lanes.count + 2;
    s.slots = nl_need(calloc(capacity, sizeof *s.slots));
    nl_conveyor *conveyor = nl_conveyor_new(SIZE_MAX, 3, capacity, SIZE_MAX, &s);
    nl_conveyor_add(conveyor, read_stage, 1);
    nl_conveyor_add(conveyor, compute_stage, s.lanes.count);
    nl_conveyor_add(conveyor, write_stage, 1);
    nl_conveyor_finish(conveyor);

    for (size_t i = 0; i < capacity; i++)
        drop_images(&s, &s.slots[i]);
    free(s.slots);
    nl_lanes_close(&s.lanes);
    nlholo_recipe_free(s.recipe);
    return EXIT_SUCCESS;
}
