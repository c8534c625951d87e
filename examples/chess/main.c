/* bough-chess: chess as the shared commands see it. */
#include "chess/uci.h"
#include "common/kit.h"

#include <bough/chess.h>

#include <stdlib.h>

static const bough_game *game(const void *state)
{
    (void)state;
    return bough_chess_game();
}

static bough_status set_up(number variant, const char *fen, void *state, bough_error *error)
{
    int rules = variant.given ? BOUGH_CHESS_STANDARD + (int)variant.value : BOUGH_CHESS_EITHER;
    char usual[BOUGH_CHESS_TEXT_SIZE];
    bough_chess_start(state);
    bough_chess_write_fen(state, BOUGH_CHESS_FEN, usual, sizeof usual);
    return bough_chess_read_fen(fen ? fen : usual, rules, state, error);
}

static void shuffle(number variant, uint64_t seed, void *state)
{
    if (BOUGH_CHESS_STANDARD + variant.value == BOUGH_CHESS_960)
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

static uint32_t move_number(const void *state, bool *second)
{
    *second = bough_chess_player(state) == BOUGH_CHESS_BLACK;
    return bough_chess_move_number(state);
}

/* The files say for themselves whether they are Chess960. */
static bough_status read_game(bough_reader *reader, number variant, bough_transcript *out,
                              bough_error *error)
{
    (void)variant;
    return bough_chess_read_pgn(reader, out, error);
}

static bough_status read_test(bough_reader *reader, number variant, bough_transcript *out,
                              bough_error *error)
{
    (void)variant;
    return bough_chess_read_epd(reader, out, error);
}

static const void *start_of(const bough_transcript *transcript)
{
    return bough_transcript_start(transcript, sizeof(bough_chess_position));
}

static const char *result_text(const void *state, int winner)
{
    (void)state;
    return (const char *[]){"1/2-1/2", "1-0", "0-1"}[winner + 1];
}

static const char *ending_text(const void *state, uint32_t ending)
{
    if (ending == BOUGH_ENDING_NO_MOVES)
        return bough_chess_checking_pieces(state) ? "checkmate" : "stalemate";
    return ending == BOUGH_ENDING_RULE ? "insufficient material" : "the fifty-move rule";
}

static int board_size(const void *state)
{
    (void)state;
    return 8;
}

static square_view look_at(const void *state, spot at)
{
    square_view view = {.dark = (at.file + at.rank) % 2 == 0};
    view.piece = bough_chess_piece_at(state, at.rank * 8 + at.file, &view.owner);
    view.in_check = view.piece == BOUGH_CHESS_KING && view.owner == bough_chess_player(state) &&
                    bough_chess_checking_pieces(state);
    return view;
}

static spot spot_of(int square)
{
    return (spot){square % 8, square / 8};
}

/* A king castles by going to its square, unless that is only a step, or by choosing its rook. */
static bool gesture_of(const void *state, bough_move move, uint32_t index, gesture *out)
{
    bough_chess_move_info info = {.size = sizeof info};
    bough_chess_describe_move(state, move, &info);
    bool castles = info.rook_square >= 0;
    bool leaps = castles && abs(info.to - info.from) > 1 && info.to != info.rook_square;
    int target = castles && (index > 0 || !leaps) ? info.rook_square : info.to;
    *out = (gesture){.move = move,
                     .length = 2,
                     .squares = {spot_of(info.from), spot_of(target)},
                     .victim_count = info.victim != BOUGH_CHESS_NONE,
                     .victims = {spot_of(info.victim_square)},
                     .choice = info.promotion};
    return index <= leaps;
}

/* clang-format off */
const game_kit kit = {
    .name = "chess", .variants = "standard|chess960", .format = "PGN", .extension = "pgn",
    .protocol = "uci", .protocol_help = "speak the Universal Chess Interface, for a GUI",
    .run_protocol = run_uci,
    .bench_depth = 13,
    .pieces = {
        {0},
        {"pawn",   "Pp", {"♙", "♟"}, {"       ", "       ", "   #   ", "  ###  ", "   #   ", "  ###  "}, {0}},
        {"knight", "Nn", {"♘", "♞"}, {"       ", "  ###  ", " ##### ", " # ### ", "   ##  ", " ##### "}, {0}},
        {"bishop", "Bb", {"♗", "♝"}, {"   #   ", "  ##   ", "  # #  ", "  ###  ", "   #   ", " ## ## "}, {0}},
        {"rook",   "Rr", {"♖", "♜"}, {"       ", " # # # ", " ##### ", "  ###  ", "  ###  ", " ##### "}, {0}},
        {"queen",  "Qq", {"♕", "♛"}, {"   #   ", "#  #  #", " ##### ", "  ###  ", "  ###  ", " ##### "}, {0}},
        {"king",   "Kk", {"♔", "♚"}, {"   #   ", "  ###  ", "   #   ", " ##### ", " ##### ", "  ###  "}, {0}},
    },
    .game = game, .set_up = set_up, .shuffle = shuffle, .read_move = read_move, .term = term,
    .move_number = move_number,
    .read_game = read_game, .read_test = read_test, .write_game = bough_chess_write_pgn,
    .start_of = start_of, .result_text = result_text, .ending_text = ending_text,
    .board_size = board_size, .look_at = look_at, .gesture_of = gesture_of,
};
/* clang-format on */

int main(int argc, char **argv)
{
    program_name = "bough-chess";
    return run_program(argc, argv);
}
