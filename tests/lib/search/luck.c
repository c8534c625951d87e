/* Chance, other numbers of players and hidden cards, against plain recursion on random games. */
#include "support/graph_game.h"

#include <math.h>

enum { NODES = 24, EDGES = 3, MOST_PLAYERS = 4 };

typedef struct spot {
    int player, count;
    int edges[EDGES];
    uint32_t weights[EDGES];
    int scores[MOST_PLAYERS]; /* the results where there are no edges, else the evaluations */
} spot;

typedef struct maze {
    bough_game game;
    spot spots[NODES];
} maze;

static const spot *spot_of(void *user, const void *state)
{
    return &((const maze *)user)->spots[*(const int *)state];
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    for (int i = 0; i < spot_of(user, state)->count && i < capacity; i++)
        out[i] = (bough_move)i;
    return spot_of(user, state)->count;
}

static int play(void *user, void *state, bough_move move)
{
    REQUIRE(move < (bough_move)spot_of(user, state)->count, "an illegal move was played");
    *(int *)state = spot_of(user, state)->edges[move];
    return 0;
}

static int player(void *user, const void *state)
{
    return spot_of(user, state)->player;
}

static bough_score score(void *user, const void *state, int who)
{
    REQUIRE(who >= 0 && who < (int)((maze *)user)->game.players, "asked about player %d", who);
    return spot_of(user, state)->scores[who];
}

static void chances(void *user, const void *state, const bough_move *outcomes, int count,
                    uint32_t *weights)
{
    for (int i = 0; i < count; i++)
        weights[i] = spot_of(user, state)->weights[outcomes[i]];
}

/* Scores are spread widely, so that no player is ever indifferent between two ends. */
static void build(maze *m, uint64_t seed, int players, uint32_t flags)
{
    *m = (maze){.game = {.size = sizeof(bough_game),
                         .state_size = sizeof(int),
                         .user = m,
                         .moves = moves,
                         .play = play,
                         .player = player,
                         .result = score,
                         .evaluate = score,
                         .max_moves = EDGES,
                         .hint_slots = 4,
                         .players = (uint32_t)players,
                         .flags = flags | (flags & BOUGH_MARGIN_COUNTS ? 0 : BOUGH_ONLY_WINS_COUNT),
                         .chances = flags & BOUGH_HAS_CHANCE ? chances : NULL}};
    for (int i = 0; i < NODES; i++) {
        spot *s = &m->spots[i];
        uint32_t ahead = NODES - 1 - i < 7 ? (uint32_t)(NODES - 1 - i) : 7;
        s->player = (int)bough_random_below(&seed, (uint32_t)players);
        if (i > 0 && (flags & BOUGH_HAS_CHANCE) && bough_random_below(&seed, 3) == 0)
            s->player = BOUGH_CHANCE;
        if (ahead > 0 && (i == 0 || bough_random_below(&seed, 6) > 0))
            s->count = 1 + (int)bough_random_below(&seed, EDGES);
        for (int e = 0; e < s->count; e++) {
            s->edges[e] = i + 1 + (int)bough_random_below(&seed, ahead);
            s->weights[e] = bough_random_below(&seed, 5) + (e == 0);
        }
        for (int p = 0; p < players; p++)
            s->scores[p] = p == 1 && players == 2
                               ? -s->scores[0]
                               : (int)bough_random_below(&seed, 1999999) - 999999;
    }
}

typedef struct values {
    double of[MOST_PLAYERS];
} values;

static values truth(const maze *m, int at, int depth)
{
    const spot *s = &m->spots[at];
    bool by_sign = s->count == 0 && !(m->game.flags & BOUGH_MARGIN_COUNTS);
    values v = {{0}};
    double total = 0;
    for (int p = 0; p < MOST_PLAYERS && (s->count == 0 || depth == 0); p++)
        v.of[p] = by_sign ? 1e6 * ((s->scores[p] > 0) - (s->scores[p] < 0)) : s->scores[p];
    for (int e = 0; e < s->count; e++)
        total += s->weights[e];
    for (int e = 0; e < s->count && depth > 0; e++) {
        values after = truth(m, s->edges[e], depth - 1);
        for (int p = 0; p < MOST_PLAYERS && s->player == BOUGH_CHANCE; p++)
            v.of[p] += after.of[p] * s->weights[e] / total;
        if (s->player != BOUGH_CHANCE && (e == 0 || after.of[s->player] > v.of[s->player]))
            v = after;
    }
    return v;
}

static double worth_of(const maze *m, bough_move move, int depth)
{
    return truth(m, m->spots[0].edges[move], depth - 1).of[m->spots[0].player];
}

static double best_worth(const maze *m, int depth)
{
    return truth(m, 0, depth).of[m->spots[0].player];
}

static const struct kind {
    int players;
    uint32_t flags;
} kinds[] = {{1, BOUGH_HAS_CHANCE},
             {1, BOUGH_HAS_CHANCE | BOUGH_MARGIN_COUNTS},
             {2, BOUGH_HAS_CHANCE},
             {2, BOUGH_HAS_CHANCE | BOUGH_MARGIN_COUNTS},
             {1, BOUGH_MARGIN_COUNTS},
             {3, BOUGH_MARGIN_COUNTS},
             {4, BOUGH_HAS_CHANCE | BOUGH_MARGIN_COUNTS}};

/* The table is tiny and stays warm, so entries collide, and come from other depths and windows. */
static void expect_truth(const maze *m, bough_engine *engine, const bough_record *record,
                         bough_search search)
{
    int depth = search.depth ? (int)search.depth : NODES;
    bough_line line = {.size = sizeof line};
    search.size = sizeof search;
    OK(bough_engine_search(engine, record, &search, &line, &error));
    REQUIRE(fabs(line.score - best_worth(m, depth)) < 0.51 && (search.depth || line.proven),
            "algorithm %u, depth %d: %d, not %f", search.algorithm, depth, line.score,
            best_worth(m, depth));
    for (uint32_t rank = 0; bough_engine_line(engine, rank, &line); rank++)
        REQUIRE(fabs(line.score - worth_of(m, line.move, depth)) < 0.51,
                "line %u is not worth its score", rank);
}

START_TEST(exact_algorithms_agree_with_brute_force)
{
    static const bough_engine_options tiny = {.size = sizeof tiny, .table_bytes = 2048};
    for (uint64_t seed = 0; seed < 400; seed++) {
        maze m;
        bough_engine *engine;
        build(&m, seed, kinds[_i].players, kinds[_i].flags);
        bough_record *record = record_of(&m.game, &graph_start);
        OK(bough_engine_create(&m.game, &tiny, &engine, &error));
        for (uint32_t round = 0; round < 3; round++)
            for (uint32_t algorithm = BOUGH_MINIMAX; algorithm <= BOUGH_ALPHABETA; algorithm++)
                expect_truth(&m, engine, record,
                             (bough_search){.algorithm = algorithm,
                                            .lines = round,
                                            .depth = 1 + ((uint32_t)seed + 5 * round) % 7});
        expect_truth(&m, engine, record, (bough_search){.algorithm = BOUGH_SOLVE});
        expect_truth(&m, engine, record, (bough_search){0});
        bough_engine_destroy(engine);
        bough_record_destroy(record);
    }
}

START_TEST(pruning_saves_nodes_where_chance_moves)
{
    uint64_t nodes[2] = {0};
    for (uint64_t seed = 0; seed < 100; seed++)
        for (uint32_t prunes = 0; prunes < 2; prunes++) {
            maze m;
            build(&m, seed, 2, BOUGH_HAS_CHANCE);
            nodes[prunes] += search_state(&m.game, &graph_start,
                                          (bough_search){.algorithm = BOUGH_MINIMAX + prunes,
                                                         .depth = 9,
                                                         .flags = BOUGH_NO_ORDERING})
                                 .nodes;
        }
    ck_assert_int_lt(nodes[1] * 3, nodes[0] * 2);
}

START_TEST(monte_carlo_nears_the_truth)
{
    double regret = 0;
    double error_of_mean = 0;
    enum { MAZES = 60 };
    for (uint64_t seed = 0; seed < MAZES; seed++) {
        maze m;
        build(&m, seed, kinds[_i].players, kinds[_i].flags | BOUGH_MARGIN_COUNTS);
        m.game.evaluate = NULL;
        bough_line line = search_state(
            &m.game, &graph_start, (bough_search){.algorithm = BOUGH_MONTE_CARLO, .nodes = 10000});
        regret += (best_worth(&m, NODES) - worth_of(&m, line.move, NODES)) / MAZES;
        error_of_mean += fabs(line.expected - worth_of(&m, line.move, NODES)) / MAZES;
        REQUIRE(!line.proven || fabs(line.score - best_worth(&m, NODES)) < 0.51,
                "a false proof in maze %d", (int)seed);
    }
    ck_assert_msg(regret < 25000 && error_of_mean < 70000, "regret %f, error %f", regret,
                  error_of_mean);
}

static uint64_t count_paths(const maze *m, int at, int depth)
{
    uint64_t paths = depth == 0;
    for (int e = 0; depth > 0 && e < m->spots[at].count; e++)
        paths += count_paths(m, m->spots[at].edges[e], depth - 1);
    return paths;
}

static void count_depth(void *open, const bough_trace_event *event)
{
    *(uint32_t *)open -= event->kind == BOUGH_TRACE_LEAVE;
    REQUIRE(event->ply == *(uint32_t *)open && event->state, "the events do not nest");
    *(uint32_t *)open += event->kind == BOUGH_TRACE_ENTER;
}

START_TEST(perft_the_checker_and_tracing_handle_them)
{
    for (uint64_t seed = 0; seed < 5; seed++) {
        maze m;
        uint64_t leaves;
        uint32_t open = 0;
        build(&m, seed, kinds[_i].players, kinds[_i].flags | BOUGH_MARGIN_COUNTS);
        OK(bough_check_game(&m.game, &graph_start, NULL, &error));
        OK(bough_perft(&m.game, &graph_start, 4, NULL, &leaves, &error));
        ck_assert_int_eq(leaves, count_paths(&m, 0, 4));
        for (uint32_t algorithm = 0; algorithm <= BOUGH_MONTE_CARLO; algorithm++)
            search_state(
                &m.game, &graph_start,
                (bough_search){
                    .algorithm = algorithm, .nodes = 200, .on_trace = count_depth, .user = &open});
        ck_assert_int_eq(open, 0);
    }
}

/* A move, then a die that ends the game in one of three ways. */
static void build_die(maze *m)
{
    build(m, 0, 3, BOUGH_HAS_CHANCE | BOUGH_MARGIN_COUNTS);
    m->spots[0] = (spot){0, 2, {1, 1}};
    m->spots[1] = (spot){BOUGH_CHANCE, 3, {2, 3, 4}, {3000000000, 0, 1000000000}};
    m->spots[2] = (spot){.scores = {1, 5, 2}};
    m->spots[3] = m->spots[4] = (spot){.player = BOUGH_CHANCE, .scores = {4, 0, 4}};
}

START_TEST(a_record_rolls_by_the_weights)
{
    maze m;
    int times[EDGES] = {0};
    uint64_t seed = 1;
    build_die(&m);
    bough_record *record = record_of(&m.game, &graph_start);
    OK(bough_record_roll(record, &seed, &error));
    ck_assert(bough_record_plies(record) == 0 && seed == 1);
    OK(bough_record_play(record, 0, &error));
    for (int i = 0; i < 4000; i++) {
        bough_outcome end = {.size = sizeof end};
        OK(bough_record_roll(record, &seed, &error) || bough_record_outcome(record, &end, &error));
        bough_move face = bough_record_moves(record)[1];
        REQUIRE(end.winner == (face ? -1 : 1) && end.results[2] == (face ? 4 : 2), "wrong outcome");
        times[face]++;
        OK(bough_record_undo(record, &error));
    }
    ck_assert(times[1] == 0 && abs(times[2] - 1000) < 100);
    bough_record_destroy(record);
}

static int keep_the_deal(void *user, void *state, int viewer, uint64_t seed)
{
    return 0;
}

static bough_status try_search(const maze *m, int from, uint32_t algorithm)
{
    bough_record *record = record_of(&m->game, &from);
    bough_search search = {.size = sizeof search, .algorithm = algorithm, .nodes = 300};
    bough_engine_options small = {.size = sizeof small, .table_bytes = 4096};
    bough_engine *engine;
    OK(bough_engine_create(&m->game, &small, &engine, &error));
    bough_status status = bough_engine_search(engine, record, &search, NULL, &error);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return status;
}

static void expect_refusals(const maze *m, uint32_t algorithm, const char *words)
{
    FAILS(try_search(m, 0, algorithm), BOUGH_ERROR_CALLBACK, words);
    FAILS(bough_check_game(&m->game, &graph_start, NULL, &error), BOUGH_ERROR_CALLBACK, words);
    bough_record *record = record_of(&m->game, &(int){1});
    FAILS(bough_record_roll(record, &(uint64_t){0}, &error), BOUGH_ERROR_CALLBACK, words);
    bough_record_destroy(record);
}

START_TEST(wrong_use_is_named)
{
    maze m;
    build_die(&m);
    m.game.evaluate = NULL;
    FAILS(try_search(&m, 1, (uint32_t)_i), BOUGH_ERROR_ILLEGAL_MOVE, "bough_record_roll");
    memset(m.spots[1].weights, 0, sizeof m.spots[1].weights);
    expect_refusals(&m, (uint32_t)_i, "weight of zero");
    m.spots[1].player = 3;
    expect_refusals(&m, (uint32_t)_i, "players are 0 to 2");
    m.spots[1].player = BOUGH_CHANCE;
    m.game.flags = 0;
    m.game.chances = NULL;
    expect_refusals(&m, (uint32_t)_i, "BOUGH_HAS_CHANCE");
    build_die(&m);
    m.game.redeal = keep_the_deal;
    if (_i == BOUGH_SELECTIVE || _i == BOUGH_MONTE_CARLO)
        OK(try_search(&m, 0, (uint32_t)_i));
    else
        FAILS(try_search(&m, 0, (uint32_t)_i), BOUGH_ERROR_ARGUMENT, "hidden information");
}

static int choose_the_best(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    const spot *s = spot_of(user, bough_record_state(record));
    *move = 0;
    for (int e = 1; e < s->count; e++)
        if (truth(user, s->edges[e], NODES).of[s->player] >
            truth(user, s->edges[*move], NODES).of[s->player])
            *move = (bough_move)e;
    return 0;
}

static int choose_any(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    *move = bough_random_below(&seed, (uint32_t)spot_of(user, bough_record_state(record))->count);
    return 0;
}

START_TEST(a_match_seats_any_number_and_the_callers_player)
{
    static const bough_search solve = {.size = sizeof solve, .algorithm = BOUGH_SOLVE, .depth = 99};
    static const bough_engine_options small = {.size = sizeof small, .table_bytes = 4096};
    double lead = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        maze m;
        build(&m, seed, kinds[_i].players, kinds[_i].flags | BOUGH_MARGIN_COUNTS);
        bough_match match = {.size = sizeof match,
                             .games = 24,
                             .first = &solve,
                             .first_engine = &small,
                             .first_chooser = choose_the_best,
                             .second_chooser = choose_the_best,
                             .random_plies = 1,
                             .user = &m};
        bough_match_result r = {.size = sizeof r};
        OK(bough_play_match(&m.game, &graph_start, &match, &r, &error));
        ck_assert(r.wins + r.draws + r.losses == 24 && fabs(r.score - 0.5) < 1e-9);
        ck_assert_double_eq_tol(r.first_result, r.second_result, 1e-3);
        match.first_chooser = NULL;
        match.second_chooser = choose_any;
        OK(bough_play_match(&m.game, &graph_start, &match, &r, &error));
        lead += r.first_result - r.second_result;
    }
    ck_assert(lead > 0);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, exact_algorithms_agree_with_brute_force, 0, COUNT_OF(kinds));
    tcase_add_test(tests, pruning_saves_nodes_where_chance_moves);
    tcase_add_loop_test(tests, monte_carlo_nears_the_truth, 0, COUNT_OF(kinds));
    tcase_add_loop_test(tests, perft_the_checker_and_tracing_handle_them, 0, COUNT_OF(kinds));
    tcase_add_test(tests, a_record_rolls_by_the_weights);
    tcase_add_loop_test(tests, wrong_use_is_named, 0, BOUGH_MONTE_CARLO + 1);
    tcase_add_loop_test(tests, a_match_seats_any_number_and_the_callers_player, 0, COUNT_OF(kinds));
}
