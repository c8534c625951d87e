/* The searches that a book's analysis has made, in a file that outlives a kill. Like a training
 * checkpoint it serves only this version on this kind of machine, and is no file format. */
#ifndef LIB_BUILDERS_ANALYSIS_LOG_H
#define LIB_BUILDERS_ANALYSIS_LOG_H

#include "base/file.h"

#include <bough/engine.h>

typedef struct scored_move {
    bough_move move;
    double expected;
} scored_move;

typedef struct search_result {
    uint64_t question; /* a hash of the position and the search */
    uint64_t count;
    scored_move lines[BOUGH_MAX_LINES];
} search_result;

typedef struct analysis_log {
    file file; /* not open if there is no log */
    budget *memory;
    buffer earlier; /* the file's bytes, as it was opened */
    size_t size;
} analysis_log;

/* `path` may be NULL. The log is closed even after a failure. */
bough_status bough_analysis_log_open(analysis_log *log, const char *path, budget *memory,
                                     bough_error *error);
void bough_analysis_log_close(analysis_log *log);

/* Fills in a result whose question is set, if an earlier run has answered that. */
bool bough_analysis_log_find(const analysis_log *log, search_result *result);

bough_status bough_analysis_log_add(analysis_log *log, const search_result *result,
                                    bough_error *error);

#endif
