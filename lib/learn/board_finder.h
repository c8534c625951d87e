/* Finds a board in a game's state, by watching random games.
 *
 * A board is a run of bytes that take a few values, or of bitboards. Its width is the one at which
 * the cells fill a rectangle, neighbours predict each other in games that were held out, and the
 * rules respect a symmetry. */
#ifndef LIB_LEARN_BOARD_FINDER_H
#define LIB_LEARN_BOARD_FINDER_H

#include "base/memory.h"
#include "game/rules.h"
#include "network/shape.h"

/* What random games have done to one byte of the state. */
typedef struct byte_history {
    uint64_t values[4]; /* a bit for each */
    uint32_t changes;
    uint32_t early_changes;   /* before a game's last move */
    uint32_t lone_changes[2]; /* without the first byte of its two, or of its four */
    uint32_t bit_changes[8];
    uint32_t two_ply_bit_changes[8];
} byte_history;

typedef struct board_finder {
    rules *rules;
    const void *start;
    uint64_t random;
    void *state, *twin, *child;
    bough_move *moves, *twin_moves;
    uint32_t *weights;

    uint32_t plies;
    byte_history *bytes;
    char *samples; /* states; the second half of them are held out */
    size_t sample_count, sample_room;

    /* The run that was found, with one place for each cell. */
    board_layout run;
    bool changes[MOST_PLACES];
    size_t first, last; /* of the places that change */
    uint32_t (*neighbours)[MOST_FOUND_KINDS + 1][MOST_FOUND_KINDS];
} board_finder;

/* Sets `*b` to the board of the game's `cells`, or else to one in the state, or else to NO_BOARD.
 * It finds the symmetries too. If the rules' limits end the work, the board is the best so far. */
bough_status bough_find_board(rules *r, const void *start, board_layout *b, budget *memory,
                              bough_error *error);

/* Tells `on_note` what was found. */
void bough_note_board(const board_layout *b, bough_note_fn on_note, void *user);

/* In board_runs.c. Sets `run`, `changes`, `first` and `last`, if there is a run of cells. */
bool bough_find_run(board_finder *f);

/* In symmetries.c. A bit for each symmetry that the rules respect in so many games. */
uint32_t bough_find_symmetries(board_finder *f, const board_layout *b, int games);

/* Plays a random move in `state`, and returns how many there were to choose from. */
int bough_play_any_move(board_finder *f, bough_move *move);

#endif
