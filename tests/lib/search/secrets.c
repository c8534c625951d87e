/* Secret rounds, strategies, priors and dealing, against games whose answers are known. */
#include "support/testing.h"

#include <math.h>

/* A matrix game: each player picks a number in secret. With three players the odd one out wins. */
typedef struct picks {
    uint8_t made, of[3];
} picks;

enum { SIDE = 4 };
static int payoffs[SIDE][SIDE], choices = SIDE;
static bough_game matrix;

static int pick_moves(void *user, const void *state, bough_move *out, int capacity)
{
    for (int i = 0; i < choices && i < capacity; i++)
        out[i] = (bough_move)i;
    return ((const picks *)state)->made < matrix.players ? choices : 0;
}

static int pick(void *user, void *state, bough_move move)
{
    picks *p = state;
    p->of[p->made++] = (uint8_t)move;
    return 0;
}

static int picker(void *user, const void *state)
{
    return ((const picks *)state)->made % (int)matrix.players;
}

static bough_score payoff(void *user, const void *state, int player)
{
    const uint8_t *of = ((const picks *)state)->of;
    if (matrix.players == 3)
        return of[player] != of[(player + 1) % 3] && of[player] != of[(player + 2) % 3];
    return (player ? -1 : 1) * payoffs[of[0]][of[1] % SIDE];
}

static void make_matrix(uint64_t seed)
{
    matrix = (bough_game){.size = sizeof matrix,
                          .state_size = sizeof(picks),
                          .moves = pick_moves,
                          .play = pick,
                          .player = picker,
                          .result = payoff,
                          .players = 2,
                          .flags = BOUGH_MARGIN_COUNTS,
                          .secret_plies = picker};
    for (int i = 0; i < SIDE * SIDE; i++)
        payoffs[i / SIDE][i % SIDE] = (int)bough_random_below(&seed, 101);
}

/* Rock, paper and scissors, in which a win with rock pays 2. */
static void make_heavy_rock(void)
{
    make_matrix(0);
    choices = 3;
    memcpy(payoffs, (int[SIDE][SIDE]){{0, -1, 2}, {1, 0, -1}, {-2, 1, 0}}, sizeof payoffs);
}

static bough_engine *engine_with(const bough_game *game, const bough_database *database)
{
    bough_engine *engine;
    bough_engine_options options = {
        .size = sizeof options, .table_bytes = 1 << 16, .database = database};
    OK(bough_engine_create(game, &options, &engine, &error));
    return engine;
}

/* Returns the move that was drawn. */
static bough_move mixture_at(bough_engine *engine, const bough_record *record, uint64_t nodes,
                             double shares[SIDE])
{
    bough_search search = {.size = sizeof search, .nodes = nodes, .lines = SIDE};
    bough_line best = {.size = sizeof best}, line = best;
    double total = 0;
    OK(bough_engine_search(engine, record, &search, &best, &error));
    for (uint32_t rank = 0; bough_engine_line(engine, rank, &line); rank++)
        total += shares[line.move] = line.probability;
    REQUIRE(fabs(total - 1) < 1e-5 && best.probability > 0 && !best.proven, "no mixture");
    return best.move;
}

static bough_move mixture_after(bough_engine *engine, int earlier, bough_move secret,
                                uint64_t nodes, double shares[SIDE])
{
    bough_record *record = record_of(&matrix, &(picks){0});
    while (earlier-- > 0)
        OK(bough_record_play(record, secret, &error));
    bough_move drawn = mixture_at(engine, record, nodes, shares);
    bough_record_destroy(record);
    return drawn;
}

START_TEST(a_best_reply_gains_little_in_random_matrices)
{
    make_matrix((uint64_t)_i);
    bough_engine *engine = engine_with(&matrix, NULL);
    double rows[SIDE], columns[SIDE], other[SIDE];
    double assured = 100, conceded = 0;
    mixture_after(engine, 0, 0, 40000, rows);
    mixture_after(engine, 1, 0, 40000, columns);
    mixture_after(engine, 1, 3, 40000, other);
    ck_assert_mem_eq(columns, other, sizeof other);
    for (int reply = 0; reply < SIDE; reply++) {
        double against_rows = 0, against_columns = 0;
        for (int i = 0; i < SIDE; i++) {
            against_rows += rows[i] * payoffs[i][reply];
            against_columns += columns[i] * payoffs[reply][i];
        }
        assured = fmin(assured, against_rows);
        conceded = fmax(conceded, against_columns);
    }
    ck_assert_double_lt((conceded - assured) / 2, 3);
    bough_engine_destroy(engine);
}

START_TEST(moves_are_drawn_by_their_probabilities)
{
    int times[SIDE] = {0};
    double shares[SIDE];
    make_heavy_rock();
    bough_engine *engine = engine_with(&matrix, NULL);
    for (int i = 0; i < 200; i++) {
        OK(bough_engine_clear(engine, &error));
        times[mixture_after(engine, _i, 1, 4000, shares)]++;
    }
    ck_assert(abs(times[0] - 50) < 25 && abs(times[1] - 100) < 25 && abs(times[2] - 50) < 25);
    bough_engine_destroy(engine);
}

START_TEST(the_last_of_three_sees_neither_choice)
{
    double shares[2][SIDE] = {{0}};
    make_matrix(0);
    matrix.players = 3;
    choices = 2;
    OK(bough_check_game(&matrix, &(picks){0}, NULL, &error));
    bough_engine *engine = engine_with(&matrix, NULL);
    for (bough_move secret = 0; secret < 2; secret++)
        mixture_after(engine, 2, secret, 3000, shares[secret]);
    ck_assert_mem_eq(shares[0], shares[1], sizeof *shares);
    bough_engine_destroy(engine);
}

static int too_many_secrets(void *user, const void *state)
{
    return 2 * picker(user, state);
}

static int telling_moves(void *user, const void *state, bough_move *out, int capacity)
{
    if (capacity)
        out[0] = ((const picks *)state)->of[0] + 7;
    return picker(user, state) ? 1 : pick_moves(user, state, out, capacity);
}

static void peeking_priors(void *user, const void *state, const bough_move *moves, int count,
                           uint32_t *weights)
{
    weights[((const picks *)state)->of[0]] = 1;
}

static void no_priors(void *user, const void *state, const bough_move *moves, int count,
                      uint32_t *weights)
{
    weights[0] = 0;
}

START_TEST(wrong_use_is_named)
{
    bough_move move;
    make_matrix(0);
    FAILS(bough_best_move(&matrix, &(picks){1}, 1, &move, &error), BOUGH_ERROR_ARGUMENT,
          "play the round into a record");
    matrix.priors = peeking_priors;
    FAILS(bough_check_game(&matrix, &(picks){0}, NULL, &error), BOUGH_ERROR_CALLBACK,
          "priors() looks at");
    matrix.priors = no_priors;
    FAILS(bough_check_game(&matrix, &(picks){0}, NULL, &error), BOUGH_ERROR_CALLBACK,
          "priors() gave");
    matrix.secret_plies = NULL;
    FAILS(bough_best_move(&matrix, &(picks){0}, 1, &move, &error), BOUGH_ERROR_CALLBACK,
          "priors() gave");
    matrix.priors = NULL;
    matrix.secret_plies = too_many_secrets;
    FAILS(bough_check_game(&matrix, &(picks){0}, NULL, &error), BOUGH_ERROR_CALLBACK,
          "secret_plies() returned 2");
    matrix.secret_plies = picker;
    matrix.moves = telling_moves;
    FAILS(bough_check_game(&matrix, &(picks){0}, NULL, &error), BOUGH_ERROR_CALLBACK,
          "secret_plies() hides");
    FAILS(bough_best_move(&matrix, &(picks){0}, 200, &move, &error), BOUGH_ERROR_CALLBACK,
          "secret_plies()");
}

/* Kuhn poker. Each of two players has one of three cards, and may check or fold (0), or bet or call
 * (1). */
typedef struct kuhn {
    uint8_t cards[2], plies, bets; /* the last bet is the lowest bit */
} kuhn;
static int bet_size = 1;

static int kuhn_moves(void *user, const void *state, bough_move *out, int capacity)
{
    const kuhn *k = state;
    for (int i = 0; i < 2 && i < capacity; i++)
        out[i] = (bough_move)i;
    return k->plies < 2 || (k->plies == 2 && k->bets == 1) ? 2 : 0;
}

static int kuhn_play(void *user, void *state, bough_move move)
{
    kuhn *k = state;
    k->bets = (uint8_t)(2 * k->bets + move);
    k->plies++;
    return 0;
}

static int kuhn_player(void *user, const void *state)
{
    return ((const kuhn *)state)->plies % 2;
}

static bough_score kuhn_result(void *user, const void *state, int player)
{
    const kuhn *k = state;
    if (k->bets == 2)
        return player == k->plies % 2 ? 1 : -1;
    return (k->cards[player] > k->cards[!player] ? 1 : -1) * (k->bets ? 1 + bet_size : 1);
}

static int kuhn_redeal(void *user, void *state, int viewer, uint64_t seed)
{
    kuhn *k = state;
    k->cards[!viewer] = (uint8_t)((k->cards[viewer] + 1 + bough_random_below(&seed, 2)) % 3);
    return 0;
}

static bough_game poker = {.size = sizeof poker,
                           .state_size = sizeof(kuhn),
                           .moves = kuhn_moves,
                           .play = kuhn_play,
                           .player = kuhn_player,
                           .result = kuhn_result,
                           .flags = BOUGH_MARGIN_COUNTS,
                           .redeal = kuhn_redeal};
static bough_database_progress solved;

static int keep_progress(void *user, const bough_database_progress *progress)
{
    solved = *progress;
    return 0;
}

static const bough_database_options folder = {
    .size = sizeof folder, .folder = "solved", .on_progress = keep_progress};

static double share_of_bets(bough_engine *engine, kuhn k)
{
    double shares[SIDE];
    bough_record *record = record_of(&poker, &k);
    mixture_at(engine, record, 1, shares);
    bough_record_destroy(record);
    return shares[1];
}

/* Kuhn's solution: the first player bets a king three times as often as a jack, and never a queen.
 * The second bluffs a jack, and calls with a queen, one time in three. */
START_TEST(kuhn_poker_is_solved_and_played)
{
    bough_database *database;
    OK(bough_build_database(&poker, &(kuhn){{0, 1}}, &folder, &error));
    ck_assert(fabs(solved.value + 1.0 / 18) < 1e-4 && solved.exploitability < 1e-4 &&
              solved.positions == 12);
    OK(bough_verify_database(&poker, &(kuhn){{2, 1}}, &folder, &error));
    OK(bough_database_open(&poker, "solved", NULL, &database, &error));
    bough_engine *engine = engine_with(&poker, database);
    ck_assert_double_eq_tol(share_of_bets(engine, (kuhn){{2, 0}}),
                            3 * share_of_bets(engine, (kuhn){{0, 1}}), 0.01);
    ck_assert_double_lt(share_of_bets(engine, (kuhn){{1, 0}}), 0.01);
    ck_assert_double_eq_tol(share_of_bets(engine, (kuhn){{2, 0}, 1, 0}), 1.0 / 3, 0.01);
    ck_assert_double_eq_tol(share_of_bets(engine, (kuhn){{0, 1}, 1, 1}), 1.0 / 3, 0.01);
    bet_size = 2;
    bough_record *record = record_of(&poker, &(kuhn){{0, 1}});
    FAILS(bough_verify_database(&poker, &(kuhn){{0, 1}}, &folder, &error), BOUGH_ERROR_INPUT,
          "disagrees");
    FAILS(bough_engine_search(engine, record, NULL, NULL, &error), BOUGH_ERROR_INPUT, "disagrees");
    bough_record_destroy(record);
    bough_engine_destroy(engine);
    bough_database_destroy(database);
}

START_TEST(a_secret_round_is_solved_too)
{
    bough_database *database;
    double shares[SIDE] = {0};
    make_heavy_rock();
    OK(bough_build_database(&matrix, &(picks){0}, &folder, &error));
    OK(bough_database_open(&matrix, "solved", NULL, &database, &error));
    bough_engine *engine = engine_with(&matrix, database);
    mixture_after(engine, _i, 2, 1, shares);
    ck_assert(fabs(shares[0] - 0.25) < 0.001 && fabs(shares[1] - 0.5) < 0.001 &&
              fabs(solved.value) < 1e-4);
    bough_engine_destroy(engine);
    bough_database_destroy(database);
}

static bough_status solve_kuhn(const bough_allocator *allocator)
{
    bough_database_options options = {
        .size = sizeof options, .folder = "solved", .allocator = allocator};
    remove("solved/strategy.endings");
    return bough_build_database(&poker, &(kuhn){{0, 1}}, &options, &error);
}

START_TEST(solving_reports_a_lack_of_memory)
{
    fail_each_allocation(solve_kuhn);
}

static void honest_priors(void *user, const void *state, const bough_move *moves, int count,
                          uint32_t *weights)
{
    const kuhn *k = state;
    weights[k->cards[k->plies % 2] == 2] = 1;
}

/* Against any card, a queen should call a bet. Against one who bets only a king, it should fold. */
START_TEST(deals_are_weighed_by_the_moves_so_far)
{
    poker.priors = honest_priors;
    bough_line lines[2];
    for (int i = 0; i < 2; i++) {
        bough_record *record = record_of(&poker, &(kuhn){{(uint8_t)(2 * i), 1}});
        OK(bough_record_play(record, 1, &error));
        lines[i] = search_record(&poker, record, (bough_search){.nodes = 20000});
        bough_record_destroy(record);
    }
    ck_assert(lines[0].move == 0 && lines[1].visits == lines[0].visits &&
              lines[1].nodes == lines[0].nodes);
    ck_assert_int_eq(
        search_state(&poker, &(kuhn){{2, 1}, 1, 1}, (bough_search){.nodes = 20000}).move, 1);
}

static int deal_a_leader(void *user, void *state, uint64_t seed)
{
    ((kuhn *)state)->plies = (uint8_t)bough_random_below(&seed, 2);
    return 0;
}

static int deal_in_turns(void *user, void *state, uint64_t seed)
{
    static uint64_t deals;
    return deal_a_leader(user, state, deals++);
}

START_TEST(a_deal_must_follow_from_its_seed)
{
    poker.deal = deal_a_leader;
    OK(bough_check_game(&poker, &(kuhn){{0, 1}}, NULL, &error));
    poker.deal = deal_in_turns;
    FAILS(bough_check_game(&poker, &(kuhn){{0, 1}}, NULL, &error), BOUGH_ERROR_CALLBACK,
          "deal() made two states from one seed");
}

START_TEST(every_deal_is_as_likely)
{
    int times[3][3] = {{0}};
    int second_leads = 0;
    for (uint64_t seed = 0; seed < 1200; seed++) {
        poker.deal = seed % 2 ? deal_a_leader : NULL;
        bough_record *record = record_of(&poker, &(kuhn){{0, 1}});
        OK(bough_record_deal(record, seed, &error));
        const kuhn *k = bough_record_state(record);
        times[k->cards[0]][k->cards[1]] += !poker.deal;
        second_leads += k->plies;
        bough_record_destroy(record);
    }
    for (int i = 0; i < 9; i++)
        ck_assert_int_le(abs(times[i / 3][i % 3] - (i % 4 ? 100 : 0)), 35);
    ck_assert_int_le(abs(second_leads - 300), 50);
}

static bough_score large_guess(void *user, const void *state, int player)
{
    return 50;
}

static bough_score penalty(void *user, const void *state, int player)
{
    return ((const picks *)state)->of[player] == 2 ? -1 : -9;
}

START_TEST(an_evaluation_does_not_change_what_a_result_means)
{
    make_matrix(0);
    matrix = (bough_game){.size = sizeof matrix,
                          .state_size = sizeof(picks),
                          .moves = pick_moves,
                          .play = pick,
                          .player = picker,
                          .result = penalty,
                          .players = 3,
                          .evaluate = _i ? large_guess : NULL};
    bough_line best = search_state(&matrix, &(picks){0}, (bough_search){.nodes = 5000});
    ck_assert(best.move == 2 && best.score == -1);
    matrix.result = payoff;
    matrix.evaluate = large_guess;
    FAILS(bough_check_game(&matrix, &(picks){0}, NULL, &error), BOUGH_ERROR_CALLBACK,
          "BOUGH_ONLY_WINS_COUNT");
    matrix.flags = BOUGH_ONLY_WINS_COUNT;
    OK(bough_check_game(&matrix, &(picks){0}, NULL, &error));
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, a_best_reply_gains_little_in_random_matrices, 0, 20);
    tcase_add_loop_test(tests, moves_are_drawn_by_their_probabilities, 0, 2);
    tcase_add_test(tests, the_last_of_three_sees_neither_choice);
    tcase_add_test(tests, wrong_use_is_named);
    tcase_add_test(tests, kuhn_poker_is_solved_and_played);
    tcase_add_loop_test(tests, a_secret_round_is_solved_too, 0, 2);
    tcase_add_test(tests, solving_reports_a_lack_of_memory);
    tcase_add_test(tests, deals_are_weighed_by_the_moves_so_far);
    tcase_add_test(tests, a_deal_must_follow_from_its_seed);
    tcase_add_test(tests, every_deal_is_as_likely);
    tcase_add_loop_test(tests, an_evaluation_does_not_change_what_a_result_means, 0, 2);
}
