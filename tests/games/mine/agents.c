/* The agents, against an independent replay and a brute-force search of the grid. */
#include "support/testing.h"

#include <bough/mine.h>

#include <math.h>

enum { MOST_SIDE = 12, MOST_GOLD = 7 };

typedef struct outcome {
    int gold, moves;
} outcome;

static int battery_of(const bough_mine *mine)
{
    return (int)floor(pow(bough_mine_size(mine), 1.5) + 1e-9);
}

static void replay(const bough_mine *mine, const bough_mine_report *r, bool returns)
{
    int size = (int)bough_mine_size(mine);
    char *taken = calloc((size_t)size * (size_t)size, 1);
    long battery = battery_of(mine);
    int row = 0;
    int column = 0;
    uint32_t gold = 0;
    for (uint64_t i = 0; i < r->steps; i++) {
        const char *action = bough_mine_action_name(r->actions[i]);
        bool on_gold =
            bough_mine_cell(mine, row, column) == BOUGH_MINE_GOLD && !taken[row * size + column];
        REQUIRE(on_gold == (*action == 'P'), "gold is picked up exactly where it lies");
        taken[row * size + column] = 1;
        gold += on_gold;
        battery += on_gold ? 5L * battery_of(mine) : -1;
        row += (*action == 'B') - (*action == 'C');
        column += (*action == 'D') - (*action == 'E');
        REQUIRE(battery >= 0 && bough_mine_cell(mine, row, column) != BOUGH_MINE_ROCK,
                "an impossible move");
    }
    free(taken);
    REQUIRE(gold == r->gold && battery == (long)r->score && r->moves + gold == r->steps,
            "the report is wrong");
    REQUIRE(gold + r->walled_in + r->out_of_range == bough_mine_gold(mine),
            "gold is unaccounted for");
    REQUIRE(!returns || row + column == 0, "the agent is not home");
}

static bough_mine_report solve(const bough_mine *mine, uint32_t method, bool returns,
                               uint32_t states)
{
    bough_mine_options options = {
        .size = sizeof options, .method = method, .flags = returns, .states = states};
    bough_mine_report report = {.size = sizeof report};
    bough_mine_route *route;
    OK(bough_mine_solve(mine, &options, &route, &error));
    bough_mine_route_report(route, &report);
    replay(mine, &report, returns);
    bough_mine_route_destroy(route);
    return report;
}

/* Breadth-first over (cell, gold taken), one move at a time. */
static outcome brute_force(const bough_mine *mine, bool returns)
{
    static int moves[MOST_SIDE * MOST_SIDE << MOST_GOLD], queue[COUNT_OF(moves)];
    int size = (int)bough_mine_size(mine);
    int bits[MOST_SIDE * MOST_SIDE] = {0};
    for (int cell = 0, next = 1; cell < size * size; cell++)
        if (bough_mine_cell(mine, cell / size, cell % size) == BOUGH_MINE_GOLD)
            next = 2 * (bits[cell] = next);
    memset(moves, -1, sizeof moves);
    moves[queue[0] = bits[0]] = 0;
    outcome best = {-1, 0};
    for (int head = 0, tail = 1; head < tail; head++) {
        int state = queue[head];
        int cell = state >> MOST_GOLD;
        int taken = state & ((1 << MOST_GOLD) - 1);
        int gold = __builtin_popcount((unsigned)taken);
        if (gold > best.gold && (!returns || cell == 0))
            best = (outcome){gold, moves[state]};
        for (int way = 0; way < 4 && moves[state] < battery_of(mine) * (1 + 5 * gold); way++) {
            int row = cell / size + (way == 0) - (way == 1);
            int column = cell % size + (way == 2) - (way == 3);
            if (bough_mine_cell(mine, row, column) == BOUGH_MINE_ROCK)
                continue;
            int next = (row * size + column) * (1 << MOST_GOLD) | taken | bits[row * size + column];
            if (moves[next] < 0)
                moves[queue[tail++] = next] = moves[state] + 1;
        }
    }
    return best;
}

/* Every other mine is a winding corridor with a few gaps, in which the first battery is tight. */
static bough_mine *small_mine(uint64_t seed)
{
    uint8_t cells[MOST_SIDE * MOST_SIDE];
    bool winding = seed % 2;
    uint32_t size = 2 + bough_random_below(&seed, MOST_SIDE - 1);
    for (uint32_t cell = 0; cell < size * size; cell++) {
        uint32_t row = cell / size;
        bool wall = row % 2 && cell % size != (row % 4 == 1 ? size - 1 : 0);
        cells[cell] =
            winding ? wall && bough_random_below(&seed, 25) : bough_random_below(&seed, 100) < 30;
    }
    cells[0] = BOUGH_MINE_FREE;
    for (uint32_t gold = bough_random_below(&seed, MOST_GOLD + 1); gold > 0; gold--)
        cells[size * size - 1 - bough_random_below(&seed, size * size / (1 + winding))] =
            BOUGH_MINE_GOLD;
    bough_mine *mine;
    OK(bough_mine_create(size, cells, NULL, &mine, &error));
    return mine;
}

START_TEST(optimal_equals_brute_force_and_no_agent_beats_it)
{
    int walled = 0;
    int tight = 0;
    for (uint64_t seed = 0; seed < 700; seed++) {
        bough_mine *mine = small_mine(seed);
        outcome truth = brute_force(mine, _i);
        bough_mine_report best = solve(mine, BOUGH_MINE_OPTIMAL, _i, 0);
        REQUIRE(best.optimal && (int)best.gold == truth.gold && (int)best.moves == truth.moves,
                "seed %d: %u gold in %d moves, not %d in %d", (int)seed, best.gold, (int)best.moves,
                truth.gold, truth.moves);
        for (uint32_t method = BOUGH_MINE_DFS; method <= BOUGH_MINE_A_STAR; method++)
            REQUIRE(solve(mine, method, _i, 0).score <= best.score, "seed %d", (int)seed);
        walled += best.walled_in > 0;
        tight += best.out_of_range > 0;
        bough_mine_destroy(mine);
    }
    ck_assert(walled > 30 && tight > 30);
}

START_TEST(every_agent_takes_all_gold_of_a_generated_mine)
{
    for (uint32_t size = 1; size <= 49; size += 8) {
        bough_mine *mine;
        OK(bough_mine_generate(size, size, NULL, &mine, &error));
        for (uint32_t method = 0; method <= BOUGH_MINE_A_STAR; method++)
            ck_assert_int_eq(solve(mine, method, _i, 0).gold, size / 2);
        bough_mine_destroy(mine);
    }
}

START_TEST(without_a_proof_the_route_is_still_good)
{
    bough_mine *mine;
    OK(bough_mine_generate(_i ? 500 : 100, 3, NULL, &mine, &error));
    bough_mine_report best = solve(mine, BOUGH_MINE_OPTIMAL, false, 1);
    ck_assert(!best.optimal && best.score > solve(mine, BOUGH_MINE_BFS, false, 0).score);
    bough_mine_destroy(mine);
}

static void note_first_action(void *user, int action)
{
    if (*(int *)user < 0)
        *(int *)user = action;
}

/* Both neighbours of the start are one step from gold, but the lower is nearer to the rest of it.
 */
START_TEST(astar_breaks_ties_towards_the_other_gold)
{
    const uint8_t cells[] = {0, 0, 2, 0, 0, 1, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0};
    bough_mine *mine;
    OK(bough_mine_create(4, cells, NULL, &mine, &error));
    for (int astar = 0; astar < 2; astar++) {
        int first = -1;
        bough_mine_options options = {.size = sizeof options,
                                      .method = astar ? BOUGH_MINE_A_STAR : BOUGH_MINE_BFS,
                                      .user = &first,
                                      .on_action = note_first_action};
        bough_mine_route *route;
        OK(bough_mine_solve(mine, &options, &route, &error));
        ck_assert_int_eq(first, astar ? BOUGH_MINE_DOWN : BOUGH_MINE_RIGHT);
        bough_mine_route_destroy(route);
    }
    bough_mine_destroy(mine);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, optimal_equals_brute_force_and_no_agent_beats_it, 0, 2);
    tcase_add_loop_test(tests, every_agent_takes_all_gold_of_a_generated_mine, 0, 2);
    tcase_add_loop_test(tests, without_a_proof_the_route_is_still_good, 0, 2);
    tcase_add_test(tests, astar_breaks_ties_towards_the_other_gold);
}
