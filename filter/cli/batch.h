/* What the parts of nlholo batch share. */
#ifndef NL_BATCH_H
#define NL_BATCH_H

#include "cli/decoder.h"
#include "cli/lanes.h"
#include "cli/outcome.h"
#include "cli/setup.h"
#include "core/hold.h"

enum { NL_PICTURES, NL_CLOUDS, NL_INPUT_KINDS };

typedef struct nl_batch_state {
    nl_arguments arguments;
    nl_items items, maps;
    nl_setup setups[NL_INPUT_KINDS]; /* with no recipe for a kind that is absent */
    nl_outputs outputs;
    nl_decoder *decoders;               /* one for each core */
    nl_lanes lanes;                     /* opened by the first pass */
    nl_wanted wanted;                   /* by the present pass; nothing for the last, which makes the holograms */
    nl_digest settings[NL_INPUT_KINDS]; /* in that pass, the start of each stamp */
    nlholo_findings findings;
    size_t tally[NL_VERDICTS];
} nl_batch_state;

static inline const nl_setup *nl_any_setup(const nl_batch_state *batch)
{
    return &batch->setups[batch->setups[NL_PICTURES].recipe ? NL_PICTURES : NL_CLOUDS];
}

/* A pass that wants something takes every shard's inputs. */
void nl_batch_sweep(nl_batch_state *batch);

#endif
