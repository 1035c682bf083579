#include "cli/piece.h"

#include <errno.h>

#include "cli/cli.h"

static bool check_depth(const nl_item *item, const char *folder, nlholo_error *error)
{
    if (item->rival)
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "both '%.200s' and '%.200s' could be its depth map: remove one",
                       item->depth, item->rival);
    return item->depth || item->cloud || !folder ||
           NL_FAIL(error, NLHOLO_BAD_INPUT, "'%.200s' has no depth map with the base name '%.200s'", folder,
                   item->name);
}

static bool check_cloud_size(nl_piece *piece)
{
    nlholo_host host = nlholo_results_host(&piece->outcome.results, 1);
    return nlholo_check_cloud_size(piece->outcome.item->path, &host, &piece->outcome.error);
}

static bool decode_image(nl_piece *piece, const nl_batch_state *batch, nl_decoder *decoder)
{
    nl_list_request request = {.kind =
                                   batch->arguments.options.scene == NL_SCENE_LAYERS ? NL_LIST_LAYERS : NL_LIST_IMAGES};
    return nl_decoder_read(decoder, piece->outcome.item->path, request, &piece->picture, &piece->outcome.error);
}

static bool decode_depth_map(nl_piece *piece, nl_decoder *decoder)
{
    const nl_item *item = piece->outcome.item;
    nl_list_request request = {item->depth == item->path ? NL_LIST_DEPTH_CHANNELS : NL_LIST_DATA,
                               piece->picture.geometry};
    return nl_decoder_read(decoder, item->depth, request, &piece->depth, &piece->outcome.error);
}

/* The stamp is taken first, so a file that changes meanwhile is never held to be finished. */
nl_verdict nl_piece_load(nl_piece *piece, const nl_batch_state *batch, nl_decoder *decoder)
{
    const nl_arguments *arguments = &batch->arguments;
    const nl_item *item = piece->outcome.item;
    nlholo_error *error = &piece->outcome.error;
    bool pictured = batch->wanted != NL_WANTS_DEPTHS;
    piece->stamp = batch->settings[item->cloud];
    nl_digest *stamp = batch->wanted == NL_WANTS_NOTHING ? &piece->stamp : NULL;
    if ((item->cloud && !check_cloud_size(piece)) || (pictured && !nl_digest_add_file(stamp, item->path, error)) ||
        !check_depth(item, arguments->flags[NL_FLAG_DEPTH], error) ||
        (item->depth && !nl_digest_add_file(stamp, item->depth, error)))
        return NL_FAILED;
    if (batch->wanted == NL_WANTS_NOTHING
            ? arguments->flags[NL_FLAG_RESUME] && nl_outputs_finished(batch->outputs, item, piece->stamp)
            : !pictured && !item->depth)
        return NL_SKIPPED;
    bool read = (item->cloud || !pictured || decode_image(piece, batch, decoder)) &&
                (!item->depth || decode_depth_map(piece, decoder));
    return read ? NL_DONE : NL_FAILED;
}

static bool proceed(void *context, size_t done, size_t total, nlholo_error *error)
{
    (void)context;
    (void)done;
    (void)total;
    return !nl_stopped || NL_FAIL(error, NLHOLO_HOST_FAILED, "stopped");
}

static bool compute(nl_piece *piece, nl_batch_state *batch, nlholo_engine *engine, int threads)
{
    const nl_item *item = piece->outcome.item;
    nlholo_recipe recipe = *batch->setups[item->cloud].recipe;
    recipe.options.backend = batch->lanes.backend;
    if (item->cloud)
        snprintf(recipe.options.points, sizeof recipe.options.points, "%s", item->path);
    nlholo_host host = nlholo_results_host(&piece->outcome.results, threads);
    host.progress = proceed;
    if (*piece->picture.warning && batch->wanted == NL_WANTS_NOTHING)
        NL_WARN(&host, "%s", piece->picture.warning);
    if (*piece->depth.warning && batch->wanted == NL_WANTS_NOTHING)
        NL_WARN(&host, "%s", piece->depth.warning);
    nlholo_input pair[2] = {0};
    if (item->depth) {
        pair[1] = piece->depth.inputs[0];
        pair[0] = piece->picture.count ? piece->picture.inputs[0] : pair[1];
    }
    const nlholo_input *inputs = item->depth ? pair : piece->picture.inputs;
    size_t count = item->depth ? 2 : piece->picture.count;
    return batch->wanted == NL_WANTS_NOTHING ? nlholo_run(engine, &recipe, inputs, count, &host, &piece->outcome.error)
                                             : nlholo_findings_add(&batch->findings, engine, &recipe.options, inputs,
                                                                   count, &host, &piece->outcome.error);
}

void nl_piece_compute(nl_piece *piece, nl_batch_state *batch, nlholo_engine *engine, int threads)
{
    if (piece->outcome.verdict == NL_DONE && !compute(piece, batch, engine, threads))
        piece->outcome.verdict = NL_FAILED;
    nl_decoded_free(&piece->picture);
    nl_decoded_free(&piece->depth);
    free(piece->outcome.results.file.data);
    piece->outcome.results.file.data = NULL;
}

void nl_piece_save(nl_piece *piece, const nl_batch_state *batch)
{
    nl_outcome *outcome = &piece->outcome;
    if (batch->wanted != NL_WANTS_NOTHING || outcome->verdict != NL_DONE)
        return;
    if (outcome->item->unheld) {
        outcome->verdict = NL_FAILED;
        nl_report(
            &outcome->error, NLHOLO_BAD_INPUT,
            "it could not be read when the depth range, the origin or the exposure was found: run the batch again");
    } else if (!nl_outputs_save(batch->outputs, outcome->item, outcome->results.images, piece->stamp,
                                &outcome->error)) {
        outcome->verdict = NL_FAILED;
        piece->disk_full = outcome->error.status == NLHOLO_HOST_FAILED && (errno == ENOSPC || errno == EDQUOT);
    }
}

void nl_piece_free(nl_piece *piece)
{
    nl_decoded_free(&piece->picture);
    nl_decoded_free(&piece->depth);
    nlholo_results_clear(&piece->outcome.results);
}
