/* A newcomer's mistakes: NULLs, sizes, reserved fields and mixed-up games. */
#include "support/graph_problem.h"
#include "support/nim.h"

#include <bough/checkers.h>
#include <bough/chess.h>
#include <bough/mine.h>

#define REFUSES(call, words) FAILS(call, BOUGH_ERROR_ARGUMENT, words)

/* The list is of every call that returns a status. */
START_TEST(no_call_trusts_a_null)
{
    bough_error *e = &error;
    bough_cell cell = {1, 1};
    const bough_status statuses[] = {bough_best_move(NULL, NULL, 0, NULL, e),
                                     bough_perft(NULL, NULL, 1, NULL, NULL, e),
                                     bough_check_game(NULL, NULL, NULL, e),
                                     bough_check_problem(NULL, NULL, NULL, e),
                                     bough_engine_create(NULL, NULL, NULL, e),
                                     bough_engine_clear(NULL, e),
                                     bough_engine_search(NULL, NULL, NULL, NULL, e),
                                     bough_engine_start(NULL, NULL, NULL, e),
                                     bough_engine_wait(NULL, NULL, e),
                                     bough_engine_begin(NULL, NULL, NULL, e),
                                     bough_engine_step(NULL, 0, NULL, e),
                                     bough_engine_set_limits(NULL, NULL, e),
                                     bough_record_create(NULL, NULL, NULL, NULL, e),
                                     bough_record_play(NULL, 0, e),
                                     bough_record_undo(NULL, e),
                                     bough_record_legal_moves(NULL, NULL, NULL, e),
                                     bough_record_outcome(NULL, NULL, e),
                                     bough_network_from_memory(NULL, NULL, 0, NULL, NULL, e),
                                     bough_network_from_file(NULL, NULL, NULL, NULL, e),
                                     bough_network_evaluate(NULL, NULL, NULL, 0, NULL, e),
                                     bough_play_self(NULL, NULL, NULL, e),
                                     bough_train(NULL, NULL, e),
                                     bough_play_match(NULL, NULL, NULL, NULL, e),
                                     bough_pathfinder_create(NULL, NULL, NULL, e),
                                     bough_pathfinder_search(NULL, NULL, NULL, e),
                                     bough_pathfinder_continue(NULL, NULL, e),
                                     bough_reader_create(NULL, NULL, NULL, NULL, e),
                                     bough_reader_from_memory(NULL, 0, NULL, NULL, e),
                                     bough_reader_line(NULL, NULL, e),
                                     bough_transcript_create(NULL, NULL, e),
                                     bough_transcript_set_start(NULL, "a", 1, e),
                                     bough_transcript_set_tag(NULL, "a", "b", e),
                                     bough_transcript_append(NULL, 0, 0, NULL, e),
                                     bough_chess_read_fen(NULL, 0, NULL, e),
                                     bough_chess_read_move(NULL, NULL, NULL, e),
                                     bough_chess_play(NULL, 0, e),
                                     bough_chess_read_pgn(NULL, NULL, e),
                                     bough_chess_write_pgn(NULL, NULL, NULL, e),
                                     bough_chess_read_epd(NULL, NULL, e),
                                     bough_checkers_start(0, NULL, e),
                                     bough_checkers_read_fen(NULL, 0, NULL, e),
                                     bough_checkers_read_move(NULL, NULL, NULL, e),
                                     bough_checkers_play(NULL, 0, e),
                                     bough_checkers_read_pdn(NULL, 0, NULL, NULL, e),
                                     bough_checkers_write_pdn(NULL, NULL, NULL, e),
                                     bough_checkers_read_epd(NULL, 0, NULL, e),
                                     bough_record_roll(NULL, NULL, e),
                                     bough_record_deal(NULL, 0, e),
                                     bough_learn(NULL, NULL, NULL, e),
                                     bough_replace_file(NULL, NULL, NULL, e),
                                     bough_save_file(NULL, NULL, NULL, NULL, e),
                                     bough_check_output(NULL, e),
                                     bough_book_check_output(NULL, NULL, e),
                                     bough_book_create(NULL, NULL, NULL, e),
                                     bough_book_from_memory(NULL, NULL, 0, NULL, NULL, e),
                                     bough_book_from_file(NULL, NULL, NULL, NULL, e),
                                     bough_book_weigh(NULL, NULL, NULL, 0, NULL, e),
                                     bough_book_add(NULL, NULL, 0, 0, e),
                                     bough_book_analyse(NULL, NULL, NULL, e),
                                     bough_book_save(NULL, NULL, 0, NULL, e),
                                     bough_build_database(NULL, NULL, NULL, e),
                                     bough_verify_database(NULL, NULL, NULL, e),
                                     bough_database_open(NULL, NULL, NULL, NULL, e),
                                     bough_database_from_probe(NULL, NULL, NULL, NULL, NULL, e),
                                     bough_database_probe(NULL, NULL, NULL, e),
                                     bough_grid_create(NULL, NULL, e),
                                     bough_grid_set(NULL, cell, 1, e),
                                     bough_grid_fill(NULL, cell, cell, 1, e),
                                     bough_grid_set_terrain(NULL, cell, 0, e),
                                     bough_grid_scale(NULL, cell, NULL, e),
                                     bough_grid_read(NULL, NULL, NULL, e),
                                     bough_grid_read_scenario(NULL, NULL, e),
                                     bough_grid_finder_create(NULL, NULL, e),
                                     bough_grid_find(NULL, NULL, NULL, e),
                                     bough_grid_flow(NULL, NULL, NULL, e),
                                     bough_grid_range(NULL, NULL, NULL, e),
                                     bough_grid_continue(NULL, NULL, e),
                                     bough_grid_check_path(NULL, NULL, NULL, 0, NULL, e),
                                     bough_mine_create(2, NULL, NULL, NULL, e),
                                     bough_mine_read(NULL, NULL, NULL, e),
                                     bough_mine_generate(2, 0, NULL, NULL, e),
                                     bough_mine_write(NULL, NULL, NULL, e),
                                     bough_mine_solve(NULL, NULL, NULL, e)};
    for (int i = 0; i < COUNT_OF(statuses); i++)
        ck_assert_msg(statuses[i] == BOUGH_ERROR_ARGUMENT, "call %d gave %d", i, statuses[i]);
}

START_TEST(reserved_fields_and_pointer_sizes_are_refused)
{
    bough_game game = nim_game();
    bough_allocator allocator = {.size = sizeof allocator, .reserved = 1};
    bough_engine_options options = {.size = sizeof options, .reserved = 1};
    bough_record *record;
    bough_engine *engine;
    bough_mine *mine;
    REFUSES(bough_record_create(&game, &(nim){0}, &allocator, &record, &error),
            "allocator.reserved");
    REFUSES(bough_mine_generate(2, 0, &allocator, &mine, &error), "allocator.reserved");
    REFUSES(bough_engine_create(&game, &options, &engine, &error), "options.reserved");
    options.size = sizeof(void *);
    REFUSES(bough_engine_create(&game, &options, &engine, &error), "sizeof(bough_engine_options)");
    ck_assert(!record && !engine && !mine);
}

/* A program built against 1.1 copies a built-in game into a struct that ends before `reserved2`. */
START_TEST(a_built_in_game_can_be_copied_by_an_older_program)
{
    const bough_game *built_in = _i ? bough_checkers_game(BOUGH_CHECKERS_POOL) : bough_chess_game();
    bough_game copy;
    bough_engine *engine;
    memcpy(memset(&copy, 0xff, sizeof copy), built_in, offsetof(bough_game, reserved2));
    OK(bough_engine_create(&copy, NULL, &engine, &error));
    bough_engine_destroy(engine);
}

START_TEST(an_engine_refuses_a_record_of_another_variant)
{
    bough_checkers_position start;
    bough_engine *engine;
    OK(bough_checkers_start(BOUGH_CHECKERS_INTERNATIONAL, &start, &error));
    bough_record *record = record_of(bough_checkers_game(BOUGH_CHECKERS_INTERNATIONAL), &start);
    OK(bough_engine_create(bough_checkers_game(BOUGH_CHECKERS_ENGLISH), NULL, &engine, &error));
    REFUSES(bough_engine_search(engine, record, NULL, NULL, &error), "the engine's game");
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

START_TEST(the_checker_sees_a_short_state_and_a_short_network)
{
    bough_game game = *bough_checkers_game(BOUGH_CHECKERS_ENGLISH);
    bough_checkers_position start;
    OK(bough_checkers_start(BOUGH_CHECKERS_ENGLISH, &start, &error));
    game.network_size--;
    FAILS(bough_check_game(&game, &start, NULL, &error), BOUGH_ERROR_INPUT, "truncated");
    game = nim_game();
    game.state_size = 1;
    FAILS(bough_check_game(&game, &(nim){1 << 8, 0}, NULL, &error), BOUGH_ERROR_CALLBACK,
          "state_size of 1");
}

static bough_score fail_to_score(void *user, const void *state, int player)
{
    return BOUGH_CALLBACK_FAILED;
}

static int fail_to_expand(void *user, const void *state, double cost)
{
    return BOUGH_CALLBACK_FAILED;
}

static int fail_to_learn(void *user, const bough_learning_progress *progress)
{
    return BOUGH_CALLBACK_FAILED;
}

START_TEST(a_callback_that_fails_is_never_a_success)
{
    bough_game game = learning_nim();
    const char *path = "games";
    bough_selfplay games = {.size = sizeof games, .path = path, .positions = 1};
    error = (bough_error){0};
    OK(bough_play_self(&game, &(nim){60, 0}, &games, &error));
    ck_assert_str_eq(error.message, "");
    games.positions = 1000;
    games.on_progress = fail_to_learn;
    FAILS(bough_play_self(&game, &(nim){60, 0}, &games, &error), BOUGH_ERROR_CALLBACK,
          "on_progress()");
    bough_training training = {.size = sizeof training,
                               .data = &path,
                               .data_count = 1,
                               .path = "net",
                               .on_progress = fail_to_learn};
    FAILS(bough_train(&game, &training, &error), BOUGH_ERROR_CALLBACK, "on_progress()");

    game.result = fail_to_score;
    bough_record *record = record_of(&game, &(nim){0, 0});
    FAILS(bough_record_outcome(record, NULL, &error), BOUGH_ERROR_CALLBACK, "result()");
    bough_record_destroy(record);

    bough_pathfinder *finder = finder_of(map_problem(&(map){0}, false));
    bough_query query = {.size = sizeof query, .starts = &(int){0}, .on_expand = fail_to_expand};
    bough_path found = {.size = sizeof found};
    FAILS(bough_pathfinder_search(finder, &query, &found, &error), BOUGH_ERROR_CALLBACK,
          "on_expand()");
    bough_pathfinder_destroy(finder);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_test(tests, no_call_trusts_a_null);
    tcase_add_test(tests, reserved_fields_and_pointer_sizes_are_refused);
    tcase_add_loop_test(tests, a_built_in_game_can_be_copied_by_an_older_program, 0, 2);
    tcase_add_test(tests, an_engine_refuses_a_record_of_another_variant);
    tcase_add_test(tests, the_checker_sees_a_short_state_and_a_short_network);
    tcase_add_test(tests, a_callback_that_fails_is_never_a_success);
}
