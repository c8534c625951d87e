/* Finding a board, its patterns, and learning with them on a count of nodes, which repeats exactly.
 */
#include "learn/board_finder.h"
#include "network/network.h"
#include "support/rows.h"

static const rows empty;
static budget memory;

static const struct {
    rows_rules rules;
    uint32_t symmetries;
} layouts[] = {
    {{7, 7, 0, 1, 7}, 0xff},
    {{9, 5, 2, 1, 9}, 0x0f},
    {{6, 8, 1, 4, 6}, 0x0f},
    {{8, 8, 11, 1, 10}, 0xff},
    {{7, 6, 1, 2, 7, .has_gravity = true}, 1 | 1 << FLIPS_FILES},
    {{7, 7, 5, 0, 8}, 0xff},
    {{6, 7, 5, 0, 6, .has_gravity = true}, 1 | 1 << FLIPS_FILES},
    {{5, 5, 0, 1, 5, .has_dead_corner = true}, 1},
};

static board_layout find_board(const bough_game *game)
{
    rules r;
    board_layout b;
    bough_rules_init(&r, game, NULL, NULL, &(bough_error){0});
    OK(bough_budget_init(&memory, NULL, 0, &error));
    OK(bough_find_board(&r, &empty, &b, &memory, &error));
    return b;
}

START_TEST(a_board_is_found_however_it_is_laid_out)
{
    const rows_rules *r = &layouts[_i / 2].rules;
    bough_game game = rows_game(r, _i % 2);
    board_layout b = find_board(&game);
    uint8_t places[PLACES_ROOM];
    rows state = empty;
    ck_assert_int_eq(b.width, r->width);
    ck_assert_int_eq(b.height, r->height);
    ck_assert_int_eq(b.kinds, 3);
    ck_assert_int_eq(b.symmetries, layouts[_i / 2].symmetries);
    rows_play((void *)r, &state, 2 * 16 + 3);
    bough_read_board(&b, &game, &state, 0, places);
    ck_assert_int_eq(places[place_at(&b, 3, 2)], 1);
}

enum { SIDE = 7, SQUARES = SIDE * SIDE };

/* Beside its board, a state often keeps arrays of the same length. */
static int play_and_note(void *user, void *state, bough_move move)
{
    uint8_t *notes = ((rows *)state)->bytes + SQUARES + move / 16 * SIDE + move % 16;
    notes[0] = (uint8_t)(((rows *)state)->plies * 5 + 1);
    notes[SQUARES] = ((rows *)state)->plies % 3 + 1;
    return rows_play(user, state, move);
}

START_TEST(other_arrays_are_not_taken_for_the_board)
{
    bough_game game = rows_game(&(rows_rules){SIDE, SIDE, 0, 1, SIDE}, false);
    game.state_size += 2 * SQUARES;
    game.play = play_and_note;
    board_layout b = find_board(&game);
    ck_assert(b.source == IN_BYTES && b.offset + b.lead == offsetof(rows, bytes));
    ck_assert(b.width == SIDE && b.height == SIDE && b.kinds == 3);
}

static void swap_bitboards(rows *s)
{
    for (uint8_t *at = s->bytes + 5; at < s->bytes + 13; at++) {
        uint8_t first = at[0];
        at[0] = at[8];
        at[8] = first;
    }
}

/* The mover's stones are always in the first bitboard. */
static int play_and_swap(void *user, void *state, bough_move move)
{
    if (((rows *)state)->turn)
        swap_bitboards(state);
    rows_play(user, state, move);
    if (((rows *)state)->turn)
        swap_bitboards(state);
    return 0;
}

START_TEST(bitboards_may_trade_places_at_each_move)
{
    bough_game game = rows_game(&(rows_rules){7, 6, 5, 0, 8, .has_gravity = true}, false);
    game.play = play_and_swap;
    board_layout b = find_board(&game);
    ck_assert(b.source == IN_BITBOARDS && b.bitboards == 2 && b.width == 7 && b.height == 6);
}

static int compare_features(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static bough_network *network_of(const bough_game *game, const board_layout *b, size_t hidden)
{
    shape s = bough_shape_of(game, FROM_BYTES, hidden, false);
    ck_assert(bough_shape_add_board(&s, b));
    return bough_network_create(game, &s, &memory);
}

/* A hash of the sorted features of three stones, which `turn` turns about the point x, y. */
static uint64_t patterns_of(const bough_network *n, int x, int y, int turn, int third)
{
    static const int stones[3][2] = {{0, 0}, {1, 0}, {-1, 1}};
    uint8_t places[PLACES_ROOM] = {0};
    uint16_t features[MOST_WINDOWS];
    for (int i = 0; i < 3; i++) {
        int dx = stones[i][0];
        int dy = stones[i][1];
        apply_symmetry(turn, &dx, &dy);
        places[place_at(&n->shape.board, x + dx, y + dy)] = (uint8_t)(i == 2 ? third : 1 + i);
    }
    int count = bough_list_patterns(&n->patterns, &n->shape.board, n->shape.patterns.windows,
                                    places, features);
    qsort(features, (size_t)count, sizeof *features, compare_features);
    return hash_bytes(features, sizeof *features * (size_t)count);
}

START_TEST(a_shape_is_the_same_in_another_place_and_in_a_mirror)
{
    static const rows_rules r = {15, 15, 0, 1, 15};
    bough_game game = rows_game(&r, false);
    board_layout b = {IN_BYTES,          3, 1, 0, 0, 15, 15, 15, _i % 2 ? 0xff : 1, 3 + _i / 2,
                      {0, 1, 2, 3, 4, 5}};
    OK(bough_budget_init(&memory, NULL, 0, &error));
    bough_network *n = network_of(&game, &b, 32);
    uint64_t usual = patterns_of(n, 7, 7, 0, 1);
    ck_assert(patterns_of(n, 6, 8, 0, 1) == usual && patterns_of(n, 7, 7, 0, 2) != usual);
    for (int turn = 1; turn < SYMMETRIES; turn++)
        ck_assert_int_eq(patterns_of(n, 7, 7, turn, 1) == usual, _i % 2);
    bough_network_destroy(n);
}

static void check_sums(const bough_network *n, const bough_game *game, const rows *state,
                       const int16_t *sums)
{
    uint8_t places[PLACES_ROOM];
    uint16_t features[MOST_WINDOWS];
    bough_read_board(&n->shape.board, game, state, 0, places);
    int count = bough_list_patterns(&n->patterns, &n->shape.board, n->shape.patterns.windows,
                                    places, features);
    for (size_t unit = 0; unit < n->shape.hidden; unit++) {
        int sum = 0;
        for (int i = 0; i < count; i++)
            sum += n->rows[features[i] * n->shape.hidden + unit];
        REQUIRE(sums[unit] == sum, "unit %zu is %d, not %d", unit, sums[unit], sum);
    }
}

START_TEST(incremental_patterns_equal_those_of_the_whole_board_on_every_cpu_path)
{
    static _Alignas(64) unsigned char room[2][1 << 13];
    static _Alignas(64) rows state;
    setenv("BOUGH_CPU", (const char *[]){"baseline", "avx2", ""}[_i % 3], 1);
    bough_game game = rows_game(&layouts[_i / 2].rules, _i % 2);
    board_layout b = find_board(&game);
    bough_network *n = network_of(&game, &b, 32 * (size_t)(1 + _i % 4));
    uint64_t seed = 1;
    bough_move moves[100];
    for (size_t i = (n->patterns.nothing + 1) * n->shape.hidden;
         i < n->shape.features * n->shape.hidden; i++)
        n->rows[i] = (int16_t)(bough_random_below(&seed, 101) - 50);
    bough_accumulators_clear(n, (accumulator *)room[0]);
    for (int step = 0, at = 0; step < 300; step++) {
        int count = rows_moves(game.user, &state, moves, 100);
        int next = (int)bough_random_below(&seed, 2);
        if (count)
            rows_play(game.user, &state, moves[bough_random_below(&seed, (uint32_t)count)]);
        else
            state = empty;
        OK(network_update(n, &game, &state, (accumulator *)room[at], (accumulator *)room[next],
                          &error));
        check_sums(n, &game, &state, (const int16_t *)room[at = next]);
    }
    bough_network_destroy(n);
}

static const rows_rules small_board = {6, 6, 0, 1, 6};
static bough_learning_progress last;
static int promotions, opponents_moves;

static int watch(void *user, const bough_learning_progress *progress)
{
    last = *progress;
    promotions += progress->match && progress->kept;
    return 0;
}

static bough_status learn(const bough_game *game, const char *folder, bough_learning options)
{
    options.size = sizeof options;
    options.folder = folder;
    options.hidden = 32;
    options.on_progress = watch;
    return bough_learn(game, &empty, &options, &error);
}

static uint64_t hash_of_file(const char *path)
{
    static char bytes[1 << 22];
    return hash_bytes(bytes, read_file(path, bytes, sizeof bytes));
}

START_TEST(a_run_on_nodes_repeats_exactly_on_every_cpu_path)
{
    bough_game game = rows_game(&small_board, _i);
    OK(learn(&game, "first", (bough_learning){.nodes = 500000}));
    setenv("BOUGH_CPU", _i ? "baseline" : "avx2", 1);
    OK(learn(&game, "second", (bough_learning){.nodes = 500000}));
    ck_assert_int_gt(last.generation, 1);
    ck_assert(hash_of_file("first/latest.network") == hash_of_file("second/latest.network"));
    ck_assert(hash_of_file("first/journal.txt") == hash_of_file("second/journal.txt"));
    FAILS(learn(&game, "first", (bough_learning){.nodes = 1, .threads = 2}), BOUGH_ERROR_ARGUMENT,
          "one thread");
}

static int play_first_move(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    bough_move moves[100] = {0};
    rows_moves((void *)&small_board, bough_record_state(record), moves, 100);
    *move = moves[0];
    opponents_moves++;
    return 0;
}

/* The move that the priors favour, by the quick patterns alone or by all. */
static bough_move favourite(const bough_network *n, const bough_game *game, const rows *state,
                            bool only_quick)
{
    static uint8_t room[1024];
    bough_move moves[100] = {0};
    int32_t logits[100] = {0};
    int count = rows_moves(game->user, state, moves, 100);
    int best = 0;
    surroundings s = bough_surroundings_of(&n->shape.board, n->footprints, game, state, state->turn,
                                           0, memset(room, OFF_BOARD, sizeof room));
    bough_add_move_patterns(n, &s, state->turn, moves, count, only_quick, logits);
    for (int i = 0; i < count; i++)
        best = logits[i] > logits[best] ? i : best;
    return moves[best];
}

/* Of random games that their last move won, those in which the priors' favourite wins too. Priors
 * that know nothing get under a third. */
static int percent_of_wins_seen(const bough_network *n, const bough_game *game)
{
    uint64_t seed = 1;
    int seen = 0;
    for (int won = 0; won < 100;) {
        bough_move moves[100];
        rows state = empty;
        rows before = empty;
        for (int count; (count = rows_moves(game->user, &state, moves, 100));) {
            before = state;
            rows_play(game->user, &state, moves[bough_random_below(&seed, (uint32_t)count)]);
        }
        rows_play(game->user, &before, favourite(n, game, &before, false));
        won += state.won != 0;
        seen += state.won && before.won;
    }
    return seen;
}

static void check_knowledge(const bough_network *n, const bough_game *game)
{
    static const bough_move three_in_a_row[] = {0x21, 0x00, 0x22, 0x55, 0x23, 0x20};
    rows state = empty;
    bough_score score;
    bough_move first = favourite(n, game, &empty, true);
    ck_assert(first / 16 % 5 && first % 16 % 5); /* off the edge */
    for (int i = 0; i < COUNT_OF(three_in_a_row); i++)
        rows_play(game->user, &state, three_in_a_row[i]);
    ck_assert_int_gt(percent_of_wins_seen(n, game), 42);
    OK(bough_network_evaluate(n, game, &state, 0, &score, &error));
    ck_assert_int_gt(score, 100);
}

START_TEST(a_good_network_is_promoted_and_a_worse_one_is_not)
{
    bough_game game = rows_game(&small_board, false);
    bough_network *n;
    OK(learn(&game, "lessons", (bough_learning){.nodes = 6000000, .opponent = play_first_move}));
    ck_assert(promotions == 1 && opponents_moves > 0 && last.rated_games > 0);
    ck_assert(0 < last.elo_low && last.elo_low <= last.elo && last.elo <= last.elo_high);
    OK(bough_network_from_file(&game, "lessons/best.network", NULL, &n, &error));
    check_knowledge(n, &game);
    bough_network_destroy(n);

    uint64_t best = hash_of_file("lessons/best.network");
    OK(learn(&game, "novice", (bough_learning){.nodes = 1}));
    ck_assert_int_eq(rename("lessons/best.network", "novice/best.network"), 0);
    OK(learn(&game, "novice", (bough_learning){.nodes = 600000}));
    ck_assert(promotions == 1 && hash_of_file("novice/best.network") == best);
}

static void too_high_a_cell(void *user, const void *state, int player, uint8_t *out)
{
    rows_cells(user, state, player, out);
    out[7] = ((const rows *)state)->plies > 3 ? 3 : 0;
}

START_TEST(bad_cells_are_named)
{
    bough_game game = rows_game(&small_board, true);
    bough_network *n;
    bough_score score;
    OK(bough_check_game(&game, &empty, NULL, &error));
    OK(learn(&game, "lessons", (bough_learning){.nodes = 100000}));
    OK(bough_network_from_file(&game, "lessons/latest.network", NULL, &n, &error));
    game.cells = too_high_a_cell;
    FAILS(bough_check_game(&game, &empty, NULL, &error), BOUGH_ERROR_CALLBACK, "cells()");
    FAILS(learn(&game, "other", (bough_learning){.nodes = 100000}), BOUGH_ERROR_CALLBACK,
          "cells()");
    FAILS(bough_network_evaluate(n, &game, &(rows){.plies = 4}, 0, &score, &error),
          BOUGH_ERROR_CALLBACK, "cells()");
    game.board_width = 5;
    FAILS(bough_network_evaluate(n, &game, &empty, 0, &score, &error), BOUGH_ERROR_INPUT,
          "board of 6 by 6");
    game.cell_kinds = 1;
    FAILS(bough_check_game(&game, &empty, NULL, &error), BOUGH_ERROR_ARGUMENT, "cell_kinds");
    bough_network_destroy(n);
}

static bough_score first_file_wins(void *user, const void *state, int player)
{
    return owner_at(user, state, 0, 2) == 1 + player ? 1 : -1;
}

START_TEST(a_symmetry_must_keep_the_results)
{
    bough_game game = rows_game(&(rows_rules){5, 5, 0, 1, 5}, true);
    game.result = first_file_wins;
    ck_assert_int_eq(find_board(&game).symmetries, 1 | 1 << FLIPS_RANKS);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, a_board_is_found_however_it_is_laid_out, 0, 2 * COUNT_OF(layouts));
    tcase_add_loop_test(tests, a_shape_is_the_same_in_another_place_and_in_a_mirror, 0, 8);
    tcase_add_loop_test(
        tests, incremental_patterns_equal_those_of_the_whole_board_on_every_cpu_path, 0, 12);
    tcase_add_loop_test(tests, a_run_on_nodes_repeats_exactly_on_every_cpu_path, 0, 2);
    tcase_add_test(tests, a_good_network_is_promoted_and_a_worse_one_is_not);
    tcase_add_test(tests, other_arrays_are_not_taken_for_the_board);
    tcase_add_test(tests, bitboards_may_trade_places_at_each_move);
    tcase_add_test(tests, bad_cells_are_named);
    tcase_add_test(tests, a_symmetry_must_keep_the_results);
}
