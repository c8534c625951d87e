/* The least memory and stack that doc/installing.md states for tic-tac-toe. */
#define main tic_tac_toe_main
#include "../../../examples/tutorial/tic-tac-toe.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#include "support/testing.h"

#include <pthread.h>

enum { STACK_BYTES = 1 << 20, PAINT = 0xa5 };

static const struct {
    size_t memory_kib, stack_kib;
} needs[] = {[BOUGH_SELECTIVE] = {104, 24},   [BOUGH_MINIMAX] = {104, 24},
             [BOUGH_ALPHABETA] = {104, 24},   [BOUGH_SOLVE] = {104, 24},
             [BOUGH_MONTE_CARLO] = {576, 24}, [BOUGH_PROOF_NUMBER] = {104, 24}};

static const bough_game noughts = {.size = sizeof noughts,
                                   .state_size = sizeof(board),
                                   .moves = moves,
                                   .play = play,
                                   .player = player,
                                   .result = result};

typedef struct host {
    uint32_t algorithm;
    ledger memory;
    bough_outcome outcome;
    unsigned char *stack_top;
} host;

static void *play_both_sides(void *argument)
{
    host *h = argument;
    h->stack_top = __builtin_frame_address(0);
    bough_engine_options options = {.size = sizeof options,
                                    .memory_limit = 1024 * (needs[h->algorithm].memory_kib - 4),
                                    .table_bytes = h->algorithm == BOUGH_MONTE_CARLO ? 32 << 10 : 0,
                                    .allocator = open_ledger(&h->memory, 0)};
    bough_search search = {.size = sizeof search, .algorithm = h->algorithm, .nodes = 1000000};
    bough_line best = {.size = sizeof best};
    bough_record *record;
    bough_engine *engine;
    OK(bough_record_create(&noughts, &(board){0}, options.allocator, &record, &error));
    OK(bough_engine_create(&noughts, &options, &engine, &error));
    while (!h->outcome.ending) {
        OK(bough_engine_search(engine, record, &search, &best, &error));
        OK(bough_record_play(record, best.move, &error));
        OK(bough_record_outcome(record, &h->outcome, &error));
    }
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return NULL;
}

START_TEST(tic_tac_toe_is_drawn_on_a_small_host)
{
    host h = {(uint32_t)_i, .outcome.size = sizeof h.outcome};
    unsigned char *stack = memset(aligned_alloc(4096, STACK_BYTES), PAINT, STACK_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, STACK_BYTES);
    ck_assert_int_eq(pthread_create(&thread, &attributes, play_both_sides, &h), 0);
    pthread_join(thread, NULL);
    /* The proof-number search looks only for wins, so it need not hold the draw. */
    ck_assert(h.outcome.winner == -1 || _i == BOUGH_PROOF_NUMBER);
    ck_assert_uint_le(h.memory.peak, 1024 * needs[_i].memory_kib);
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    const unsigned char *deepest = stack;
    while (*deepest == PAINT)
        deepest++;
    ck_assert_uint_le(h.stack_top - deepest, 1024 * needs[_i].stack_kib);
#endif
    free(stack);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, tic_tac_toe_is_drawn_on_a_small_host, 0, COUNT_OF(needs));
}
