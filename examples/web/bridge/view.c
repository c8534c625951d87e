/* A position and its moves, as the board needs them. Squares are numbered rank by rank. */
#include "web/bridge/game.h"

#include <inttypes.h>
#include <stdio.h>

enum { TEXT_SIZE = 1024 };

static bough_spot size_of_board(const void *state)
{
    bough_spot size = {kit.board->width, kit.board->height};
    if (kit.board->measure)
        kit.board->measure(state, &size.file, &size.rank);
    return size;
}

static const char *piece_name(int piece)
{
    return !piece ? NULL : kit.board->pieces ? kit.board->pieces[piece - 1].name : "stone";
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
    int width = size_of_board(state).file;
    json_open("gestures", '[');
    for (uint32_t i = 0;; i++) {
        bough_gesture gesture = {0};
        if (kit.board->gesture_of(state, move, i, &gesture) <= 0)
            break;
        json_open(NULL, '{');
        print_spots("squares", gesture.squares, gesture.length, width);
        print_spots("victims", gesture.victims, gesture.victim_count, width);
        json_text("choice", piece_name(gesture.choice));
        json_close('}');
    }
    json_close(']');
}

static void print_move_text(const char *key, const void *state, bough_move move, int audience)
{
    const bough_game *game = rules_of(state);
    char text[TEXT_SIZE];
    if (!game->move_text ||
        game->move_text(game->user, state, move, audience, text, sizeof text) <= 0)
        snprintf(text, sizeof text, "%" PRIu64, move);
    json_text(key, text);
}

static void print_value_and_turn(const void *state, bough_move move)
{
    char value[24];
    int second = 0;
    snprintf(value, sizeof value, "%" PRIu64, move);
    json_text("value", value);
    json_number("number", kit.move_number ? kit.move_number(state, &second) : 0);
    json_flag("second", second);
    json_number("player", rules_of(state)->player(rules_of(state)->user, state));
}

void print_move(const void *state, bough_move move)
{
    print_value_and_turn(state, move);
    print_move_text("id", state, move, BOUGH_FOR_MACHINES);
    print_move_text("text", state, move, BOUGH_FOR_PEOPLE);
    print_gestures(state, move);
}

void print_null_move(const void *state, bough_move move, const void *after)
{
    print_value_and_turn(state, move);
    json_text("id", "--");
    json_text("text", "--");
    json_open("gestures", '[');
    json_close(']');
    print_start(after);
}

void print_start(const void *state)
{
    const bough_game *game = rules_of(state);
    char fen[TEXT_SIZE];
    bool has_fen = (kit.set_up || game->state_from_text) && game->state_text &&
                   game->state_text(game->user, state, BOUGH_FOR_MACHINES, fen, sizeof fen) > 0;
    json_text("variant", kit.game_of ? game->name : NULL);
    json_text("fen", has_fen ? fen : NULL);
}

static void print_square(const void *state, bough_spot at)
{
    bough_square square = {0};
    kit.board->look_at(state, at, &square);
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
    bough_spot size = size_of_board(state);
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
    static const char *const usual[] = {"1/2-1/2", "1-0", "0-1"};
    const char *rule = outcome->ending == BOUGH_ENDING_REPETITION ? "repetition" : NULL;
    json_open("results", '[');
    for (int winner = -1; winner <= 1; winner++)
        json_text(NULL, kit.result_text ? kit.result_text(state, winner) : usual[winner + 1]);
    json_close(']');
    if (!outcome->ending)
        return;
    json_open("ending", '{');
    json_number("winner", outcome->winner);
    json_text("rule", !rule && kit.ending_text ? kit.ending_text(state, outcome->ending) : rule);
    json_close('}');
}

static void print_moves(bough_record *position, const bough_move *legal, uint32_t count)
{
    uint32_t plies = bough_record_plies(position);
    json_open("moves", '[');
    for (uint32_t i = 0; i < count; i++) {
        json_open(NULL, '{');
        print_move(bough_record_state(position), legal[i]);
        json_close('}');
    }
    json_close(']');
    if (plies == 0)
        return;
    json_open("last", '{');
    print_move(bough_record_state_at(position, plies - 1), bough_record_moves(position)[plies - 1]);
    json_close('}');
}

int run_view(bough_record *position, char **operands)
{
    (void)operands;
    const void *state = bough_record_state(position);
    const bough_game *game = rules_of(state);
    bough_outcome outcome = {.size = sizeof outcome};
    bough_error error;
    const bough_move *legal;
    uint32_t count;
    if (bough_record_outcome(position, &outcome, &error) ||
        bough_record_legal_moves(position, &legal, &count, &error))
        return bough_complain("%s", error.message);
    json_open(NULL, '{');
    json_open("players", '[');
    json_text(NULL, kit.players[0] ? kit.players[0] : "First");
    json_text(NULL, kit.players[1] ? kit.players[1] : "Second");
    json_close(']');
    json_number("mover", game->player(game->user, state));
    json_text("extension", kit.read_game && kit.write_game ? kit.extension : NULL);
    print_start(state);
    print_board(state);
    print_moves(position, legal, count);
    print_ending(state, &outcome);
    json_close('}');
    return BOUGH_EXIT_DONE;
}
