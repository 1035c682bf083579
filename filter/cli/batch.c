/* nlholo batch: files in, PNG files out. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/batch.h"
#include "cli/cli.h"
#include "cli/decoder_memory.h"
#include "magick/standalone.h"

enum { MOST_SHARDS = 1000000 };

/* After a signal, the time in seconds that threads have to finish their current step. */
enum { STOP_TIMEOUT = 1 };

/* Enough to decode a 4K PNG or a 48-megapixel JPEG on every core. */
static constexpr size_t DECODER_BYTES_PER_CORE = 192 << 20;

atomic_int nl_stopped;

static void read_flags(nl_batch_state *batch)
{
    nl_arguments *arguments = &batch->arguments;
    if (!arguments->flags[NL_FLAG_OUT])
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "batch needs --out DIR, the folder for the holograms");
    int shard[2] = {1, 1};
    nl_flag_numbers(arguments, NL_FLAG_SHARD, "/", MOST_SHARDS, shard, 2);
    if (shard[0] > shard[1])
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "there is no shard %d of %d: count them from 1 to %d", shard[0], shard[1],
                             shard[1]);
    batch->outputs =
        (nl_outputs){arguments->flags[NL_FLAG_OUT], .shard = (size_t)shard[0] - 1, .shards = (size_t)shard[1]};
    bool mapped = arguments->flags[NL_FLAG_DEPTH] != NULL;
    if (arguments->options.given[NL_KEY_SCENE] && mapped && arguments->options.scene != NL_SCENE_RGBD)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "--depth means scene=rgbd: leave scene out");
}

static void make_recipes(nl_batch_state *batch)
{
    bool present[NL_INPUT_KINDS] = {false};
    for (size_t i = 0; i < batch->items.count; i++)
        present[batch->items.at[i].cloud] = true;
    bool mixed = present[NL_PICTURES] && present[NL_CLOUDS];
    for (int kind = 0; kind < NL_INPUT_KINDS; kind++) {
        nlholo_options options = batch->arguments.options;
        nlholo_error error;
        if (kind == NL_CLOUDS || batch->arguments.flags[NL_FLAG_DEPTH])
            nl_require(nlholo_options_set(&options, kind == NL_CLOUDS ? "points=each" : "scene=rgbd", &error), &error);
        if (!present[kind])
            continue;
        options.has_many_clouds = kind == NL_CLOUDS && batch->items.count > 1;
        batch->setups[kind] = nl_setup_from(
            &options, batch->arguments.cores,
            mixed ? "these options do not suit both the pictures and the clouds, so run them apart: " : "");
        batch->outputs.images = batch->setups[kind].recipe->images;
    }
}

static void stop(int signal_number)
{
    nl_stopped = signal_number;
    alarm(STOP_TIMEOUT);
}

/* A thread may be blocked on a pipe, a decoder or a slow disk. SA_RESETHAND has restored the signal's default action.
 */
static void stop_immediately(int)
{
    raise(nl_stopped > 0 ? nl_stopped : SIGTERM);
}

/* A second signal ends the program at once. One that is being ignored, as under nohup, stays so. */
static void stop_cleanly_on(int signal_number)
{
    struct sigaction before;
    sigaction(signal_number, NULL, &before);
    if (before.sa_handler != SIG_IGN)
        sigaction(signal_number, &(struct sigaction){.sa_handler = stop, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)},
                  NULL);
}

static void hold(nl_batch_state *batch, nl_wanted wanted)
{
    bool swept = false;
    batch->wanted = wanted;
    for (int kind = 0; kind < NL_INPUT_KINDS; kind++) {
        nlholo_recipe *recipe = batch->setups[kind].recipe;
        if (!recipe || nl_wanted_by(&recipe->options) != wanted)
            continue;
        if (!swept)
            nl_batch_sweep(batch);
        swept = true;
        nlholo_error error;
        nl_require(nl_stopped || nlholo_findings_hold(&batch->findings, &recipe->options, &error), &error);
        if (nl_stopped)
            return;
    }
}

static void add_setting(void *digest, const char *setting)
{
    nl_digest_add(digest, setting, strlen(setting));
}

/* The kinds of ImageMagick read some formats differently. */
static void make_holograms(nl_batch_state *batch)
{
    nl_magick_build reader = nl_magick_built_for();
    for (int kind = 0; kind < NL_INPUT_KINDS; kind++) {
        batch->settings[kind] = batch->setups[kind].digest;
        nl_digest_add(&batch->settings[kind], (int[]){reader.major, reader.quantum, reader.hdri}, 3 * sizeof(int));
        if (batch->setups[kind].recipe)
            nlholo_recipe_describe(batch->setups[kind].recipe, add_setting, &batch->settings[kind]);
    }
    batch->wanted = NL_WANTS_NOTHING;
    nl_batch_sweep(batch);
}

static void close_batch(nl_batch_state *batch)
{
    nl_decoders_close(batch->decoders, batch->arguments.cores);
    free(batch->decoders);
    nl_lanes_close(&batch->lanes);
    for (int kind = 0; kind < NL_INPUT_KINDS; kind++)
        nlholo_recipe_free(batch->setups[kind].recipe);
    nl_items_free(&batch->items);
    nl_items_free(&batch->maps);
}

int nl_batch(int argc, char **argv)
{
    nl_batch_state batch = {0};
    nl_arguments_parse(&batch.arguments, NL_BATCH, argc, argv);
    read_flags(&batch);
    batch.items = nl_gather_inputs(&batch.arguments, &batch.maps);
    make_recipes(&batch);
    const nl_setup *setup = nl_any_setup(&batch);
    nl_outputs_guard(batch.outputs, &batch.items, setup->places, setup->place_count);
    nl_outputs_prepare(batch.outputs, &batch.items);
    batch.decoders = nl_need(calloc((size_t)batch.arguments.cores, sizeof *batch.decoders));
    nl_set_decoder_memory_limit((size_t)batch.arguments.cores * DECODER_BYTES_PER_CORE);
    signal(SIGALRM, stop_immediately);
    stop_cleanly_on(SIGINT);
    stop_cleanly_on(SIGTERM);
    stop_cleanly_on(SIGHUP);
    signal(SIGPIPE, SIG_IGN);

    hold(&batch, NL_WANTS_DEPTHS);
    hold(&batch, NL_WANTS_ORIGIN);
    hold(&batch, NL_WANTS_EXPOSURE);
    if (!nl_stopped)
        make_holograms(&batch);
    close_batch(&batch);
    if (nl_stopped > 0)
        raise(nl_stopped);
    if (batch.tally[NL_FAILED] > 0)
        nl_print_message("%zu failed, %zu done, %zu skipped", batch.tally[NL_FAILED], batch.tally[NL_DONE],
                         batch.tally[NL_SKIPPED]);
    return nl_stopped || batch.tally[NL_FAILED] > 0 ? NL_EXIT_FAILED : EXIT_SUCCESS;
}
