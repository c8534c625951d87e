/* A database inside the tree. Its draws are draws under any rule that only adds more of them. Its
 * wins are certain only if no count of plies, and no repetition, can come first. */
#ifndef LIB_SEARCH_PROBE_H
#define LIB_SEARCH_PROBE_H

#include "search/search.h"

#include <bough/database.h>

typedef struct probe_result {
    bough_entry entry;
    bool is_certain;
    uint32_t lateness; /* above 0 if a count will probably draw first: the higher, the likelier */
} probe_result;

/* Looks a position up, and counts the hit. False if the database lacks it, or after an error. */
bool bough_database_hit(search_thread *t, rules *r, const bough_database *d, const void *state,
                        bough_entry *found);

/* Whether the database agrees with the rules, which it may check from a state that it has. If not,
 * the search has stopped: by that error, or for lack of time. */
bool bough_database_is_trusted(search_thread *t, rules *r, const bough_database *d,
                               const void *state);

/* Looks up the position at a ply of the thread's line, in the search's database. */
bool bough_probe_database(search_thread *t, rules *r, const key_stack *keys, int ply,
                          const void *state, probe_result *out);

/* For the mover of a game of two without chance. A win that is not certain is only a guess. */
value bough_value_of_probe_result(const bough_game *game, const probe_result *r, int mover,
                                  int ply);

#endif
