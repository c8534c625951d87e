/* The survey: quick games from the root, before the default search of a game of two begins. They
 * show whether playouts or an evaluation know more about this game, and so which search suits it.
 * In a game without an evaluation they also fit a linear model. What they find is kept from move to
 * move. */
#ifndef LIB_SEARCH_SURVEY_SURVEY_H
#define LIB_SEARCH_SURVEY_SURVEY_H

#include "search/linear_model.h"
#include "search/search.h"

typedef struct findings {
    bool prefers_alphabeta;
    const linear_model *model; /* NULL if the game has `evaluate` */
    float trust; /* from 0 to 1: how much of a playout's result the evaluation foresees */
    float scale; /* of the evaluation, by the playouts; 0 if it foresees nothing */
} findings;

size_t bough_survey_bytes(const search *s);

bough_status bough_prepare_survey(search *s, const bough_record *record, bough_error *error);

/* Runs on the leading thread, for a share of the search's limits. */
findings bough_survey(search_thread *t);

#endif
