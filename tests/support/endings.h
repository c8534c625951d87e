/* Building and asking databases in tests, which work in a scratch folder. */
#ifndef TESTS_ENDINGS_H
#define TESTS_ENDINGS_H

#include "support/testing.h"

static inline bough_status build_into(const char *folder, const bough_game *game, const void *start,
                                      bough_database_options options)
{
    options.size = sizeof options;
    options.folder = folder;
    return bough_build_database(game, start, &options, &error);
}

static inline bough_status verify(const char *folder, const bough_game *game, const void *start)
{
    bough_database_options options = {.size = sizeof options, .folder = folder};
    return bough_verify_database(game, start, &options, &error);
}

static inline bough_database *database_of(const char *folder, const bough_game *game,
                                          const void *start, bough_database_options options)
{
    bough_database *database;
    OK(build_into(folder, game, start, options));
    OK(bough_database_open(game, folder, NULL, &database, &error));
    return database;
}

static inline bough_entry entry_of(const bough_database *database, const void *state)
{
    bough_entry entry = {.size = sizeof entry};
    OK(bough_database_probe(database, state, &entry, &error));
    return entry;
}

static inline bough_line search_knowing(const bough_game *game, const bough_record *record,
                                        bough_engine_options options, bough_search search)
{
    bough_engine *engine;
    bough_line best = {.size = sizeof best};
    options.size = sizeof options;
    options.table_bytes = 1 << 16;
    search.size = sizeof search;
    OK(bough_engine_create(game, &options, &engine, &error));
    OK(bough_engine_search(engine, record, &search, &best, &error));
    bough_engine_destroy(engine);
    return best;
}

static inline bough_line look_up(const bough_game *game, const bough_database *database,
                                 const void *state, bough_search search)
{
    bough_record *record = record_of(game, state);
    bough_line best =
        search_knowing(game, record, (bough_engine_options){.database = database}, search);
    bough_record_destroy(record);
    return best;
}

/* A proven win's line must end the game, as promised and no sooner. */
static inline void expect_whole_line(const bough_game *game, const void *state,
                                     const bough_line *line)
{
    bough_record *record = record_of(game, state);
    bough_outcome outcome = {.size = sizeof outcome};
    int mover = game->player(game->user, state);
    ck_assert_uint_eq(line->length, line->distance);
    for (uint32_t ply = 0; ply < line->length; ply++) {
        REQUIRE(!outcome.ending, "the game ended before its line");
        OK(bough_record_play(record, line->moves[ply], &error));
        OK(bough_record_outcome(record, &outcome, &error));
    }
    ck_assert_int_eq(outcome.winner, line->verdict == BOUGH_WIN ? mover : !mover);
    bough_record_destroy(record);
}

#endif
