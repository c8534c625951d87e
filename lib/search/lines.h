/* The lines that a search reports: drafted by the leader, then published for any thread to read. */
#ifndef LIB_SEARCH_LINES_H
#define LIB_SEARCH_LINES_H

#include "search/search.h"

static inline bough_line *draft_at(const search *s, int rank)
{
    return (bough_line *)s->drafts.data + rank;
}

/* Makes room for the lines, and publishes a legal move for each, or how the game has ended. */
bough_status bough_begin_lines(search *s, const void *state, bough_error *error);

/* Turns a value into what callers see. */
void bough_describe_value(const bough_game *game, value v, bool proven, bough_line *line);

/* Fills in the scores of the line of one root move. */
typedef void mixed_line_fn(const void *user, int index, bough_line *line);

/* Drafts the lines of a mixed strategy, which gives each root move a weight. Their sum is above 0.
 * The search's lot draws the first line, and the others follow by their weights. */
void bough_draft_mixture(search *s, const float *weights, mixed_line_fn *describe,
                         const void *user);

/* For a line that might not be the best, because some moves have not been searched. */
void bough_retract_verdict(const bough_game *game, bough_line *line);

/* Makes the drafts of ranks `from` up to `to` visible to other threads. */
void bough_publish_lines(search *s, int from, int to);

/* Passes published lines to the progress callback. */
void bough_announce_lines(const search *s, int from, int to);

/* Sets the nodes and time of every published line to the current figures. */
void bough_stamp_lines(search *s);

/* Copies a published line, if there is one of this rank. Any thread may call this. */
bool bough_read_line(search *s, uint32_t rank, bough_line *line);

#endif
