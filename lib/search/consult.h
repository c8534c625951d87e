/* A database inside the tree. Its draws are draws under any rule that only adds more of them. Its
 * wins are certain only if no count of plies, and no repetition, can come first. */
#ifndef LIB_SEARCH_CONSULT_H
#define LIB_SEARCH_CONSULT_H

#include "search/search.h"

#include <bough/database.h>

typedef struct ruling {
    bough_entry entry;
    bool is_certain;
} ruling;

/* False if the search must go on without one. `key` is the state's, after those of the `look_back`
 * positions that it could repeat. An error ends the search. */
bool bough_consult(seat *t, const void *state, const uint64_t *key, int look_back, ruling *out);

/* For the mover of a game of two without chance. A win that may be overtaken is a large guess. */
value bough_value_of_ruling(const bough_game *game, const ruling *r, int mover, int ply);

#endif
