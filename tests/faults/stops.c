/* Breaks each long call off at its Nth step, for many N. Nothing may leak, and what the call was
 * given must still give right answers. */
#include "support/graph_game.h"
#include "support/nim.h"

#include <bough/checkers.h>
#include <bough/chess.h>
#include <bough/mine.h>

typedef struct fuse {
    long steps_left;
    bough_engine *engine;
} fuse;

static void stop_when_burnt(void *user, const bough_trace_event *event)
{
    fuse *f = user;
    if (f->steps_left-- == 0)
        bough_engine_stop(f->engine);
}

/* The table is kept throughout, so anything unfinished that was stored in it would show. */
START_TEST(a_stopped_search_leaves_no_false_knowledge)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        graph g = random_graph(seed, false);
        bough_game game = graph_game(&g, seed % 2 ? BOUGH_MARGIN_COUNTS : 0);
        bough_engine_options options = {.size = sizeof options, .table_bytes = 4096};
        bough_record *record = record_of(&game, &graph_start);
        int truth = graph_value(&g, &game, 0, GRAPH_NODES, 0, (int[GRAPH_NODES]){0});
        fuse f;
        OK(bough_engine_create(&game, &options, &f.engine, &error));
        for (long nth = 1; nth < 200; nth += 1 + nth / 8) {
            bough_search whole = {.size = sizeof whole, .algorithm = (uint32_t)_i};
            bough_search cut = whole;
            bough_line best = {.size = sizeof best};
            f.steps_left = nth;
            cut.nodes = nth % 2 ? (uint64_t)nth : 0;
            cut.on_trace = nth % 2 ? NULL : stop_when_burnt;
            cut.user = &f;
            OK(bough_engine_clear(f.engine, &error));
            OK(bough_engine_search(f.engine, record, &cut, &best, &error));
            REQUIRE(best.move < (bough_move)g.nodes[0].edge_count, "the move is not legal");
            OK(bough_engine_search(f.engine, record, &whole, &best, &error));
            int value = line_value(&best, g.nodes[0].player);
            /* The selective search may settle for a slower win. */
            REQUIRE(value == truth ||
                        (_i == BOUGH_SELECTIVE && best.distance && (value > 0) == (truth > 0)),
                    "graph %d is worth %d, not %d, after a stop at %ld", (int)seed, truth, value,
                    nth);
        }
        bough_engine_destroy(f.engine);
        bough_record_destroy(record);
    }
}

static long plays_left;

static int play_until_tired(void *user, void *state, bough_move move)
{
    return plays_left-- == 0 ? -7 : nim_play(user, state, move);
}

static const nim pile = {20, 0};

static bough_status count_leaves(const bough_game *game, const bough_allocator *allocator)
{
    return bough_perft(game, &pile, 7, allocator, &(uint64_t){0}, &error);
}

static bough_status check_game(const bough_game *game, const bough_allocator *allocator)
{
    bough_game_check check = {.size = sizeof check, .games = 9, .allocator = allocator};
    return bough_check_game(game, &pile, &check, &error);
}

static bough_status find_best_move(const bough_game *game, const bough_allocator *allocator)
{
    return bough_best_move(game, &(nim){9, 0}, 200, &(bough_move){0}, &error);
}

static bough_status play_a_match(const bough_game *game, const bough_allocator *allocator)
{
    bough_search search = {.size = sizeof search, .depth = 3};
    bough_engine_options small = {.size = sizeof small, .table_bytes = 4096};
    bough_match match = {.size = sizeof match,
                         .games = 4,
                         .first = &search,
                         .second = &search,
                         .first_engine = &small,
                         .second_engine = &small,
                         .allocator = allocator};
    return bough_play_match(game, &pile, &match, NULL, &error);
}

/* Each run goes on with the file that the last one left. */
static bough_status play_self(const bough_game *game, const bough_allocator *allocator)
{
    bough_selfplay options = {.size = sizeof options,
                              .path = "games",
                              .positions = 300,
                              .nodes = 30,
                              .random_plies = 2,
                              .allocator = allocator};
    return bough_play_self(game, &pile, &options, &error);
}

static bough_status (*const calls[])(const bough_game *game, const bough_allocator *allocator) = {
    count_leaves, check_game, find_best_move, play_a_match, play_self};

START_TEST(any_callback_may_abort)
{
    bough_game game = learning_nim();
    game.play = play_until_tired;
    for (long nth = 0;; nth += 1 + nth / 8) {
        ledger l;
        plays_left = nth;
        bough_status status = calls[_i](&game, open_ledger(&l, 0));
        REQUIRE(l.live == 0, "memory leaked after %ld moves", nth);
        if (plays_left >= 0) {
            OK(status);
            break;
        }
        FAILS(status, BOUGH_ERROR_CALLBACK, "play()");
    }
}

typedef struct failing_input {
    const char *text;
    size_t left;
} failing_input;

static int64_t read_until_broken(void *user, char *out, size_t capacity)
{
    failing_input *in = user;
    if (in->left-- == 0)
        return -1;
    *out = *in->text++;
    return 1;
}

/* A game that was cut short must not pass for a whole one. */
START_TEST(a_read_may_fail_at_any_byte)
{
    static const char *const texts[] = {"[A \"é\"]\n1. e4 {a\nb} (1. d4)\ne5\n",
                                        "[A \"b\"]\n1. 11-15\n22-18\n",
                                        "\n7k/8/6K1/8/8/8/8/R7 w - - dm 1", "2\n0 *\n1 0\n"};
    bough_transcript *game;
    OK(bough_transcript_create(NULL, &game, &error));
    for (size_t nth = 0; nth <= strlen(texts[_i]); nth++) {
        failing_input in = {texts[_i], nth};
        bough_reader *reader;
        bough_mine *mine;
        OK(bough_reader_create(read_until_broken, &in, NULL, &reader, &error));
        bough_status status = _i == 0   ? bough_chess_read_pgn(reader, game, &error)
                              : _i == 1 ? bough_checkers_read_pdn(reader, 0, game, NULL, &error)
                              : _i == 2 ? bough_chess_read_epd(reader, game, &error)
                                        : bough_mine_read(reader, NULL, &mine, &error);
        FAILS(status, BOUGH_ERROR_SYSTEM, "could not be read");
        bough_reader_destroy(reader);
    }
    bough_transcript_destroy(game);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, a_stopped_search_leaves_no_false_knowledge, 0, BOUGH_SOLVE + 1);
    tcase_add_loop_test(tests, any_callback_may_abort, 0, COUNT_OF(calls));
    tcase_add_loop_test(tests, a_read_may_fail_at_any_byte, 0, 4);
}
