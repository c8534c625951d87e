/* The inside of a record, which searches read. */
#ifndef LIB_GAME_RECORD_H
#define LIB_GAME_RECORD_H

#include "base/memory.h"
#include "game/game.h"

#include <bough/record.h>

struct bough_record {
    bough_game game;
    budget memory;
    uint32_t plies;
    buffer states;     /* plies + 1 */
    buffer keys;       /* one for each state */
    buffer moves;      /* plies */
    bough_move *legal; /* room for one list of moves, and then for their weights */
};

static inline uint64_t record_key(const bough_record *record)
{
    return ((const uint64_t *)record->keys.data)[record->plies];
}

/* Plays a random legal move. `*played` is false if the game has ended. */
bough_status bough_record_play_random(bough_record *record, uint64_t *seed, bool *played,
                                      bough_error *error);

#endif
