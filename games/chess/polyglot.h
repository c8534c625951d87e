/* Opening books in Polyglot's format. */
#ifndef GAMES_CHESS_POLYGLOT_H
#define GAMES_CHESS_POLYGLOT_H

#include <bough/game.h>

/* The game's `foreign_book`. */
int bough_chess_polyglot(void *user, const void *bytes, size_t size, const void *state,
                         const bough_move *moves, int count, uint32_t *weights);

#endif
