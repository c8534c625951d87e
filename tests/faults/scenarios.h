/* Scenarios that between them make every call on books, databases, learning, luck and files. Each
 * stops at its first failure, and checks what it finds if there is none. */
#ifndef TESTS_SCENARIOS_H
#define TESTS_SCENARIOS_H

#include "support/ladder.h"
#include "support/nim.h"

#include <bough/checkers.h>
#include <bough/reader.h>

typedef struct scenario {
    void (*tamper)(bough_game *game); /* may be NULL */
    const bough_allocator *allocator;
    uint32_t threads;
    char path[32]; /* of the one file or folder that it makes */
    bough_error error;
} scenario;

#define STEP(call)           \
    do {                     \
        if (!status)         \
            status = (call); \
    } while (0)

static const nim seven_stones = {7, 0};

static bough_game tampered(const scenario *e, bough_game game)
{
    if (e->tamper)
        e->tamper(&game);
    return game;
}

static int nim_text(void *user, const void *state, int audience, char *out, int capacity)
{
    return snprintf(out, (size_t)capacity, "%d", (int)nim_key(user, state));
}

static int nim_move_text(void *user, const void *state, bough_move move, int audience, char *out,
                         int capacity)
{
    return snprintf(out, (size_t)capacity, "%d", (int)move);
}

static bough_status search_once(scenario *e, const bough_game *game, const void *state,
                                bough_engine_options options, bough_search search, bough_line *best)
{
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    options.size = sizeof options;
    options.threads = e->threads;
    options.table_bytes = 1 << 14;
    options.allocator = e->allocator;
    search.size = sizeof search;
    *best = (bough_line){.size = sizeof *best};
    bough_status status = bough_record_create(game, state, e->allocator, &record, &e->error);
    STEP(bough_engine_create(game, &options, &engine, &e->error));
    STEP(bough_engine_search(engine, record, &search, best, &e->error));
    REQUIRE(status || bough_engine_table_use(engine) <= 1000, "the table is more than full");
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return status;
}

static bough_status keep_a_book(scenario *e)
{
    bough_game plain = nim_game();
    plain.state_text = nim_text;
    plain.move_text = nim_move_text;
    bough_game game = tampered(e, plain);
    bough_engine_options small = {
        .size = sizeof small, .table_bytes = 4096, .allocator = e->allocator};
    bough_search search = {.size = sizeof search, .depth = 7};
    bough_book_analysis analysis = {.size = sizeof analysis, .positions = 2, .search = &search};
    bough_book *book = NULL, *again = NULL;
    bough_line best;
    uint32_t weight = 0;
    bough_status status = bough_book_create(&game, e->allocator, &book, &e->error);
    STEP(bough_engine_create(&game, &small, &analysis.engine, &e->error));
    STEP(bough_book_analyse(book, &seven_stones, &analysis, &e->error));
    STEP(bough_book_add(book, &(nim){20, 0}, 2, 9, &e->error));
    STEP(bough_book_check_output(book, e->path, &e->error));
    STEP(bough_book_save(book, e->path, 0, NULL, &e->error));
    STEP(bough_book_from_file(&game, e->path, e->allocator, &again, &e->error));
    STEP(bough_book_weigh(again, &(nim){20, 0}, &(bough_move){2}, 1, &weight, &e->error));
    STEP(
        search_once(e, &game, &seven_stones, (bough_engine_options){.book = again}, search, &best));
    REQUIRE(status || (weight == 9 && best.move == 3 && best.source == BOUGH_FROM_BOOK),
            "the book has changed");
    bough_engine_destroy(analysis.engine);
    bough_book_destroy(book);
    bough_book_destroy(again);
    return status;
}

/* `state` is won in `distance` plies. */
static bough_status keep_a_database(scenario *e, const bough_game *game, const void *state,
                                    uint32_t distance)
{
    bough_database_options options = {.size = sizeof options,
                                      .threads = e->threads,
                                      .folder = e->path,
                                      .pieces = game->numbering ? 2 : 0,
                                      .memory_limit = 1 << 22,
                                      .allocator = e->allocator};
    bough_database *database = NULL;
    bough_entry entry = {.size = sizeof entry};
    bough_line best;
    bough_status status = bough_build_database(game, state, &options, &e->error);
    STEP(bough_verify_database(game, state, &options, &e->error));
    STEP(bough_database_open(game, e->path, e->allocator, &database, &e->error));
    STEP(bough_database_probe(database, state, &entry, &e->error));
    STEP(search_once(e, game, state, (bough_engine_options){.database = database},
                     (bough_search){.depth = 2}, &best));
    REQUIRE(status || (entry.verdict == BOUGH_WIN && entry.distance == distance && best.proven),
            "the database is wrong");
    bough_database_destroy(database);
    return status;
}

static bough_status solve_a_small_game(scenario *e)
{
    bough_game game = tampered(e, nim_game());
    return keep_a_database(e, &game, &seven_stones, 3);
}

static bough_status solve_endings(scenario *e)
{
    bough_game game = tampered(e, *bough_checkers_game(BOUGH_CHECKERS_ENGLISH));
    bough_checkers_position capture;
    bough_checkers_read_fen("W:W18:B14", BOUGH_CHECKERS_ENGLISH, &capture, NULL);
    game.network = NULL;
    game.network_size = 0;
    return keep_a_database(e, &game, &capture, 1);
}

static int know_nim(void *user, const void *state, bough_entry *entry)
{
    int stones = ((const nim *)state)->stones;
    entry->verdict = stones % 4 ? BOUGH_WIN : BOUGH_LOSS;
    entry->distance = (uint32_t)(stones / 4 * 2 + (stones % 4 > 0));
    return 1;
}

static bough_status borrow_tables(scenario *e)
{
    bough_game game = tampered(e, nim_game());
    bough_database *database = NULL;
    bough_line best;
    bough_status status =
        bough_database_from_probe(&game, know_nim, NULL, e->allocator, &database, &e->error);
    STEP(search_once(e, &game, &(nim){22, 0}, (bough_engine_options){.database = database},
                     (bough_search){.depth = 1}, &best));
    REQUIRE(status || best.move == 2, "the tables were not used");
    bough_database_destroy(database);
    return status;
}

static bough_status prove_a_win(scenario *e)
{
    bough_game game = tampered(e, nim_game());
    bough_line best;
    bough_status status = search_once(e, &game, &seven_stones, (bough_engine_options){0},
                                      (bough_search){.algorithm = BOUGH_PROOF_NUMBER}, &best);
    REQUIRE(status || (best.move == 3 && best.proven), "the win was not proven");
    return status;
}

static bough_status search_in_steps(scenario *e)
{
    bough_game game = tampered(e, nim_game());
    bough_engine_options options = {
        .size = sizeof options, .table_bytes = 1 << 14, .allocator = e->allocator};
    bough_search search = {.size = sizeof search, .nodes = 2000};
    bough_line best = {.size = sizeof best};
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    bough_status status =
        bough_record_create(&game, &seven_stones, e->allocator, &record, &e->error);
    STEP(bough_engine_create(&game, &options, &engine, &e->error));
    STEP(bough_engine_begin(engine, record, &search, &e->error));
    while (!status)
        status = bough_engine_step(engine, 1, &best, &e->error);
    REQUIRE(status != BOUGH_END || best.move == 3, "the steps ended on another move");
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return status == BOUGH_END ? BOUGH_OK : status;
}

static int hide_the_first_climb(void *user, const void *state)
{
    return ((const ladder *)state)->plies % 2;
}

/* The last round of a ladder, made at once: searched, then solved, and played from the strategy. */
static bough_status mix_a_secret_round(scenario *e)
{
    static const ladder last_round = {.plies = 2 * ROUNDS - 2};
    bough_game plain;
    make_ladder(&plain, FOR_MARGINS);
    plain.secret_plies = hide_the_first_climb;
    bough_game game = tampered(e, plain);
    bough_database_options options = {
        .size = sizeof options, .folder = e->path, .allocator = e->allocator};
    bough_search search = {.nodes = 300};
    bough_database *database = NULL;
    bough_line best;
    bough_status status =
        search_once(e, &game, &last_round, (bough_engine_options){0}, search, &best);
    STEP(bough_build_database(&game, &last_round, &options, &e->error));
    STEP(bough_database_open(&game, e->path, e->allocator, &database, &e->error));
    STEP(search_once(e, &game, &last_round, (bough_engine_options){.database = database}, search,
                     &best));
    REQUIRE(status || (best.move == 2 && best.probability > 0.99), "the strategy is wrong");
    bough_database_destroy(database);
    return status;
}

static bough_status deal_roll_and_sample(scenario *e)
{
    bough_game plain;
    make_ladder(&plain, WITH_CARDS);
    plain.flags |= BOUGH_HAS_CHANCE;
    bough_game game = tampered(e, plain);
    bough_record *record = NULL;
    bough_line best;
    uint64_t seed = 1;
    bough_status status =
        bough_record_create(&game, &(ladder){0}, e->allocator, &record, &e->error);
    STEP(bough_record_deal(record, seed, &e->error));
    for (int turn = 0; turn < 2 * ROUNDS - 1; turn++) {
        STEP(bough_record_play(record, 1, &e->error));
        STEP(bough_record_roll(record, &seed, &e->error));
    }
    STEP(search_once(e, &game, bough_record_state(record), (bough_engine_options){0},
                     (bough_search){.algorithm = BOUGH_MONTE_CARLO, .nodes = 200}, &best));
    REQUIRE(status || best.visits > 0, "nothing was simulated");
    bough_record_destroy(record);
    return status;
}

static int stop_after_a_generation(void *user, const bough_learning_progress *progress)
{
    return progress->generation > 0;
}

static bough_status learn_briefly(scenario *e)
{
    bough_game game = tampered(e, learning_nim());
    bough_learning learning = {.size = sizeof learning,
                               .threads = e->threads,
                               .folder = e->path,
                               .seconds = 0.05,
                               .hidden = 32,
                               .on_progress = stop_after_a_generation,
                               .allocator = e->allocator};
    bough_network *network = NULL;
    char best[64];
    snprintf(best, sizeof best, "%s/best.network", e->path);
    bough_status status = bough_learn(&game, &(nim){20, 0}, &learning, &e->error);
    STEP(bough_network_from_file(&game, best, e->allocator, &network, &e->error));
    STEP(bough_network_evaluate(network, &game, &seven_stones, 0, &(bough_score){0}, &e->error));
    bough_network_destroy(network);
    return status;
}

static bough_status write_word(void *word, void *file, bough_error *reason)
{
    fputs(word, file);
    return BOUGH_OK;
}

static bough_status replace_a_file(scenario *e)
{
    bough_status status = bough_check_output(e->path, &e->error);
    STEP(bough_replace_file(e->path, write_word, "hello", &e->error));
    STEP(bough_replace_file(e->path, write_word, "hello", &e->error));
    return status;
}

static bough_status save_over_a_file(scenario *e)
{
    uint32_t backup = 0;
    char copy[64];
    bough_status status = bough_replace_file(e->path, write_word, "old", &e->error);
    STEP(bough_save_file(e->path, write_word, "new", &backup, &e->error));
    snprintf(copy, sizeof copy, "%s.%u", e->path, backup);
    REQUIRE(status || remove(copy) == 0, "the old content is lost");
    return status;
}

static bough_status (*const scenarios[])(scenario *e) = {
    keep_a_book,   solve_a_small_game, solve_endings,      borrow_tables,
    prove_a_win,   search_in_steps,    mix_a_secret_round, deal_roll_and_sample,
    learn_briefly, replace_a_file,     save_over_a_file};

#endif
