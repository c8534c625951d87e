#include "common/describe.h"

#include <string.h>

position copy_position(const void *state)
{
    position copy = {0};
    memcpy(&copy, state, kit.game(state)->state_size);
    return copy;
}

void play_on(position *p, bough_move move)
{
    const bough_game *game = kit.game(p);
    game->play(game->user, p, move);
}

int mover_in(const void *state)
{
    const bough_game *game = kit.game(state);
    return game->player(game->user, state);
}

const char *player_name(int player)
{
    return player == WHITE ? "White" : "Black";
}

label choice_name(const char *choices, int index)
{
    label l;
    while (index-- > 0)
        choices = strchr(choices, '|') + 1;
    snprintf(l.text, sizeof l.text, "%.*s", (int)strcspn(choices, "|"), choices);
    return l;
}

label fen_label(const void *state)
{
    label l;
    const bough_game *game = kit.game(state);
    game->state_text(game->user, state, BOUGH_FOR_MACHINES, l.text, sizeof l.text);
    return l;
}

label move_label(const void *state, bough_move move, int audience)
{
    label l;
    const bough_game *game = kit.game(state);
    game->move_text(game->user, state, move, audience, l.text, sizeof l.text);
    return l;
}

label numbered_move_label(const void *state, bough_move move)
{
    label l;
    bool second;
    uint32_t count = kit.move_number(state, &second);
    snprintf(l.text, sizeof l.text, "%u%s %s", count, second ? "..." : ".",
             move_label(state, move, BOUGH_FOR_PEOPLE).text);
    return l;
}

const char *without_number(const char *move)
{
    size_t digits = strspn(move, "0123456789");
    return move[digits] == '.' ? move + digits + strspn(move + digits, ". ") : move;
}

int win_in(const bough_line *line)
{
    return line->verdict == BOUGH_LOSS ? -(int)line->distance : (int)line->distance;
}

label score_label(const bough_line *line, int sign)
{
    label l;
    const char *outcome = line->score * sign > 0 ? "win" : "loss";
    if (line->verdict == BOUGH_UNDECIDED)
        snprintf(l.text, sizeof l.text, "%+.2f", sign * line->score / 100.0);
    else if (line->verdict == BOUGH_DRAW || line->distance == 0)
        snprintf(l.text, sizeof l.text, "%s", line->verdict == BOUGH_DRAW ? "draw" : outcome);
    else
        snprintf(l.text, sizeof l.text, "%s in %u %s", outcome, line->distance,
                 line->distance == 1 ? "ply" : "plies");
    return l;
}

void print_moves(FILE *to, const void *state, const bough_line *line, int audience,
                 const char *separator)
{
    position p = copy_position(state);
    for (uint32_t i = 0; i < line->length; i++) {
        fprintf(to, "%s%s", i ? separator : "", move_label(&p, line->moves[i], audience).text);
        play_on(&p, line->moves[i]);
    }
}
