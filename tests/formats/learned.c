/* What learning wrote, which every later version must open. The files are never changed. */
#include "network/network.h"
#include "support/ladder.h"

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
    ck_assert(!mkdir("old", 0700));
    char text[256];
    FILE *from = fopen(SAMPLES "/1.1-journal.txt", "rb");
    FILE *to = fopen("old/journal.txt", "wb");
    ck_assert(from && to);
    fwrite(text, 1, fread(text, 1, sizeof text, from), to);
    ck_assert(!fclose(from) && !fclose(to));
    OK(bough_learn(&game, &(ladder){0}, &learning, &error));
    ck_assert_int_eq(seen.generation, 10);
    ck_assert_int_ge(seen.positions, 9889);
    ck_assert(seen.seconds >= 1.47);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, a_network_gives_the_same_value_and_priors, 0, 3);
    tcase_add_test(tests, a_folder_goes_on_from_its_journal);
}
