/* The inside of an engine: a search, the threads that run it, and the choice of how. */
#ifndef LIB_ENGINE_ENGINE_H
#define LIB_ENGINE_ENGINE_H

#include "base/pool.h"
#include "search/search.h"

struct bough_engine {
    search search;
    bough_network *own_network; /* made from the game's bytes, if that is the one in use */
    pool *threads;              /* a hand for each seat; the leader's is for the background */

    const algorithm *algorithm; /* of the current search */
    bool in_background;
    atomic_bool busy;    /* from the start of a search until its result is collected */
    atomic_bool running; /* from its start until its result is final */
};

/* The algorithm for a request, or NULL if it names none. */
const algorithm *bough_choose_algorithm(const search *s, const bough_search *request);

/* Sets the search's handicap by its level, and may leave it one random root move. */
void bough_apply_level(search *s, const algorithm *a, const bough_record *record);

#endif
