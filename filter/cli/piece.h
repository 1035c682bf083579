/* One input of a batch on its way through a pass. Each step does nothing for one that has failed or is skipped. */
#ifndef NL_PIECE_H
#define NL_PIECE_H

#include "cli/batch.h"

/* It starts as zeros, but for its outcome's item. */
typedef struct nl_piece {
    nl_outcome outcome;
    nl_decoded picture, depth;
    nl_digest stamp;
    bool disk_full;
} nl_piece;

/* Returns its verdict so far. */
nl_verdict nl_piece_load(nl_piece *piece, const nl_batch_state *batch, nl_decoder *decoder);

/* Makes its holograms, or adds to the batch's findings. What was loaded is freed. */
void nl_piece_compute(nl_piece *piece, nl_batch_state *batch, nlholo_engine *engine, int threads);

void nl_piece_save(nl_piece *piece, const nl_batch_state *batch);
void nl_piece_free(nl_piece *piece);

#endif
