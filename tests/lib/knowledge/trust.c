/* A database is believed only where it is right: for these rules, as its file was when it was
 * opened, and within the draw rules. */
#include "support/endings.h"
#include "support/nim.h"
#include "support/tangle.h"

#include <bough/chess.h>

#include <unistd.h>

static bough_score misere(void *user, const void *state, int player)
{
    return -nim_result(user, state, player);
}

static int take_up_to_two(void *user, const void *state, bough_move *out, int capacity)
{
    int count = nim_moves(user, state, out, capacity);
    return count < 2 ? count : 2;
}

static bough_status search_with_database(const bough_game *game, const char *folder, nim start,
                                         uint32_t algorithm)
{
    bough_database *database;
    bough_engine *engine;
    bough_record *record = record_of(game, &start);
    OK(bough_database_open(game, folder, NULL, &database, &error));
    OK(bough_engine_create(
        game, &(bough_engine_options){.size = sizeof(bough_engine_options), .database = database},
        &engine, &error));
    bough_search search = {.size = sizeof search, .algorithm = algorithm, .depth = 6};
    bough_status status = bough_engine_search(engine, record, &search, NULL, &error);
    bough_engine_destroy(engine);
    bough_database_destroy(database);
    bough_record_destroy(record);
    return status;
}

/* A file with a fingerprint, one whose games outlast that, and one of 1.1, which has none. */
START_TEST(a_database_of_other_rules_is_refused)
{
    const char *folder = _i == 2 ? SAMPLES "/1.1-nim-keys" : "d";
    nim start = {_i == 1 ? 5001 : 10, 0};
    bough_game game = nim_game();
    OK(build_into(folder, &game, &start, (bough_database_options){0}));
    OK(search_with_database(&game, folder, start, BOUGH_SELECTIVE));
    for (int change = 0; change < 2; change++) {
        game = nim_game();
        game.result = change ? game.result : misere;
        game.moves = change ? take_up_to_two : game.moves;
        FAILS(build_into(folder, &game, &start, (bough_database_options){0}), BOUGH_ERROR_INPUT,
              "disagrees");
        for (int more = -3; more <= 5; more += 4) /* inside it, and before it begins */
            FAILS(search_with_database(&game, folder, (nim){start.stones + more, 0},
                                       more > 0 ? BOUGH_ALPHABETA : BOUGH_SELECTIVE),
                  BOUGH_ERROR_INPUT, "disagrees with the game's rules");
    }
}

static bough_score losing_chess(void *user, const void *state, int player)
{
    return -bough_chess_game()->result(user, state, player);
}

START_TEST(slices_of_other_rules_are_refused_when_they_are_opened)
{
    bough_game game = *bough_chess_game();
    bough_database *database;
    OK(build_into("d", &game, NULL, (bough_database_options){.slice = "KRvK"}));
    game.result = losing_chess;
    FAILS(bough_database_open(&game, "d", NULL, &database, &error), BOUGH_ERROR_INPUT, "disagrees");
}

START_TEST(a_file_that_is_emptied_or_rewritten_gives_its_old_content_or_an_error)
{
    enum { STONES = 40000 };
    bough_game game = nim_game();
    bough_database *database =
        database_of("d", &game, &(nim){STONES, 0}, (bough_database_options){0});
    ck_assert_int_eq(truncate("d/all.endings", 0), 0);
    ck_assert_int_eq(truncate("d/all.endings", _i * 4000000L), 0);
    int errors = 0;
    for (int stones = 1; stones < STONES; stones += 997) {
        bough_entry entry = {.size = sizeof entry};
        bough_status status = bough_database_probe(database, &(nim){stones, 1}, &entry, &error);
        errors += status != BOUGH_OK;
        ck_assert(status ? status == BOUGH_ERROR_INPUT && strstr(error.message, "d/all.endings")
                         : entry.verdict == (stones % 4 ? BOUGH_WIN : BOUGH_LOSS));
    }
    ck_assert_int_gt(errors, 0);
    bough_database_destroy(database);
}

/* Wait, or gamble: heads wins, and after tails the coin is tossed until it loses. */
START_TEST(a_cycle_holds_no_passing_overestimate)
{
    tangle t;
    tangle_create(&t, 0);
    t.game = (bough_game){.size = sizeof t.game,
                          .state_size = sizeof(tangle_state),
                          .user = &t,
                          .moves = t.game.moves,
                          .play = t.game.play,
                          .player = t.game.player,
                          .result = t.game.result,
                          .flags = BOUGH_HAS_CHANCE};
    t.count_limit = 0;
    t.nodes[0] = (tangle_node){0, 2, {0, 1}};
    t.nodes[1] = (tangle_node){BOUGH_CHANCE, 2, {2, 4}};
    t.nodes[2] = (tangle_node){BOUGH_CHANCE, 2, {2, 3}};
    t.nodes[3] = (tangle_node){.scores = {-1, 1}};
    t.nodes[4] = (tangle_node){.scores = {1, -1}};
    bough_line best =
        search_state(&t.game, &(tangle_state){0}, (bough_search){.algorithm = BOUGH_SOLVE});
    ck_assert(best.proven && best.expected == 0);
    bough_database *database =
        database_of("d", &t.game, &(tangle_state){0}, (bough_database_options){0});
    ck_assert(entry_of(database, &(tangle_state){0}).expected[0] == 0);
    bough_database_destroy(database);
    FAILS(verify(SAMPLES "/1.1-wrong-cycle", &t.game, &(tangle_state){0}), BOUGH_ERROR_INPUT,
          "is wrong");

    t.nodes[1].to[1] = 3; /* now the gamble only loses, and waiting for ever is a draw */
    best = search_state(&t.game, &(tangle_state){0}, (bough_search){.algorithm = BOUGH_SOLVE});
    ck_assert(best.proven && best.expected == 0 && best.move == 0);
}

START_TEST(a_win_that_the_count_overtakes_is_a_draw)
{
    const bough_game *game = bough_chess_game();
    bough_chess_position p;
    bough_database *database =
        database_of("d", game, NULL, (bough_database_options){.slice = "KPvK"});
    for (uint32_t algorithm = 0; algorithm <= BOUGH_MONTE_CARLO; algorithm += BOUGH_MONTE_CARLO) {
        bough_search search = {.algorithm = algorithm, .nodes = 50000};
        OK(bough_chess_read_fen("8/8/8/R7/8/8/K6k/8 w - - 85 80", BOUGH_CHESS_EITHER, &p, &error));
        ck_assert_int_le(abs(look_up(game, database, &p, search).score), 10);
        /* The soonest mate begins with the king, but only the pawn's move comes in time. */
        OK(bough_chess_read_fen("k7/8/8/8/8/8/7P/K7 w - - 99 80", BOUGH_CHESS_EITHER, &p, &error));
        ck_assert_uint_eq(look_up(game, database, &p, search).verdict, BOUGH_WIN);
    }
    bough_database_destroy(database);
}

/* As Syzygy's tables do: a win, with the plies to the next capture. Giving a queen away is soonest.
 */
static int probe_two_queens(void *user, const void *state, bough_entry *entry)
{
    bool is_white = bough_chess_player(state) == BOUGH_CHESS_WHITE;
    *entry = (bough_entry){.size = sizeof *entry,
                           .verdict = is_white ? BOUGH_WIN : BOUGH_LOSS,
                           .is_partial = 1,
                           .distance = 4};
    if (!is_white && bough_chess_game()->noisy_moves(NULL, state, NULL, 0) > 0)
        entry->distance = 1;
    return 1;
}

START_TEST(partial_tables_narrow_the_root_and_the_search_chooses)
{
    const bough_game *game = bough_chess_game();
    bough_chess_position p;
    bough_database *tables;
    OK(bough_chess_read_fen("8/8/8/3k4/8/8/1Q6/K1Q5 w - - 0 1", BOUGH_CHESS_EITHER, &p, &error));
    OK(bough_database_from_probe(game, probe_two_queens, NULL, NULL, &tables, &error));
    bough_line shallow = look_up(game, tables, &p, (bough_search){.depth = 1});
    ck_assert(shallow.verdict == BOUGH_WIN && shallow.proven && shallow.database_hits > 0);
    ck_assert_uint_eq(
        look_up(game, tables, &p, (bough_search){.algorithm = BOUGH_SOLVE, .depth = 5}).distance,
        5);
    ck_assert_uint_eq(look_up(game, tables, &p, (bough_search){.nodes = 200000}).distance, 5);
    bough_database_destroy(tables);
}

static int take_less_from_ten(void *user, const void *state, bough_move *out, int capacity)
{
    return (((const nim *)state)->stones == 10 ? take_up_to_two : nim_moves)(user, state, out,
                                                                             capacity);
}

START_TEST(the_fingerprint_shows_a_change_that_alters_no_value)
{
    bough_game game = nim_game();
    OK(build_into("d", &game, &(nim){10, 0}, (bough_database_options){0}));
    game.moves = take_less_from_ten;
    FAILS(search_with_database(&game, "d", (nim){10, 0}, BOUGH_SELECTIVE), BOUGH_ERROR_INPUT,
          "disagrees");
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, a_database_of_other_rules_is_refused, 0, 3);
    tcase_add_test(tests, slices_of_other_rules_are_refused_when_they_are_opened);
    tcase_add_loop_test(
        tests, a_file_that_is_emptied_or_rewritten_gives_its_old_content_or_an_error, 0, 2);
    tcase_add_test(tests, a_cycle_holds_no_passing_overestimate);
    tcase_add_test(tests, a_win_that_the_count_overtakes_is_a_draw);
    tcase_add_test(tests, partial_tables_narrow_the_root_and_the_search_chooses);
    tcase_add_test(tests, the_fingerprint_shows_a_change_that_alters_no_value);
}
