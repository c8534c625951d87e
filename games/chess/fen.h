#ifndef GAMES_CHESS_FEN_H
#define GAMES_CHESS_FEN_H

#include "chess/position.h"

#define START_FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

/* Indexed by type. */
#define PIECE_LETTERS " PNBRQK"

/* Reads the FEN at the start of `*text`, and moves `*text` past it. */
bough_status bough_chess_scan_fen(const char **text, int rules, position *out, bough_error *error);

/* Whether a FEN is well written, but its pieces stand as they cannot in a game. */
bool bough_chess_is_only_a_diagram(const char *text);

#endif
