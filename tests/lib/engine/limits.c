/* Limits on time hold however slow the callbacks are, or become. Each slow call sleeps for at least
 * a millisecond, and the tests count those calls, so a slower machine can only pass more easily. */
#include "support/endings.h"

#include <time.h>

enum { WIDTH = 20, LIMIT_MS = 10, CALLS_FOR_A_NODE = 4, NODES_BETWEEN_TICKS = 8 };

typedef struct position {
    uint64_t hash;
    int ply, spare;
} position;

static long calls, quick_calls, slow_calls;
static int plies, players;
static bool has_dice;

static void dawdle(void)
{
    if (++calls <= quick_calls)
        return;
    slow_calls++;
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    dawdle();
    for (int i = 0; i < WIDTH && i < capacity; i++)
        out[i] = (bough_move)i;
    return ((const position *)state)->ply < plies ? WIDTH : 0;
}

static int play(void *user, void *state, bough_move move)
{
    position *p = state;
    dawdle();
    p->hash = (bough_random(&p->hash) + move) % (user ? 50 : UINT64_MAX);
    p->ply++;
    return 0;
}

static int player(void *user, const void *state)
{
    int ply = ((const position *)state)->ply;
    return has_dice ? ply % 2 ? BOUGH_CHANCE : ply / 2 % 2 : ply % players;
}

static bough_score result(void *user, const void *state, int who)
{
    return (int)(((const position *)state)->hash % (uint64_t)players) == who ? 1 : -1;
}

static bough_score evaluate(void *user, const void *state, int who)
{
    dawdle();
    return ((int)(((const position *)state)->hash % 201) - 100) * (who ? -1 : 1);
}

enum { RULES_ALONE, EVALUATED, DICE, THREE_PLAYERS, KINDS };

static bough_game slow_game(int kind)
{
    plies = 60;
    players = kind == THREE_PLAYERS ? 3 : 2;
    has_dice = kind == DICE;
    calls = slow_calls = 0;
    quick_calls = INT32_MAX;
    return (bough_game){.size = sizeof(bough_game),
                        .state_size = sizeof(position),
                        .moves = moves,
                        .play = play,
                        .player = player,
                        .result = result,
                        .evaluate = kind == EVALUATED ? evaluate : NULL,
                        .max_moves = WIDTH,
                        .players = (uint32_t)players,
                        .flags = has_dice ? BOUGH_HAS_CHANCE : 0};
}

static void expect_punctual(const bough_game *game, const bough_database *database,
                            uint32_t algorithm, long quick)
{
    bough_record *record = record_of(game, &(position){0});
    calls = slow_calls = 0;
    quick_calls = quick;
    bough_line best =
        search_knowing(game, record, (bough_engine_options){.database = database},
                       (bough_search){.algorithm = algorithm, .milliseconds = LIMIT_MS});
    REQUIRE(best.length > 0 &&
                slow_calls <= LIMIT_MS + CALLS_FOR_A_NODE * (quick ? NODES_BETWEEN_TICKS + 1 : 3),
            "algorithm %u made %ld slow calls after %ld quick ones", algorithm, slow_calls, quick);
    bough_record_destroy(record);
}

START_TEST(every_algorithm_keeps_its_time)
{
    bough_game game = slow_game(_i);
    for (uint32_t algorithm = 0; algorithm < BOUGH_PROOF_NUMBER + (_i < DICE); algorithm++)
        for (long quick = 0; quick <= 200000; quick = 10 * quick + 2000)
            expect_punctual(&game, NULL, algorithm, quick);
}

START_TEST(looking_up_keeps_its_time)
{
    bough_game game = slow_game(RULES_ALONE);
    game.user = &game; /* few states */
    bough_database *database = database_of("d", &game, &(position){0}, (bough_database_options){0});
    for (long quick = 0; quick < 3000; quick = 2 * quick + 30)
        expect_punctual(&game, database, BOUGH_SELECTIVE, quick);
    bough_database_destroy(database);
}

/* The callbacks are slow from the start, or from within self-play; or the game has no end in sight.
 */
START_TEST(learning_keeps_its_time)
{
    enum { MILLISECONDS = 1200, SPARE_CALLS = 400 /* to write out the game that was cut short */ };
    bough_game game = slow_game(RULES_ALONE);
    quick_calls = _i ? 5000 : 0;
    plies = _i == 2 ? 10000 : plies;
    bough_learning options = {
        .size = sizeof options, .folder = "lessons", .seconds = MILLISECONDS / 1000.0};
    OK(bough_learn(&game, &(position){0}, &options, &error));
    ck_assert_int_le(slow_calls, MILLISECONDS + SPARE_CALLS);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, every_algorithm_keeps_its_time, 0, KINDS);
    tcase_add_test(tests, looking_up_keeps_its_time);
    tcase_add_loop_test(tests, learning_keeps_its_time, 0, 3);
}
