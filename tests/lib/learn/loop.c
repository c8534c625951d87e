/* Learning in one call. It runs by the clock, so each test goes on until it has seen what it needs.
 */
#include "game/expected.h"
#include "network/network.h"
#include "support/ladder.h"

#include <math.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bough_game game;
static const ladder foot;
static bough_learning_progress latest;

static int watch(void *generations, const bough_learning_progress *progress)
{
    latest = *progress;
    return generations && progress->generation >= *(uint64_t *)generations;
}

static bough_status learn(bough_learning options)
{
    options.size = sizeof options;
    options.folder = "lessons";
    options.seconds = options.seconds || options.nodes ? options.seconds : 0.3;
    options.hidden = 32;
    options.on_progress = watch;
    return bough_learn(&game, &foot, &options, &error);
}

static bough_status learn_until(uint64_t generations, const bough_allocator *allocator)
{
    return learn((bough_learning){.seconds = 1e6, .user = &generations, .allocator = allocator});
}

static bough_network *load(const char *path)
{
    bough_network *n;
    OK(bough_network_from_file(&game, path, NULL, &n, &error));
    return n;
}

static float expected_by(const bough_network *n, ladder l, int player)
{
    static _Alignas(64) unsigned char accumulators[1 << 14], state[64];
    double leads[BOUGH_MAX_PLAYERS];
    bough_accumulators_clear(n, (accumulator *)accumulators);
    OK(network_update(n, &game, memcpy(state, &l, sizeof l), (accumulator *)accumulators,
                      (accumulator *)accumulators, &error));
    bough_network_leads(n, &game, (accumulator *)accumulators, ladder_player(&game, &l), leads);
    return (float)(counts_margin(&game) ? leads[player]
                                        : expected_of_lead(leads[player] / learned_scale(&game)));
}

/* After two rounds, in which one player has climbed 4 and player 0, if another, only 2. */
static bool knows_who_leads(const bough_network *n)
{
    uint8_t plies = (uint8_t)(2 * game.players);
    float ahead = expected_by(n, (ladder){{4, 2, 2}, .plies = plies}, 0);
    float behind = expected_by(n, (ladder){{2, 4, 4}, .plies = plies}, 0);
    if (game.players == 1)
        return fabs(expected_by(n, (ladder){{5}, .plies = plies}, 0) - (5 + 3 * 2.5)) < 0.5;
    if (game.flags & BOUGH_MARGIN_COUNTS)
        return fabsf(ahead - 2) < 0.5 && fabsf(behind + 2) < 0.5;
    double sure = game.redeal || game.flags & BOUGH_HAS_CHANCE ? 0.25 : 0.5;
    return ahead > sure && behind < -sure;
}

START_TEST(every_kind_of_game_is_learned)
{
    make_ladder(&game, _i);
    OK(bough_check_game(&game, &foot, NULL, &error));
    game.flags |= game.players > 2 ? BOUGH_MARGIN_COUNTS : 0; /* as the library has it */
    bool knows = false;
    for (uint64_t nodes = 100000; nodes < 50000000 && !knows; nodes += nodes / 2) {
        OK(learn((bough_learning){.nodes = nodes}));
        bough_network *n =
            access("lessons/latest.network", F_OK) ? NULL : load("lessons/latest.network");
        knows = n && knows_who_leads(n);
        bough_network_destroy(n);
    }
    ck_assert(knows);
}

/* The first best network has won no match, so it must change nothing. */
START_TEST(there_is_always_a_best_network_that_does_no_harm)
{
    make_ladder(&game, PLAIN);
    OK(learn_until(0, NULL));
    bough_network *n = load("lessons/best.network");
    bough_line with = search_with(&game, &foot, n, (bough_search){.nodes = 300});
    bough_line without = search_state(&game, &foot, (bough_search){.nodes = 300});
    ck_assert(with.move == without.move && with.nodes == without.nodes &&
              with.score == without.score);
    bough_network_destroy(n);
}

START_TEST(a_killed_run_goes_on)
{
    make_ladder(&game, WITH_COINS);
    uint64_t seed = 1;
    for (uint64_t reached = 0, kills = 0; kills < 5; kills++, reached = latest.generation) {
        pid_t child = fork();
        if (child == 0)
            _exit(learn((bough_learning){.seconds = 60}));
        usleep(1000 * bough_random_below(&seed, 300));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        OK(learn_until(0, NULL));
        ck_assert_uint_ge(latest.generation, reached);
        OK(learn_until(latest.generation + 1, NULL));
    }
    bough_network_destroy(load("lessons/latest.network"));
}

START_TEST(a_full_disk_loses_nothing)
{
    make_ladder(&game, PLAIN);
    OK(learn_until(2, NULL));
    uint64_t positions = latest.positions;
    signal(SIGXFSZ, SIG_IGN);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)30 << 4 * _i, RLIM_INFINITY});
        _exit(learn_until(1000, NULL));
    }
    int status;
    waitpid(child, &status, 0);
    ck_assert_int_eq(WEXITSTATUS(status), BOUGH_ERROR_SYSTEM);
    OK(learn_until(0, NULL));
    ck_assert(latest.generation >= 2 && latest.positions >= positions / 2);
    OK(learn_until(latest.generation + 1, NULL));
}

static int try_to_enter(void *user, const bough_learning_progress *progress)
{
    pid_t child = fork();
    if (child == 0)
        _exit(learn((bough_learning){.rank = *(uint64_t *)user}));
    int status;
    waitpid(child, &status, 0);
    *(uint64_t *)user = (uint64_t)WEXITSTATUS(status);
    return 1;
}

START_TEST(only_other_ranks_share_a_folder)
{
    make_ladder(&game, PLAIN);
    uint64_t rank_and_status = (uint64_t)_i;
    bough_learning options = {.size = sizeof options,
                              .folder = "lessons",
                              .on_progress = try_to_enter,
                              .user = &rank_and_status};
    OK(bough_learn(&game, &foot, &options, &error));
    ck_assert_uint_eq(rank_and_status, _i ? BOUGH_OK : BOUGH_ERROR_SYSTEM);
    ck_assert_int_eq(access("lessons/games/0.1", F_OK) == 0, _i);
}

/* Each part of the header in turn: its magic, version, planes, name and padding. */
START_TEST(a_damaged_header_in_the_folder_costs_no_games)
{
    static const long places[] = {2, 8, 13, 16, 40};
    static page notes;
    make_ladder(&game, PLAIN);
    OK(learn_until(1, NULL));
    FILE *file = fopen("lessons/games/0.0", "r+b");
    ck_assert(file && !fseek(file, places[_i], SEEK_SET) && fputc('x', file) >= 0 && !fclose(file));
    ck_assert_int_eq(remove("lessons/latest.network"), 0);
    file = fopen("lessons/journal.txt", "r+b");
    ck_assert(file && fread(notes.text, 1, 200, file) > 0 &&
              !fseek(file, strstr(notes.text, "generation 1") + 11 - notes.text, SEEK_SET) &&
              fputc('0', file) >= 0 && !fclose(file));
    bough_learning options = {.size = sizeof options,
                              .folder = "lessons",
                              .seconds = 0.3,
                              .hidden = 32,
                              .on_note = keep_note,
                              .user = &notes};
    notes = (page){0};
    OK(bough_learn(&game, &foot, &options, &error));
    ck_assert_ptr_nonnull(strstr(notes.text, "0.0: skipped 48 bytes"));
}

START_TEST(a_wrong_folder_is_refused)
{
    make_ladder(&game, PLAIN);
    OK(learn_until(1, NULL));
    make_ladder(&game, WITH_COINS);
    FAILS(learn_until(1, NULL), BOUGH_ERROR_INPUT, "another game");
    make_ladder(&game, PLAIN);
    ck_assert_int_eq(truncate("lessons/journal.txt", 30), 0);
    FAILS(learn_until(1, NULL), BOUGH_ERROR_INPUT, "journal.txt is damaged");
    FAILS(learn((bough_learning){.seconds = -1}), BOUGH_ERROR_ARGUMENT, "seconds");
}

/* The count of allocations follows the clock, so a sample of them fails. */
START_TEST(a_lack_of_memory_is_reported)
{
    make_ladder(&game, PLAIN);
    for (long fail_at = 1; fail_at < 200; fail_at += 1 + fail_at / 8) {
        ledger l;
        bough_status status =
            learn((bough_learning){.seconds = 0.02, .allocator = open_ledger(&l, fail_at)});
        ck_assert(status == BOUGH_OK || status == BOUGH_ERROR_MEMORY);
        ck_assert(l.live == 0 && (status || fail_at > 5));
    }
}

static int too_high_a_feature(void *user, const void *state, int player, uint16_t *out,
                              int capacity)
{
    out[0] = 999;
    return 1;
}

static void mirror_to_nowhere(void *user, int symmetry, void *state, bough_move *moves, int count)
{
    for (int i = 0; i < count; i++)
        moves[i] += 3;
}

START_TEST(bad_features_and_mirrors_are_named)
{
    make_ladder(&game, MIRRORED);
    game.mirror = mirror_to_nowhere;
    FAILS(bough_check_game(&game, &foot, NULL, &error), BOUGH_ERROR_CALLBACK, "mirror()");
    make_ladder(&game, WITH_FEATURES);
    game.features = too_high_a_feature;
    FAILS(bough_check_game(&game, &foot, NULL, &error), BOUGH_ERROR_CALLBACK, "features()");
    FAILS(learn_until(1, NULL), BOUGH_ERROR_CALLBACK, "features()");
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, every_kind_of_game_is_learned, 0, LADDERS);
    tcase_add_test(tests, there_is_always_a_best_network_that_does_no_harm);
    tcase_add_test(tests, a_killed_run_goes_on);
    tcase_add_loop_test(tests, a_full_disk_loses_nothing, 0, 2);
    tcase_add_loop_test(tests, only_other_ranks_share_a_folder, 0, 2);
    tcase_add_loop_test(tests, a_damaged_header_in_the_folder_costs_no_games, 0, 5);
    tcase_add_test(tests, a_wrong_folder_is_refused);
    tcase_add_test(tests, a_lack_of_memory_is_reported);
    tcase_add_test(tests, bad_features_and_mirrors_are_named);
}
