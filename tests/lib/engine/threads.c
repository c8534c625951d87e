/* Everything that involves more than one thread. CI runs this under ThreadSanitizer too. */
#include "support/nim.h"

#include <bough/chess.h>

#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static bough_record *chess_record(const char *fen)
{
    bough_chess_position start;
    OK(bough_chess_read_fen(fen, BOUGH_CHESS_EITHER, &start, &error));
    return record_of(bough_chess_game(), &start);
}

static bough_engine *engine_with(const bough_game *game, uint32_t threads)
{
    bough_engine_options options = {
        .size = sizeof options, .threads = threads, .table_bytes = 64 << 10};
    bough_engine *engine;
    OK(bough_engine_create(game, &options, &engine, &error));
    return engine;
}

static const char middlegame[] = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

START_TEST(threads_that_share_a_table_find_a_mate)
{
    bough_record *record = chess_record("6k1/8/8/5K2/8/8/8/R7 w - -");
    bough_engine *engine = engine_with(bough_chess_game(), 4);
    bough_line best = {.size = sizeof best};
    OK(bough_engine_search(engine, record, &(bough_search){.size = sizeof(bough_search)}, &best,
                           &error));
    ck_assert(best.verdict == BOUGH_WIN && best.distance == 5);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

enum { TEAM = 3, FAIR_SHARE = 2000 };

typedef struct team {
    int members;
    atomic_int finished;
    atomic_long plays;
    bough_engine *engine;
} team;

typedef struct member {
    team *team;
    long plays;
} member;

static void join_team(void *user, void *thread_user)
{
    ((member *)thread_user)->team = user;
    ((team *)user)->members++;
}

/* Ends the search when every thread has done its share. An idle one would leave it to the limit. */
static int play_as_member(void *user, void *state, bough_move move)
{
    member *m = user;
    m->team->plays++;
    if (++m->plays == FAIR_SHARE && ++m->team->finished == TEAM)
        bough_engine_stop(m->team->engine);
    return bough_chess_game()->play(NULL, state, move);
}

START_TEST(every_thread_searches_and_is_counted)
{
    team t = {0};
    bough_game game = *bough_chess_game();
    game.user = &t;
    game.thread_start = join_team;
    game.thread_user_size = sizeof(member);
    game.play = play_as_member;
    game.pass = NULL;
    game.network = NULL, game.network_size = 0; /* the study of its planes plays too */
    bough_record *record = chess_record(middlegame);
    bough_search search = {
        .size = sizeof search, .algorithm = (uint32_t)_i * BOUGH_MONTE_CARLO, .nodes = 20000000};
    bough_line best = {.size = sizeof best};
    t.engine = engine_with(&game, TEAM);
    OK(bough_engine_search(t.engine, record, &search, &best, &error));
    ck_assert(t.members == TEAM && t.finished == TEAM);
    ck_assert_int_eq(best.nodes, 1 + t.plays);
    bough_engine_destroy(t.engine);
    bough_record_destroy(record);
}

START_TEST(an_engine_works_on_after_a_fork)
{
    bough_record *record = chess_record(middlegame);
    bough_engine *engine = engine_with(bough_chess_game(), 2);
    bough_search search = {.size = sizeof search, .depth = 3};
    int status;
    OK(bough_engine_search(engine, record, &search, NULL, &error));
    pid_t child = fork();
    bool failed = bough_engine_start(engine, record, &search, &error) ||
                  bough_engine_wait(engine, NULL, &error);
    bough_engine_destroy(engine);
    if (child == 0)
        _exit(failed);
    ck_assert(!failed && waitpid(child, &status, 0) == child && status == 0);
    bough_record_destroy(record);
}

static void *stop_engine(void *engine)
{
    bough_engine_stop(engine);
    return NULL;
}

START_TEST(starts_and_stops_may_race)
{
    bough_record *record = chess_record(middlegame);
    bough_engine *engine = engine_with(bough_chess_game(), 2);
    bough_search endless = {.size = sizeof endless};
    bough_line best = {.size = sizeof best};
    /* An emulator takes a long time to start a thread. */
    int rounds = getenv("MESON_EXE_WRAPPER") ? 500 : 10000;
    for (int round = 0; round < rounds; round++) {
        pthread_t stopper;
        pthread_create(&stopper, NULL, stop_engine, engine);
        OK(bough_engine_start(engine, record, &endless, &error));
        bough_engine_poll(engine, &best);
        OK(bough_record_play(record, best.move, &error));
        OK(bough_record_undo(record, &error));
        OK(bough_engine_wait(engine, &best, &error));
        pthread_join(stopper, NULL);
    }
    FAILS(bough_engine_wait(engine, &best, &error), BOUGH_ERROR_ARGUMENT,
          "needs a search that bough_engine_start");
    OK(bough_engine_start(engine, record, &endless, &error));
    bough_record_destroy(record);
    bough_engine_destroy(engine);
}

START_TEST(limits_are_replaced_in_flight)
{
    bough_record *record = chess_record(middlegame);
    bough_engine *engine = engine_with(bough_chess_game(), 2);
    bough_search search = {.size = sizeof search};
    bough_line best = {.size = sizeof best};
    OK(bough_engine_start(engine, record, &search, &error));
    FAILS(bough_engine_start(engine, record, &search, &error), BOUGH_ERROR_BUSY, "waited");
    while (best.depth < 4)
        REQUIRE(bough_engine_poll(engine, &best), "a search without limits ended");
    search.clock_ms = 50;
    OK(bough_engine_set_limits(engine, &search, &error));
    OK(bough_engine_wait(engine, &best, &error));
    ck_assert(best.depth >= 4 && !bough_engine_poll(engine, NULL));
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

static int play_slowly(void *user, void *state, bough_move move)
{
    REQUIRE(pthread_equal(pthread_self(), *(pthread_t *)user), "a callback ran on another thread");
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    return nim_play(user, state, move);
}

/* It counts nodes, so a busy machine can only make it pass more easily. */
START_TEST(a_slow_callback_does_not_overrun_the_clock)
{
    pthread_t self = pthread_self();
    bough_game game = nim_game();
    game.play = play_slowly;
    game.user = &self;
    ck_assert_int_le(search_state(&game, &(nim){1000, 0}, (bough_search){.milliseconds = 20}).nodes,
                     23);
}

static void claim_for_thread(void *user, void *thread_user)
{
    ++*(int *)user;
}

static bough_score count_in_own_memory(void *user, const void *state, int player)
{
    ++*(long *)user;
    return 0;
}

START_TEST(each_thread_gets_its_own_user)
{
    int started = 0;
    bough_game game = nim_game();
    game.user = &started;
    game.thread_start = claim_for_thread;
    game.thread_user_size = sizeof(long);
    game.evaluate = count_in_own_memory;
    bough_record *record = record_of(&game, &(nim){1000, 0});
    bough_engine *engine = engine_with(&game, 3);
    OK(bough_engine_search(
        engine, record, &(bough_search){.size = sizeof(bough_search), .depth = 30}, NULL, &error));
    ck_assert_int_eq(started, 3);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

static void *search_alone(void *nodes)
{
    bough_chess_position start;
    bough_chess_start(&start);
    *(uint64_t *)nodes = search_state(bough_chess_game(), &start, (bough_search){.depth = 7}).nodes;
    return NULL;
}

START_TEST(eight_engines_do_not_affect_each_other)
{
    pthread_t threads[8];
    uint64_t nodes[9];
    for (int i = 0; i < 8; i++)
        pthread_create(&threads[i], NULL, search_alone, &nodes[i]);
    search_alone(&nodes[8]);
    for (int i = 0; i < 8; i++) {
        pthread_join(threads[i], NULL);
        REQUIRE(nodes[i] == nodes[8], "the searches differ");
    }
}

START_TEST(a_match_is_the_same_on_any_number_of_threads)
{
    bough_game game = nim_game();
    bough_engine_options small = {.size = sizeof small, .table_bytes = 4096};
    bough_search deep = {.size = sizeof deep, .depth = 6};
    bough_search shallow = {.size = sizeof shallow, .depth = 3};
    bough_match match = {.size = sizeof match,
                         .games = 60,
                         .first = &deep,
                         .second = &shallow,
                         .first_engine = &small,
                         .second_engine = &small};
    bough_match_result one = {.size = sizeof one};
    bough_match_result four = one;
    OK(bough_play_match(&game, &(nim){23, 0}, &match, &one, &error));
    match.threads = 4;
    OK(bough_play_match(&game, &(nim){23, 0}, &match, &four, &error));
    ck_assert(one.wins == four.wins && one.losses == four.losses && one.wins + one.losses == 60);
}

static int count_matches(void *matches, const bough_learning_progress *progress)
{
    *(int *)matches += progress->match != NULL;
    return 0;
}

START_TEST(threads_play_train_and_gate_together)
{
    bough_game game = nim_game();
    int matches = 0;
    bough_learning options = {.size = sizeof options,
                              .folder = "lessons",
                              .threads = 3,
                              .hidden = 32,
                              .on_progress = count_matches,
                              .user = &matches};
    for (int seconds = 1; seconds < 60 && !matches; seconds *= 2) {
        options.seconds = seconds;
        OK(bough_learn(&game, &(nim){23, 0}, &options, &error));
    }
    ck_assert_int_gt(matches, 0);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_test(tests, threads_play_train_and_gate_together);
    tcase_add_test(tests, threads_that_share_a_table_find_a_mate);
    tcase_add_loop_test(tests, every_thread_searches_and_is_counted, 0, 2);
    /* ThreadSanitizer and the emulator cannot start threads after a fork. */
    if (!getenv("TSAN_OPTIONS") && !getenv("MESON_EXE_WRAPPER"))
        tcase_add_test(tests, an_engine_works_on_after_a_fork);
    tcase_add_test(tests, starts_and_stops_may_race);
    tcase_add_test(tests, limits_are_replaced_in_flight);
    tcase_add_test(tests, a_slow_callback_does_not_overrun_the_clock);
    tcase_add_test(tests, each_thread_gets_its_own_user);
    tcase_add_test(tests, eight_engines_do_not_affect_each_other);
    tcase_add_test(tests, a_match_is_the_same_on_any_number_of_threads);
}
