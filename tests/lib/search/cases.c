/* Small games on which generic search libraries are known to go wrong. `_i` is the algorithm. */
#include "support/graph_game.h"
#include "support/nim.h"

START_TEST(an_extra_turn_keeps_the_sign)
{
    graph g = {{{0, 0, 2, {1, 2}}, {1, 2}, {0, 1, 1, {3}}, {1, 6}}};
    bough_game game = graph_game(&g, BOUGH_MARGIN_COUNTS);
    bough_line best =
        search_state(&game, &graph_start, (bough_search){.algorithm = (uint32_t)_i, .depth = 4});
    ck_assert(best.move == 1 && best.score == 6 && best.verdict == BOUGH_WIN);
}

START_TEST(nobody_is_made_to_take_a_bad_capture)
{
    graph g = {{{0, 0, 2, {1, 2}},
                {1, -5, 2, {3, 4}, 1},
                {1, 0, 1, {2}},
                {0, 9, 1, {3}},
                {0, -5, 1, {4}}}};
    bough_game game = graph_game(&g, 0);
    game.noisy_moves = graph_noisy_moves;
    for (uint32_t depth = 1; depth <= 3; depth++)
        ck_assert_int_eq(search_state(&game, &graph_start, (bough_search){.depth = depth}).move, 1);
}

START_TEST(a_win_is_not_put_off_for_ever)
{
    graph g = {{{0, 0, 2, {1, 2}}, {1, 0, 1, {0}}, {1, 0, 1, {3}}, {0, 0, 1, {4}}, {1, 1}}};
    for (uint32_t repetitions = 0; repetitions <= 3; repetitions += 3) {
        bough_game game = graph_game(&g, 0);
        game.repetitions = repetitions;
        bough_record *record = record_of(&game, &graph_start);
        bough_engine *engine;
        bough_search search = {.size = sizeof search, .algorithm = (uint32_t)_i, .depth = 9};
        bough_line best = {.size = sizeof best};
        OK(bough_engine_create(&game, NULL, &engine, &error));
        for (int round = 0; round < 3; round++) {
            OK(bough_engine_search(engine, record, &search, &best, &error));
            ck_assert(best.move == 1 && best.verdict == BOUGH_WIN && best.distance == 3);
            OK(bough_record_play(record, 0, &error));
            OK(bough_record_play(record, 0, &error));
        }
        bough_engine_destroy(engine);
        bough_record_destroy(record);
    }
}

START_TEST(a_game_that_never_ends_is_still_played)
{
    graph g = {{{0, 0, 2, {1, 2}}, {1, 0, 2, {0, 2}}, {1, 0, 2, {0, 1}}}};
    bough_game game = graph_game(&g, 0);
    game.evaluate = NULL;
    bough_line best = search_state(&game, &graph_start,
                                   (bough_search){.algorithm = BOUGH_MONTE_CARLO, .nodes = 200000});
    ck_assert(best.visits > 50 && best.score == 0 && !best.proven);
    best = search_state(&game, &graph_start, (bough_search){.flags = BOUGH_NO_MONTE_CARLO});
    ck_assert_int_eq(best.depth, BOUGH_MAX_DEPTH);
    ck_assert_int_eq(search_state(&game, &graph_start, (bough_search){0}).verdict, BOUGH_DRAW);
}

static int take_one(void *user, const void *state, bough_move *out, int capacity)
{
    return nim_moves(user, state, out, capacity) > 0;
}

static bough_score stones_left(void *user, const void *state, int player)
{
    return player ? -((const nim *)state)->stones : ((const nim *)state)->stones;
}

/* The longer line has too many states for the default search to list. */
START_TEST(a_line_may_be_longer_than_any_search)
{
    static const int lengths[] = {BOUGH_MAX_DEPTH - 1, BOUGH_MAX_DEPTH, BOUGH_MAX_DEPTH + 2, 1501};
    bough_search search = {.size = sizeof search, .algorithm = (uint32_t)_i, .nodes = 250000};
    for (int k = 0; k < 2 * COUNT_OF(lengths); k++) {
        int stones = lengths[k / 2];
        bough_game game = nim_game();
        game.moves = take_one;
        game.evaluate = k % 2 ? stones_left : NULL;
        bough_record *record = record_of(&game, &(nim){stones, 0});
        bough_line best = {.size = sizeof best};
        bough_engine *engine;
        OK(bough_engine_create(&game, NULL, &engine, &error));
        for (int played = 0; played < 3; played++, stones--) {
            OK(bough_engine_search(engine, record, &search, &best, &error));
            ck_assert(best.proven || _i != BOUGH_SOLVE);
            ck_assert(!best.proven || best.verdict == (stones % 2 ? BOUGH_WIN : BOUGH_LOSS));
            OK(bough_record_play(record, best.move, &error));
        }
        bough_engine_destroy(engine);
        bough_record_destroy(record);
    }
}

/* Play that never ends is a draw, so it is worth more than a loss and less than a win. */
START_TEST(a_margin_is_weighed_against_endless_play)
{
    static const int margins[] = {-2, BOUGH_SCORE_MAX, -BOUGH_SCORE_MAX};
    int margin = margins[_i];
    graph g = {{{0, 0, 2, {1, 3}}, {1, 0, 1, {2}}, {0, 0, 1, {1}}, {1, margin}}};
    bough_game game = graph_game(&g, BOUGH_MARGIN_COUNTS);
    game.evaluate = NULL;
    bough_line best = search_state(&game, &graph_start, (bough_search){.nodes = 20000});
    ck_assert(best.proven && best.move == (margin > 0) && best.source == BOUGH_FROM_SEARCH);
    ck_assert_int_eq(best.score, margin > 0 ? margin : 0);
}

START_TEST(monte_carlo_uses_an_evaluation_at_its_leaves)
{
    graph g = {{{0, 0, 2, {1, 2}}, {1, -9, 1, {1}}, {1, 9, 1, {2}}}};
    bough_game game = graph_game(&g, 0);
    game.scale = 9 * _i;
    bough_line best = search_state(&game, &graph_start,
                                   (bough_search){.algorithm = BOUGH_MONTE_CARLO, .depth = 5});
    ck_assert(best.move == 1 && best.expected > 0.1 && (!_i || best.score == 9));
}

START_TEST(a_key_need_not_look_random)
{
    bough_game game = nim_game();
    ck_assert_int_eq(
        search_state(&game, &(nim){10, 0}, (bough_search){.algorithm = (uint32_t)_i}).move, 2);
}

START_TEST(the_lowest_level_sometimes_errs)
{
    bough_game game = nim_game();
    int right = 0;
    for (uint64_t seed = 1; seed <= 30; seed++)
        right +=
            search_state(&game, &(nim){10, 0}, (bough_search){.level = 1, .seed = seed}).move == 2;
    ck_assert(right > 0 && right < 30);
}

/* Knows the result at 8 stones only, as a database would. */
static void eight_loses(void *user, const void *state, int player, bough_score *low,
                        bough_score *high)
{
    if (((const nim *)state)->stones == 8)
        *low = *high = player == nim_player(user, state) ? -1 : 1;
}

START_TEST(bounds_show_a_win_beyond_the_horizon)
{
    bough_game game = nim_game();
    game.bounds = eight_loses;
    bough_line best = search_state(&game, &(nim){11, 0}, (bough_search){.depth = 1});
    ck_assert(best.move == 3 && best.verdict == BOUGH_WIN && best.distance == 0);
    best = search_state(&game, &(nim){11, 0}, (bough_search){0});
    ck_assert(best.move == 3 && best.distance == 5);
}

/* Othello on 4x4. A cell holds 0, or 1 + its owner. */
typedef struct othello {
    char cells[16];
    char turn;
} othello;

enum { PASS = 16 };

static int flips(othello *b, int cell, int side, bool really)
{
    int total = 0;
    for (int way = 0; way < 9 && !b->cells[cell]; way++) {
        int dx = way % 3 - 1;
        int dy = way / 3 - 1;
        int run = 0;
        int x = cell % 4 + dx;
        int y = cell / 4 + dy;
        for (; !((x | y) & ~3) && b->cells[4 * y + x] == 2 - side; x += dx, y += dy)
            run++;
        run *= !((x | y) & ~3) && b->cells[4 * y + x] == 1 + side;
        for (int i = 1; really && i <= run; i++)
            b->cells[cell + i * (4 * dy + dx)] = (char)(1 + side);
        total += run;
    }
    return total;
}

static int othello_moves(void *user, const void *state, bough_move *out, int capacity)
{
    othello b = *(const othello *)state;
    int count = 0;
    bool other_can_move = false;
    for (int cell = 0; cell < 16; cell++) {
        if (flips(&b, cell, b.turn, false))
            out[count++] = (bough_move)cell;
        other_can_move |= flips(&b, cell, !b.turn, false) > 0;
    }
    if (count == 0 && other_can_move)
        out[count++] = PASS;
    return count;
}

static int othello_play(void *user, void *state, bough_move move)
{
    othello *b = state;
    if (move != PASS && flips(b, (int)move, b->turn, true))
        b->cells[move] = (char)(1 + b->turn);
    b->turn ^= 1;
    return 0;
}

static int othello_player(void *user, const void *state)
{
    return ((const othello *)state)->turn;
}

static bough_score othello_result(void *user, const void *state, int player)
{
    int lead = 0;
    for (const char *cell = state; cell < (const char *)state + 16; cell++)
        lead += (*cell == 1 + player) - (*cell == 2 - player);
    return lead;
}

START_TEST(a_pass_is_an_ordinary_move)
{
    bough_game game = {.size = sizeof game,
                       .state_size = sizeof(othello),
                       .moves = othello_moves,
                       .play = othello_play,
                       .player = othello_player,
                       .result = othello_result,
                       .flags = BOUGH_MARGIN_COUNTS};
    bough_line best =
        search_state(&game, &(othello){{1, 2}, 1}, (bough_search){.algorithm = (uint32_t)_i});
    ck_assert(best.move == PASS && best.score == -3 && best.verdict == BOUGH_LOSS);
}

static bough_score always_drawn(void *user, const void *state, int player)
{
    return 0;
}

static void favour_one_move(void *favourite, const void *state, const bough_move *moves, int count,
                            uint32_t *weights)
{
    for (int i = 0; i < count; i++)
        weights[i] = i == *(int *)favourite ? 50 : 1;
}

/* The results say nothing, so only the priors can make a difference. */
START_TEST(monte_carlo_looks_most_where_the_priors_point)
{
    bough_game game = nim_game();
    game.result = always_drawn;
    game.priors = favour_one_move;
    game.user = &_i;
    bough_line best = search_state(&game, &(nim){200, 0},
                                   (bough_search){.algorithm = BOUGH_MONTE_CARLO, .nodes = 20000});
    ck_assert_int_eq(best.move, _i + 1);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_extra_turn_keeps_the_sign, 0, 5);
    tcase_add_test(tests, nobody_is_made_to_take_a_bad_capture);
    tcase_add_loop_test(tests, a_win_is_not_put_off_for_ever, 0, 4);
    tcase_add_loop_test(tests, a_key_need_not_look_random, 0, 5);
    tcase_add_test(tests, a_game_that_never_ends_is_still_played);
    tcase_add_loop_test(tests, a_line_may_be_longer_than_any_search, 0, BOUGH_PROOF_NUMBER + 1);
    tcase_add_loop_test(tests, a_margin_is_weighed_against_endless_play, 0, 3);
    tcase_add_loop_test(tests, monte_carlo_uses_an_evaluation_at_its_leaves, 0, 2);
    tcase_add_test(tests, the_lowest_level_sometimes_errs);
    tcase_add_test(tests, bounds_show_a_win_beyond_the_horizon);
    tcase_add_loop_test(tests, a_pass_is_an_ordinary_move, 0, 5);
    tcase_add_loop_test(tests, monte_carlo_looks_most_where_the_priors_point, 0, 3);
}
