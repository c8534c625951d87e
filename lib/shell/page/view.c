/* A position and its moves, as the board needs them. Squares are numbered rank by rank. */
#include "shell/page/page.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_FEN = 1024 };

static const char *piece_name(int piece)
{
    return piece ? bough_shell_piece_look(piece)->name : NULL;
}

static void print_spots(const char *key, const bough_spot *spots, int count, int width)
{
    bough_json_open(key, '[');
    for (int i = 0; i < count; i++)
        bough_json_number(NULL, spots[i].rank * width + spots[i].file);
    bough_json_close(']');
}

static void print_gestures(const void *state, bough_move move)
{
    int width = bough_shell_board_size(state).file;
    bough_json_open("gestures", '[');
    bough_gesture gesture;
    for (uint32_t i = 0; bough_shell_gesture_of(state, move, i, &gesture); i++) {
        bough_json_open(NULL, '{');
        print_spots("squares", gesture.squares, gesture.length, width);
        print_spots("victims", gesture.victims, gesture.victim_count, width);
        bough_json_text("choice", piece_name(gesture.choice));
        bough_json_close('}');
    }
    bough_json_close(']');
}

static void print_value_and_turn(const void *state, bough_move move)
{
    char value[24];
    int second = 0;
    snprintf(value, sizeof value, "%" PRIu64, move);
    bough_json_text("value", value);
    bough_json_number(
        "number", bough_shell_kit.move_number ? bough_shell_kit.move_number(state, &second) : 0);
    bough_json_flag("second", second);
    bough_json_number("player", bough_shell_mover_in(state));
}

void bough_page_move(const void *state, bough_move move)
{
    print_value_and_turn(state, move);
    bough_json_text("id", bough_shell_move_label(state, move, BOUGH_FOR_MACHINES).text);
    bough_json_text("text", bough_shell_move_label(state, move, BOUGH_FOR_PEOPLE).text);
    print_gestures(state, move);
}

void bough_page_null_move(const void *state, bough_move move, const void *after)
{
    print_value_and_turn(state, move);
    bough_json_text("id", "--");
    bough_json_text("text", "--");
    bough_json_open("gestures", '[');
    bough_json_close(']');
    bough_page_start(after);
}

void bough_page_start(const void *state)
{
    const bough_game *game = bough_shell_game_of(state);
    char fen[LONGEST_FEN];
    bool has_fen = (bough_shell_kit.set_up || game->state_from_text) && game->state_text &&
                   game->state_text(game->user, state, BOUGH_FOR_MACHINES, fen, sizeof fen) > 0;
    bough_json_text("variant", bough_shell_kit.game_of ? game->name : NULL);
    bough_json_text("fen", has_fen ? fen : NULL);
}

static void print_square(const void *state, bough_spot at)
{
    bough_square square = bough_shell_look_at(state, at);
    bough_json_open(NULL, '{');
    bough_json_text("piece", piece_name(square.piece));
    bough_json_number("owner", square.owner);
    bough_json_text("name", square.name);
    bough_json_flag("dark", square.flags & BOUGH_SQUARE_DARK);
    bough_json_flag("unused", square.flags & BOUGH_SQUARE_UNUSED);
    bough_json_flag("inDanger", square.flags & BOUGH_SQUARE_IN_DANGER);
    bough_json_close('}');
}

static void print_board(const void *state)
{
    bough_spot size = bough_shell_board_size(state);
    bough_json_number("width", size.file);
    bough_json_number("height", size.rank);
    bough_json_flag("turns", bough_shell_kit.board->flags & BOUGH_BOARD_TURNS);
    bough_json_flag("hexagonal", bough_shell_kit.board->flags & BOUGH_BOARD_HEXAGONAL);
    bough_json_flag("numbersFiles", bough_shell_kit.board->flags & BOUGH_BOARD_NUMBERS_FILES);
    bough_json_open("squares", '[');
    for (int i = 0; i < size.file * size.rank; i++)
        print_square(state, (bough_spot){i % size.file, i / size.file});
    bough_json_close(']');
}

void bough_page_results(const void *state)
{
    bough_json_open("results", '[');
    for (int winner = -1; winner <= 1; winner++)
        bough_json_text(NULL, bough_shell_result_text(state, winner));
    bough_json_close(']');
}

static void print_ending(const void *state, const bough_outcome *outcome)
{
    const char *rule = outcome->ending == BOUGH_ENDING_REPETITION ? "repetition" : NULL;
    bough_page_results(state);
    if (!outcome->ending)
        return;
    bough_json_open("ending", '{');
    bough_json_number("winner", outcome->winner);
    bough_json_text("rule", !rule && bough_shell_kit.ending_text
                                ? bough_shell_kit.ending_text(state, outcome->ending)
                                : rule);
    bough_json_close('}');
}

static void print_legal_moves(bough_record *position, const bough_move *legal, uint32_t count)
{
    uint32_t plies = bough_record_plies(position);
    bough_json_open("moves", '[');
    for (uint32_t i = 0; i < count; i++) {
        bough_json_open(NULL, '{');
        bough_page_move(bough_record_state(position), legal[i]);
        bough_json_close('}');
    }
    bough_json_close(']');
    if (plies == 0)
        return;
    bough_json_open("last", '{');
    bough_page_move(bough_record_state_at(position, plies - 1),
                    bough_record_moves(position)[plies - 1]);
    bough_json_close('}');
}

int bough_page_view(bough_record *position, char **operands)
{
    (void)operands;
    const void *state = bough_record_state(position);
    bough_outcome outcome = {.size = sizeof outcome};
    bough_error error;
    const bough_move *legal;
    uint32_t count;
    if (!bough_shell_needs("the page", bough_shell_kit.board && bough_shell_kit.board->gesture_of,
                           "a board with gesture_of") ||
        !bough_shell_needs("the page", bough_shell_is_plain_game(),
                           "two players without dice or hidden cards"))
        return BOUGH_EXIT_FAILED;
    if (bough_record_outcome(position, &outcome, &error) ||
        bough_record_legal_moves(position, &legal, &count, &error))
        return bough_complain("%s", error.message);
    bough_shell_check_board(state, legal, (int)count);
    bough_json_open(NULL, '{');
    bough_json_open("players", '[');
    bough_json_text(NULL, bough_shell_player_name(0));
    bough_json_text(NULL, bough_shell_player_name(1));
    bough_json_close(']');
    bough_json_number("mover", bough_shell_mover_in(state));
    bough_json_text("extension", keeps_games() ? bough_shell_kit.extension : NULL);
    bough_page_start(state);
    print_board(state);
    print_legal_moves(position, legal, count);
    print_ending(state, &outcome);
    bough_json_close('}');
    return BOUGH_EXIT_DONE;
}
