/* The hand-written evaluation. */
#include "helpers.h"

#include <ctype.h>

static bough_score for_white(const bough_chess_position *p)
{
    return bough_chess_game()->evaluate(NULL, p, BOUGH_CHESS_WHITE);
}

static bough_chess_position with_colours_flipped(const bough_chess_position *p)
{
    char fen[BOUGH_CHESS_TEXT_SIZE];
    char *end = fen;
    for (int square = 0; square < 64; square++) {
        int owner;
        char letter = "1PNBRQK"[bough_chess_piece_at(p, square, &owner)];
        *end++ = (char)(owner == BOUGH_CHESS_WHITE ? tolower(letter) : letter);
        if (square % 8 == 7)
            *end++ = square < 63 ? '/' : ' ';
    }
    snprintf(end, 2, "%c", "bw"[bough_chess_player(p)]);
    return at(fen);
}

static void check_position(const bough_chess_position *p)
{
    bough_chess_position flipped = with_colours_flipped(p);
    REQUIRE(for_white(p) == -for_white(&flipped), "%s is not symmetric", fen_of(p));
    bough_score total = 0;
    bough_score term;
    for (uint32_t i = 0; bough_chess_term(p, i, &term); i++)
        total += term;
    REQUIRE(total == for_white(p), "the terms of %s do not add up", fen_of(p));
}

START_TEST(it_is_symmetric_and_the_sum_of_its_terms)
{
    wander(60, check_position);
}

static bough_score term_in(const char *fen, const char *name)
{
    bough_chess_position p = at(fen);
    bough_score score = 0;
    for (uint32_t i = 0; strcmp(bough_chess_term(&p, i, &score), name) != 0; i++)
        continue;
    return score;
}

static const struct {
    const char *fen, *term;
    int low, high;
} expectations[] = {
    {"1n2k3/8/8/8/8/8/8/2B1K3 w", "material", 1, 50},
    {"4k3/ppp5/8/8/8/8/8/1N2K3 w", "material", 1, 100},
    {"r3k3/p7/8/8/8/8/8/1NB1K3 w", "material", 1, 150},
    {"r3k2r/8/8/8/8/8/P7/3QK3 w", "material", -50, 120},
    {"1nb1k3/8/8/8/8/8/8/2B1KB2 w", "material", 50, 100},
    {"4k3/8/8/3q4/8/2N5/8/4K3 w", "threats", 20, 100},
    {"4k3/7p/P7/8/8/8/8/4K3 w", "passed pawns", 50, 900},
    {"4k3/ppp5/8/8/8/P7/P1P5/4K3 w", "pawn structure", -100, -20},
    {"r2q1rk1/pp6/8/8/8/8/5PPP/R2Q1RK1 w", "king safety", 30, 300},
};

START_TEST(each_term_points_the_right_way)
{
    bough_score score = term_in(expectations[_i].fen, expectations[_i].term);
    ck_assert_msg(score >= expectations[_i].low && score <= expectations[_i].high, "%s: %d",
                  expectations[_i].fen, score);
}

static const char *const drawn[] = {"4k3/8/8/8/8/8/8/1N2K1N1 w", "4k3/4b3/8/8/8/8/8/R3K3 w",
                                    "k7/8/8/P7/8/8/8/2B1K3 w", "r3k3/8/8/8/8/8/8/RN2K3 w"};

START_TEST(drawn_material_is_not_overrated)
{
    bough_chess_position p = at(drawn[_i]);
    ck_assert_int_lt(abs(for_white(&p)), 60);
}

static const char *const won[] = {"8/8/8/4k3/8/8/8/KQ6 w", "8/8/8/4k3/8/8/8/KR6 w",
                                  "8/8/8/4k3/8/8/8/KBB5 w"};

START_TEST(a_bare_king_is_mated)
{
    bough_record *record = after(won[_i], "");
    bough_outcome outcome = {.size = sizeof outcome};
    while (!outcome.ending) {
        OK(bough_record_play(
            record, search_record(bough_chess_game(), record, (bough_search){.nodes = 30000}).move,
            &error));
        OK(bough_record_outcome(record, &outcome, &error));
    }
    ck_assert_int_eq(outcome.winner, BOUGH_CHESS_WHITE);
    bough_record_destroy(record);
}

START_TEST(a_mate_by_checks_is_found_whatever_it_costs)
{
    bough_record *record = after("r3n1rk/pq3p1p/4p1pQ/4P3/8/4BR2/PP3PP1/6K1 w", "");
    bough_line best = search_record(bough_chess_game(), record, (bough_search){.nodes = 300000});
    ck_assert_int_eq(best.verdict, BOUGH_WIN);
    ck_assert_int_eq(best.distance, 7);
    bough_record_destroy(record);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_is_symmetric_and_the_sum_of_its_terms);
    tcase_add_loop_test(tests, each_term_points_the_right_way, 0, COUNT_OF(expectations));
    tcase_add_loop_test(tests, drawn_material_is_not_overrated, 0, COUNT_OF(drawn));
    tcase_add_loop_test(tests, a_bare_king_is_mated, 0, COUNT_OF(won));
    tcase_add_test(tests, a_mate_by_checks_is_found_whatever_it_costs);
}
