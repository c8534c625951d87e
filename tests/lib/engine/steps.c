/* A search in steps is exactly the whole search. */
#include "support/ladder.h"
#include "support/rows.h"

#include <bough/chess.h>

#include <time.h>

enum { ALGORITHMS = BOUGH_PROOF_NUMBER + 1, BOARD_GAMES = 3, GAMES = BOARD_GAMES + WITH_FEATURES };

static const rows_rules four_in_a_row = {7, 6, 0, 1, 7, true};

static bough_score centre_count(void *user, const void *state, int player)
{
    int count = 0;
    for (int i = 0; i < 18; i++) {
        int owner = owner_at(user, state, 2 + i % 3, i / 3);
        count += (owner == player + 1) - (owner == 2 - player);
    }
    return count;
}

static bough_record *record_of_game(int number, bough_game *game)
{
    static const rows empty;
    bough_chess_position start;
    bough_chess_start(&start);
    *game = number == 0 ? *bough_chess_game() : rows_game(&four_in_a_row, false);
    if (number == 2)
        game->evaluate = centre_count;
    if (number >= BOARD_GAMES)
        make_ladder(game, number - BOARD_GAMES);
    bough_record *record = record_of(game, number == 0 ? (const void *)&start : &empty);
    OK(bough_record_roll(record, &(uint64_t){1}, &error));
    return record;
}

static bough_engine *small_engine(const bough_game *game)
{
    bough_engine *engine;
    bough_engine_options options = {.size = sizeof options, .table_bytes = 1 << 20};
    OK(bough_engine_create(game, &options, &engine, &error));
    return engine;
}

static int step_to_the_end(bough_engine *engine, bough_line *best)
{
    int steps = 1;
    bough_status status;
    while (!(status = bough_engine_step(engine, 0, best, &error)))
        steps++;
    REQUIRE(status == BOUGH_END, "%s", error.message);
    return steps;
}

static void expect_same_lines(bough_engine *one, bough_engine *other)
{
    bough_line a = {.size = sizeof a}, b = a;
    for (uint32_t rank = 0; bough_engine_line(one, rank, &a); rank++) {
        REQUIRE(bough_engine_line(other, rank, &b), "line %u is missing", rank);
        a.microseconds = b.microseconds;
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): both began as the same bytes */
        REQUIRE(memcmp(&a, &b, sizeof a) == 0, "move %d for %d in %d nodes, not %d for %d in %d",
                (int)b.move, b.score, (int)b.nodes, (int)a.move, a.score, (int)a.nodes);
    }
}

START_TEST(steps_end_as_the_whole_search_does)
{
    bough_game game;
    bough_record *record = record_of_game(_i / ALGORITHMS, &game);
    bough_engine *whole = small_engine(&game), *stepped = small_engine(&game);
    for (uint32_t round = 0; round < 3; round++) {
        bough_search search = {.size = sizeof search,
                               .algorithm = (uint32_t)_i % ALGORITHMS,
                               .nodes = round ? 30000 : 150000,
                               .lines = round == 1 ? 3 : 1,
                               .level = round == 2 ? 7 : 0,
                               .seed = 5};
        bough_line best = {.size = sizeof best};
        bough_status status = bough_engine_search(whole, record, &search, &best, &error);
        ck_assert_int_eq(bough_engine_begin(stepped, record, &search, &error), status);
        if (status)
            continue;
        int steps = step_to_the_end(stepped, &best);
        REQUIRE(best.nodes < search.nodes || steps > 3, "only %d steps", steps);
        expect_same_lines(whole, stepped);
    }
    bough_engine_destroy(whole);
    bough_engine_destroy(stepped);
    bough_record_destroy(record);
}

START_TEST(a_call_out_of_order_is_named)
{
    bough_game game;
    bough_record *record = record_of_game(0, &game);
    bough_engine *engine = small_engine(&game);
    bough_line best = {.size = sizeof best};
    FAILS(bough_engine_step(engine, 1, &best, &error), BOUGH_ERROR_ARGUMENT, "bough_engine_begin");
    OK(bough_engine_begin(engine, record, NULL, &error));
    OK(bough_engine_step(engine, 2000, &best, &error));
    FAILS(bough_engine_begin(engine, record, NULL, &error), BOUGH_ERROR_BUSY, "bough_engine_step");
    FAILS(bough_engine_search(engine, record, NULL, &best, &error), BOUGH_ERROR_BUSY, "step");
    FAILS(bough_engine_clear(engine, &error), BOUGH_ERROR_BUSY, "step");
    FAILS(bough_engine_wait(engine, &best, &error), BOUGH_ERROR_ARGUMENT, "bough_engine_start");
    bough_engine_stop(engine);
    ck_assert_int_eq(bough_engine_step(engine, UINT32_MAX, &best, &error), BOUGH_END);
    OK(bough_record_play(record, best.move, &error));
    FAILS(bough_engine_step(engine, 1, &best, &error), BOUGH_ERROR_ARGUMENT, "has not ended");
    OK(bough_engine_begin(engine, record, NULL, &error));
    OK(bough_engine_step(engine, 2000, &best, &error));
    bough_engine_destroy(engine); /* between steps */
    bough_record_destroy(record);
}

START_TEST(time_between_steps_does_not_count)
{
    bough_game game;
    bough_record *record = record_of_game(0, &game);
    bough_engine *engine = small_engine(&game);
    bough_line best = {.size = sizeof best};
    bough_search search = {.size = sizeof search, .milliseconds = 400};
    OK(bough_engine_begin(engine, record, &search, &error));
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
    OK(bough_engine_step(engine, 100, &best, &error));
    ck_assert_uint_lt(best.microseconds, 400000);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

static bough_status search_in_steps(const bough_allocator *allocator)
{
    bough_game game;
    bough_record *record = record_of_game(2, &game);
    bough_engine *engine = NULL;
    bough_engine_options options = {
        .size = sizeof options, .table_bytes = 1 << 14, .allocator = allocator};
    bough_search search = {.size = sizeof search, .nodes = 20000};
    bough_status status = bough_engine_create(&game, &options, &engine, &error);
    status = status ? status : bough_engine_begin(engine, record, &search, &error);
    while (!status)
        status = bough_engine_step(engine, 0, NULL, &error);
    if (engine)
        OK(bough_engine_clear(engine, NULL));
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return status == BOUGH_END ? BOUGH_OK : status;
}

START_TEST(any_allocation_may_fail)
{
    fail_each_allocation(search_in_steps);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, steps_end_as_the_whole_search_does, 0, GAMES * ALGORITHMS);
    tcase_add_test(tests, a_call_out_of_order_is_named);
    tcase_add_test(tests, time_between_steps_does_not_count);
    tcase_add_test(tests, any_allocation_may_fail);
}
