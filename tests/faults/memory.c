/* Fails each allocation of each public call that allocates. A call that fails is made again on the
 * same objects, and the result must be what it is when nothing fails. */
#include "support/graph_problem.h"
#include "support/nim.h"

#include <bough/checkers.h>
#include <bough/chess.h>
#include <bough/mine.h>

/* Only one allocation fails in a run, so the second try must succeed. */
#define PERSIST(call)                                   \
    do {                                                \
        bough_status first = (call);                    \
        if (first) {                                    \
            FAILS(first, BOUGH_ERROR_MEMORY, "memory"); \
            OK(call);                                   \
        }                                               \
    } while (0)

static page found;

static void note(uint64_t number)
{
    char text[24];
    write_to_page(&found, text, (size_t)sprintf(text, "%llu ", (unsigned long long)number));
}

static void search_twice(const bough_allocator *allocator)
{
    const bough_game *game = bough_checkers_game(BOUGH_CHECKERS_ENGLISH);
    bough_engine_options options = {
        .size = sizeof options, .table_bytes = 4096, .allocator = allocator};
    bough_search search = {.size = sizeof search, .depth = 3};
    bough_line best = {.size = sizeof best};
    bough_checkers_position start;
    bough_record *record;
    bough_engine *engine;
    OK(bough_checkers_start(BOUGH_CHECKERS_ENGLISH, &start, &error));
    PERSIST(bough_record_create(game, &start, allocator, &record, &error));
    PERSIST(bough_engine_create(game, &options, &engine, &error));
    PERSIST(bough_engine_search(engine, record, &search, &best, &error));
    PERSIST(bough_record_play(record, best.move, &error));
    search.lines = 5;
    PERSIST(bough_engine_start(engine, record, &search, &error));
    OK(bough_engine_wait(engine, &best, &error));
    note(best.nodes);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

static void search_on_threads(const bough_allocator *allocator)
{
    bough_game game = nim_game();
    bough_engine_options options = {
        .size = sizeof options, .threads = 3, .table_bytes = 4096, .allocator = allocator};
    bough_line best = {.size = sizeof best};
    bough_record *record = record_of(&game, &(nim){14, 0});
    bough_engine *engine;
    PERSIST(bough_engine_create(&game, &options, &engine, &error));
    PERSIST(bough_engine_search(engine, record, NULL, &best, &error));
    note(best.move);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

static void load_a_network(const bough_allocator *allocator)
{
    const bough_game *game = bough_checkers_game(BOUGH_CHECKERS_ENGLISH);
    bough_network *network;
    PERSIST(bough_network_from_memory(game, game->network, game->network_size, allocator, &network,
                                      &error));
    bough_checkers_position start;
    OK(bough_checkers_start(BOUGH_CHECKERS_ENGLISH, &start, &error));
    PERSIST(bough_network_evaluate(network, game, &start, 0, &(bough_score){0}, &error));
    bough_network_destroy(network);
}

typedef bough_status game_reader(bough_reader *reader, bough_transcript *game, bough_error *reason);

/* A failed read uses up its game, so each try gets a new reader. */
static bough_status read_text(const char *text, game_reader *read, bough_transcript *game)
{
    bough_reader *reader;
    bough_status status = bough_reader_from_memory(
        text, strlen(text), bough_transcript_allocator(game), &reader, &error);
    if (!status)
        status = read(reader, game, &error);
    bough_reader_destroy(reader);
    return status;
}

static bough_status read_pdn(bough_reader *reader, bough_transcript *game, bough_error *reason)
{
    uint32_t also_fits;
    bough_status status =
        bough_checkers_read_pdn(reader, BOUGH_CHECKERS_ANY_VARIANT, game, &also_fits, reason);
    if (!status)
        note(also_fits);
    return status;
}

static bough_status read_checkers_test(bough_reader *reader, bough_transcript *test,
                                       bough_error *reason)
{
    return bough_checkers_read_epd(reader, BOUGH_CHECKERS_ENGLISH, test, reason);
}

static void copy_games(const bough_allocator *allocator)
{
    bough_transcript *game;
    PERSIST(bough_transcript_create(allocator, &game, &error));
    PERSIST(read_text("[White \"A\"] 1. 11-15 {x} (1. 9-13) 22-18 1-0", read_pdn, game));
    PERSIST(bough_checkers_write_pdn(game, write_to_page, &found, &error));
    PERSIST(read_text("1. e4 (1. d4 (1. c4)) {y} e5 *", bough_chess_read_pgn, game));
    PERSIST(bough_chess_write_pgn(game, write_to_page, &found, &error));
    bough_transcript_destroy(game);
}

static void read_tests(const bough_allocator *allocator)
{
    bough_transcript *test;
    PERSIST(bough_transcript_create(allocator, &test, &error));
    PERSIST(read_text("B:W26,27:B22 bm 22x31;", read_checkers_test, test));
    PERSIST(bough_checkers_write_pdn(test, write_to_page, &found, &error));
    PERSIST(read_text("7k/8/6K1/8/8/8/8/R7 w - - dm 1; id x", bough_chess_read_epd, test));
    PERSIST(bough_chess_write_pgn(test, write_to_page, &found, &error));
    bough_transcript_destroy(test);
}

static void build_a_transcript(const bough_allocator *allocator)
{
    bough_chess_position start;
    bough_transcript *game;
    bough_chess_start(&start);
    PERSIST(bough_transcript_create(allocator, &game, &error));
    PERSIST(bough_transcript_set_start(game, &start, sizeof start, &error));
    for (char name[2] = "a"; *name <= 'z'; ++*name) {
        PERSIST(bough_transcript_set_tag(game, name, "a value of some length", &error));
        PERSIST(bough_transcript_append(game, BOUGH_ITEM_COMMENT, 0, name, &error));
    }
    PERSIST(bough_chess_write_pgn(game, write_to_page, &found, &error));
    bough_transcript_destroy(game);
}

static bough_status read_mine(const bough_allocator *allocator, bough_mine **mine)
{
    bough_reader *reader = reader_of("2\n0 *\n1 0\n");
    bough_status status = bough_mine_read(reader, allocator, mine, &error);
    bough_reader_destroy(reader);
    return status;
}

static void copy_mines(const bough_allocator *allocator)
{
    enum { WAYS = 3 };
    bough_mine *mines[WAYS];
    PERSIST(read_mine(allocator, &mines[0]));
    PERSIST(bough_mine_create(2, (const uint8_t[]){0, 1, 2, 0}, allocator, &mines[1], &error));
    PERSIST(bough_mine_generate(9, 1, allocator, &mines[2], &error));
    for (int i = 0; i < WAYS; i++) {
        PERSIST(bough_mine_write(mines[i], write_to_page, &found, &error));
        bough_mine_destroy(mines[i]);
    }
}

static void solve_a_mine(const bough_allocator *allocator)
{
    bough_mine *mine;
    OK(bough_mine_generate(14, 3, NULL, &mine, &error));
    for (uint32_t i = 0; i < 2 * (BOUGH_MINE_A_STAR + 1); i++) {
        bough_mine_options options = {
            .size = sizeof options, .method = i / 2, .flags = i % 2, .allocator = allocator};
        bough_mine_report report = {.size = sizeof report};
        bough_mine_route *route;
        PERSIST(bough_mine_solve(mine, &options, &route, &error));
        bough_mine_route_report(route, &report);
        note(report.gold);
        note(report.moves);
        bough_mine_route_destroy(route);
    }
    bough_mine_destroy(mine);
}

/* Running out of memory is an ending, and the query must then start again. */
static bough_status list_in_steps(bough_pathfinder *finder, bough_path *path)
{
    *path = find_from(finder, 0,
                      (bough_query){.algorithm = BOUGH_UNIFORM_COST,
                                    .flags = BOUGH_LIST_REACHABLE,
                                    .expansions = 7});
    while (path->can_continue)
        OK(bough_pathfinder_continue(finder, path, &error));
    return path->ending == BOUGH_PATH_OUT_OF_MEMORY
               ? bough_fail(&error, BOUGH_ERROR_MEMORY, "memory")
               : BOUGH_OK;
}

static void check_and_list_a_problem(const bough_allocator *allocator)
{
    static map m;
    for (m.edge_count = 0; m.edge_count < MAP_NODES - 1; m.edge_count++)
        m.edges[m.edge_count] = (edge){m.edge_count / 2, m.edge_count + 1, 0.5 + m.edge_count % 3};
    for (int indexed = 0; indexed < 2; indexed++) {
        bough_problem problem = map_problem(&m, indexed);
        bough_problem_check check = {.size = sizeof check, .allocator = allocator};
        bough_pathfinder_options options = {.size = sizeof options, .allocator = allocator};
        bough_pathfinder *finder;
        bough_path path;
        PERSIST(bough_check_problem(&problem, &(int){0}, &check, &error));
        PERSIST(bough_pathfinder_create(&problem, &options, &finder, &error));
        PERSIST(list_in_steps(finder, &path));
        note(path.reachable);
        bough_pathfinder_destroy(finder);
    }
}

static void (*const scenarios[])(const bough_allocator *allocator) = {
    search_twice, search_on_threads, load_a_network,
    copy_games,   read_tests,        build_a_transcript,
    copy_mines,   solve_a_mine,      check_and_list_a_problem};

static void (*scenario)(const bough_allocator *allocator);
static page expected;

static bough_status run_and_compare(const bough_allocator *allocator)
{
    found.size = 0;
    scenario(allocator);
    REQUIRE(strcmp(found.text, expected.text) == 0, "a failure changed the result to %.2000s",
            found.text);
    return BOUGH_OK;
}

START_TEST(a_failed_allocation_changes_nothing)
{
    scenario = scenarios[_i];
    found = (page){0};
    scenario(NULL);
    expected = found;
    fail_each_allocation(run_and_compare);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_failed_allocation_changes_nothing, 0, COUNT_OF(scenarios));
}
