/* Answers a search from a database alone. */
#ifndef LIB_SEARCH_LOOKUP_LOOKUP_H
#define LIB_SEARCH_LOOKUP_LOOKUP_H

#include "search/search.h"

size_t bough_lookup_bytes(const search *s);

/* Runs on the caller's thread, and copies what it needs. */
bough_status bough_prepare_lookup(search *s, const bough_record *record, bough_error *error);

/* Where the database has only partial entries for the root, keeps the root moves that hold its
 * result, and leaves the rest to a search without the database. */
void bough_narrow_root_moves(search *s);

/* Runs on the leader's thread. True if it has published proven lines, and nothing is left to
 * search. */
bool bough_look_up(search *s, const bough_database *database);

/* Whether one of a few random games from the root comes back to one of its positions, or lasts as
 * long as a search can go deep. */
bool bough_finds_long_play(search *s);

/* The root, as it was copied. */
const void *bough_lookup_root(search *s);

#endif
