/* Checkers as text: moves, FEN and PDN. */
#include "helpers.h"
#include "support/games_in_files.h"

static void round_trip(const bough_checkers_position *p)
{
    int variant = bough_checkers_variant(p);
    const bough_game *game = bough_checkers_game(variant);
    bough_checkers_position again = at(variant, fen_of(p));
    REQUIRE(game->key(NULL, p) == game->key(NULL, &again), "%s reads as another position",
            fen_of(p));
    char whole[BOUGH_CHECKERS_TEXT_SIZE];
    bough_checkers_write_whole_fen(p, whole, sizeof whole);
    again = at(variant, whole);
    REQUIRE(memcmp(p, &again, sizeof again) == 0, "%s loses a count", whole);
    bough_move moves[BOUGH_CHECKERS_MAX_MOVES];
    for (int i = bough_checkers_moves(p, moves); i-- > 0;)
        for (int style = BOUGH_CHECKERS_SHORT; style <= BOUGH_CHECKERS_FULL_PATH; style++) {
            char text[BOUGH_CHECKERS_TEXT_SIZE];
            bough_move read;
            bough_checkers_write_move(p, moves[i], style, text, sizeof text);
            OK(bough_checkers_read_move(p, text, &read, &error));
            REQUIRE(read == moves[i], "%s in %s reads as another move", text, fen_of(p));
        }
}

START_TEST(what_is_written_reads_back)
{
    wander(_i, 60, round_trip);
}

START_TEST(an_ambiguous_capture_is_refused_and_never_written)
{
    bough_checkers_position p = at(ENGLISH, "B:W6,7,14,15:B2");
    bough_move move;
    char text[BOUGH_CHECKERS_TEXT_SIZE];
    FAILS(bough_checkers_read_move(&p, "2x18", &move, &error), BOUGH_ERROR_ILLEGAL_MOVE,
          "2x9x18 or 2x11x18");
    OK(bough_checkers_read_move(&p, "2x9x18", &move, &error));
    bough_checkers_write_move(&p, move, BOUGH_CHECKERS_SHORT, text, sizeof text);
    ck_assert_str_eq(text, "2x9x18");
    bough_checkers_route route = {.size = sizeof route};
    ck_assert(bough_checkers_move_route(&p, move, 0, &route) &&
              !bough_checkers_move_route(&p, move, 1, &route));
    ck_assert(route.hops == 2 && route.squares[1] == 9 && route.victims[0] == 6 &&
              route.victims[1] == 14);
}

START_TEST(a_king_that_goes_straight_on_stops_behind_its_victim)
{
    bough_checkers_position p = at(INTERNATIONAL, "W:WK47:B14,19,29,31,42");
    bough_move move;
    char text[BOUGH_CHECKERS_TEXT_SIZE];
    OK(bough_checkers_read_move(&p, "47x33x24x13x36", &move, &error));
    bough_checkers_write_move(&p, move, BOUGH_CHECKERS_FULL_PATH, text, sizeof text);
    ck_assert_str_eq(text, "47x38x24x13x36");
}

START_TEST(an_illegal_move_changes_nothing)
{
    bough_checkers_position p = at(ENGLISH, NULL);
    bough_move move;
    OK(bough_checkers_read_move(&p, "11-15", &move, &error));
    OK(bough_checkers_play(&p, move, &error));
    bough_checkers_position before = p;
    FAILS(bough_checkers_play(&p, move, &error), BOUGH_ERROR_ILLEGAL_MOVE, "not legal");
    FAILS(bough_checkers_read_move(&p, "11-15", &move, &error), BOUGH_ERROR_ILLEGAL_MOVE,
          "for White");
    ck_assert_mem_eq(&p, &before, sizeof p);
    play(&p, "c3d4");
    FAILS(bough_checkers_read_move(&p, "9-13", &move, &error), BOUGH_ERROR_ILLEGAL_MOVE,
          "the capture must be 15x22");
}

START_TEST(fen_reads_as_it_is_found)
{
    bough_checkers_position start = at(ENGLISH, NULL);
    const char *same[] = {"B:W21-32:B1-12", "?:B1-12:W21-32.", " b : w21-31, g1 : b1-12 "};
    for (int i = 0; i < COUNT_OF(same); i++) {
        bough_checkers_position p = at(ENGLISH, same[i]);
        ck_assert_mem_eq(&p, &start, sizeof p);
    }
    bough_checkers_position p = at(ENGLISH, "W:W:BK7");
    FAILS(bough_checkers_read_fen("B:W33:B1", ENGLISH, &p, &error), BOUGH_ERROR_INPUT,
          "no such square, at \"33");
    FAILS(bough_checkers_read_fen("B:W9:B9", ENGLISH, &p, &error), BOUGH_ERROR_INPUT, "twice");
    FAILS(bough_checkers_read_fen("W21", ENGLISH, &p, &error), BOUGH_ERROR_INPUT, "side to move");
    FAILS(bough_checkers_read_fen("W:W1:B2", 6, &p, &error), BOUGH_ERROR_ARGUMENT, "not a variant");
    ck_assert_str_eq(fen_of(&p), "W:W:BK7");
}

static int asked_variant, found_variant;
static uint32_t others;

static bough_status read_pdn(bough_reader *reader, bough_transcript *game, bough_error *e)
{
    uint32_t also;
    bough_status status = bough_checkers_read_pdn(reader, asked_variant, game, &also, e);
    if (!status) {
        found_variant =
            bough_checkers_variant(bough_transcript_start(game, sizeof(bough_checkers_position)));
        others = also;
    }
    return status;
}

static const struct {
    int asked, found;
    const char *text, *summary;
} files[] = {
    {-1, INTERNATIONAL, "1.\n32x28 19 - 23(!?) 2. 28x19 {c} 14x23 $902 1-1 1. 31- 27 2-0", "4 1"},
    {-1, ENGLISH, "01. 09-14 22-18 1-0", "2"},
    {-1, ITALIAN, "[Risultato \"0-1\"] 1. 21-17 10-13", "2"},
    {-1, RUSSIAN, "[Setup \"1\"][FEN \"W:W22:B18.\"] 1. c3:e5 *", "1"},
    {-1, RUSSIAN, "1.a3b4 b6-a5", "2"},
    {POOL, POOL, "1. 11-15 *", "1"},
    {POOL, BRAZILIAN, "[GameType \"26,W,8,8,A0,0\"] 1. c3-d4 *", "1"},
    {-1, INTERNATIONAL, "[Result \"4-6\"] 1. 32-28 4-6", "1"},
    {-1, RUSSIAN, "[GameType \"25\"] 1. cd4 fe5 2. d:f6 g:e5 *", "4"},
    {-1, INTERNATIONAL, "[GameType \"20\"] 1. 3228 1823 *", "2"},
    {-1, POOL, "[GameType \"23,W,8,8,A0,0\"] 1. c3-d4", "1"},
    {-1, ENGLISH, "[Variant \"American/English\"] 1. c3-d4 b6-a5 *\n[Variant \"Frisian\"] *",
     "2 !2"},
    {ENGLISH, ENGLISH, "[FEN \"B:W6,14,32:B2\"] 1. 2x9 9x18 2. 32-27", "2"},
    {-1, INTERNATIONAL, "1. 32-28 % remark\n19-23 2. 28x19* 14x23 *", "4"},
    {-1, INTERNATIONAL, "[GameType \"20\"] /FEN \"W:W28:B23\"/ 1. 28x19 *", "1"},
    {-1, INTERNATIONAL, "My games\n[Event \"a\"]\n1. 32-28 19-23\n1. 33-28 *", "2 1"},
    {-1, ENGLISH, "[GameType \"30\"] *\n[FEN \"W::.\"] *", "!1 0"},
    {ENGLISH, ENGLISH,
     "[FEN \"B:W6,7,14,15:B2\"] 1. 2x18 7-2 *\n[FEN \"B:W6,7,14,15:B2\"] 1. 2x18 *", "2 !2"},
};

START_TEST(pdn_reads_as_it_is_found)
{
    asked_variant = files[_i].asked;
    ck_assert_str_eq(summarise(files[_i].text, read_pdn), files[_i].summary);
    ck_assert_int_eq(found_variant, files[_i].found);
}

START_TEST(an_unclear_variant_is_said_to_be)
{
    asked_variant = BOUGH_CHECKERS_ANY_VARIANT;
    summarise("1. c3-d4 *", read_pdn);
    ck_assert_int_eq(others, 1 << BRAZILIAN);
    ck_assert_str_eq(summarise("1. 11-15 1-2 *", read_pdn), "!1");
    ck_assert_ptr_nonnull(strstr(error.message, "variant is unclear"));
}

START_TEST(a_written_game_names_its_variant)
{
    static page written;
    bough_reader *reader = reader_of("[FEN \"B:Wc3,e3:Bd4\"] 1... d4xb2 0-1");
    bough_transcript *game;
    OK(bough_transcript_create(NULL, &game, &error));
    OK(bough_checkers_read_pdn(reader, RUSSIAN, game, NULL, &error));
    OK(bough_checkers_write_pdn(game, write_to_page, &written, &error));
    ck_assert_str_eq(
        written.text,
        "[Event \"?\"]\n[White \"?\"]\n[Black \"?\"]\n[Result \"0-1\"]\n[GameType \"25\"]\n"
        "[SetUp \"1\"]\n[FEN \"B:Wc3,e3:Bd4\"]\n\n1... d4:b2 0-1\n\n");
    bough_transcript_destroy(game);
    bough_reader_destroy(reader);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, what_is_written_reads_back, 0, VARIANTS);
    tcase_add_test(tests, an_ambiguous_capture_is_refused_and_never_written);
    tcase_add_test(tests, a_king_that_goes_straight_on_stops_behind_its_victim);
    tcase_add_test(tests, an_illegal_move_changes_nothing);
    tcase_add_test(tests, fen_reads_as_it_is_found);
    tcase_add_loop_test(tests, pdn_reads_as_it_is_found, 0, COUNT_OF(files));
    tcase_add_test(tests, an_unclear_variant_is_said_to_be);
    tcase_add_test(tests, a_written_game_names_its_variant);
}
