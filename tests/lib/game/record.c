/* Game descriptions, records, transcripts and perft. */
#include "support/graph_game.h"
#include "support/nim.h"

START_TEST(a_missing_rule_is_named)
{
    bough_game games[] = {nim_game(), nim_game(), nim_game(), nim_game(), nim_game(), nim_game()};
    games[0].moves = NULL;
    games[1].play = NULL;
    games[2].player = NULL;
    games[3].result = NULL;
    games[4].state_size = 0;
    games[5].players = 9;
    const char *words[] = {"no moves callback",  "no play callback", "no player callback",
                           "no result callback", "state_size",       "players"};
    bough_move move;
    for (int i = 0; i < COUNT_OF(games); i++)
        FAILS(bough_best_move(&games[i], &(nim){5, 0}, 1, &move, &error), BOUGH_ERROR_ARGUMENT,
              words[i]);
}

START_TEST(a_record_plays_refuses_and_undoes)
{
    bough_game game = nim_game();
    bough_record *record = record_of(&game, &(nim){4, 0});
    bough_outcome outcome = {.size = sizeof outcome};
    FAILS(bough_record_undo(record, &error), BOUGH_ERROR_ILLEGAL_MOVE, "no move");
    OK(bough_record_play(record, 2, &error));
    FAILS(bough_record_play(record, 3, &error), BOUGH_ERROR_ILLEGAL_MOVE, "not legal");
    OK(bough_record_play(record, 2, &error));
    OK(bough_record_outcome(record, &outcome, &error));
    ck_assert(outcome.ending == BOUGH_ENDING_NO_MOVES && outcome.winner == 1 &&
              outcome.result == -1);
    FAILS(bough_record_play(record, 1, &error), BOUGH_ERROR_ILLEGAL_MOVE, "over");
    OK(bough_record_undo(record, &error));
    ck_assert(bough_record_plies(record) == 1 &&
              ((const nim *)bough_record_state(record))->stones == 2);
    ck_assert_ptr_null(bough_record_state_at(record, 2));
    bough_record_destroy(record);
}

START_TEST(play_goes_on_past_a_repetition)
{
    graph g = {{{0, 0, 2, {1, 2}}, {1, 0, 1, {0}}, {1, 1}}};
    bough_game game = graph_game(&g, 0);
    game.repetitions = 3;
    bough_record *record = record_of(&game, &graph_start);
    bough_outcome outcome = {.size = sizeof outcome};
    for (int ply = 1; ply <= 4; ply++) {
        OK(bough_record_play(record, 0, &error));
        OK(bough_record_outcome(record, &outcome, &error));
        ck_assert_int_eq(outcome.ending, ply == 4 ? BOUGH_ENDING_REPETITION : BOUGH_ENDING_NONE);
    }
    ck_assert_int_eq(search_record(&game, record, (bough_search){.depth = 3}).move, 1);
    OK(bough_record_play(record, 1, &error));
    bough_record_destroy(record);
}

START_TEST(perft_counts_sequences)
{
    bough_game game = nim_game();
    uint64_t leaves;
    OK(bough_perft(&game, &(nim){30, 0}, 7, NULL, &leaves, &error));
    ck_assert_int_eq(leaves, 2187);
    game.max_moves = 2;
    FAILS(bough_perft(&game, &(nim){30, 0}, 2, NULL, &leaves, &error), BOUGH_ERROR_CALLBACK,
          "max_moves of 2");
}

static bough_status use_everything(const bough_allocator *allocator)
{
    bough_game game = nim_game();
    bough_game_check check = {.size = sizeof check, .games = 1, .allocator = allocator};
    bough_record *record = NULL;
    uint64_t leaves;
    bough_status status = bough_perft(&game, &(nim){9, 0}, 3, allocator, &leaves, &error);
    if (!status && !(status = bough_check_game(&game, &(nim){9, 0}, &check, &error)))
        status = bough_record_create(&game, &(nim){200, 0}, allocator, &record, &error);
    for (uint32_t ply = 0; ply < 200 && !status; ply++) {
        status = bough_record_play(record, 1, &error);
        REQUIRE(bough_record_plies(record) == ply + !status, "a failed move changed the record");
    }
    bough_record_destroy(record);
    return status;
}

START_TEST(any_allocation_may_fail)
{
    fail_each_allocation(use_everything);
}

/* Every block moves, and what it leaves behind is overwritten. */
static void *move_block(void *user, void *block, size_t old_size, size_t new_size)
{
    void *moved = new_size ? malloc(new_size) : NULL;
    if (moved && block)
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
    for (size_t i = 0; i < old_size; i++)
        ((volatile char *)block)[i] = '#';
    free(block);
    return moved;
}

START_TEST(a_transcript_takes_its_own_texts_back)
{
    bough_allocator moving = {.size = sizeof moving, .resize = move_block};
    bough_transcript *game;
    bough_item item;
    OK(bough_transcript_create(&moving, &game, &error));
    OK(bough_transcript_set_tag(game, "White", "Bough", &error));
    for (uint32_t i = 0; i < 300; i++) {
        char name[16];
        snprintf(name, sizeof name, "Copy%u", i);
        OK(bough_transcript_set_tag(game, name, bough_transcript_tag(game, "White"), &error));
        ck_assert_str_eq(bough_transcript_tag(game, name), "Bough");
        OK(bough_transcript_set_tag(game, bough_transcript_tag_name(game, i + 1), name, &error));
        ck_assert_str_eq(bough_transcript_tag_name(game, i + 1), name);
        OK(bough_transcript_append(game, BOUGH_ITEM_COMMENT, 0, bough_transcript_tag(game, name),
                                   &error));
        ck_assert(bough_transcript_item(game, i, &item));
        ck_assert_str_eq(item.text, name);
    }
    bough_transcript_destroy(game);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_missing_rule_is_named);
    tcase_add_test(tests, a_record_plays_refuses_and_undoes);
    tcase_add_test(tests, play_goes_on_past_a_repetition);
    tcase_add_test(tests, perft_counts_sequences);
    tcase_add_test(tests, a_transcript_takes_its_own_texts_back);
    tcase_add_test(tests, any_allocation_may_fail);
}
