/* PGN and EPD. */
#include "helpers.h"
#include "support/games_in_files.h"

static const char *const files[][2] = {
    {"1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 4....0-0 *", "8"},
    {"\xef\xbb\xbf"
     "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 4....0-0 *",
     "8"},
    {"1.e4 (1.d4 d5 (1...f5) 2.c4) 1...e5!? $1 +- ; aside\n%escaped\n2.-- Nc6 1-0 {after}", "4"},
    {"[Event \"a\"]\n\n[Site \"b\"]\n\n[Event \"c\"]\n1. e4\n[Event \"d\"]\n1. d4 d5", "0 1 2"},
    {"1. e4 1–0 1. d4 ½-½", "1 1"},
    {"1. e4 e5\n\n2. d4\n\n1. d4", "3 1"},
    {"[Event \"a\"]\n1. e4 e5\n2. Ke3 *\n[Event \"b\"]\n1. e4 *", "!3 1"},
    {"[Variant \"Atomic\"]\n1. e4 *\n[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/5K1R w K - 0 "
     "1\"]\n1. O-O *",
     "!1 1"},
    {"[Event \"a\"]\n[FEN \"nonsense\"]\n*\n1. e4 (1. d4\n[Event \"c\"]\n1. e4 ) *", "!2 !4 1"},
    {"1. e4 { never closed\n\n[Event \"b\"]\n1. d4 *", "!1 1"},
    {"[Broken\n1. e4 *\n1. d4 *", "1 1"},
    {"My games\n\n[Event \"A\"]\n\n1. e4 *", "1"},
    {"[pgn] 1. e4 e5 * [/pgn]", "2"},
    {"1. e4 *\n\xff", "1"},
    {"1. e4 e5\n1. d4 d5\n1. c4 c5", "2 2 2"},
    {"1. e4 1/2 - 1/2 1. d4 1:0 1. f3 e5 2. g4 Qh40-1 1. c4", "1 1 4 1"},
    {"1. e4 e5 2. Bc4± Nf6N 3. <> c5. *", "6"},
    {"[FEN \"4k3/P7/8/8/8/8/8/4K3 w - - 0 1\"] 1. a8(Q) *", "1"},
    {"[Annotator \"Doe, J]\n1. e4 *\n[Event “x”]\n1. e4 *\n[Event \"a\nb\"]\n1. e4 *", "1 1 1"},
    {"1. e4 e5 (1... Ke7) 2. Qh5 Ke7 3. Qxe5# 1-0", "5"},
    {"[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]\n{text} *", "0"},
    {"[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]\n1. e4 *", "!1"},
    {" \n; only a remark\n", ""},
    /* python-chess reads the next four otherwise. By the standard, a game ends at its result and
     * not at a line break or a blank line; and comments do not nest, so the word after the first
     * "}" would have to be a move. */
    {"[Event \"a\"]\n\n{ A remark. }\n\n1. e4 e5 *", "2"},
    {"e4 e5 Nf3 *\nNf3 Nc6 *", "3 2"},
    {"[Result \"1-0\"] e4 *\n[Result \"0-1\"] e4 *", "1 1"},
    {"e4 { outer { inner } still be4 } *", "!1"},
};

START_TEST(files_read_as_they_are_found)
{
    ck_assert_str_eq(summarise(files[_i][0], bough_chess_read_pgn), files[_i][1]);
}

static page written;

static bough_status rewrite(const char *text, const bough_allocator *allocator)
{
    bough_reader *reader = NULL;
    bough_transcript *game = NULL;
    bough_status status;
    written.size = 0;
    if (!(status = bough_reader_from_memory(text, strlen(text), allocator, &reader, &error)) &&
        !(status = bough_transcript_create(allocator, &game, &error)) &&
        !(status = bough_chess_read_pgn(reader, game, &error)))
        status = bough_chess_write_pgn(game, write_to_page, &written, &error);
    bough_transcript_destroy(game);
    bough_reader_destroy(reader);
    return status;
}

static const char rich[] = "[White \"Ren\xe9 \"the [big] one\"\"] [Note \"a\\\\b\"]\n[FEN "
                           "\"4k3/8/8/8/8/8/4P3/4K3 b - - 0 9\"]\n"
                           "{first} Kd7? ({or} Ke7 e4) e4 ; a } brace\n-- 1/2-1/2";

START_TEST(a_game_is_written_whole_and_reads_back)
{
    static const char expected[] =
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n"
        "[White \"René \\\"the [big] one\\\"\"]\n[Black \"?\"]\n[Result \"1/2-1/2\"]\n"
        "[SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 9\"]\n[Note \"a\\\\b\"]\n\n"
        "{ first } 9... Kd7 $2 ( { or } 9... Ke7 10. e4 ) 10. e4 { a ) brace } 10... "
        "--\n1/2-1/2\n\n";
    OK(rewrite(rich, NULL));
    ck_assert_str_eq(written.text, expected);
    OK(rewrite(expected, NULL));
    ck_assert_str_eq(written.text, expected);
}

static bough_status rewrite_rich(const bough_allocator *allocator)
{
    return rewrite(rich, allocator);
}

START_TEST(any_allocation_may_fail)
{
    fail_each_allocation(rewrite_rich);
}

START_TEST(text_from_users_stays_text)
{
    bough_chess_position start = at(START);
    bough_transcript *game;
    OK(bough_transcript_create(NULL, &game, &error));
    OK(bough_transcript_set_start(game, &start, sizeof start, &error));
    OK(bough_transcript_set_tag(game, "Odd ] name", "x\"]\n1. e4 \033 *", &error));
    OK(bough_transcript_append(game, BOUGH_ITEM_COMMENT, 0, "} 1. d4 *\n\n[Event \"x\"]\n%",
                               &error));
    OK(bough_chess_write_pgn(game, write_to_page, &written, &error));
    ck_assert_str_eq(summarise(written.text, bough_chess_read_pgn), "0");
    ck_assert_ptr_null(strchr(written.text, '\033'));
    written.size = 0;
    OK(bough_transcript_append(game, BOUGH_ITEM_MOVE, 12345, NULL, &error));
    FAILS(bough_chess_write_pgn(game, write_to_page, &written, &error), BOUGH_ERROR_ILLEGAL_MOVE,
          "not legal");
    ck_assert_int_eq(written.size, 0);
    bough_transcript_destroy(game);
}

START_TEST(nesting_has_a_limit)
{
    static char text[8000];
    char *end = text + sprintf(text, "e4");
    for (int depth = 0; depth <= BOUGH_MAX_VARIATION_DEPTH; depth++)
        end += sprintf(end, " (d4");
    FAILS(rewrite(text, NULL), BOUGH_ERROR_LIMIT, "at most 1000 deep");
}

START_TEST(epd_reads_as_it_is_found)
{
    bough_reader *reader =
        reader_of("# tests\n4k3/8/8/8/8/8/8/R3K3 w - - bm Ra8+ Kd2; id \"a; b\"; hmvc 7;\n"
                  "4k3/8/8/8/8/8/8/R3X3 w - -\n4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 ; bm Ra8 + ;D1  16");
    bough_transcript *test;
    OK(bough_transcript_create(NULL, &test, &error));
    OK(bough_chess_read_epd(reader, test, &error));
    ck_assert_str_eq(bough_transcript_tag(test, "bm"), "Ra8+ Kd2");
    ck_assert_str_eq(bough_transcript_tag(test, "id"), "a; b");
    ck_assert_str_eq(fen_of(bough_transcript_start(test, sizeof(bough_chess_position))),
                     "4k3/8/8/8/8/8/8/R3K3 w - - 7 1");
    FAILS(bough_chess_read_epd(reader, test, &error), BOUGH_ERROR_INPUT, "line 3, column");
    OK(bough_chess_read_epd(reader, test, &error));
    ck_assert_str_eq(bough_transcript_tag(test, "D1"), "16");
    ck_assert_int_eq(bough_chess_read_epd(reader, test, &error), BOUGH_END);
    bough_transcript_destroy(test);
    bough_reader_destroy(reader);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, files_read_as_they_are_found, 0, COUNT_OF(files));
    tcase_add_test(tests, a_game_is_written_whole_and_reads_back);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_test(tests, text_from_users_stays_text);
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_test(tests, epd_reads_as_it_is_found);
}
