/* One pass of a batch over its inputs, on a conveyor. */
#include "cli/cli.h"
#include "cli/conveyor.h"
#include "cli/messages.h"
#include "cli/piece.h"
#include "cli/progress.h"
#include "core/image.h"

/* Reading runs this far ahead for each core, which also fills the time that CUDA takes to start. */
enum { SLOTS_A_CORE = 8, BYTES_A_CORE = 32 << 20 };

typedef struct pass {
    nl_batch_state *batch;
    size_t first, step, count; /* of the batch's items */
    nl_piece *slots;
    nl_progress progress;
} pass;

static bool read_stage(void *context, nl_turn *turn)
{
    const pass *p = context;
    nl_piece *s = &p->slots[turn->slot];
    *s = (nl_piece){.outcome.item = &p->batch->items.at[p->first + turn->index * p->step]};
    s->outcome.verdict = nl_piece_load(s, p->batch, &p->batch->decoders[turn->worker]);
    turn->bytes = s->picture.bytes + s->depth.bytes;
    return !nl_stopped;
}

static bool compute_stage(void *context, nl_turn *turn)
{
    const pass *p = context;
    nl_lanes *lanes = &p->batch->lanes;
    nl_piece *s = &p->slots[turn->slot];
    nlholo_engine *engine = lanes->engines[turn->worker];
    /* Beside a GPU the cores are needed for reading, and idle threads would spin on them. */
    int threads = lanes->on_gpu && !nlholo_engine_lost_gpu(engine) && p->count > (size_t)lanes->count
                      ? 1
                      : nl_lane_threads(lanes, p->count - turn->index);
    nl_piece_compute(s, p->batch, engine, threads);
    turn->resigns = nl_lane_resigns(lanes, turn->worker);
    const nlholo_results *results = &s->outcome.results;
    turn->bytes = results->count ? results->count * nl_image_bytes(results->images) : 0;
    return !nl_stopped;
}

static bool write_stage(void *context, nl_turn *turn)
{
    const pass *p = context;
    nl_piece_save(&p->slots[turn->slot], p->batch);
    return true;
}

static void report(pass *p, const nl_piece *s)
{
    const nl_outcome *outcome = &s->outcome;
    bool json = p->batch->arguments.flags[NL_FLAG_JSON] != NULL;
    if (json || outcome->verdict == NL_FAILED || outcome->results.messages)
        nl_progress_hide(&p->progress);
    nl_outcome_tell(outcome);
    p->batch->tally[outcome->verdict]++;
    bool printed = !json || nl_outcome_print_json(outcome, p->batch->outputs);
    if (nl_stopped || (printed && !s->disk_full))
        return;
    if (printed)
        nl_print_message("the disk is full, so the batch stops here: make room, and run it again with --resume");
    else
        warn("cannot write the JSON, so the batch stops here");
    nl_stopped = -1;
}

/* This shard's own failures wait for the last pass. */
static void report_finding(pass *p, const nl_outcome *outcome, size_t index)
{
    bool failed = outcome->verdict == NL_FAILED;
    bool told = failed && !nl_is_own(p->batch->outputs, index);
    if (failed)
        p->batch->items.at[index].unheld = true;
    if (told || outcome->results.messages)
        nl_progress_hide(&p->progress);
    nl_print_messages(outcome->item->path, outcome->results.messages);
    if (told)
        nl_print_message(NL_WARNING "'%s', of another shard, does not count for the %s: %s", outcome->item->path,
                         p->progress.title, outcome->error.message);
}

static bool report_stage(void *context, nl_turn *turn)
{
    pass *p = context;
    nl_piece *s = &p->slots[turn->slot];
    if (p->batch->wanted == NL_WANTS_NOTHING)
        report(p, s);
    else
        report_finding(p, &s->outcome, turn->index);
    nl_progress_step(&p->progress, s->outcome.verdict == NL_DONE);
    nl_piece_free(s);
    return true;
}

void nl_batch_sweep(nl_batch_state *batch)
{
    static const char *const titles[] = {[NL_WANTS_NOTHING] = "holograms",
                                         [NL_WANTS_DEPTHS] = "depth range",
                                         [NL_WANTS_ORIGIN] = "origin",
                                         [NL_WANTS_EXPOSURE] = "exposure"};
    bool own = batch->wanted == NL_WANTS_NOTHING;
    pass p = {batch, own ? batch->outputs.shard : 0, .step = own ? batch->outputs.shards : 1};
    p.count = (batch->items.count + p.step - 1 - p.first) / p.step;
    if (p.count == 0)
        return;
    int cores = batch->arguments.cores;
    int hands = p.count < (size_t)cores ? (int)p.count : cores;
    size_t capacity = SLOTS_A_CORE * (size_t)nl_max(cores, batch->arguments.jobs);
    p.slots = nl_need(calloc(capacity, sizeof *p.slots));
    nl_conveyor *conveyor = nl_conveyor_new(p.count, 4, capacity, (size_t)cores * BYTES_A_CORE, &p);
    nl_conveyor_add(conveyor, read_stage, hands);
    if (batch->lanes.count == 0)
        batch->lanes = nl_lanes_open(nl_any_setup(batch)->recipe, &batch->arguments, p.count);
    batch->lanes.resigned = 0;
    p.progress = nl_progress_start(titles[batch->wanted], p.count);
    nl_conveyor_add(conveyor, compute_stage, batch->lanes.count);
    nl_conveyor_add(conveyor, write_stage, hands);
    nl_conveyor_add(conveyor, report_stage, 1);
    nl_conveyor_finish(conveyor);
    nl_progress_end(&p.progress);
    for (size_t i = 0; i < capacity; i++)
        nl_piece_free(&p.slots[i]);
    free(p.slots);
}
