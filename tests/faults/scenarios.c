/* Fails the Nth allocation, callback or system call of each scenario. The failure must be reported
 * as what it is, leak nothing, and leave files from which the scenario then succeeds. The build
 * sends the library's system calls here with the linker's --wrap. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for the 64-bit names */
#include "faults/scenarios.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

static long calls_left = -1;
static enum { ALLOCATIONS, CALLBACKS, SYSTEM_CALLS, NOTHING, READS } failing = NOTHING;

static bool is_due(unsigned kind)
{
    return failing == kind && calls_left-- == 0;
}

/* From now on the stream truly fails, since its descriptor is a folder's. */
static void spoil(FILE *stream)
{
    DIR *folder = fdopendir(openat(AT_FDCWD, ".", O_RDONLY));
    dup2(dirfd(folder), fileno(stream));
    closedir(folder);
}

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses, performance-no-int-to-ptr)
 */
#define REFUSE(type, name, refusal, parameters, arguments)                              \
    __typeof__(name) __real_##name;                                                     \
    type __wrap_##name parameters                                                       \
    {                                                                                   \
        return is_due(SYSTEM_CALLS) ? (errno = EIO, refusal) : __real_##name arguments; \
    }
#define SPOIL(type, name, parameters, arguments)                                    \
    __typeof__(name) __real_##name;                                                 \
    type __wrap_##name parameters                                                   \
    {                                                                               \
        if (is_due(SYSTEM_CALLS) || (strcmp(#name, "fread") == 0 && is_due(READS))) \
            spoil(stream);                                                          \
        return __real_##name arguments;                                             \
    }

/* clang-format off */
REFUSE(FILE *, fopen64, NULL, (const char *path, const char *mode), (path, mode))
REFUSE(FILE *, fdopen, NULL, (int file, const char *mode), (file, mode))
REFUSE(DIR *, opendir, NULL, (const char *path), (path))
REFUSE(int, mkdir, -1, (const char *path, mode_t mode), (path, mode))
REFUSE(int, rename, -1, (const char *from, const char *to), (from, to))
REFUSE(int, fsync, -1, (int file), (file))
REFUSE(int, fstat64, -1, (int file, struct stat64 *about), (file, about))
REFUSE(int, ftruncate64, -1, (int file, off64_t size), (file, size))
REFUSE(int, fseeko64, -1, (FILE *stream, off64_t to, int from), (stream, to, from))
REFUSE(ssize_t, pread64, -1, (int file, void *bytes, size_t size, off64_t from), (file, bytes, size, from))
SPOIL(size_t, fread, (void *bytes, size_t size, size_t count, FILE *stream), (bytes, size, count, stream))
SPOIL(size_t, fwrite, (const void *bytes, size_t size, size_t count, FILE *stream), (bytes, size, count, stream))
SPOIL(int, fflush, (FILE *stream), (stream))
/* clang-format on */
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses, performance-no-int-to-ptr) */

static bough_game honest;

#define FALTER(name, parameters, arguments)                                       \
    static int falter_##name parameters                                           \
    {                                                                             \
        return is_due(CALLBACKS) ? BOUGH_CALLBACK_FAILED : honest.name arguments; \
    }

/* clang-format off */
FALTER(moves, (void *user, const void *state, bough_move *out, int room), (user, state, out, room))
FALTER(play, (void *user, void *state, bough_move move), (user, state, move))
FALTER(player, (void *user, const void *state), (user, state))
FALTER(result, (void *user, const void *state, int player), (user, state, player))
FALTER(redeal, (void *user, void *state, int viewer, uint64_t seed), (user, state, viewer, seed))
FALTER(secret_plies, (void *user, const void *state), (user, state))
FALTER(state_text, (void *user, const void *state, int whom, char *out, int room), (user, state, whom, out, room))
FALTER(move_text, (void *user, const void *state, bough_move move, int whom, char *out, int room), (user, state, move, whom, out, room))
/* clang-format on */

static void make_callbacks_falter(bough_game *game)
{
    honest = *game;
    game->moves = falter_moves;
    game->play = falter_play;
    game->player = falter_player;
    game->result = falter_result;
    game->redeal = game->redeal ? falter_redeal : NULL;
    game->secret_plies = game->secret_plies ? falter_secret_plies : NULL;
    game->state_text = game->state_text ? falter_state_text : NULL;
    game->move_text = game->move_text ? falter_move_text : NULL;
}

static int open_descriptors(void)
{
    int count = 0;
    for (int descriptor = 0; descriptor < 64; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

/* False if the scenario has fewer than so many calls. A failure may be worked around. */
static bool survives(bough_status (*run)(scenario *e), unsigned kind, long nth)
{
    static const bough_status due[] = {BOUGH_ERROR_MEMORY, BOUGH_ERROR_CALLBACK,
                                       BOUGH_ERROR_SYSTEM};
    ledger l;
    scenario e = {.tamper = make_callbacks_falter,
                  .allocator = open_ledger(&l, kind == ALLOCATIONS ? nth + 1 : 0),
                  .path = "made"};
    int descriptors = open_descriptors();
    calls_left = nth;
    failing = kind;
    bough_status status = run(&e);
    failing = NOTHING;
    bool has_failed = kind == ALLOCATIONS ? l.calls > nth : calls_left < 0;
    REQUIRE(!status || (has_failed && status == due[kind] && e.error.status == status),
            "failure %ld gave status %d: %s", nth, status, e.error.message);
    REQUIRE(l.live == 0 && open_descriptors() == descriptors, "failure %ld leaks", nth);
    e.allocator = NULL;
    REQUIRE(!run(&e), "after failure %ld: %s", nth, e.error.message);
    remove_tree(e.path);
    return has_failed;
}

/* Each of the first calls fails in turn, and then ever fewer of them. */
START_TEST(any_call_may_fail)
{
    long nth = 0;
    bool is_slow =
        scenarios[_i / NOTHING] == learn_briefly || scenarios[_i / NOTHING] == solve_endings;
    long dense = _i % NOTHING == CALLBACKS ? 4 : is_slow ? 8 : 100;
    while (survives(scenarios[_i / NOTHING], (unsigned)_i % NOTHING, nth))
        nth += 1 + nth / dense;
}

/* A network file system fails a read of the journal or the network while rank 0 replaces them. */
START_TEST(a_helper_rank_outlasts_a_failed_read)
{
    bough_game game = learning_nim();
    bough_learning learning = {
        .size = sizeof learning, .folder = "lessons", .nodes = 20000, .hidden = 32};
    OK(bough_learn(&game, &(nim){20, 0}, &learning, &error));
    learning.rank = 1;
    calls_left = _i;
    failing = READS;
    OK(bough_learn(&game, &(nim){20, 0}, &learning, &error));
    ck_assert_int_lt(calls_left, 0);
}

static void *run_all(void *user)
{
    for (int i = 0; i < COUNT_OF(scenarios); i++) {
        scenario e = {.threads = 2};
        snprintf(e.path, sizeof e.path, "%s", (const char *)user);
        REQUIRE(!scenarios[i](&e), "scenario %d: %s", i, e.error.message);
        remove_tree(e.path);
    }
    return NULL;
}

START_TEST(scenarios_run_side_by_side_on_several_threads_each)
{
    pthread_t other;
    ck_assert_int_eq(pthread_create(&other, NULL, run_all, "theirs"), 0);
    run_all("ours");
    ck_assert_int_eq(pthread_join(other, NULL), 0);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    if (!getenv("TSAN_OPTIONS")) /* these have only one thread */
        tcase_add_loop_test(tests, any_call_may_fail, 0, NOTHING * COUNT_OF(scenarios));
    tcase_add_loop_test(tests, a_helper_rank_outlasts_a_failed_read, 0, 2);
    tcase_add_test(tests, scenarios_run_side_by_side_on_several_threads_each);
}
