/* Syzygy tables, through Fathom if the program was built with it. They belong to the process. */
#ifndef EXAMPLES_CHESS_SYZYGY_H
#define EXAMPLES_CHESS_SYZYGY_H

#include <bough/database.h>

/* Takes the tables in these folders in place of any others, while nothing searches. Returns the
 * most pieces that they have. An empty text closes them. */
int syzygy_open(const char *folders);

/* Reads what the tables say of a root and of each of its moves. Fathom allows that once for each
 * search, and while nothing searches. */
void syzygy_probe_root(const void *root);

/* A bough_probe_fn. It knows those positions, and any just after a capture or a pawn's move. */
int syzygy_probe(void *user, const void *state, bough_entry *entry);

#endif
