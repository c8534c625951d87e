/* The algorithms against plain recursion, on thousands of random games. */
#include "support/graph_game.h"

typedef struct trial {
    graph graph;
    bough_game game;
    bough_engine *engine;
    bough_record *record;
} trial;

/* Odd seeds play for the margin. The table is tiny, so entries collide and are replaced. */
static void begin(trial *t, uint64_t seed, bool cycles)
{
    bough_engine_options options = {.size = sizeof options, .table_bytes = 2048};
    t->graph = random_graph(seed, cycles);
    t->game = graph_game(&t->graph, seed % 2 ? BOUGH_MARGIN_COUNTS : 0);
    t->game.repetitions = cycles ? 2 + (uint32_t)(seed / 2 % 2) : 0;
    t->record = record_of(&t->game, &graph_start);
    OK(bough_engine_create(&t->game, &options, &t->engine, &error));
}

static void end(trial *t)
{
    bough_engine_destroy(t->engine);
    bough_record_destroy(t->record);
}

static int value_after(const trial *t, bough_move move, int depth)
{
    int times[GRAPH_NODES] = {1};
    return graph_value(&t->graph, &t->game, t->graph.nodes[0].edges[move], depth - 1, 1, times);
}

/* The score must be the true one at `depth`, and the move must be worth it. */
static bough_line expect_truth(trial *t, bough_search search, int depth, uint64_t seed)
{
    int times[GRAPH_NODES] = {0};
    int truth = graph_value(&t->graph, &t->game, 0, depth, 0, times);
    bough_line best = {.size = sizeof best};
    search.size = sizeof search;
    OK(bough_engine_search(t->engine, t->record, &search, &best, &error));
    int found = line_value(&best, t->graph.nodes[0].player);
    REQUIRE(found == truth && value_after(t, best.move, depth) == truth,
            "seed %d, algorithm %u, depth %d: found %d by a move worth %d, not %d", (int)seed,
            search.algorithm, depth, found, value_after(t, best.move, depth), truth);
    return best;
}

START_TEST(alphabeta_gives_the_minimax_value)
{
    for (uint64_t seed = 0; seed < 2000; seed++) {
        trial t;
        begin(&t, seed, _i);
        /* The table stays warm from one depth to the next, shallower ones included. */
        for (int round = 0; round < 3; round++) {
            uint32_t depth = 1 + (uint32_t)(seed + 5 * (uint64_t)round) % 7;
            expect_truth(&t, (bough_search){.algorithm = BOUGH_MINIMAX, .depth = depth}, (int)depth,
                         seed);
            expect_truth(&t, (bough_search){.algorithm = BOUGH_ALPHABETA, .depth = depth},
                         (int)depth, seed);
            expect_truth(&t,
                         (bough_search){.algorithm = BOUGH_ALPHABETA,
                                        .depth = depth,
                                        .flags = BOUGH_NO_ORDERING},
                         (int)depth, seed);
        }
        end(&t);
    }
}

START_TEST(solve_and_selective_find_the_exact_value)
{
    for (uint64_t seed = 0; seed < 1500; seed++) {
        trial t;
        begin(&t, seed, false);
        REQUIRE(
            expect_truth(&t, (bough_search){.algorithm = BOUGH_SOLVE}, GRAPH_NODES, seed).proven,
            "not proven");
        REQUIRE(expect_truth(&t, (bough_search){0}, GRAPH_NODES, seed).proven, "not proven");
        end(&t);
    }
}

START_TEST(proof_numbers_find_the_soonest_win_and_no_other)
{
    int wins = 0;
    for (uint64_t seed = 0; seed < 4000; seed += 2) {
        trial t;
        begin(&t, seed, _i);
        int depth = 1 + (int)(seed / 2 % 9), mover = t.graph.nodes[0].player;
        int truth = graph_value(&t.graph, &t.game, 0, depth, 0, (int[GRAPH_NODES]){0});
        bough_search search = {
            .size = sizeof search, .algorithm = BOUGH_PROOF_NUMBER, .depth = (uint32_t)depth};
        bough_line best = {.size = sizeof best};
        if ((mover ? -truth : truth) > BOUGH_SCORE_MAX) {
            best = expect_truth(&t, search, depth, seed);
            REQUIRE(best.proven && best.length <= best.distance, "seed %d: the line", (int)seed);
            wins++;
        } else {
            OK(bough_engine_search(t.engine, t.record, &search, &best, &error));
            REQUIRE(!best.proven && best.length == 1, "seed %d: a false win", (int)seed);
        }
        end(&t);
    }
    ck_assert_int_gt(wins, 200);
}

typedef struct tracer {
    const trial *trial;
    int depth, bounds;
} tracer;

static void check_bound(void *user, const bough_trace_event *e)
{
    tracer *r = user;
    int node = *(const int *)e->state;
    if (e->kind != BOUGH_TRACE_LEAVE)
        return;
    int truth = graph_value(&r->trial->graph, &r->trial->game, node, r->depth - (int)e->ply, 0,
                            (int[GRAPH_NODES]){0});
    truth = r->trial->graph.nodes[node].player ? -truth : truth;
    r->bounds += e->bound != BOUGH_EXACTLY;
    REQUIRE(e->bound == BOUGH_EXACTLY    ? truth == e->score
            : e->bound == BOUGH_AT_LEAST ? truth >= e->score && e->score >= e->beta
                                         : truth <= e->score && e->score <= e->alpha,
            "%d, with bound %d in (%d, %d), is really %d", e->score, (int)e->bound, e->alpha,
            e->beta, truth);
}

START_TEST(a_trace_tells_bounds_from_values)
{
    tracer r = {0};
    for (uint64_t seed = 1; seed < 1000; seed += 2) {
        trial t;
        begin(&t, seed, false);
        r = (tracer){&t, 1 + (int)(seed / 2 % 6), r.bounds};
        bough_search search = {.algorithm = (uint32_t)_i,
                               .depth = (uint32_t)r.depth,
                               .flags = BOUGH_NO_ORDERING,
                               .user = &r,
                               .on_trace = check_bound};
        expect_truth(&t, search, r.depth, seed);
        end(&t);
    }
    ck_assert(_i == BOUGH_MINIMAX ? r.bounds == 0 : r.bounds > 500);
}

/* Values backed up from the ends, sweep by sweep. What no sweep decides is drawn by repetition. */
static int retrograde_value(const graph *g)
{
    int values[GRAPH_NODES] = {0};
    for (int sweep = 0; sweep <= 2 * GRAPH_NODES; sweep++) {
        int before[GRAPH_NODES];
        memcpy(before, values, sizeof values);
        for (int i = 0; i < GRAPH_NODES; i++) {
            const graph_node *n = &g->nodes[i];
            values[i] = GRAPH_WIN * ((n->score > 0) - (n->score < 0));
            for (int e = 0; e < n->edge_count; e++) {
                int next = before[n->edges[e]];
                next -= (next > 0) - (next < 0);
                if (e == 0 || (n->player == 0 ? next > values[i] : next < values[i]))
                    values[i] = next;
            }
        }
    }
    return values[0];
}

START_TEST(solve_is_not_misled_by_repetitions)
{
    for (uint64_t seed = 0; seed < 3000; seed += 2) {
        trial t;
        begin(&t, seed, true);
        bough_search search = {.size = sizeof search, .algorithm = BOUGH_SOLVE};
        bough_line best = {.size = sizeof best};
        OK(bough_engine_search(t.engine, t.record, &search, &best, &error));
        int found = line_value(&best, t.graph.nodes[0].player);
        REQUIRE(best.proven && found == retrograde_value(&t.graph), "seed %d: found %d, not %d",
                (int)seed, found, retrograde_value(&t.graph));
        end(&t);
    }
}

/* The default's prover finds the exact value. Monte Carlo search alone may settle for a slower win.
 */
START_TEST(without_an_evaluation_a_small_game_is_still_proven)
{
    for (uint64_t seed = 0; seed < 1000; seed++) {
        graph g = random_graph(seed, false);
        bough_game game = graph_game(&g, seed % 2 ? BOUGH_MARGIN_COUNTS : 0);
        game.evaluate = NULL;
        int truth = graph_value(&g, &game, 0, GRAPH_NODES, 0, (int[GRAPH_NODES]){0});
        bough_line best = search_state(
            &game, &graph_start,
            (bough_search){.algorithm = (uint32_t)_i * BOUGH_MONTE_CARLO, .nodes = 30000});
        int found = line_value(&best, g.nodes[0].player);
        bool as_good = found == truth || (_i && best.distance && (found > 0) == (truth > 0));
        REQUIRE(best.proven ? as_good : _i && !best.distance, "seed %d: found %d, not %d",
                (int)seed, found, truth);
    }
}

START_TEST(monte_carlo_is_not_misled_by_cycles)
{
    int proven = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        graph g = random_graph(seed, true);
        bough_game game = graph_game(&g, 0);
        game.evaluate = NULL;
        game.repetitions = seed % 3 ? 1 + seed % 3 : 0;
        bough_line best = search_state(
            &game, &graph_start, (bough_search){.algorithm = BOUGH_MONTE_CARLO, .nodes = 5000});
        int found = line_value(&best, g.nodes[0].player);
        int truth = retrograde_value(&g);
        proven += (int)best.proven;
        REQUIRE(!best.proven || ((found > 0) == (truth > 0) && (found < 0) == (truth < 0)),
                "seed %d: found %d, not %d", (int)seed, found, truth);
    }
    ck_assert_int_gt(proven, 300);
}

/* A graph game that is drawn after some plies in a row that each stay near their node. The key
 * leaves that count out. */
enum { CLAIM_PLIES = 8, KNOWN = 2 /* is added to a sign that is stored */ };

typedef struct counted {
    int node, quiet_plies;
} counted;

static counted after(const graph *g, counted from, bough_move move)
{
    int to = g->nodes[from.node].edges[move];
    return (counted){to, to / 10 > from.node / 10 ? 0 : from.quiet_plies + 1};
}

static int play_counted(void *g, void *state, bough_move move)
{
    *(counted *)state = after(g, *(counted *)state, move);
    return 0;
}

static int quiet_plies(void *g, const void *state)
{
    return ((const counted *)state)->quiet_plies;
}

static uint64_t node_alone(void *g, const void *state)
{
    return (uint64_t)((const counted *)state)->node;
}

static int is_claimable(void *g, const void *state)
{
    const counted *c = state;
    return c->quiet_plies >= CLAIM_PLIES && ((graph *)g)->nodes[c->node].edge_count > 0
               ? 1 + c->node % 2
               : 0;
}

static bough_score counted_result(void *g, const void *state, int player)
{
    int score = ((graph *)g)->nodes[((const counted *)state)->node].score;
    return is_claimable(g, state) ? 0 : player ? -score : score;
}

/* For player 0, by brute force. */
static int sign_of(graph *g, counted c, int known[GRAPH_NODES][CLAIM_PLIES + 1])
{
    const graph_node *n = &g->nodes[c.node];
    int *sign = &known[c.node][c.quiet_plies];
    if (!n->edge_count || is_claimable(g, &c))
        return (counted_result(g, &c, 0) > 0) - (counted_result(g, &c, 0) < 0);
    for (int e = *sign ? n->edge_count : 0; e < n->edge_count; e++) {
        int next = KNOWN + sign_of(g, after(g, c, (bough_move)e), known);
        *sign = e == 0 || (n->player ? next < *sign : next > *sign) ? next : *sign;
    }
    return *sign - KNOWN;
}

static graph graph_of_rooms(uint64_t seed)
{
    graph g = random_graph(seed, true);
    for (int i = 0; i < GRAPH_NODES; i++)
        for (int *to = g.nodes[i].edges; to < g.nodes[i].edges + GRAPH_EDGES; to++)
            if (*to / 10 < i / 10 || bough_random_below(&seed, 2))
                *to = i / 10 * 10 + (int)bough_random_below(&seed, 10);
    return g;
}

START_TEST(a_count_towards_a_draw_never_makes_a_proof_wrong)
{
    int proofs = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        graph g = graph_of_rooms(seed);
        bough_game game = graph_game(&g, 0);
        game.state_size = sizeof(counted);
        game.play = play_counted;
        game.result = counted_result;
        game.key = node_alone;
        game.over = is_claimable;
        game.reversible_plies = quiet_plies;
        game.claim_plies = CLAIM_PLIES;
        counted start = {0};
        int truth = sign_of(&g, start, (int[GRAPH_NODES][CLAIM_PLIES + 1]){0});
        bough_line best = search_state(
            &game, &start, (bough_search){.algorithm = (uint32_t)_i * BOUGH_SOLVE, .nodes = 20000});
        int found = line_value(&best, g.nodes[0].player);
        REQUIRE(!best.proven || (found > 0) - (found < 0) == truth,
                "seed %d: %d at depth %u, not %d", (int)seed, found, best.depth, truth);
        proofs += (int)best.proven;
    }
    ck_assert_int_gt(proofs, 2000);
}

START_TEST(every_line_has_its_own_value_in_order)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        trial t;
        begin(&t, seed, false);
        bool to_the_end = _i == BOUGH_SOLVE || _i == BOUGH_SELECTIVE;
        int depth = to_the_end ? GRAPH_NODES : 4;
        expect_truth(
            &t, (bough_search){.algorithm = (uint32_t)_i, .depth = to_the_end ? 0 : 4, .lines = 9},
            depth, seed);
        bough_line line = {.size = sizeof line};
        int last = GRAPH_WIN;
        unsigned seen = 0;
        for (uint32_t rank = 0; bough_engine_line(t.engine, rank, &line); rank++) {
            REQUIRE(line_value(&line, t.graph.nodes[0].player) ==
                            value_after(&t, line.move, depth) &&
                        line_value(&line, 0) <= last,
                    "seed %d, rank %u", (int)seed, rank);
            last = line_value(&line, 0);
            seen |= 1U << line.move;
        }
        REQUIRE(seen + 1 == 1U << t.graph.nodes[0].edge_count, "a move has no line");
        end(&t);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, alphabeta_gives_the_minimax_value, 0, 2);
    tcase_add_test(tests, solve_and_selective_find_the_exact_value);
    tcase_add_loop_test(tests, proof_numbers_find_the_soonest_win_and_no_other, 0, 2);
    tcase_add_loop_test(tests, a_trace_tells_bounds_from_values, BOUGH_MINIMAX,
                        BOUGH_ALPHABETA + 1);
    tcase_add_test(tests, solve_is_not_misled_by_repetitions);
    tcase_add_loop_test(tests, without_an_evaluation_a_small_game_is_still_proven, 0, 2);
    tcase_add_test(tests, monte_carlo_is_not_misled_by_cycles);
    tcase_add_loop_test(tests, every_line_has_its_own_value_in_order, 0, 4);
    tcase_add_loop_test(tests, a_count_towards_a_draw_never_makes_a_proof_wrong, 0, 2);
}
