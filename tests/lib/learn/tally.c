/* The tally of a game of dice: finding it, learning with it, and keeping it in a file. */
#include "learn/tally_finder.h"
#include "network/network.h"
#include "support/stakes.h"

static const stakes start = {.turns_left = 6};

static bough_status learn(const bough_game *game)
{
    bough_learning options = {
        .size = sizeof options, .folder = "lessons", .nodes = 400000, .hidden = 32};
    return bough_learn(game, &start, &options, &error);
}

static bough_network *taught(const bough_game *game)
{
    bough_network *n;
    OK(learn(game));
    OK(bough_network_from_file(game, "lessons/latest.network", NULL, &n, &error));
    return n;
}

/* Random play never scores 200, and a count of the turns lies beside the narrow score. */
START_TEST(the_tally_is_the_result_of_any_state)
{
    bough_game game = stakes_game(_i);
    bough_network *n = taught(&game);
    const tally *t = &n->shape.tally;
    stakes s = {.turns_left = 3};
    if (_i == NARROW)
        s.narrow = 200;
    else
        s = (stakes){{3000, _i == DIFFERENCE ? 700 : 0}, .turns_left = 3};
    for (int who = 0; who < (int)game.players; who++)
        ck_assert_int_eq(tally_of(t, &s, who), _i == DOUBLED ? 0 : stakes_result(NULL, &s, who));
    ck_assert_uint_eq(t->is_unseen, _i != WITH_A_GOAL && _i != DOUBLED);
    bough_network_destroy(n);
}

/* Each turn that is left is worth a stake of 3 times a die of 2. */
START_TEST(only_what_is_to_come_is_learned)
{
    bough_game game = stakes_game(SOLITAIRE);
    int worst = INT32_MAX;
    for (int lessons = 0; lessons < 40 && worst > 2; lessons++) {
        bough_network *n = taught(&game); /* which goes on from the file */
        worst = 0;
        for (int points = 10; points < 20000; points *= 7) {
            bough_score score;
            OK(bough_network_evaluate(n, &game, &(stakes){{(int16_t)points}, .turns_left = 4}, 0,
                                      &score, &error));
            worst = max_int(worst, abs(score - points - 24));
        }
        bough_network_destroy(n);
    }
    ck_assert_int_le(worst, 2);
}

START_TEST(a_tally_outside_the_state_is_refused)
{
    bough_game game = stakes_game(SOLITAIRE);
    bough_network *n = taught(&game);
    const tally good = n->shape.tally;
    const tally bad[] = {{2, 0, {{sizeof(stakes) + 1}}}, {4, 0, {{3}}}, {3, 0, {{4}}}};
    for (int i = 0; i <= COUNT_OF(bad); i++) {
        bough_network *read;
        n->shape.tally = i < COUNT_OF(bad) ? bad[i] : good;
        OK(bough_network_write(n, "changed.network", NULL, &n->memory, &error));
        bough_status status =
            bough_network_from_file(&game, "changed.network", NULL, &read, &error);
        if (i < COUNT_OF(bad))
            FAILS(status, BOUGH_ERROR_INPUT, "corrupt");
        else
            OK(status);
        bough_network_destroy(read);
    }
    bough_network_destroy(n);
}

static bough_status find_with(const bough_allocator *allocator)
{
    bough_game game = stakes_game(SOLITAIRE);
    rules r;
    budget memory;
    OK(bough_budget_init(&memory, allocator, 0, &error));
    bough_rules_init(&r, &game, NULL, NULL, &error);
    return bough_find_tally(&r, &start, &(tally){0}, &memory, &error);
}

START_TEST(a_lack_of_memory_is_reported)
{
    fail_each_allocation(find_with);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, the_tally_is_the_result_of_any_state, 0, STAKES_KINDS);
    tcase_add_test(tests, only_what_is_to_come_is_learned);
    tcase_add_test(tests, a_tally_outside_the_state_is_refused);
    tcase_add_test(tests, a_lack_of_memory_is_reported);
}
