/* A record is a game in progress: a start state and the moves played from it. */
#ifndef BOUGH_RECORD_H
#define BOUGH_RECORD_H

#include <bough/game.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bough_record bough_record; /* a game in progress: its start and its moves */

enum { BOUGH_MAX_RECORD_PLIES = 1000000 };

/* bough_outcome.ending */
enum {
    BOUGH_ENDING_NONE = 0,      /* the game goes on */
    BOUGH_ENDING_NO_MOVES = 1,  /* `moves` gave none */
    BOUGH_ENDING_RULE = 2,      /* `over` said BOUGH_ENDED */
    BOUGH_ENDING_CLAIM = 3,     /* `over` said BOUGH_DRAW_CLAIMABLE */
    BOUGH_ENDING_REPETITION = 4 /* the position has arisen `repetitions` times */
};

/* Whether a game has ended, and how. */
typedef struct bough_outcome {
    uint32_t size;
    uint32_t ending;    /* 0 while the game goes on */
    int32_t winner;     /* who did best; -1 for a tie, a lone player who did not win, or no end */
    bough_score result; /* for player 0 */
    uint64_t reserved;
    bough_score results[BOUGH_MAX_PLAYERS]; /* for each player */
} bough_outcome;

/* Starts a record from a copy of `game` and `start`. The caller destroys it. */
BOUGH_API bough_status bough_record_create(const bough_game *game, const void *start,
                                           const bough_allocator *allocator, bough_record **record,
                                           bough_error *error);
BOUGH_API void bough_record_destroy(bough_record *record);

/* Forgets all moves and starts again from a copy of `start`. */
BOUGH_API void bough_record_restart(bough_record *record, const void *start);

/* Plays a move, or gives BOUGH_ERROR_ILLEGAL_MOVE for one that `moves` does not list. Play may go
 * on past a draw, for up to BOUGH_MAX_RECORD_PLIES. */
BOUGH_API bough_status bough_record_play(bough_record *record, bough_move move, bough_error *error);

/* Draws outcomes from `*seed`, and plays them, for as long as chance is to move in an unfinished
 * game. Anywhere else it does nothing. */
BOUGH_API bough_status bough_record_roll(bough_record *record, uint64_t *seed, bough_error *error);

/* Forgets all moves and deals a new game: by the game's `deal`, or else with `redeal`, which draws
 * anew all that is hidden from anyone. A game with neither keeps its start. */
BOUGH_API bough_status bough_record_deal(bough_record *record, uint64_t seed, bough_error *error);

/* Takes back the last move. At the start it gives BOUGH_ERROR_ILLEGAL_MOVE. */
BOUGH_API bough_status bough_record_undo(bough_record *record, bough_error *error);

/* How many moves have been played. */
BOUGH_API uint32_t bough_record_plies(const bough_record *record);

/* The moves played. Like every pointer below, it is valid until the record changes. */
BOUGH_API const bough_move *bough_record_moves(const bough_record *record);

/* The current state. */
BOUGH_API const void *bough_record_state(const bough_record *record);

/* The state after `ply` moves, or NULL if fewer were played. */
BOUGH_API const void *bough_record_state_at(const bough_record *record, uint32_t ply);

/* The legal moves in the current state. */
BOUGH_API bough_status bough_record_legal_moves(bough_record *record, const bough_move **moves,
                                                uint32_t *count, bough_error *error);

/* Whether the game has ended in the current state, and how. */
BOUGH_API bough_status bough_record_outcome(bough_record *record, bough_outcome *outcome,
                                            bough_error *error);

#ifdef __cplusplus
}
#endif
#endif
