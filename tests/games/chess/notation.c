/* Moves and positions as text. */
#include "helpers.h"

static void round_trip(const bough_chess_position *p)
{
    char text[BOUGH_CHESS_TEXT_SIZE];
    bough_chess_write_fen(p, BOUGH_CHESS_SHREDDER_FEN, text, sizeof text);
    bough_chess_position again = at(text);
    REQUIRE(bough_chess_game()->key(NULL, p) == bough_chess_game()->key(NULL, &again),
            "%s has another key", text);
    bough_move moves[BOUGH_CHESS_MAX_MOVES];
    for (int i = bough_chess_moves(p, moves); i-- > 0;)
        for (int style = BOUGH_CHESS_SAN; style <= BOUGH_CHESS_LONG; style++) {
            bough_move read;
            bough_chess_write_move(p, moves[i], style, text, sizeof text);
            OK(bough_chess_read_move(p, text, &read, &error));
            REQUIRE(read == moves[i], "%s in %s reads as another move", text, fen_of(p));
        }
}

START_TEST(what_is_written_reads_back)
{
    wander(24, round_trip);
}

#define PROMOTING "3r3k/P3P3/8/8/8/8/8/K7 w"
#define CASTLING "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
#define CASTLING_960 "4k3/8/8/8/8/8/8/5K1R w H - 0 1"
#define PINNED "4r1k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1"
#define BISHOP_OR_PAWN "4k3/8/8/8/8/2p5/1P6/4B2K w"

static const char *const typed[][3] = {
    {START, "e2-e4", "e4"},
    {START, "E2E4", "e4"},
    {START, "nf3", "Nf3"},
    {START, "♘f3", "Nf3"},
    {START, "Nxf3+!?", "Nf3"},
    {START, "Ng1-f3", "Nf3"},
    {START, " Pe4 ", "e4"},
    {KIWIPETE, "Nf7", "Nxf7"},
    {KIWIPETE, "de6", "dxe6"},
    {KIWIPETE, "de", "dxe6"},
    {KIWIPETE, "o-o-o", "O-O-O"},
    {CASTLING, "0-0", "O-O"},
    {CASTLING, "e1g1", "O-O"},
    {CASTLING, "e1h1", "O-O"},
    {CASTLING_960, "f1g1", "Kg1"},
    {CASTLING_960, "f1h1", "O-O"},
    {PINNED, "b1c3", "Nc3"},
    {PINNED, "Nbc3", "Nc3"},
    {PROMOTING, "e8Q", "e8=Q+"},
    {PROMOTING, "ed8=n", "exd8=N"},
    {PROMOTING, "a7a8d", "a8=Q"},
    {PROMOTING, "a7a8t", "a8=R"},
    {PROMOTING, "a7a8a", "a8=B"},
    {PROMOTING, "a7a8c", "a8=N"},
    {PROMOTING, "a7a8b", "a8=B"},
    {BISHOP_OR_PAWN, "bxc3", "bxc3"},
    {BISHOP_OR_PAWN, "Bc3", "Bxc3"},
    {BISHOP_OR_PAWN, "bf2", "Bf2"},
    {"4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6 e.p.", "exd6"},
    {"7k/8/8/8/Q7/8/8/Q2Q3K b", "Kg8", "Kg8"},
    {"8/7k/8/8/Q7/8/8/Q2Q3K w", "a1d4", "Qa1d4"},
};

START_TEST(moves_read_as_people_type_them)
{
    bough_chess_position p = at(typed[_i][0]);
    bough_move move;
    char san[BOUGH_CHESS_TEXT_SIZE];
    OK(bough_chess_read_move(&p, typed[_i][1], &move, &error));
    bough_chess_write_move(&p, move, BOUGH_CHESS_SAN, san, sizeof san);
    ck_assert_str_eq(san, typed[_i][2]);
}

START_TEST(a_bad_move_is_explained)
{
    bough_chess_position p = at(PROMOTING);
    bough_move move;
    FAILS(bough_chess_read_move(&p, "a8", &move, &error), BOUGH_ERROR_ILLEGAL_MOVE, "a8=Q or a8=R");
    FAILS(bough_chess_read_move(&p, "hello", &move, &error), BOUGH_ERROR_INPUT,
          "\"hello\" is not a move");
    FAILS(bough_chess_read_move(&p, "", &move, &error), BOUGH_ERROR_INPUT, "not a move");
    p = at("8/8/8/K2pP2r/8/8/8/7k w - d6 0 2");
    FAILS(bough_chess_read_move(&p, "e5d6", &move, &error), BOUGH_ERROR_ILLEGAL_MOVE,
          "not a legal move for White");
    p = at("4k3/8/8/8/8/2p5/1P6/7K w");
    FAILS(bough_chess_read_move(&p, "Bxc3", &move, &error), BOUGH_ERROR_ILLEGAL_MOVE,
          "not a legal");
}

static const char *const tidied[][2] = {
    {"4k3/8/8/8/8/8/8/4K3 w KQkq - 0 1", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"},
    {"r3k2r/8/8/8/8/8/8/R4K1R w KQkq -", "r3k2r/8/8/8/8/8/8/R4K1R w kq - 0 1"},
    {" 4k3/8/8/8/4P3/8/8/4K3  b - e3 0 0\n", "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"},
    {"1r1k2r1/8/8/8/8/8/8/1R1K2R1 w KQkq - 0 1", "1r1k2r1/8/8/8/8/8/8/1R1K2R1 w KQkq - 0 1"},
    {"4k3/8/8/8/8/8/8/R2K2RR w GA - 0 1", "4k3/8/8/8/8/8/8/R2K2RR w GQ - 0 1"},
};

START_TEST(rights_that_cannot_be_used_are_dropped)
{
    bough_chess_position p = at(tidied[_i][0]);
    ck_assert_str_eq(fen_of(&p), tidied[_i][1]);
}

static const char *const refused[][2] = {
    {"4k3/8/8/8/8/8/8/R6R w KQ - 0 1", "no white king"},
    {"4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "the side not to move is in check"},
    {"4k2P/8/8/8/8/8/8/4K3 w", "pawn"},
    {"4k3/8/8/8/8/8/4K3 w", "fewer than 8 ranks"},
    {"4k4/8/8/8/8/8/8/4K3 w", "column 3: a rank has more"},
    {"4x3/8/8/8/8/8/8/4K3 w", "at \"x3"},
    {"4k3/8/8/8/8/8/8/4K3", "side to move"},
    {"4k3/8/8/8/8/8/8/4K3 w - e9 0 1", "at \"e9\""},
    {"", "empty"},
};

START_TEST(a_bad_fen_is_explained_and_changes_nothing)
{
    bough_chess_position p = at(START);
    FAILS(bough_chess_read_fen(refused[_i][0], BOUGH_CHESS_EITHER, &p, &error), BOUGH_ERROR_INPUT,
          refused[_i][1]);
    ck_assert_str_eq(fen_of(&p), START);
}

/* K and Q would name the outer rook, and leave it open whether this is Chess960. */
START_TEST(a_state_with_an_inner_rook_reads_back)
{
    bough_chess_position p = at("1r2k1r1/1P6/8/3pP3/8/8/6p1/K21R1R1 w GBgb d6 99 300");
    OK(bough_check_game(bough_chess_game(), &p, NULL, &error));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_state_with_an_inner_rook_reads_back);
    tcase_add_test(tests, what_is_written_reads_back);
    tcase_add_loop_test(tests, moves_read_as_people_type_them, 0, COUNT_OF(typed));
    tcase_add_test(tests, a_bad_move_is_explained);
    tcase_add_loop_test(tests, rights_that_cannot_be_used_are_dropped, 0, COUNT_OF(tidied));
    tcase_add_loop_test(tests, a_bad_fen_is_explained_and_changes_nothing, 0, COUNT_OF(refused));
}
