/* Refusals by the system: of memory where the caller gave no allocator, and of threads. The build
 * sends the library's calls here with the linker's --wrap. */
#include "support/nim.h"

#include <errno.h>
#include <pthread.h>

static int calls_before_refusal = -1;
static bool refuses_threads;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(realloc) __real_realloc;
__typeof__(pthread_create) __real_pthread_create;

void *__wrap_realloc(void *block, size_t size)
{
    return !refuses_threads && calls_before_refusal-- == 0 ? NULL : __real_realloc(block, size);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument)
{
    return refuses_threads && calls_before_refusal-- == 0
               ? EAGAIN
               : __real_pthread_create(thread, attributes, run, argument);
}
/* NOLINTEND(bugprone-reserved-identifier) */

START_TEST(best_move_survives_a_lack_of_memory)
{
    bough_game game = nim_game();
    bough_move move = 0;
    int nth = 0;
    for (bough_status status = 1; status; nth++) {
        calls_before_refusal = nth;
        status = bough_best_move(&game, &(nim){1, 0}, 1, &move, &error);
        calls_before_refusal = -1;
        if (status)
            FAILS(status, BOUGH_ERROR_MEMORY, "memory");
    }
    ck_assert(nth > 5 && move == 1);
}

START_TEST(an_engine_survives_a_refused_thread)
{
    bough_game game = nim_game();
    bough_engine_options options = {.size = sizeof options, .threads = 3, .table_bytes = 4096};
    bough_record *record = record_of(&game, &(nim){14, 0});
    bough_line best = {.size = sizeof best};
    bough_engine *engine;
    OK(bough_engine_create(&game, &options, &engine, &error));
    refuses_threads = true;
    calls_before_refusal = _i;
    bough_status status = bough_engine_start(engine, record, NULL, &error);
    FAILS(status ? status : bough_engine_wait(engine, &best, &error), BOUGH_ERROR_SYSTEM, "thread");
    OK(bough_engine_search(engine, record, NULL, &best, &error));
    ck_assert_int_eq(best.move, 2);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

START_TEST(a_match_reports_a_refused_thread)
{
    bough_game game = nim_game();
    bough_search search = {.size = sizeof search, .depth = 2};
    bough_match match = {.size = sizeof match, .first = &search, .second = &search, .threads = 3};
    refuses_threads = true;
    calls_before_refusal = _i;
    FAILS(bough_play_match(&game, &(nim){30, 0}, &match, NULL, &error), BOUGH_ERROR_SYSTEM,
          "thread");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, best_move_survives_a_lack_of_memory);
    tcase_add_loop_test(tests, an_engine_survives_a_refused_thread, 0, 3);
    tcase_add_loop_test(tests, a_match_reports_a_refused_thread, 0, 2);
}
