/* Databases of small games, against plain dynamic programming and published values. */
#include "support/endings.h"
#include "support/graph_game.h"
#include "support/nim.h"

#include <math.h>
#include <unistd.h>

enum { SLICES = 5, SLICE_NODES = GRAPH_NODES / SLICES, HORIZON = 4 * GRAPH_NODES };

static int slices(void *user, int pieces, bough_slice *out, int capacity)
{
    for (int i = 0; pieces == 1 && i < SLICES && i < capacity; i++)
        out[i] = (bough_slice){(uint32_t)i + 1, 0, SLICE_NODES, {(char)('a' + i)}};
    return pieces == 1 ? SLICES : 0;
}

static int slice_of(void *user, const void *state)
{
    return *(const int *)state / SLICE_NODES + 1;
}

static uint64_t number_of(void *user, const void *state)
{
    return (uint64_t)(*(const int *)state % SLICE_NODES);
}

static int set_up(void *user, uint32_t slice, uint64_t number, void *state)
{
    *(int *)state = (int)((uint64_t)(slice - 1) * SLICE_NODES + number);
    return 1;
}

static const bough_numbering numbering = {sizeof numbering, 0, slices, slice_of, number_of, set_up};

/* For player 0, by looking so far ahead that what has not ended never will. */
static void value_all(const graph *g, bool by_margin, int values[GRAPH_NODES])
{
    memset(values, 0, sizeof *values * GRAPH_NODES);
    for (int depth = 0; depth < HORIZON; depth++) {
        int before[GRAPH_NODES];
        memcpy(before, values, sizeof before);
        for (int i = 0; i < GRAPH_NODES; i++) {
            const graph_node *n = &g->nodes[i];
            values[i] = by_margin ? n->score : GRAPH_WIN * ((n->score > 0) - (n->score < 0));
            for (int e = 0; e < n->edge_count; e++) {
                int after = before[n->edges[e]];
                after -= by_margin ? 0 : (after > 0) - (after < 0);
                if (e == 0 || (n->player ? after < values[i] : after > values[i]))
                    values[i] = after;
            }
        }
    }
}

static int value_in(const bough_database *database, int node, bool by_margin)
{
    bough_entry e = entry_of(database, &node);
    return (int)e.expected[0] * (by_margin ? 1 : GRAPH_WIN - (int)e.distance);
}

static const char *folder_for(int seed)
{
    static char name[16];
    snprintf(name, sizeof name, "%d", seed);
    return name;
}

START_TEST(slices_with_cycles_and_extra_turns_get_exact_distances)
{
    for (int seed = 0; seed < 30; seed++) {
        graph g = random_graph((uint64_t)seed, true);
        bough_game game = graph_game(&g, 0);
        int values[GRAPH_NODES];
        game.numbering = &numbering;
        value_all(&g, false, values);
        bough_database *d =
            database_of(folder_for(seed), &game, NULL,
                        (bough_database_options){.pieces = 1, .threads = 1 + seed % 2});
        for (int node = 0; node < GRAPH_NODES; node++)
            ck_assert_int_eq(value_in(d, node, false), values[node]);
        OK(verify(folder_for(seed), &game, NULL));
        bough_database_destroy(d);
    }
}

START_TEST(every_algorithm_plays_a_whole_game_from_its_database)
{
    for (int seed = 0; seed < 60; seed++) {
        graph g = random_graph((uint64_t)seed, true);
        bough_game game = graph_game(&g, _i ? BOUGH_MARGIN_COUNTS : 0);
        int values[GRAPH_NODES];
        value_all(&g, _i, values);
        bough_database *d =
            database_of(folder_for(seed), &game, &graph_start, (bough_database_options){0});
        bough_line best = look_up(&game, d, &graph_start,
                                  (bough_search){.algorithm = (uint32_t)seed % 5, .depth = 1});
        ck_assert_int_eq(value_in(d, graph_start, _i), values[graph_start]);
        ck_assert_int_eq(line_value(&best, g.nodes[0].player), values[graph_start]);
        ck_assert(best.proven && best.source == BOUGH_FROM_DATABASE);
        if (best.distance)
            expect_whole_line(&game, &graph_start, &best);
        OK(verify(folder_for(seed), &game, &graph_start));
        bough_database_destroy(d);
    }
}

START_TEST(solve_settles_games_with_cycles)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        graph g = random_graph(seed, true);
        bough_game game = graph_game(&g, seed % 2 ? BOUGH_MARGIN_COUNTS : 0);
        int values[GRAPH_NODES];
        game.repetitions = _i ? 3 : 0;
        value_all(&g, seed % 2, values);
        bough_line best = search_state(&game, &graph_start,
                                       (bough_search){.algorithm = BOUGH_SOLVE, .nodes = 1000000});
        ck_assert_msg(best.proven, "seed %d is not proven", (int)seed);
        ck_assert_int_eq(line_value(&best, g.nodes[0].player), values[graph_start]);
    }
}

START_TEST(solve_proves_a_draw_of_four_states)
{
    graph g = {{{0, 0, 2, {1, 3}}, {1, 0, 2, {0, 2}}, {0, 0, 2, {1, 3}}, {1, 0, 2, {0, 2}}}};
    bough_game game = graph_game(&g, 0);
    bough_line best = search_state(&game, &graph_start,
                                   (bough_search){.algorithm = BOUGH_SOLVE, .nodes = 100000});
    ck_assert(best.proven && best.verdict == BOUGH_DRAW);
}

/* A caller's tables that know the small piles only. */
static int probe_small_piles(void *user, const void *state, bough_entry *entry)
{
    int stones = ((const nim *)state)->stones;
    entry->verdict = stones % 4 ? BOUGH_WIN : BOUGH_LOSS;
    entry->distance = (uint32_t)(stones / 4 * 2 + (stones % 4 > 0));
    return stones <= 100;
}

START_TEST(every_algorithm_uses_a_database_inside_the_tree)
{
    bough_game game = nim_game();
    bough_database *d;
    OK(bough_database_from_probe(&game, probe_small_piles, NULL, NULL, &d, &error));
    uint32_t depth = _i == BOUGH_MINIMAX || _i == BOUGH_ALPHABETA ? 6 : 0;
    bough_line best =
        look_up(&game, d, &(nim){106, 0},
                (bough_search){.algorithm = (uint32_t)_i, .depth = depth, .nodes = 5000});
    ck_assert(best.move == 2 && best.verdict == BOUGH_WIN && best.source == BOUGH_FROM_SEARCH);
    ck_assert_uint_eq(best.distance, 53);
    bough_database_destroy(d);
}

typedef struct pig {
    uint8_t banked[2], at_stake, turn, rolling;
} pig;

static int pig_player(void *user, const void *state)
{
    return ((const pig *)state)->rolling ? BOUGH_CHANCE : ((const pig *)state)->turn;
}

/* 0 holds, and 1 rolls. */
static int pig_moves(void *goal, const void *state, bough_move *out, int capacity)
{
    const pig *p = state;
    for (int i = 0; i < 6; i++)
        out[i] = (bough_move)i + p->rolling;
    return p->banked[p->turn] + p->at_stake >= *(int *)goal ? 0 : p->rolling ? 6 : 2;
}

static int pig_play(void *user, void *state, bough_move move)
{
    pig *p = state;
    bool passes = move == p->rolling;
    p->banked[p->turn] += passes && !p->rolling ? p->at_stake : 0;
    p->at_stake = passes ? 0 : p->at_stake + p->rolling * move;
    p->turn ^= passes;
    p->rolling = !p->rolling && !passes;
    return 0;
}

static bough_score pig_result(void *user, const void *state, int player)
{
    return player == ((const pig *)state)->turn ? 1 : -1;
}

/* Holding nothing is allowed here, so a player could also stall for ever. */
START_TEST(pig_has_its_published_value)
{
    int goal = _i ? 20 : 10;
    double chance = _i ? 0.61555855 : 0.70942432;
    bough_game game = {sizeof game, sizeof(pig), &goal,      pig_moves,
                       pig_play,    pig_player,  pig_result, .flags = BOUGH_HAS_CHANCE};
    bough_database *d = database_of("pig", &game, &(pig){0}, (bough_database_options){0});
    ck_assert_double_eq_tol((1 + entry_of(d, &(pig){0}).expected[0]) / 2, chance, 1e-8);
    bough_line best = look_up(&game, d, &(pig){0}, (bough_search){.depth = 1});
    ck_assert(best.proven && best.move == 1);
    bough_database_destroy(d);

    bough_engine *engine;
    bough_record *record = record_of(&game, &(pig){0});
    bough_search solve = {.size = sizeof solve, .algorithm = BOUGH_SOLVE, .nodes = 1000000};
    OK(bough_engine_create(&game, NULL, &engine, &error));
    OK(bough_engine_search(engine, record, &solve, &best, &error));
    ck_assert(best.proven);
    ck_assert_double_eq_tol((1 + best.expected) / 2, chance, 1e-8);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

typedef struct dots {
    int16_t lines, turn, lead;
} dots;

static int dots_moves(void *user, const void *state, bough_move *out, int capacity)
{
    int count = 0;
    for (int line = 0; line < 12; line++)
        if (!(((const dots *)state)->lines >> line & 1))
            out[count++] = (bough_move)line;
    return count;
}

static int dots_play(void *user, void *state, bough_move line)
{
    dots *d = state;
    int closed = 0;
    d->lines = (int16_t)(d->lines | 1 << line);
    for (int box = 0; box < 4; box++) {
        int sides = 5 << box | 3 << (6 + box + box / 2);
        closed += (sides >> line & 1) && (d->lines & sides) == sides;
    }
    d->lead = (int16_t)(d->lead + (d->turn ? -closed : closed));
    d->turn = (int16_t)(d->turn ^ !closed);
    return 0;
}

static int dots_player(void *user, const void *state)
{
    return ((const dots *)state)->turn;
}

static bough_score dots_result(void *user, const void *state, int player)
{
    return ((const dots *)state)->lead * (1 - 2 * player);
}

START_TEST(three_by_three_dots_are_won_by_three_boxes_to_one)
{
    bough_game game = {sizeof game, sizeof(dots), NULL,        dots_moves,
                       dots_play,   dots_player,  dots_result, .flags = BOUGH_MARGIN_COUNTS};
    bough_database *d = database_of("dots", &game, &(dots){0}, (bough_database_options){0});
    bough_line best = look_up(&game, d, &(dots){0}, (bough_search){.depth = 1});
    ck_assert(best.proven && best.score == 2 && best.length == 12);
    bough_database_destroy(d);
    FAILS(build_into("small", &game, &(dots){0}, (bough_database_options){.memory_limit = 100000}),
          BOUGH_ERROR_MEMORY, "too many for a memory limit");
}

static bough_status read_everything(const bough_game *game)
{
    bough_database *d;
    bough_entry entry = {.size = sizeof entry};
    bough_status status = bough_database_open(game, "d", NULL, &d, &error);
    for (int node = 0; node < GRAPH_NODES && (!status || status == BOUGH_END); node++)
        status = bough_database_probe(d, &node, &entry, &error);
    bough_database_destroy(d);
    return status == BOUGH_END ? BOUGH_OK : status;
}

START_TEST(any_damage_is_refused_by_the_name_of_the_file)
{
    static char bytes[4096];
    graph g = random_graph(3, true);
    bough_game game = graph_game(&g, 0);
    const char *path = _i ? "d/b.endings" : "d/all.endings";
    game.numbering = _i ? &numbering : NULL;
    OK(build_into("d", &game, &graph_start, (bough_database_options){.pieces = (uint64_t)_i}));
    size_t size = read_file(path, bytes, sizeof bytes);
    for (size_t at = 0; at < size; at++) {
        write_file(path, bytes, at);
        FAILS(read_everything(&game), BOUGH_ERROR_INPUT, path);
        bytes[at] ^= 4;
        write_file(path, bytes, size);
        FAILS(read_everything(&game), BOUGH_ERROR_INPUT, path);
        bytes[at] ^= 4;
    }
    write_file(path, bytes, size);
    OK(read_everything(&game));
    game.name = "another";
    FAILS(read_everything(&game), BOUGH_ERROR_INPUT, "is for another game");
}

START_TEST(verifying_finds_a_database_of_other_rules)
{
    graph g = {{{0, 0, 1, {9}}, [9] = {1, 0, 1, {20}}, [20] = {0, 1}}};
    bough_game game = graph_game(&g, 0);
    game.numbering = _i ? &numbering : NULL;
    OK(build_into("d", &game, &graph_start, (bough_database_options){.pieces = (uint64_t)_i}));
    g.nodes[9].edges[0] = 21;
    FAILS(verify("d", &game, &graph_start), BOUGH_ERROR_INPUT, "is wrong");
}

static int stop_after_a_slice(void *user, const bough_database_progress *progress)
{
    return progress->event == BOUGH_DATABASE_SLICE && progress->seconds > 0;
}

START_TEST(a_run_goes_on_where_one_ended)
{
    graph g = random_graph(5, true);
    bough_game game = graph_game(&g, 0);
    game.numbering = &numbering;
    bough_database_options options = {.pieces = 1, .on_progress = stop_after_a_slice};
    for (int runs = 0; access("d/a.endings", F_OK) != 0; runs++) {
        ck_assert_int_lt(runs, SLICES);
        OK(build_into("d", &game, NULL, options));
    }
    OK(verify("d", &game, NULL));
    for (char path[] = "d/a.endings"; path[2] < 'a' + SLICES; path[2]++) {
        ck_assert_int_eq(remove(path), 0);
        OK(build_into("d", &game, NULL, (bough_database_options){.pieces = 1}));
        OK(verify("d", &game, NULL));
    }
}

static uint64_t too_large_a_number(void *user, const void *state)
{
    return SLICE_NODES;
}

static int no_slice_past_the_first(void *user, const void *state)
{
    return *(const int *)state < SLICE_NODES;
}

static int deal(void *user, void *state, int viewer, uint64_t seed)
{
    return 0;
}

START_TEST(a_faulty_request_or_numbering_is_named)
{
    graph g = random_graph(5, true);
    bough_game game = graph_game(&g, 0);
    bough_numbering faulty = numbering;
    bough_database_options all = {.pieces = 1};
    bough_database *d;
    FAILS(build_into("d", &game, &graph_start, all), BOUGH_ERROR_ARGUMENT, "no numbering");
    FAILS(bough_database_open(&game, "d", NULL, &d, &error), BOUGH_ERROR_INPUT, "no database");
    FAILS(bough_database_open(&game, "none", NULL, &d, &error), BOUGH_ERROR_SYSTEM, "none");
    game.numbering = &faulty;
    FAILS(build_into("d", &game, NULL, (bough_database_options){0}), BOUGH_ERROR_ARGUMENT,
          "pieces");
    FAILS(build_into("d", &game, NULL, (bough_database_options){.pieces = 2}), BOUGH_ERROR_LIMIT,
          "1 to 1");
    FAILS(build_into("d", &game, NULL, (bough_database_options){.slice = "z"}),
          BOUGH_ERROR_ARGUMENT, "no slice");
    faulty.number_of = too_large_a_number;
    FAILS(build_into("d", &game, NULL, all), BOUGH_ERROR_CALLBACK, "number_of");
    faulty = numbering;
    faulty.slice_of = no_slice_past_the_first;
    FAILS(build_into("d", &game, NULL, all), BOUGH_ERROR_CALLBACK, "slice_of");
    game.numbering = NULL;
    game.redeal = deal;
    FAILS(build_into("d", &game, &graph_start, (bough_database_options){0}), BOUGH_ERROR_LIMIT,
          "too long");
    game.players = 3;
    FAILS(build_into("d", &game, &graph_start, (bough_database_options){0}), BOUGH_ERROR_ARGUMENT,
          "hidden");
}

/* Where there is no room for the way back, sweeps must give the same. */
static bough_status build_and_search(const bough_allocator *allocator)
{
    static int runs;
    graph g = random_graph(7, true);
    bough_game game = graph_game(&g, 0);
    const char *folder = folder_for(runs++);
    bough_database *d = NULL;
    bough_engine *engine = NULL;
    game.numbering = getenv("NUMBERED") ? &numbering : NULL;
    bough_record *record = record_of(&game, &graph_start);
    bough_status status =
        build_into(folder, &game, &graph_start,
                   (bough_database_options){.pieces = !!game.numbering, .allocator = allocator});
    if (!status && !(status = bough_database_open(&game, folder, allocator, &d, &error))) {
        OK(verify(folder, &game, &graph_start));
        bough_engine_options options = {
            .size = sizeof options, .table_bytes = 1024, .allocator = allocator, .database = d};
        if (!(status = bough_engine_create(&game, &options, &engine, &error)))
            status = bough_engine_search(engine, record, NULL, NULL, &error);
    }
    bough_engine_destroy(engine);
    bough_database_destroy(d);
    bough_record_destroy(record);
    return status;
}

START_TEST(any_allocation_may_fail)
{
    if (_i)
        setenv("NUMBERED", "1", 1);
    fail_each_allocation(build_and_search);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_test(tests, slices_with_cycles_and_extra_turns_get_exact_distances);
    tcase_add_loop_test(tests, every_algorithm_plays_a_whole_game_from_its_database, 0, 2);
    tcase_add_loop_test(tests, solve_settles_games_with_cycles, 0, 2);
    tcase_add_test(tests, solve_proves_a_draw_of_four_states);
    tcase_add_loop_test(tests, every_algorithm_uses_a_database_inside_the_tree, 0,
                        BOUGH_MONTE_CARLO + 1);
    tcase_add_loop_test(tests, pig_has_its_published_value, 0, 2);
    tcase_add_test(tests, three_by_three_dots_are_won_by_three_boxes_to_one);
    tcase_add_loop_test(tests, any_damage_is_refused_by_the_name_of_the_file, 0, 2);
    tcase_add_loop_test(tests, verifying_finds_a_database_of_other_rules, 0, 2);
    tcase_add_test(tests, a_run_goes_on_where_one_ended);
    tcase_add_test(tests, a_faulty_request_or_numbering_is_named);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
}
