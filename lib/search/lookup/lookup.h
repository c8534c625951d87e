/* Answers a search from a database alone. */
#ifndef LIB_SEARCH_LOOKUP_LOOKUP_H
#define LIB_SEARCH_LOOKUP_LOOKUP_H

#include "search/search.h"

size_t bough_lookup_bytes(const search *s);

/* Runs on the caller's thread, and copies what it needs. */
bough_status bough_prepare_lookup(search *s, const bough_record *record, bough_error *error);

/* Runs on the leader's. True if it has published proven lines, and nothing is left to search. */
bool bough_look_up(search *s, const bough_database *database);

/* The root, as it was copied. */
const void *bough_lookup_root(search *s);

#endif
