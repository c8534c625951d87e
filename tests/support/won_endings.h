/* Endings that any player should win, against the best defence. */
#ifndef TESTS_WON_ENDINGS_H
#define TESTS_WON_ENDINGS_H

#include <bough/checkers.h>
#include <bough/chess.h>
#include <bough/engine.h>

#include <stdbool.h>

enum { WON_ENDINGS = 3 };

static const char *const won_endings[WON_ENDINGS] = {
    "8/8/8/4k3/8/8/8/3QK3 w - - 0 1", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "W:WK29,K30,K32:BK6"};

static inline bough_status set_up_ending(int ending, const bough_game **game, bough_record **record)
{
    bough_chess_position chess;
    bough_checkers_position checkers;
    if (ending < 2) {
        *game = bough_chess_game();
        bough_chess_read_fen(won_endings[ending], BOUGH_CHESS_STANDARD, &chess, NULL);
        return bough_record_create(*game, &chess, NULL, record, NULL);
    }
    *game = bough_checkers_game(BOUGH_CHECKERS_ENGLISH);
    bough_checkers_read_fen(won_endings[ending], BOUGH_CHECKERS_ENGLISH, &checkers, NULL);
    return bough_record_create(*game, &checkers, NULL, record, NULL);
}

static inline bool level_wins_ending(uint32_t level, int ending, uint64_t seed)
{
    bough_engine_options options = {.size = sizeof options, .table_bytes = 1 << 20};
    bough_search sides[] = {{.size = sizeof *sides, .level = level, .seed = seed, .nodes = 1000000},
                            {.size = sizeof *sides, .nodes = 5000, .seed = seed}};
    const bough_game *game;
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    bough_outcome outcome = {.size = sizeof outcome};
    bough_line best = {.size = sizeof best};
    bool failed =
        set_up_ending(ending, &game, &record) || bough_engine_create(game, &options, &engine, NULL);
    while (!failed && !outcome.ending)
        failed = bough_engine_search(engine, record, &sides[bough_record_plies(record) % 2], &best,
                                     NULL) ||
                 bough_record_play(record, best.move, NULL) ||
                 bough_record_outcome(record, &outcome, NULL);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return !failed && outcome.winner == 0;
}

#endif
