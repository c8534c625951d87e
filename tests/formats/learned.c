/* What learning wrote, which every later version must open. The files are never changed. */
#include "network/network.h"
#include "support/ladder.h"
#include "support/rows.h"
#include "support/stakes.h"

#include <sys/stat.h>

START_TEST(a_network_gives_the_same_value_and_priors)
{
    static const struct {
        const char *path;
        int kind;
        int64_t output;
        int32_t logits[3];
    } samples[] = {
        {SAMPLES "/1.1-ladder-bytes.network", FOR_THREE, -22338, {-665, -666, 697}},
        {SAMPLES "/1.1-ladder-margins.network", FOR_MARGINS, 13360, {-921, -865, 896}},
        {SAMPLES "/1.1-ladder-features.network", WITH_FEATURES, 135676, {-1018, -971, 1097}}};
    static _Alignas(64) unsigned char room[1 << 14], state[64];
    accumulator *accumulators = (accumulator *)room;
    bough_game game;
    bough_network *n;
    make_ladder(&game, samples[_i].kind);
    OK(bough_network_from_file(&game, samples[_i].path, NULL, &n, &error));
    ladder ahead = {{4, 3, 3}, .plies = (uint8_t)(2 * game.players)};
    bough_accumulators_clear(n, accumulators);
    OK(network_update(n, &game, memcpy(state, &ahead, sizeof ahead), accumulators, accumulators,
                      &error));
    ck_assert_int_eq(network_output(n, accumulators, 0, 0), samples[_i].output);
    for (bough_move move = 0; move < 3; move++) {
        uint16_t slot = move_slot(0, move);
        int32_t logit = n->move_biases[slot] + n->pairs[pair_slot(move_slot(0, 2), slot)];
        n->kernels.policy_logits(n, accumulator_of(n, accumulators, 0), &slot, 1, &logit);
        ck_assert_int_eq(logit, samples[_i].logits[move]);
    }
    bough_network_destroy(n);
}

static const rows_rules five_by_five = {5, 5, 0, 1, 5};

/* The first player has three in a row, and the priors know how to make it four. */
START_TEST(a_network_with_patterns_gives_the_same_value_and_priors)
{
    static const bough_move opening[] = {0x21, 0x00, 0x22, 0x44, 0x23, 0x20};
    static uint8_t room[1024];
    bough_game game = rows_game(&five_by_five, false);
    rows state = {0};
    bough_network *n;
    bough_score score;
    int32_t logits[2] = {0};
    OK(bough_network_from_file(&game, SAMPLES "/1.2-rows.network", NULL, &n, &error));
    for (int i = 0; i < COUNT_OF(opening); i++)
        rows_play(game.user, &state, opening[i]);
    OK(bough_network_evaluate(n, &game, &state, 0, &score, &error));
    surroundings s = bough_surroundings_of(&n->shape.board, n->footprints, &game, &state, 0, 0,
                                           memset(room, OFF_BOARD, sizeof room));
    bough_add_move_patterns(n, &s, 0, (bough_move[]){0x24, 0x04}, 2, false, logits);
    ck_assert_msg(score == 269 && logits[0] == 23 && logits[1] == -658, "%d, %d and %d", score,
                  logits[0], logits[1]);
    bough_network_destroy(n);
}

/* The network says what three more turns are worth, and the tally adds the lead so far. */
START_TEST(a_network_with_a_tally_gives_the_same_value)
{
    bough_game game = stakes_game(DIFFERENCE);
    bough_network *n;
    bough_score score;
    OK(bough_network_from_file(&game, SAMPLES "/1.2-stakes.network", NULL, &n, &error));
    OK(bough_network_evaluate(n, &game, &(stakes){{3000, 700}, .turns_left = 3, .turn = 1}, 0,
                              &score, &error));
    ck_assert_int_eq(score, 2291); /* best play gives 2294 */
    bough_network_destroy(n);
}

static int stop_at_once(void *seen, const bough_learning_progress *progress)
{
    *(bough_learning_progress *)seen = *progress;
    return 1;
}

START_TEST(a_folder_goes_on_from_its_journal)
{
    bough_game game;
    bough_learning_progress seen = {0};
    bough_learning learning = {
        .size = sizeof learning, .folder = "old", .on_progress = stop_at_once, .user = &seen};
    make_ladder(&game, FOR_THREE);
    game = _i ? rows_game(&five_by_five, false) : game;
    ck_assert(!mkdir("old", 0700));
    char text[1024];
    const char *journal = _i ? SAMPLES "/1.2-journal.txt" : SAMPLES "/1.1-journal.txt";
    write_file("old/journal.txt", text, read_file(journal, text, sizeof text));
    OK(bough_learn(&game, &(rows){0}, &learning, &error)); /* all zeros start either game */
    ck_assert_int_eq(seen.generation, _i ? 18 : 10);
    ck_assert_int_ge(seen.positions, _i ? 155340 : 9889);
    ck_assert(seen.seconds >= (_i ? 3.88 : 1.47));
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, a_network_gives_the_same_value_and_priors, 0, 3);
    tcase_add_test(tests, a_network_with_patterns_gives_the_same_value_and_priors);
    tcase_add_test(tests, a_network_with_a_tally_gives_the_same_value);
    tcase_add_loop_test(tests, a_folder_goes_on_from_its_journal, 0, 2);
}
