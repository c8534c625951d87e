/* bough-checkers: checkers as the shell sees it. */
#include "brazilian.book.h"
#include "checkers/hub.h"
#include "english.book.h"
#include "international.book.h"
#include "italian.book.h"
#include "pool.book.h"
#include "russian.book.h"

#include <bough/checkers.h>
#include <bough/shell.h>

#include <stdbool.h>

static const bough_game *game(const void *state)
{
    return bough_checkers_game(bough_checkers_variant(state));
}

static int or_english(int variant)
{
    return variant == BOUGH_NO_VARIANT ? BOUGH_CHECKERS_ENGLISH : variant;
}

static bough_status set_up(int variant, const char *fen, void *state, bough_error *error)
{
    return fen ? bough_checkers_read_fen(fen, or_english(variant), state, error)
               : bough_checkers_start(or_english(variant), state, error);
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

static uint32_t move_number(const void *state, int *second)
{
    bough_checkers_position start;
    bough_checkers_start(bough_checkers_variant(state), &start, NULL);
    *second = bough_checkers_player(state) != bough_checkers_player(&start);
    return bough_checkers_move_number(state);
}

/* One note is enough, however many games a file leaves ambiguous. */
static bough_status read_game(bough_reader *reader, int variant, bough_transcript *out,
                              bough_error *error)
{
    static bool has_noted;
    uint32_t others = 0;
    bough_status status = bough_checkers_read_pdn(
        reader, variant == BOUGH_NO_VARIANT ? BOUGH_CHECKERS_ANY_VARIANT : variant, out, &others,
        error);
    if (!status && others && !has_noted)
        has_noted = bough_complain(
            "note: the variant of the game near line %u is ambiguous: it is read as %s, "
            "but fits %s too; --variant decides",
            bough_reader_line_number(reader),
            game(bough_transcript_start(out, sizeof(bough_checkers_position)))->name,
            bough_checkers_game(__builtin_ctz(others))->name);
    return status;
}

static bough_status read_test(bough_reader *reader, int variant, bough_transcript *out,
                              bough_error *error)
{
    return bough_checkers_read_epd(reader, or_english(variant), out, error);
}

static const char *result_text(const void *state, int winner)
{
    return bough_checkers_result_text(state, winner);
}

static const void *book(const void *state, size_t *size)
{
    static const struct {
        const void *bytes;
        size_t size;
    } books[] = {[BOUGH_CHECKERS_ENGLISH] = {bough_english_book, sizeof bough_english_book},
                 [BOUGH_CHECKERS_INTERNATIONAL] = {bough_international_book,
                                                   sizeof bough_international_book},
                 [BOUGH_CHECKERS_RUSSIAN] = {bough_russian_book, sizeof bough_russian_book},
                 [BOUGH_CHECKERS_BRAZILIAN] = {bough_brazilian_book, sizeof bough_brazilian_book},
                 [BOUGH_CHECKERS_POOL] = {bough_pool_book, sizeof bough_pool_book},
                 [BOUGH_CHECKERS_ITALIAN] = {bough_italian_book, sizeof bough_italian_book}};
    *size = books[bough_checkers_variant(state)].size;
    return books[bough_checkers_variant(state)].bytes;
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

static void measure(const void *state, int32_t *width, int32_t *height)
{
    *width = *height = bough_checkers_board_size(state);
}

static void look_at(const void *state, bough_spot at, bough_square *out)
{
    int square = bough_checkers_square_at(state, at.file, at.rank);
    out->flags = square ? BOUGH_SQUARE_DARK : BOUGH_SQUARE_UNUSED;
    out->piece = bough_checkers_piece_at(state, square, &out->owner);
    bough_checkers_write_square(state, square, out->name, sizeof out->name);
    if (out->name[0] > '9')
        out->name[0] = '\0';
}

static bough_spot spot_of(const void *state, int square)
{
    int size = bough_checkers_board_size(state);
    int rank = size - 1 - (square - 1) / (size / 2);
    int file = (square - 1) % (size / 2) * 2;
    return (bough_spot){file + (bough_checkers_square_at(state, file, rank) != square), rank};
}

static int gesture_of(const void *state, bough_move move, uint32_t index, bough_gesture *out)
{
    bough_checkers_route route = {.size = sizeof route};
    if (!bough_checkers_move_route(state, move, index, &route))
        return false;
    *out = (bough_gesture){.length = (int)route.hops + 1, .victim_count = (int)route.victim_count};
    for (int i = 0; i < out->length; i++)
        out->squares[i] = spot_of(state, route.squares[i]);
    for (int i = 0; i < out->victim_count; i++)
        out->victims[i] = spot_of(state, route.victims[i]);
    return true;
}

/* clang-format off */
static const bough_piece pieces[] = {
    {"man",  "wb", {"○", "●"}, {"       ", "  ###  ", " ##### ", " ##### ", "  ###  ", "       "},
                               {"     ", "     ", " ### ", " ### "}},
    {"king", "WB", {"♔", "♚"}, {"       ", " # # # ", " ##### ", " ##### ", " ##### ", "       "},
                               {"     ", "     ", "# # #", "#####"}},
    {0},
};
/* clang-format on */

int main(int argc, char **argv)
{
    bough_board board = {.size = sizeof board,
                         .flags = BOUGH_BOARD_TURNS,
                         .look_at = look_at,
                         .gesture_of = gesture_of,
                         .measure = measure,
                         .pieces = pieces};
    bough_kit kit = {.size = sizeof kit,
                     .flags = BOUGH_FORCED_TO_CAPTURE,
                     .game = bough_checkers_game(BOUGH_CHECKERS_ENGLISH),
                     .program = "bough-checkers",
                     .players = {"White", "Black"},
                     .level = 4,
                     .bench_depth = 19,
                     .score_unit = 100,
                     .board = &board,
                     .read_move = read_move,
                     .move_number = move_number,
                     .ending_text = ending_text,
                     .result_text = result_text,
                     .term = term,
                     .set_up = set_up,
                     .variants = "english|international|russian|brazilian|pool|italian",
                     .game_of = game,
                     .give_turn = give_turn,
                     .extension = "pdn",
                     .read_game = read_game,
                     .write_game = bough_checkers_write_pdn,
                     .read_test = read_test,
                     .book = book};
#ifndef __wasi__ /* it needs threads */
    kit.protocol = &(bough_command){"hub", NULL, "speak the Hub protocol, for a GUI", run_hub};
#endif
    return bough_main(&kit, argc, argv);
}
