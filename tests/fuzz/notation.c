/* FEN and moves. What is accepted must be a position that the rules can work with, and must read
 * back the same after it is written. */
#include "fuzz/fuzz.h"

#include <bough/checkers.h>
#include <bough/chess.h>

enum { VARIANTS = BOUGH_CHECKERS_ITALIAN + 1, TEXT_SIZE = BOUGH_CHECKERS_TEXT_SIZE };

static void exercise(const bough_game *game, const void *state)
{
    bough_game_check check = {.size = sizeof check, .games = 1, .max_plies = 2};
    if (bough_check_game(game, state, &check, &error))
        fprintf(stderr, "%s\n", error.message);
    HOLDS(!error.status);
}

static void try_chess_fen(const char *text, int rules)
{
    bough_chess_position p;
    char first[TEXT_SIZE], second[TEXT_SIZE];
    if (!accepted(bough_chess_read_fen(text, rules, &p, &error)))
        return;
    exercise(bough_chess_game(), &p);
    HOLDS(bough_chess_write_fen(&p, BOUGH_CHESS_FEN, first, TEXT_SIZE) < BOUGH_CHESS_TEXT_SIZE);
    HOLDS(!bough_chess_read_fen(first, BOUGH_CHESS_960, &p, NULL));
    bough_chess_write_fen(&p, BOUGH_CHESS_FEN, second, TEXT_SIZE);
    HOLDS(strcmp(first, second) == 0);
}

static void try_checkers_fen(const char *text, int variant)
{
    bough_checkers_position p;
    char first[TEXT_SIZE], second[TEXT_SIZE];
    if (!accepted(bough_checkers_read_fen(text, variant, &p, &error)))
        return;
    exercise(bough_checkers_game(variant), &p);
    HOLDS(bough_checkers_write_fen(&p, first, TEXT_SIZE) < TEXT_SIZE);
    HOLDS(!bough_checkers_read_fen(first, variant, &p, NULL));
    bough_checkers_write_fen(&p, second, TEXT_SIZE);
    HOLDS(strcmp(first, second) == 0);
}

/* The size chooses the rules, so that the text stays as people write it. */
void fuzz_fen(char *bytes, size_t size)
{
    try_chess_fen(bytes, (int)(size % 3));
    try_checkers_fen(bytes, (int)(size % VARIANTS));
}

static void try_chess_move(bough_chess_position *p, const char *text)
{
    bough_move move, again;
    char written[BOUGH_CHESS_TEXT_SIZE];
    if (!accepted(bough_chess_read_move(p, text, &move, &error)))
        return;
    for (int style = BOUGH_CHESS_SAN; style <= BOUGH_CHESS_LONG; style++) {
        bough_chess_write_move(p, move, style, written, sizeof written);
        HOLDS(!bough_chess_read_move(p, written, &again, NULL) && again == move);
    }
    HOLDS(!bough_chess_play(p, move, NULL));
}

static void try_checkers_move(bough_checkers_position *p, const char *text)
{
    bough_move move, again;
    char written[TEXT_SIZE];
    if (!accepted(bough_checkers_read_move(p, text, &move, &error)))
        return;
    for (int style = BOUGH_CHECKERS_SHORT; style <= BOUGH_CHECKERS_FULL_PATH; style++) {
        bough_checkers_write_move(p, move, style, written, sizeof written);
        HOLDS(!bough_checkers_read_move(p, written, &again, NULL) && again == move);
    }
    HOLDS(!bough_checkers_play(p, move, NULL));
}

/* A FEN, then a move on each line. */
void fuzz_moves(char *bytes, size_t size)
{
    char *rest;
    const char *fen = strtok_r(bytes, "\n", &rest);
    bough_chess_position chess;
    bough_checkers_position checkers;
    bool is_chess = fen && !bough_chess_read_fen(fen, BOUGH_CHESS_EITHER, &chess, NULL);
    if (!is_chess &&
        (!fen || bough_checkers_read_fen(fen, (int)(size % VARIANTS), &checkers, NULL)))
        return;
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));)
        if (is_chess)
            try_chess_move(&chess, line);
        else
            try_checkers_move(&checkers, line);
}
