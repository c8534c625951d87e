/* Limits, stops, failures and memory, on one thread. */
#include "support/nim.h"
#include "support/rows.h"

#include <bough/chess.h>

static bough_record *record;
static bough_engine *engine;
static bough_line best = {.size = sizeof best};

static void set_up(void)
{
    bough_chess_position start;
    bough_engine_options options = {.size = sizeof options, .table_bytes = 64 << 10};
    bough_chess_start(&start);
    record = record_of(bough_chess_game(), &start);
    OK(bough_engine_create(bough_chess_game(), &options, &engine, &error));
}

static void tear_down(void)
{
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

/* Whatever ended the search, its whole line must be legal. */
static void run(bough_search search)
{
    search.size = sizeof search;
    OK(bough_engine_search(engine, record, &search, &best, &error));
    REQUIRE(best.length > 0 && best.move == best.moves[0], "there is no move");
    for (uint32_t i = 0; i < best.length; i++)
        OK(bough_record_play(record, best.moves[i], &error));
    bough_record_restart(record, bough_record_state_at(record, 0));
}

START_TEST(a_search_may_end_at_any_node)
{
    for (uint64_t nodes = 1; nodes < 3000; nodes += 1 + nodes / 20) {
        run((bough_search){.algorithm = (uint32_t)_i, .nodes = nodes});
        REQUIRE(best.nodes == nodes, "%d nodes for a limit of %d", (int)best.nodes, (int)nodes);
        REQUIRE(!best.proven, "the start position is not solved");
    }
}

START_TEST(no_time_still_gives_a_move)
{
    bough_move move;
    OK(bough_best_move(bough_chess_game(), bough_record_state(record), 0, &move, &error));
    OK(bough_record_play(record, move, &error));
    bough_game game = nim_game();
    FAILS(bough_best_move(&game, &(nim){0, 0}, 1, &move, &error), BOUGH_ERROR_ILLEGAL_MOVE, "over");
}

START_TEST(a_small_tree_is_soon_done_whatever_the_limit)
{
    bough_game game = nim_game();
    for (int pile = 1; pile <= 6; pile++) {
        tear_down();
        record = record_of(&game, &(nim){pile, 0});
        OK(bough_engine_create(&game, NULL, &engine, &error));
        run((bough_search){.nodes = 1000000});
        REQUIRE(best.proven && best.nodes < 2000, "%d nodes for a pile of %d", (int)best.nodes,
                pile);
    }
}

START_TEST(a_stop_before_the_search_counts_once)
{
    bough_engine_stop(engine);
    run((bough_search){0});
    ck_assert_int_eq(best.depth, 0);
    run((bough_search){.depth = 3});
    ck_assert_int_eq(best.depth, 3);
    bough_engine_stop(engine);
    bough_engine_forget_stop(engine);
    run((bough_search){.depth = 3});
    ck_assert_int_eq(best.depth, 3);
}

static void interfere_at_depth_3(void *user, const bough_line *line)
{
    bough_search limits = {.size = sizeof limits, .depth = 5};
    if (line->depth == 3 && user)
        OK(bough_engine_set_limits(engine, &limits, &error));
    else if (line->depth == 3)
        bough_engine_stop(engine);
    FAILS(bough_engine_search(engine, record, &limits, NULL, &error), BOUGH_ERROR_BUSY, "search");
}

START_TEST(a_callback_may_stop_or_change_the_limits)
{
    run((bough_search){.on_progress = interfere_at_depth_3});
    ck_assert_int_eq(best.depth, 3);
    run((bough_search){.on_progress = interfere_at_depth_3, .user = &best});
    ck_assert_int_eq(best.depth, 5);
}

static void count_simulated_line(void *count, const bough_line *line)
{
    REQUIRE(line->visits > 0, "the line of depth %u has had no simulation", line->depth);
    ++*(int *)count;
}

START_TEST(the_hybrid_reports_no_line_before_it_has_simulated)
{
    int lines = 0;
    bough_game game = rows_game(&(rows_rules){7, 7, 0, 1, 7}, false);
    bough_search search = {
        .depth = (uint32_t)_i, .on_progress = count_simulated_line, .user = &lines};
    search_state(&game, &(rows){0}, search);
    ck_assert_int_gt(lines, 0);
}

START_TEST(only_the_chosen_moves_are_searched)
{
    bough_move chosen[2];
    OK(bough_chess_read_move(bough_record_state(record), "Nh3", &chosen[0], &error));
    OK(bough_chess_read_move(bough_record_state(record), "f3", &chosen[1], &error));
    run((bough_search){.algorithm = (uint32_t)_i,
                       .depth = 3,
                       .root_moves = chosen,
                       .root_move_count = 2,
                       .lines = 5});
    ck_assert(best.move == chosen[0] || best.move == chosen[1]);
    ck_assert(bough_engine_line(engine, 1, &best) && !bough_engine_line(engine, 2, &best));
    chosen[1] = 77777;
    bough_search bad = {.size = sizeof bad, .root_moves = chosen, .root_move_count = 2};
    FAILS(bough_engine_search(engine, record, &bad, &best, &error), BOUGH_ERROR_ILLEGAL_MOVE,
          "77777");
}

START_TEST(alphabeta_needs_a_tenth_of_the_nodes)
{
    run((bough_search){.algorithm = BOUGH_MINIMAX, .depth = 4});
    bough_line plain = best;
    ck_assert_int_eq(plain.nodes, 1 + 20 + 400 + 8902 + 197281);
    run((bough_search){.algorithm = BOUGH_ALPHABETA, .depth = 4});
    ck_assert(best.score == plain.score && best.nodes * 10 <= plain.nodes);
}

START_TEST(the_same_calls_give_the_same_search)
{
    run((bough_search){.depth = 9, .seed = 5});
    bough_line first = best;
    run((bough_search){.depth = 7, .level = 3});
    OK(bough_engine_clear(engine, &error));
    run((bough_search){.depth = 9, .seed = 5});
    ck_assert(best.nodes == first.nodes && best.score == first.score && best.move == first.move);
}

static void note_pass(void *passed, const bough_trace_event *event)
{
    *(bool *)passed |= event->passed;
}

START_TEST(each_flag_switches_off_a_technique_of_its_own)
{
    enum { TECHNIQUES = 10 };
    uint64_t nodes[TECHNIQUES + 1];
    bough_chess_position start;
    /* Both kings are open to checks, to some of which there is only one answer. */
    OK(bough_chess_read_fen("r3k2r/ppp1q3/1n2p1p1/3PN3/1b2P3/2N2Q2/PPP1B2P/R3K2R w KQkq", 0, &start,
                            &error));
    bough_record_restart(record, &start);
    /* With the hand-written evaluation, the node counts do not depend on the network. */
    bough_engine_options by_hand = {.size = sizeof by_hand,
                                    .table_bytes = 64 << 10,
                                    .evaluation = BOUGH_EVALUATION_HANDWRITTEN};
    bough_engine_destroy(engine);
    OK(bough_engine_create(bough_chess_game(), &by_hand, &engine, &error));
    for (int i = 0; i <= TECHNIQUES; i++) {
        uint32_t flag = i < TECHNIQUES ? (uint32_t)BOUGH_NO_ASPIRATION << i : 0;
        bool passed = false;
        OK(bough_engine_clear(engine, &error));
        run((bough_search){.depth = 9, .flags = flag, .on_trace = note_pass, .user = &passed});
        REQUIRE(passed == (flag != BOUGH_NO_NULL_MOVE), "flag %d and the null move", i);
        nodes[i] = best.nodes;
        for (int other = 0; other < i; other++)
            REQUIRE(nodes[other] != nodes[i], "flag %d changes nothing, or is flag %d", other, i);
    }
}

/* What remains guesses nowhere but at its horizon, where this game is given nothing to resolve. */
START_TEST(with_every_technique_off_selective_gives_the_minimax_value)
{
    bough_game game = *bough_chess_game();
    game.noisy_moves = NULL;
    bough_search bare = {.depth = 3, .flags = 2 * BOUGH_NO_FORCED_EXTENSION - BOUGH_NO_ASPIRATION};
    game.forced = NULL;
    for (uint32_t number = 0; number < BOUGH_CHESS_960_STARTS; number += 97) {
        bough_chess_position start;
        bough_chess_start_960(number, &start);
        ck_assert_int_eq(
            search_state(&game, &start, bare).score,
            search_state(&game, &start, (bough_search){.algorithm = BOUGH_ALPHABETA, .depth = 3})
                .score);
    }
}

typedef struct tally {
    int open;
    uint64_t entered, skipped;
} tally;

static void count_events(void *user, const bough_trace_event *event)
{
    tally *t = user;
    t->open -= event->kind == BOUGH_TRACE_LEAVE;
    REQUIRE((int)event->ply == t->open, "the events do not nest");
    t->open += event->kind == BOUGH_TRACE_ENTER;
    t->entered += event->kind == BOUGH_TRACE_ENTER && event->ply > 0;
    t->skipped += event->skipped;
}

START_TEST(the_trace_shows_every_node)
{
    tally t = {0};
    run((bough_search){
        .algorithm = (uint32_t)_i, .depth = 3, .on_trace = count_events, .user = &t});
    ck_assert(t.open == 0 && t.entered + 1 == best.nodes);
    ck_assert_int_eq(t.skipped > 0, _i != BOUGH_MINIMAX);
}

static int calls_left;

static int play_until_tired(void *user, void *state, bough_move move)
{
    return calls_left-- == 0 ? -7 : nim_play(user, state, move);
}

START_TEST(a_failed_callback_leaves_the_engine_usable)
{
    bough_game game = nim_game();
    game.play = play_until_tired;
    bough_record *pile = record_of(&game, &(nim){14, 0});
    bough_engine *own;
    bough_search search = {.size = sizeof search, .algorithm = (uint32_t)_i};
    OK(bough_engine_create(
        &game, &(bough_engine_options){.size = sizeof(bough_engine_options), .table_bytes = 4096},
        &own, &error));
    for (int calls = 0; calls < 60; calls++) {
        OK(bough_engine_clear(own, &error));
        calls_left = calls;
        FAILS(bough_engine_search(own, pile, &search, &best, &error), BOUGH_ERROR_CALLBACK,
              "play() returned -7");
        OK(bough_engine_search(own, pile, &search, &best, &error));
        REQUIRE(best.move == 2 && best.distance == 7, "the failure left something behind");
    }
    bough_engine_destroy(own);
    bough_record_destroy(pile);
}

static bough_status search_within(const bough_allocator *allocator, uint64_t limit, uint32_t depth)
{
    bough_engine_options options = {
        .size = sizeof options, .allocator = allocator, .memory_limit = limit};
    bough_search search = {.size = sizeof search, .depth = depth};
    bough_engine *own;
    bough_status status = bough_engine_create(bough_chess_game(), &options, &own, &error);
    if (!status)
        status = bough_engine_search(own, record, &search, &best, &error);
    bough_engine_destroy(own);
    return status;
}

static bough_status search_briefly(const bough_allocator *allocator)
{
    return search_within(allocator, 6 << 20, 2);
}

START_TEST(memory_stays_within_the_limit)
{
    ledger shallow, deep;
    OK(search_within(open_ledger(&shallow, 0), 6 << 20, 1));
    OK(search_within(open_ledger(&deep, 0), 6 << 20, 8));
    ck_assert(deep.peak <= 6 << 20 && deep.calls == shallow.calls);
    FAILS(search_within(NULL, 100000, 1), BOUGH_ERROR_MEMORY, "out of memory");
    fail_each_allocation(search_briefly);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_search_may_end_at_any_node, 0, 5);
    tcase_add_test(tests, no_time_still_gives_a_move);
    tcase_add_test(tests, a_small_tree_is_soon_done_whatever_the_limit);
    tcase_add_test(tests, a_stop_before_the_search_counts_once);
    tcase_add_test(tests, a_callback_may_stop_or_change_the_limits);
    tcase_add_loop_test(tests, the_hybrid_reports_no_line_before_it_has_simulated, 1, 4);
    tcase_add_loop_test(tests, only_the_chosen_moves_are_searched, 0, 5);
    tcase_add_test(tests, alphabeta_needs_a_tenth_of_the_nodes);
    tcase_add_test(tests, the_same_calls_give_the_same_search);
    tcase_add_test(tests, each_flag_switches_off_a_technique_of_its_own);
    tcase_add_test(tests, with_every_technique_off_selective_gives_the_minimax_value);
    tcase_add_loop_test(tests, the_trace_shows_every_node, 0, 4);
    tcase_add_loop_test(tests, a_failed_callback_leaves_the_engine_usable, 0, 5);
    tcase_add_test(tests, memory_stays_within_the_limit);
}
