/* Opening books: Bough's own, and Polyglot's. */
#include "../games/chess/polyglot_keys.h"
#include "support/endings.h"
#include "support/nim.h"

#include <bough/chess.h>

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

static bough_book *book;

static bough_status read_book(const char *text)
{
    bough_book_destroy(book);
    return bough_book_from_memory(bough_chess_game(), text, strlen(text), NULL, &book, &error);
}

static bough_record *after(const char *moves)
{
    bough_chess_position start;
    bough_chess_start(&start);
    bough_record *record = record_of(bough_chess_game(), &start);
    char word[8];
    for (int length; sscanf(moves, "%7s%n", word, &length) == 1; moves += length) {
        bough_move move;
        OK(bough_chess_read_move(bough_record_state(record), word, &move, &error));
        OK(bough_record_play(record, move, &error));
    }
    return record;
}

static uint32_t weight_of(const char *moves, const char *text)
{
    bough_record *record = after(moves);
    bough_move move;
    uint32_t weight;
    OK(bough_chess_read_move(bough_record_state(record), text, &move, &error));
    OK(bough_book_weigh(book, bough_record_state(record), &move, 1, &weight, &error));
    bough_record_destroy(record);
    return weight;
}

static bough_line choose(bough_search search)
{
    bough_record *record = after("");
    search.depth = 1;
    bough_line best =
        search_knowing(bough_chess_game(), record, (bough_engine_options){.book = book}, search);
    bough_record_destroy(record);
    return best;
}

START_TEST(moves_are_chosen_by_weight_and_seed_and_never_an_illegal_one)
{
    OK(read_book("bough-book 1 chess\n# a note\n\n" START "\te2e4\t2\n" START "\td2d4\t1\n" START
                 "\te2e5\t1000\n" START "\te2e4\t1\nno position\ta2a3\t9\n"));
    int kings_pawns = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        bough_line line = choose((bough_search){.seed = seed});
        bough_move from = line.move >> 6 & 63;
        ck_assert(line.source == BOUGH_FROM_BOOK && (from == 11 || from == 12));
        kings_pawns += from == 12;
    }
    ck_assert(kings_pawns > 130 && kings_pawns < 170);
    ck_assert(choose((bough_search){.seed = 5}).move == choose((bough_search){.seed = 5}).move);
    ck_assert(!choose((bough_search){.flags = BOUGH_NO_BOOK}).source);
    ck_assert(!choose((bough_search){.lines = 2}).source);
    ck_assert(!choose((bough_search){.algorithm = BOUGH_ALPHABETA}).source);
    ck_assert_uint_eq(weight_of("Nf3 Nf6 Ng1 Ng8", "e4"), 3);
    bough_book_destroy(book);
}

START_TEST(a_bad_book_is_refused_with_the_reason)
{
    FAILS(read_book(""), BOUGH_ERROR_INPUT, "not an opening book");
    FAILS(read_book("1. e4 e5 2. Nf3 Nc6 *"), BOUGH_ERROR_INPUT, "not an opening book");
    FAILS(read_book("bough-book 2 chess\n"), BOUGH_ERROR_INPUT, "version 2");
    FAILS(read_book("bough-book 1 chess960\n"), BOUGH_ERROR_INPUT, "another game");
    FAILS(read_book("bough-book 1 chess\n\n" START "\te2e4"), BOUGH_ERROR_INPUT, "line 3");
    FAILS(read_book("bough-book 1 chess\n" START "\te2e4\t-1"), BOUGH_ERROR_INPUT, "line 2");
    ck_assert_ptr_null(book);
}

/* The keys are the examples in the format's description. */
START_TEST(polyglot_books_are_read)
{
    static const struct {
        uint64_t key;
        const char *moves, *move;
        unsigned code;
    } entries[] = {
        {0x22a48b5a8e47ff78, "e4 d5 e5 f5", "exf6", 36 << 6 | 45},
        {0x3c8123ea7b067637, "a4 b5 h4 b4 c4", "bxc3", 25 << 6 | 18},
        {0x463b96181691fc9c, "", "e4", 12 << 6 | 28},
        {0x5c3f9b829b279560, "a4 b5 h4 b4 c4 bxc3 Ra3", "c2", 18 << 6 | 10},
        {0x652a607ca3f242c1, "e4 d5 e5 f5 Ke2", "Kf7", 60 << 6 | 53},
        {0x823c9b50fd114196, "e4", "d5", 51 << 6 | 35},
    };
    unsigned char bytes[COUNT_OF(entries)][16] = {0};
    for (int i = 0; i < COUNT_OF(entries); i++) {
        for (int k = 0; k < 8; k++)
            bytes[i][k] = (unsigned char)(entries[i].key >> (56 - 8 * k));
        memcpy(bytes[i] + 8, (unsigned char[]){entries[i].code >> 8, entries[i].code, 1, i}, 4);
    }
    error = (bough_error){0};
    OK(bough_book_from_memory(bough_chess_game(), bytes, sizeof bytes, NULL, &book, &error));
    ck_assert_str_eq(error.message, "");
    for (int i = 0; i < COUNT_OF(entries); i++)
        ck_assert_uint_eq(weight_of(entries[i].moves, entries[i].move), 256 + i);
    ck_assert_uint_eq(weight_of("", "d4"), 0);
    bough_book_destroy(book);
    FAILS(bough_book_from_memory(bough_chess_game(), bytes, sizeof bytes - 1, NULL, &book, &error),
          BOUGH_ERROR_INPUT, "damaged");
}

/* By the specification, from the pieces of a FEN. `extra` lists further keys, and ends with 0. */
static uint64_t polyglot_key(const char *board, const int *extra)
{
    static const char kinds[] = "pPnNbBrRqQkK";
    uint64_t key = 0;
    for (int square = 56; *board; board++)
        if (*board <= '8') /* a digit, or a slash */
            square += *board == '/' ? -16 : *board - '0';
        else
            key ^= polyglot_keys[64 * (strchr(kinds, *board) - kinds) + square++];
    while (*extra)
        key ^= polyglot_keys[*extra++];
    return key;
}

static void write_polyglot(uint64_t key, unsigned code)
{
    FILE *file = fopen("book.bin", "wb");
    for (int k = 0; k < 8; k++)
        fputc((int)(key >> (56 - 8 * k) & 255), file);
    fwrite((unsigned char[8]){code >> 8, code, 0, 7}, 1, 8, file);
    fclose(file);
    bough_book_destroy(book);
    OK(bough_book_from_file(bough_chess_game(), "book.bin", NULL, &book, &error));
    fclose(fopen("book.bin", "wb")); /* the book must not mind */
}

START_TEST(polyglot_counts_a_barred_en_passant_and_spells_castling_both_ways)
{
    write_polyglot(polyglot_key("rnb1kbnr/ppp1qppp/8/3pP3/3p4/5N2/PPP2PPP/RNBQKB1R",
                                (int[]){768, 769, 770, 771, 772 + 3, 780, 0}),
                   3 << 6 | 27);
    ck_assert_uint_eq(weight_of("e4 e5 d4 exd4 e5 Qe7 Nf3 d5", "Qxd4"), 7);
    for (unsigned to = 6; to <= 7; to++) {
        write_polyglot(polyglot_key("rnbqk2r/ppppbppp/5n2/4p3/4P3/5N2/PPPPBPPP/RNBQK2R",
                                    (int[]){768, 769, 770, 771, 780, 0}),
                       4 << 6 | to);
        ck_assert_uint_eq(weight_of("e4 e5 Nf3 Nf6 Be2 Be7", "O-O"), 7);
    }
    bough_book_destroy(book);
}

START_TEST(an_edited_book_is_read_as_it_was_meant)
{
    static page notes;
    OK(read_book("bough-book 1 chess\n" START "\te4\t1\n" START
                 " \td2d4 \t2\n8/8/bad\te4\t3\n" START "\tNf3!\t 4\n" START "\te5\t5\n"));
    ck_assert(weight_of("", "e4") == 1 && weight_of("", "d4") == 2 && weight_of("", "Nf3") == 4);
    bough_book_notes(book, keep_note, &notes);
    ck_assert(strstr(notes.text, "line 4 is left out: \"8/8/bad\"") &&
              strstr(notes.text, "line 6 is left out: \"e5\""));
    bough_book_destroy(book);
}

/* These texts have all that the format must escape. */
static int state_text(void *user, const void *state, int audience, char *out, int capacity)
{
    return snprintf(out, (size_t)capacity, "#%d\t\\n\r\n", ((const nim *)state)->stones);
}

static int move_text(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity)
{
    return snprintf(out, (size_t)capacity, "take\t%d", (int)move);
}

static bough_status analyse_and_read_back(const bough_allocator *allocator)
{
    bough_game game = nim_game();
    bough_engine *engine;
    bough_book *made = NULL;
    bough_book *read = NULL;
    game.state_text = state_text;
    game.move_text = move_text;
    OK(bough_engine_create(&game, &(bough_engine_options){sizeof(bough_engine_options), 1, 4096},
                           &engine, &error));
    bough_search search = {.size = sizeof search, .algorithm = BOUGH_SOLVE, .nodes = 10000};
    bough_book_analysis options = {.size = sizeof options, .search = &search, .engine = engine};
    bough_status status = bough_book_create(&game, allocator, &made, &error);
    if (!status && !(status = bough_book_analyse(made, &(nim){10, 0}, &options, &error)) &&
        !(status = bough_book_save(made, "book", 1, NULL, &error)))
        status = bough_book_from_file(&game, "book", allocator, &read, &error);
    for (int stones = 5; !status && stones < 11; stones++) {
        uint32_t weights[3];
        OK(bough_book_weigh(read, &(nim){stones, 0}, (bough_move[]){1, 2, 3}, 3, weights, &error));
        for (int take = 1; take <= 3 && stones % 4; take++)
            ck_assert_int_eq(weights[take - 1] > 0, take == stones % 4);
    }
    bough_book_destroy(made);
    bough_book_destroy(read);
    bough_engine_destroy(engine);
    return status;
}

START_TEST(analysis_finds_the_winning_moves_whatever_allocation_fails)
{
    fail_each_allocation(analyse_and_read_back);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_test(tests, moves_are_chosen_by_weight_and_seed_and_never_an_illegal_one);
    tcase_add_test(tests, a_bad_book_is_refused_with_the_reason);
    tcase_add_test(tests, polyglot_books_are_read);
    tcase_add_test(tests, polyglot_counts_a_barred_en_passant_and_spells_castling_both_ways);
    tcase_add_test(tests, an_edited_book_is_read_as_it_was_meant);
    tcase_add_test(tests, analysis_finds_the_winning_moves_whatever_allocation_fails);
}
