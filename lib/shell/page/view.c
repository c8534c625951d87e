/* A position and its moves, as the board needs them. Squares are numbered rank by rank. */
#include "shell/page/page.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_FEN = 1024 };

static const char *piece_name(int piece)
{
    return piece ? piece_look(piece)->name : NULL;
}

static void print_spots(const char *key, const bough_spot *spots, int count, int width)
{
    json_open(key, '[');
    for (int i = 0; i < count; i++)
        json_number(NULL, spots[i].rank * width + spots[i].file);
    json_close(']');
}

static void print_gestures(const void *state, bough_move move)
{
    int width = board_size(state).file;
    json_open("gestures", '[');
    bough_gesture gesture;
    for (uint32_t i = 0; gesture_of(state, move, i, &gesture); i++) {
        json_open(NULL, '{');
        print_spots("squares", gesture.squares, gesture.length, width);
        print_spots("victims", gesture.victims, gesture.victim_count, width);
        json_text("choice", piece_name(gesture.choice));
        json_close('}');
    }
    json_close(']');
}

static void print_value_and_turn(const void *state, bough_move move)
{
    char value[24];
    int second = 0;
    snprintf(value, sizeof value, "%" PRIu64, move);
    json_text("value", value);
    json_number("number", kit.move_number ? kit.move_number(state, &second) : 0);
    json_flag("second", second);
    json_number("player", mover_in(state));
}

void page_move(const void *state, bough_move move)
{
    print_value_and_turn(state, move);
    json_text("id", move_label(state, move, BOUGH_FOR_MACHINES).text);
    json_text("text", move_label(state, move, BOUGH_FOR_PEOPLE).text);
    print_gestures(state, move);
}

void page_null_move(const void *state, bough_move move, const void *after)
{
    print_value_and_turn(state, move);
    json_text("id", "--");
    json_text("text", "--");
    json_open("gestures", '[');
    json_close(']');
    page_start(after);
}

void page_start(const void *state)
{
    const bough_game *game = game_of(state);
    char fen[LONGEST_FEN];
    bool has_fen = (kit.set_up || game->state_from_text) && game->state_text &&
                   game->state_text(game->user, state, BOUGH_FOR_MACHINES, fen, sizeof fen) > 0;
    json_text("variant", kit.game_of ? game->name : NULL);
    json_text("fen", has_fen ? fen : NULL);
}

static void print_square(const void *state, bough_spot at)
{
    bough_square square = look_at(state, at);
    json_open(NULL, '{');
    json_text("piece", piece_name(square.piece));
    json_number("owner", square.owner);
    json_text("name", square.name);
    json_flag("dark", square.flags & BOUGH_SQUARE_DARK);
    json_flag("unused", square.flags & BOUGH_SQUARE_UNUSED);
    json_flag("inDanger", square.flags & BOUGH_SQUARE_IN_DANGER);
    json_close('}');
}

static void print_board(const void *state)
{
    bough_spot size = board_size(state);
    json_number("width", size.file);
    json_number("height", size.rank);
    json_flag("turns", kit.board->flags & BOUGH_BOARD_TURNS);
    json_flag("hexagonal", kit.board->flags & BOUGH_BOARD_HEXAGONAL);
    json_flag("numbersFiles", kit.board->flags & BOUGH_BOARD_NUMBERS_FILES);
    json_open("squares", '[');
    for (int i = 0; i < size.file * size.rank; i++)
        print_square(state, (bough_spot){i % size.file, i / size.file});
    json_close(']');
}

static void print_ending(const void *state, const bough_outcome *outcome)
{
    const char *rule = outcome->ending == BOUGH_ENDING_REPETITION ? "repetition" : NULL;
    json_open("results", '[');
    for (int winner = -1; winner <= 1; winner++)
        json_text(NULL, result_text(state, winner));
    json_close(']');
    if (!outcome->ending)
        return;
    json_open("ending", '{');
    json_number("winner", outcome->winner);
    json_text("rule", !rule && kit.ending_text ? kit.ending_text(state, outcome->ending) : rule);
    json_close('}');
}

static void print_legal_moves(bough_record *position, const bough_move *legal, uint32_t count)
{
    uint32_t plies = bough_record_plies(position);
    json_open("moves", '[');
    for (uint32_t i = 0; i < count; i++) {
        json_open(NULL, '{');
        page_move(bough_record_state(position), legal[i]);
        json_close('}');
    }
    json_close(']');
    if (plies == 0)
        return;
    json_open("last", '{');
    page_move(bough_record_state_at(position, plies - 1), bough_record_moves(position)[plies - 1]);
    json_close('}');
}

int page_view(bough_record *position, char **operands)
{
    (void)operands;
    const void *state = bough_record_state(position);
    bough_outcome outcome = {.size = sizeof outcome};
    bough_error error;
    const bough_move *legal;
    uint32_t count;
    if (!needs("the page", kit.board && kit.board->gesture_of, "a board with gesture_of") ||
        !needs("the page", is_plain_game(), "two players without dice or hidden cards"))
        return BOUGH_EXIT_FAILED;
    if (bough_record_outcome(position, &outcome, &error) ||
        bough_record_legal_moves(position, &legal, &count, &error))
        return bough_complain("%s", error.message);
    check_board(state, legal, (int)count);
    json_open(NULL, '{');
    json_open("players", '[');
    json_text(NULL, player_name(0));
    json_text(NULL, player_name(1));
    json_close(']');
    json_number("mover", mover_in(state));
    json_text("extension", keeps_games() ? kit.extension : NULL);
    page_start(state);
    print_board(state);
    print_legal_moves(position, legal, count);
    print_ending(state, &outcome);
    json_close('}');
    return BOUGH_EXIT_DONE;
}
