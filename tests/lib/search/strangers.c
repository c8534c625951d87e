/* The default search in games that nobody has tuned it for. */
#include "support/graph_game.h"

/* A wide game whose evaluation is noise. Each move is a digit of a path, and some paths win. */
enum { WIDTH = 40, LENGTH = 30 };

typedef struct thicket {
    uint64_t seed;
    uint8_t path[LENGTH];
    uint8_t plies, won;
} thicket;

static uint32_t hash_of(const thicket *t, uint32_t bound)
{
    uint64_t seed = t->seed;
    for (int i = 0; i < t->plies; i++)
        seed = bough_random(&seed) + t->path[i];
    return bough_random_below(&seed, bound);
}

static int thicket_moves(void *user, const void *state, bough_move *out, int capacity)
{
    const thicket *t = state;
    int count = t->won || t->plies == LENGTH ? 0 : WIDTH;
    for (int i = 0; i < count && i < capacity; i++)
        out[i] = (bough_move)i;
    return count;
}

static uint32_t key_move(uint64_t seed)
{
    return bough_random_below(&seed, WIDTH);
}

/* After the key move, every reply leaves one move that wins. */
static int thicket_play(void *user, void *state, bough_move move)
{
    thicket *t = state;
    t->won = t->plies == 2 && t->path[0] == key_move(t->seed) && move == hash_of(t, WIDTH);
    t->path[t->plies++] = (uint8_t)move;
    return 0;
}

static int thicket_player(void *user, const void *state)
{
    return ((const thicket *)state)->plies % 2;
}

static bough_score thicket_result(void *user, const void *state, int player)
{
    return ((const thicket *)state)->won ? 1 - 2 * player : 0;
}

/* It orders moves well, by their numbers, and makes the key move look worst of all. */
static bough_score thicket_evaluate(void *user, const void *state, int player)
{
    const thicket *t = state;
    int lead = t->plies && t->path[0] == key_move(t->seed) ? -5000 : 0;
    for (int i = 0; i < t->plies; i++)
        lead += (i % 2 ? 10 : -10) * t->path[i];
    return player ? -lead : lead;
}

static const bough_game thickets = {.size = sizeof thickets,
                                    .state_size = sizeof(thicket),
                                    .moves = thicket_moves,
                                    .play = thicket_play,
                                    .player = thicket_player,
                                    .result = thicket_result,
                                    .evaluate = thicket_evaluate};

START_TEST(a_win_within_the_reported_depth_is_found)
{
    int found = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        bough_search search = _i ? (bough_search){.nodes = 500 + 3000 * seed}
                                 : (bough_search){.depth = 3 + (uint32_t)seed % 3};
        bough_line best = search_state(&thickets, &(thicket){seed}, search);
        bool wins = best.verdict == BOUGH_WIN && best.distance == 3 && best.move == key_move(seed);
        REQUIRE(wins || best.depth < 3, "seed %d: missed at depth %u", (int)seed, best.depth);
        found += wins;
    }
    ck_assert_int_ge(found, 55);
}

/* Both moves lose in two plies. After the second, only one of three replies wins. */
START_TEST(a_lost_game_leaves_most_ways_to_go_wrong)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        graph g = {
            {{0, 0, 2, {1, 2}}, {1, 9, 3, {3, 3, 4}}, {1, -9, 3, {4, 3, 4}}, {0, -1}, {0, 1}}};
        bough_game game = graph_game(&g, 0);
        game.evaluate = _i ? game.evaluate : NULL;
        bough_line best =
            search_state(&game, &graph_start, (bough_search){.nodes = 5000, .seed = seed});
        ck_assert(best.verdict == BOUGH_LOSS && best.distance == 2 && best.move == 1);
    }
}

START_TEST(scores_are_in_the_units_of_the_evaluation)
{
    static const int scores[] = {1, -7, 29999, 250000, -BOUGH_SCORE_MAX};
    int score = scores[_i];
    graph g = {{{0, score, 1, {1}}, {1, score, 1, {0}}}};
    bough_game game = graph_game(&g, 0);
    ck_assert_int_eq(search_state(&game, &graph_start, (bough_search){.depth = 3}).score, score);
}

/* A long game of taking counters, in which nothing but the count of them says who is ahead. */
typedef struct harvest {
    uint8_t taken[2], turn, plies;
    uint32_t noise;
} harvest;

static int harvest_moves(void *user, const void *state, bough_move *out, int capacity)
{
    int count = ((const harvest *)state)->plies < 120 ? 16 : 0;
    for (int i = 0; i < count && i < capacity; i++)
        out[i] = (bough_move)i;
    return count;
}

static int harvest_play(void *user, void *state, bough_move move)
{
    harvest *h = state;
    h->taken[h->turn] += move == h->noise % 16;
    h->noise = (h->noise * 5 + 3 + (uint32_t)move) % 251;
    h->turn ^= 1;
    h->plies++;
    return 0;
}

static int harvest_player(void *user, const void *state)
{
    return ((const harvest *)state)->turn;
}

static bough_score harvest_result(void *user, const void *state, int player)
{
    const harvest *h = state;
    return (h->taken[player] > h->taken[!player]) - (h->taken[player] < h->taken[!player]);
}

static bough_game harvest_game(bough_score (*result)(void *, const void *, int), uint32_t flags)
{
    return (bough_game){.size = sizeof(bough_game),
                        .state_size = sizeof(harvest),
                        .moves = harvest_moves,
                        .play = harvest_play,
                        .player = harvest_player,
                        .result = result,
                        .flags = flags};
}

START_TEST(without_an_evaluation_the_search_learns_what_counts)
{
    bough_game game = harvest_game(harvest_result, 0);
    bough_record *record = record_of(&game, &(harvest){0});
    bough_search search = {.size = sizeof search, .nodes = 20000};
    bough_line best = {.size = sizeof best};
    bough_engine *engine;
    int taken = 0;
    OK(bough_engine_create(&game, NULL, &engine, &error));
    for (int ply = 0; ply < 30; ply++) {
        const harvest *h = bough_record_state(record);
        OK(bough_engine_search(engine, record, &search, &best, &error));
        taken += ply >= 10 && best.move == h->noise % 16;
        OK(bough_record_play(record, best.move, &error));
    }
    ck_assert(taken >= 17 && best.visits == 0);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

/* Each of eight moves adds a random amount to a lead, which must end far from 0 to decide. */
typedef struct drift {
    uint64_t way;
    int32_t lead, plies;
} drift;

static int drift_moves(void *user, const void *state, bough_move *out, int capacity)
{
    for (int i = 0; i < 4 && i < capacity; i++)
        out[i] = (bough_move)i;
    return ((const drift *)state)->plies < 8 ? 4 : 0;
}

static int drift_on(void *user, void *state, bough_move move)
{
    drift *d = state;
    d->way = d->way * 4 + move;
    d->lead += (int32_t)bough_random_below(&(uint64_t){d->way}, 201) - 100;
    d->plies++;
    return 0;
}

static int drifter(void *user, const void *state)
{
    return ((const drift *)state)->plies % 2;
}

static bough_score lead_of(void *user, const void *state, int player)
{
    return (player ? -1 : 1) * ((const drift *)state)->lead;
}

static bough_score drift_result(void *user, const void *state, int player)
{
    return lead_of(user, state, player) / 30;
}

START_TEST(pruning_leaves_no_false_proof)
{
    bough_game game = {.size = sizeof game,
                       .state_size = sizeof(drift),
                       .moves = drift_moves,
                       .play = drift_on,
                       .player = drifter,
                       .result = drift_result,
                       .evaluate = lead_of};
    drift start = {.way = (uint64_t)_i + 1};
    bough_line truth = search_state(&game, &start, (bough_search){.algorithm = BOUGH_ALPHABETA});
    bough_line found = search_state(
        &game, &start, (bough_search){.flags = BOUGH_NO_MONTE_CARLO, .nodes = 1000000});
    ck_assert(truth.proven && found.proven);
    ck_assert_int_eq(found.verdict, truth.verdict);
}

static bough_score harvest_margin(void *user, const void *state, int player)
{
    const harvest *h = state;
    return *(const int *)user * (h->taken[player] - h->taken[!player]);
}

/* Both players can take a counter at every turn, so a lead of five stays. Near the end the search
 * meets real results beside its guesses, and then proves the value. */
START_TEST(a_fitted_evaluation_is_in_the_units_of_the_margin)
{
    int worth = _i % 2 ? 3000 : 1;
    bool is_near_the_end = _i / 2;
    bough_game game = harvest_game(harvest_margin, BOUGH_MARGIN_COUNTS);
    game.user = &worth;
    harvest start = {.taken = {5, 0}, .plies = is_near_the_end ? 116 : 60};
    bough_line best = search_state(&game, &start, (bough_search){.nodes = 300000});
    ck_assert_int_eq(best.move, 0);
    ck_assert_int_eq(best.proven, is_near_the_end);
    ck_assert_int_le(abs(best.score - 5 * worth), is_near_the_end ? 0 : 2 * worth);
}

static bough_score harvest_with_jackpot(void *user, const void *state, int player)
{
    const harvest *h = state;
    int lead = h->taken[0] == 4 ? 900000 : h->taken[0] - h->taken[1];
    return player ? -lead : lead;
}

START_TEST(a_margin_that_no_playout_has_met_is_not_proven_smaller)
{
    bough_game game = harvest_game(harvest_with_jackpot, BOUGH_MARGIN_COUNTS);
    bough_line best =
        search_state(&game, &(harvest){.plies = 111}, (bough_search){.nodes = 810000});
    ck_assert_int_gt(best.score, 100);
    ck_assert(!best.proven || best.score == 900000);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_win_within_the_reported_depth_is_found, 0, 2);
    tcase_add_loop_test(tests, a_lost_game_leaves_most_ways_to_go_wrong, 0, 2);
    tcase_add_loop_test(tests, scores_are_in_the_units_of_the_evaluation, 0, 5);
    tcase_add_loop_test(tests, a_fitted_evaluation_is_in_the_units_of_the_margin, 0, 4);
    tcase_add_test(tests, a_margin_that_no_playout_has_met_is_not_proven_smaller);
    tcase_add_test(tests, without_an_evaluation_the_search_learns_what_counts);
    tcase_add_loop_test(tests, pruning_leaves_no_false_proof, 250, 320);
}
