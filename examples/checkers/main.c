/* bough-checkers: checkers as the shared commands see it. */
#include "checkers/hub.h"
#include "common/kit.h"

#include <bough/checkers.h>

static const bough_game *game(const void *state)
{
    return bough_checkers_game(bough_checkers_variant(state));
}

static bough_status set_up(number variant, const char *fen, void *state, bough_error *error)
{
    return fen ? bough_checkers_read_fen(fen, (int)variant.value, state, error)
               : bough_checkers_start((int)variant.value, state, error);
}

static void give_turn(void *state, int player)
{
    char fen[BOUGH_CHECKERS_TEXT_SIZE];
    bough_checkers_write_whole_fen(state, fen, sizeof fen);
    fen[0] = "WB"[player];
    bough_checkers_read_fen(fen, bough_checkers_variant(state), state, NULL);
}

static bough_status read_move(const void *state, const char *text, bough_move *move,
                              bough_error *error)
{
    return bough_checkers_read_move(state, text, move, error);
}

static const char *term(const void *state, uint32_t index, bough_score *score)
{
    return bough_checkers_term(state, index, score);
}

static uint32_t move_number(const void *state, bool *second)
{
    bough_checkers_position start;
    bough_checkers_start(bough_checkers_variant(state), &start, NULL);
    *second = bough_checkers_player(state) != bough_checkers_player(&start);
    return bough_checkers_move_number(state);
}

static const void *start_of(const bough_transcript *transcript)
{
    return bough_transcript_start(transcript, sizeof(bough_checkers_position));
}

/* One note is enough, however many games a file leaves ambiguous. */
static bough_status read_game(bough_reader *reader, number variant, bough_transcript *out,
                              bough_error *error)
{
    static bool has_noted;
    uint32_t others = 0;
    bough_status status = bough_checkers_read_pdn(
        reader, variant.given ? (int)variant.value : BOUGH_CHECKERS_ANY_VARIANT, out, &others,
        error);
    if (!status && others && !has_noted)
        has_noted =
            complain("note: the variant of the game near line %u is ambiguous: it is read as %s, "
                     "but fits %s too; --variant decides",
                     bough_reader_line_number(reader), game(start_of(out))->name,
                     bough_checkers_game(__builtin_ctz(others))->name);
    return status;
}

static bough_status read_test(bough_reader *reader, number variant, bough_transcript *out,
                              bough_error *error)
{
    return bough_checkers_read_epd(reader, (int)variant.value, out, error);
}

static const char *result_text(const void *state, int winner)
{
    return bough_checkers_result_text(state, winner);
}

static const char *ending_text(const void *state, uint32_t ending)
{
    if (ending == BOUGH_ENDING_CLAIM)
        return bough_checkers_draw_rule(state);
    int owner;
    for (int square = 1; square <= 50; square++)
        if (bough_checkers_piece_at(state, square, &owner) && owner == bough_checkers_player(state))
            return "leaving the opponent no move";
    return "taking the last piece";
}

static int board_size(const void *state)
{
    return bough_checkers_board_size(state);
}

static square_view look_at(const void *state, spot at)
{
    int square = bough_checkers_square_at(state, at.file, at.rank);
    square_view view = {.dark = square != 0};
    view.piece = bough_checkers_piece_at(state, square, &view.owner);
    bough_checkers_write_square(state, square, view.number, sizeof view.number);
    if (view.number[0] > '9')
        view.number[0] = '\0';
    return view;
}

static spot spot_of(const void *state, int square)
{
    int size = board_size(state);
    int rank = size - 1 - (square - 1) / (size / 2);
    int file = (square - 1) % (size / 2) * 2;
    return (spot){file + (bough_checkers_square_at(state, file, rank) != square), rank};
}

static bool gesture_of(const void *state, bough_move move, uint32_t index, gesture *out)
{
    bough_checkers_route route = {.size = sizeof route};
    if (!bough_checkers_move_route(state, move, index, &route))
        return false;
    *out = (gesture){
        .move = move, .length = (int)route.hops + 1, .victim_count = (int)route.victim_count};
    for (int i = 0; i < out->length; i++)
        out->squares[i] = spot_of(state, route.squares[i]);
    for (int i = 0; i < out->victim_count; i++)
        out->victims[i] = spot_of(state, route.victims[i]);
    return true;
}

/* clang-format off */
const game_kit kit = {
    .name = "checkers", .variants = "english|international|russian|brazilian|pool|italian",
    .format = "PDN", .extension = "pdn",
    .protocol = "hub", .protocol_help = "speak the Hub protocol, for a GUI", .run_protocol = run_hub,
    .may_choose_starter = true, .capture_is_compulsory = true,
    .bench_depth = 19,
    .pieces = {
        {0},
        {"man",  "wb", {"○", "●"}, {"       ", "  ###  ", " ##### ", " ##### ", "  ###  ", "       "},
                                   {"     ", " ### ", " ### ", "     "}},
        {"king", "WB", {"♔", "♚"}, {"       ", " # # # ", " ##### ", " ##### ", " ##### ", "       "},
                                   {" # # ", " ### ", " ### ", " ### "}},
    },
    .game = game, .set_up = set_up, .give_turn = give_turn, .read_move = read_move, .term = term,
    .move_number = move_number, .read_game = read_game, .read_test = read_test,
    .write_game = bough_checkers_write_pdn, .start_of = start_of, .result_text = result_text,
    .ending_text = ending_text, .board_size = board_size, .look_at = look_at, .gesture_of = gesture_of,
};
/* clang-format on */

int main(int argc, char **argv)
{
    program_name = "bough-checkers";
    return run_program(argc, argv);
}
