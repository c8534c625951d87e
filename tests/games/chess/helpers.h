#ifndef TESTS_CHESS_HELPERS_H
#define TESTS_CHESS_HELPERS_H

#include "support/testing.h"

#include <bough/chess.h>

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

static inline bough_chess_position at(const char *fen)
{
    bough_chess_position p;
    OK(bough_chess_read_fen(fen, BOUGH_CHESS_EITHER, &p, &error));
    return p;
}

/* Valid until the next call. */
static inline const char *fen_of(const void *p)
{
    static char fen[BOUGH_CHESS_TEXT_SIZE];
    bough_chess_write_fen(p, BOUGH_CHESS_FEN, fen, sizeof fen);
    return fen;
}

static inline bough_record *after(const char *fen, const char *moves)
{
    bough_chess_position start = at(fen);
    bough_record *record = record_of(bough_chess_game(), &start);
    char word[16];
    for (int used; sscanf(moves, "%15s%n", word, &used) == 1; moves += used) {
        bough_move move;
        OK(bough_chess_read_move(bough_record_state(record), word, &move, &error));
        OK(bough_record_play(record, move, &error));
    }
    return record;
}

/* Calls `visit` at every position of some random games. */
static inline void wander(int games, void (*visit)(const bough_chess_position *p))
{
    const char *starts[] = {START, KIWIPETE,
                            "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"};
    for (uint64_t game = 0, seed = 0; game < (uint64_t)games; game++) {
        bough_chess_position p = at(starts[game % 3]);
        bough_move moves[BOUGH_CHESS_MAX_MOVES];
        for (int ply = 0, count; ply < 250 && (count = bough_chess_moves(&p, moves)); ply++) {
            visit(&p);
            OK(bough_chess_play(&p, moves[bough_random_below(&seed, (uint32_t)count)], &error));
        }
    }
}

#endif
