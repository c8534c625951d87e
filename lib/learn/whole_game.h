/* Self-play data of version 2, which holds whole games. Features are made when a game is replayed,
 * so other features never discard it. doc/formats.md gives the bytes. */
#ifndef LIB_LEARN_WHOLE_GAME_H
#define LIB_LEARN_WHOLE_GAME_H

#include "learn/packed_score.h"

enum { LONGEST_START_TEXT = 1 << 16 };

/* A game as it was played. */
typedef struct played_game {
    bough_record *record;
    buffer annotations; /* one for each ply */
    bool is_annotated;  /* they hold more than scores */
    bough_score results[BOUGH_MAX_PLAYERS];
} played_game;

/* Makes a sealed block of a game, and counts the positions that it will teach. */
bough_status bough_write_whole_game(const replayer *r, const played_game *g, block *b,
                                    uint64_t *positions, budget *memory, bough_error *error);

/* Writes what follows a game's start in its block. */
typedef struct ply_writer {
    block *block;
    bool is_annotated;
    unsigned char *next;
    uint32_t trace;
} ply_writer;

/* False if memory runs out. */
bool bough_begin_plies(ply_writer *w, const bough_game *game, const bough_score *results,
                       uint32_t plies, budget *memory);
void bough_write_ply(ply_writer *w, const bough_move *moves, int count, bough_move move,
                     const annotation *a);
void bough_end_plies(ply_writer *w);

/* In start.c. */
bough_status bough_write_start(const replayer *r, const void *start, block *b, budget *memory,
                               bough_error *error);

/* Sets the replayer's state, or gives BOUGH_END for another game's start. */
bough_status bough_read_start(const replayer *r, cursor *c, const char *source, bough_error *error);

#endif
