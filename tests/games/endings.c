/* The endings of chess and checkers: published counts, and claims under the real draw rules. */
#include "support/endings.h"

#include <bough/checkers.h>
#include <bough/chess.h>

typedef union position {
    bough_chess_position chess;
    bough_checkers_position checkers;
} position;

/* Sums of the slices whose names have so many letters before and after the "v". */
static bough_database_progress sums[4][4];

static int add_up(void *user, const bough_database_progress *p)
{
    if (p->event != BOUGH_DATABASE_SLICE || (user && strcmp(p->slice, user) != 0))
        return 0;
    size_t own = strcspn(p->slice, "v");
    bough_database_progress *sum = &sums[own][strlen(p->slice) - own - 1];
    sum->wins += p->wins;
    sum->losses += p->losses;
    sum->draws += p->draws;
    sum->longest_win = p->longest_win > sum->longest_win ? p->longest_win : sum->longest_win;
    return 0;
}

static void expect_sum(int own, int other, const uint64_t wanted[4])
{
    const bough_database_progress *s = &sums[own][other];
    const uint64_t got[4] = {s->wins, s->losses, s->draws, s->longest_win};
    for (int i = 0; i < COUNT_OF(got); i++)
        ck_assert_uint_eq(got[i], wanted[i]);
}

/* The second time there is no room for the way back. */
START_TEST(english_has_the_counts_of_an_independent_builder)
{
    const bough_game *game = bough_checkers_game(BOUGH_CHECKERS_ENGLISH);
    OK(build_into(
        "d", game, NULL,
        (bough_database_options){
            .pieces = 3, .threads = 2, .memory_limit = _i ? 700000 : 0, .on_progress = add_up}));
    expect_sum(1, 1, (uint64_t[]){716, 402, 2370, 13});
    expect_sum(2, 1, (uint64_t[]){97740, 15, 261, 61});
    expect_sum(1, 2, (uint64_t[]){2510, 87290, 8216, 13});
    OK(verify("d", game, NULL));
}

START_TEST(chess_has_its_published_counts)
{
    static const char *const names[] = {"KQvK", "KRvK", "KPvK"};
    static const uint64_t counts[][4] = {
        {144508, 0, 0, 19}, {175168, 0, 0, 31}, {124960, 0, 38368, 55}};
    OK(build_into("d", bough_chess_game(), NULL,
                  (bough_database_options){
                      .slice = names[_i], .on_progress = add_up, .user = (void *)names[_i]}));
    expect_sum(2, 1, counts[_i]);
}

static const bough_game *game_number(int index)
{
    return index > BOUGH_CHECKERS_ITALIAN ? bough_chess_game() : bough_checkers_game(index);
}

static position from_text(const bough_game *game, const char *text)
{
    position p;
    REQUIRE(game->state_from_text(NULL, &p, text) == 0, "%s is no position", text);
    return p;
}

static void expect_round_trip(const bough_game *game, const bough_slice *s, uint64_t number)
{
    const bough_numbering *n = game->numbering;
    position p;
    char text[256];
    if (!n->set_up(NULL, s->id, number, &p))
        return;
    game->state_text(NULL, &p, BOUGH_FOR_MACHINES, text, sizeof text);
    position read = from_text(game, text);
    REQUIRE(memcmp(&p, &read, game->state_size) == 0, "%s is set up otherwise than read", text);
    REQUIRE(n->slice_of(NULL, &p) == (int)s->id && n->number_of(NULL, &p) == number,
            "%s does not get its number back", text);
}

START_TEST(numbers_and_positions_go_back_and_forth)
{
    static bough_slice slices[256];
    const bough_game *game = game_number(_i);
    uint64_t seed = 1;
    for (int pieces = 0; pieces <= 7; pieces++)
        for (int i = game->numbering->slices(NULL, pieces, slices, COUNT_OF(slices)); i-- > 0;)
            for (int k = 0; k < 100; k++)
                expect_round_trip(game, &slices[i],
                                  k ? bough_random(&seed) % slices[i].count : slices[i].count - 1);
}

START_TEST(the_right_to_take_en_passant_has_a_number_of_its_own)
{
    const bough_game *game = bough_chess_game();
    position with = from_text(game, "8/8/8/8/4pP2/8/k7/7K b - f3");
    position without = from_text(game, "8/8/8/8/4pP2/8/k7/7K b - -");
    position mirrored = from_text(game, "k7/7K/8/2pP4/8/8/8/8 w - c6");
    uint64_t (*number_of)(void *, const void *) = game->numbering->number_of;
    ck_assert(number_of(NULL, &with) != number_of(NULL, &without));
    ck_assert(number_of(NULL, &with) == number_of(NULL, &mirrored));
    position castling = from_text(game, "4k3/8/8/8/8/8/8/R3K3 b Q -");
    ck_assert_int_eq(game->numbering->slice_of(NULL, &castling), 0);
}

static position with_count(const bough_game *game, const position *p, uint32_t plies_left)
{
    char text[256];
    int length = game->state_text(NULL, p, BOUGH_FOR_MACHINES, text, sizeof text);
    if (game == bough_chess_game())
        sprintf(text + length - 3, "%u 1", game->claim_plies - plies_left);
    else if (game->claim_plies)
        sprintf(text + length, ":H%u", game->claim_plies - plies_left);
    return from_text(game, text);
}

/* Alpha-beta without a database knows all the rules, and nothing else. */
START_TEST(a_claim_holds_under_the_real_rules)
{
    static bough_slice slices[32];
    const bough_game *game = game_number(_i);
    const char *name = _i > BOUGH_CHECKERS_ITALIAN ? "KRvK" : "KKvK";
    bough_database *d = database_of("d", game, NULL, (bough_database_options){.slice = name});
    const bough_slice *s = slices + game->numbering->slices(NULL, 3, slices, COUNT_OF(slices));
    while (strcmp((--s)->name, name) != 0)
        continue;
    uint64_t seed = 1;
    for (int tried = 0; tried < 40;) {
        position p;
        if (!game->numbering->set_up(NULL, s->id, bough_random(&seed) % s->count, &p) ||
            entry_of(d, &p).verdict != BOUGH_WIN || entry_of(d, &p).distance > 7)
            continue;
        uint32_t distance = entry_of(d, &p).distance;
        p = with_count(game, &p, 1 + (uint32_t)tried++ % 8);
        bough_line claim = look_up(game, d, &p, (bough_search){.depth = 1});
        bough_search exact = {.algorithm = BOUGH_ALPHABETA,
                              .depth = claim.distance ? claim.distance : distance};
        bough_line truth = search_state(game, &p, exact);
        ck_assert_int_eq(claim.verdict == BOUGH_WIN, truth.verdict == BOUGH_WIN);
        ck_assert_uint_eq(claim.distance, truth.distance);
        if (claim.distance == distance)
            expect_whole_line(game, &p, &claim);
    }
    bough_database_destroy(d);
}

/* The only mate in two goes through a position that has already arisen twice. */
START_TEST(a_repetition_spoils_a_claim)
{
    static const char *const moves[] = {"Kg8", "Ra2", "Kh8", "Ra1", "Kg8", "Kg5", "Kh8"};
    const bough_game *game = bough_chess_game();
    bough_database *d = database_of("d", game, NULL, (bough_database_options){.slice = "KRvK"});
    position p = from_text(game, "7k/8/6K1/8/8/8/8/R7 b - -");
    bough_record *record = record_of(game, &p);
    for (int i = 0; i < COUNT_OF(moves); i++) {
        bough_move move;
        OK(bough_chess_read_move(bough_record_state(record), moves[i], &move, &error));
        OK(bough_record_play(record, move, &error));
    }
    ck_assert_uint_eq(entry_of(d, bough_record_state(record)).distance, 3);
    bough_line best = search_knowing(game, record, (bough_engine_options){.database = d},
                                     (bough_search){.depth = 6});
    char text[8];
    game->move_text(NULL, bough_record_state(record), best.move, BOUGH_FOR_PEOPLE, text,
                    sizeof text);
    ck_assert(best.score > 0 && best.distance != 3);
    ck_assert_str_ne(text, "Kg6");
    bough_database_destroy(d);
    bough_record_destroy(record);
}

START_TEST(self_play_uses_a_database)
{
    const bough_game *game = bough_chess_game();
    bough_database *d = database_of("d", game, NULL, (bough_database_options){.slice = "KRvK"});
    position p = from_text(game, "8/8/8/4k3/8/8/8/R3K3 w - -");
    bough_engine_options engine = {.size = sizeof engine, .database = d};
    bough_selfplay options = {
        .size = sizeof options, .path = "games", .positions = 200, .nodes = 20, .engine = &engine};
    OK(bough_play_self(game, &p, &options, &error));
    bough_database_destroy(d);

    FILE *file = fopen("d/KvKR.endings", "r+b");
    ck_assert(file && fseek(file, 9000, SEEK_SET) == 0 && fputs("damage", file) >= 0 &&
              fclose(file) == 0);
    OK(bough_database_open(game, "d", NULL, &d, &error));
    engine.database = d;
    options.positions = 2000;
    FAILS(bough_play_self(game, &p, &options, &error), BOUGH_ERROR_INPUT,
          "KvKR.endings is damaged");
    bough_database_destroy(d);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, english_has_the_counts_of_an_independent_builder, 0, 2);
    tcase_add_loop_test(tests, chess_has_its_published_counts, 0, 3);
    tcase_add_loop_test(tests, numbers_and_positions_go_back_and_forth, 0,
                        BOUGH_CHECKERS_ITALIAN + 2);
    tcase_add_test(tests, the_right_to_take_en_passant_has_a_number_of_its_own);
    tcase_add_loop_test(tests, a_claim_holds_under_the_real_rules, 0, BOUGH_CHECKERS_ITALIAN + 2);
    tcase_add_test(tests, a_repetition_spoils_a_claim);
    tcase_add_test(tests, self_play_uses_a_database);
}
