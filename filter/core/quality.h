/* Telling the user how good a hologram is, and what keeps it from being better. */
#ifndef NL_QUALITY_H
#define NL_QUALITY_H

#include "core/job.h"
#include "core/record.h"

/* Both take a score for each wavelength. The report is about the workspace's latest target. */
void nl_quality_record(nl_record *record, const nl_score *scores, int channels);
void nl_report_quality(const nl_job *job, const nlholo_options *options, const nl_score *scores);

#endif
