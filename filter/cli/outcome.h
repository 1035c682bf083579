/* What became of one input of a batch, for people and as JSON. */
#ifndef NL_OUTCOME_H
#define NL_OUTCOME_H

#include "cli/outputs.h"
#include "library/results.h"

typedef enum nl_verdict { NL_DONE, NL_SKIPPED, NL_FAILED, NL_VERDICTS } nl_verdict;

typedef struct nl_outcome {
    const nl_item *item;
    nl_verdict verdict;
    nlholo_results results;
    nlholo_error error;
} nl_outcome;

/* Its messages and any error, on standard error. */
void nl_outcome_tell(const nl_outcome *outcome);

/* One line on standard output. False if that takes no more. */
bool nl_outcome_print_json(const nl_outcome *outcome, nl_outputs outputs);

#endif
