/* Games need no name, so files tell them apart by how they go. */
#ifndef LIB_GAME_FINGERPRINT_H
#define LIB_GAME_FINGERPRINT_H

#include "game/rules.h"

/* A hash of the game's name, and of the moves and results of a few games from `start`. Stored files
 * hold it, so it must never change. `state` and `moves` are room to work in. It means nothing once
 * the rules have stopped. */
uint64_t bough_fingerprint(rules *r, const void *start, void *state, bough_move *moves);

#endif
