/* bough-chess: chess as the shell sees it. */
#include "chess.book.h"
#include "chess/uci.h"

#include <bough/chess.h>
#include <bough/shell.h>

#include <stdbool.h>
#include <stdlib.h>

static bough_status set_up(int variant, const char *fen, void *state, bough_error *error)
{
    int rules = variant == BOUGH_NO_VARIANT ? BOUGH_CHESS_EITHER : BOUGH_CHESS_STANDARD + variant;
    char usual[BOUGH_CHESS_TEXT_SIZE];
    bough_chess_start(state);
    bough_chess_write_fen(state, BOUGH_CHESS_FEN, usual, sizeof usual);
    return bough_chess_read_fen(fen ? fen : usual, rules, state, error);
}

static void shuffle(int variant, uint64_t seed, void *state)
{
    if (BOUGH_CHESS_STANDARD + variant == BOUGH_CHESS_960)
        bough_chess_start_960((uint32_t)(seed % BOUGH_CHESS_960_STARTS), state);
}

static bough_status read_move(const void *state, const char *text, bough_move *move,
                              bough_error *error)
{
    return bough_chess_read_move(state, text, move, error);
}

static const char *term(const void *state, uint32_t index, bough_score *score)
{
    return bough_chess_term(state, index, score);
}

static uint32_t move_number(const void *state, int *second)
{
    *second = bough_chess_player(state) == BOUGH_CHESS_BLACK;
    return bough_chess_move_number(state);
}

/* The files say for themselves whether they are Chess960. */
static bough_status read_game(bough_reader *reader, int variant, bough_transcript *out,
                              bough_error *error)
{
    (void)variant;
    return bough_chess_read_pgn(reader, out, error);
}

static bough_status read_test(bough_reader *reader, int variant, bough_transcript *out,
                              bough_error *error)
{
    (void)variant;
    return bough_chess_read_epd(reader, out, error);
}

static const void *book(const void *state, size_t *size)
{
    (void)state;
    *size = sizeof bough_chess_book;
    return bough_chess_book;
}

static const char *ending_text(const void *state, uint32_t ending)
{
    if (ending == BOUGH_ENDING_NO_MOVES)
        return bough_chess_checking_pieces(state) ? "checkmate" : "stalemate";
    return ending == BOUGH_ENDING_RULE ? "insufficient material" : "the fifty-move rule";
}

static void look_at(const void *state, bough_spot at, bough_square *out)
{
    out->piece = bough_chess_piece_at(state, at.rank * 8 + at.file, &out->owner);
    out->flags = (at.file + at.rank) % 2 ? 0 : BOUGH_SQUARE_DARK;
    if (out->piece == BOUGH_CHESS_KING && out->owner == bough_chess_player(state) &&
        bough_chess_checking_pieces(state))
        out->flags |= BOUGH_SQUARE_IN_DANGER;
}

static bough_spot spot_of(int square)
{
    return (bough_spot){square % 8, square / 8};
}

/* A king castles by going to its square, unless that is only a step, or by choosing its rook. */
static int gesture_of(const void *state, bough_move move, uint32_t index, bough_gesture *out)
{
    bough_chess_move_info info = {.size = sizeof info};
    bough_chess_describe_move(state, move, &info);
    bool castles = info.rook_square >= 0;
    bool leaps = castles && abs(info.to - info.from) > 1 && info.to != info.rook_square;
    int target = castles && (index > 0 || !leaps) ? info.rook_square : info.to;
    *out = (bough_gesture){.length = 2,
                           .squares = {spot_of(info.from), spot_of(target)},
                           .victim_count = info.victim != BOUGH_CHESS_NONE,
                           .victims = {spot_of(info.victim_square)},
                           .choice = info.promotion};
    return index <= leaps;
}

/* clang-format off */
static const bough_piece pieces[] = {
    {"pawn",   "Pp", {"♙", "♟"}, {"       ", "       ", "   #   ", "  ###  ", "   #   ", "  ###  "}, {0}},
    {"knight", "Nn", {"♘", "♞"}, {"       ", "  ###  ", " ##### ", " # ### ", "   ##  ", " ##### "}, {0}},
    {"bishop", "Bb", {"♗", "♝"}, {"   #   ", "  ##   ", "  # #  ", "  ###  ", "   #   ", " ## ## "}, {0}},
    {"rook",   "Rr", {"♖", "♜"}, {"       ", " # # # ", " ##### ", "  ###  ", "  ###  ", " ##### "}, {0}},
    {"queen",  "Qq", {"♕", "♛"}, {"   #   ", "#  #  #", " ##### ", "  ###  ", "  ###  ", " ##### "}, {0}},
    {"king",   "Kk", {"♔", "♚"}, {"   #   ", "  ###  ", "   #   ", " ##### ", " ##### ", "  ###  "}, {0}},
    {0},
};
/* clang-format on */

int main(int argc, char **argv)
{
    bough_board board = {.size = sizeof board,
                         .flags = BOUGH_BOARD_TURNS,
                         .width = 8,
                         .height = 8,
                         .look_at = look_at,
                         .gesture_of = gesture_of,
                         .pieces = pieces};
    bough_kit kit = {.size = sizeof kit,
                     .flags = BOUGH_FORCED_BY_CHECK,
                     .game = bough_chess_game(),
                     .program = "bough-chess",
                     .players = {"White", "Black"},
                     .level = 4,
                     .bench_depth = 13,
                     .score_unit = 100,
                     .board = &board,
                     .read_move = read_move,
                     .move_number = move_number,
                     .ending_text = ending_text,
                     .term = term,
                     .set_up = set_up,
                     .variants = "standard|chess960",
                     .shuffle = shuffle,
                     .extension = "pgn",
                     .read_game = read_game,
                     .write_game = bough_chess_write_pgn,
                     .read_test = read_test,
                     .book = book};
#ifndef __wasi__ /* it needs threads */
    kit.protocol = &(bough_command){"uci", NULL, "speak the Universal Chess Interface, for a GUI",
                                    bough_run_uci};
    kit.uci = &chess_uci;
#endif
    return bough_main(&kit, argc, argv);
}
