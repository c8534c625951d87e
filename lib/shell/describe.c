#include "shell/describe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

label bough_shell_choice_name(const char *choices, int index)
{
    label l;
    while (index-- > 0)
        choices = strchr(choices, '|') + 1;
    snprintf(l.text, sizeof l.text, "%.*s", (int)strcspn(choices, "|"), choices);
    return l;
}

label bough_shell_player_choices(bool or_more)
{
    label l = {""};
    int length = 0;
    for (int player = 0; player < bough_shell_player_count(); player++)
        length +=
            sprintf(l.text + length, "%s%.24s", player ? "|" : "", bough_shell_player_name(player));
    for (char *c = l.text; *c; c++)
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    if (or_more)
        sprintf(l.text + length, "|%s|none", bough_shell_player_count() == 2 ? "both" : "all");
    return l;
}

label bough_shell_fen_label(const void *state)
{
    label l = {"?"};
    const bough_game *game = bough_shell_game_of(state);
    if (game->state_text)
        game->state_text(game->user, state, BOUGH_FOR_MACHINES, l.text, sizeof l.text);
    bough_text_make_printable(l.text);
    return l;
}

label bough_shell_move_label(const void *state, bough_move move, int audience)
{
    label l;
    const bough_game *game = bough_shell_game_of(state);
    if (!game->move_text ||
        game->move_text(game->user, state, move, audience, l.text, sizeof l.text) <= 0)
        snprintf(l.text, sizeof l.text, "%" PRIu64, move);
    bough_text_make_printable(l.text);
    return l;
}

label bough_shell_numbered_move_label(const void *state, bough_move move)
{
    label l;
    int second = 0;
    if (!bough_shell_kit.move_number)
        return bough_shell_move_label(state, move, BOUGH_FOR_PEOPLE);
    uint32_t count = bough_shell_kit.move_number(state, &second);
    snprintf(l.text, sizeof l.text, "%u%s %s", count, second ? "..." : ".",
             bough_shell_move_label(state, move, BOUGH_FOR_PEOPLE).text);
    return l;
}

const char *bough_shell_without_number(const char *move)
{
    size_t digits = strspn(move, "0123456789");
    return bough_shell_kit.move_number && move[digits] == '.'
               ? move + digits + strspn(move + digits, ". ")
               : move;
}

/* How well a text names a move: 0 not, 1 by its beginning, 2 in another case, 3 exactly. */
static int likeness(const void *state, bough_move move, const char *text)
{
    int best = 0;
    for (int audience = BOUGH_FOR_PEOPLE; audience <= BOUGH_FOR_MACHINES; audience++) {
        label name = bough_shell_move_label(state, move, audience);
        if (strcmp(name.text, text) == 0)
            return 3;
        if (strcasecmp(name.text, text) == 0)
            best = 2;
        else if (!best && *text && !strpbrk(name.text, "0123456789"))
            best = strncasecmp(name.text, text, strlen(text)) == 0;
    }
    return best;
}

static bough_status choose_move(const void *state, const bough_move *moves, uint32_t count,
                                const char *text, bough_move *move, bough_error *error)
{
    int best = 0;
    int equals = 0;
    for (uint32_t i = 0; i < count; i++) {
        int like = likeness(state, moves[i], text);
        equals = like > best ? 1 : equals + (like == best);
        *move = like > best ? moves[i] : *move;
        best = like > best ? like : best;
    }
    if (best && equals == 1)
        return BOUGH_OK;
    return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE,
                      best ? "\"%s\" fits several moves" : "\"%s\" is no legal move", text);
}

bough_status bough_shell_read_move(const void *state, const char *text, bough_move *move,
                                   bough_error *error)
{
    if (bough_shell_kit.read_move && bough_shell_mover_in(state) != BOUGH_CHANCE)
        return bough_shell_kit.read_move(state, text, move, error);
    bough_move *moves;
    int count = bough_shell_list_legal_moves(state, &moves);
    *move = 0;
    bough_status status = choose_move(state, moves, (uint32_t)count, text, move, error);
    free(moves);
    return status;
}

const char *bough_shell_result_text(const void *state, int winner)
{
    static const char *const usual[] = {"1/2-1/2", "1-0", "0-1"};
    return bough_shell_kit.result_text ? bough_shell_kit.result_text(state, winner)
                                       : usual[winner + 1];
}

int bough_shell_win_in(const bough_line *line)
{
    return line->verdict == BOUGH_LOSS ? -(int)line->distance : (int)line->distance;
}

label bough_shell_score_label(const bough_line *line, int sign)
{
    label l;
    const char *outcome = line->score * sign > 0 ? "win" : "loss";
    bool is_average = line->visits || !bough_shell_is_plain_game();
    bool is_margin = bough_shell_counts_margins();
    if (is_average && is_margin)
        snprintf(l.text, sizeof l.text, "%+.1f", sign * line->expected);
    else if (is_average && line->verdict == BOUGH_UNDECIDED)
        snprintf(l.text, sizeof l.text, "%.0f%%", 50 + 50 * sign * line->expected);
    else if (line->verdict == BOUGH_UNDECIDED && bough_shell_kit.score_unit > 0)
        snprintf(l.text, sizeof l.text, "%+.2f",
                 (double)(sign * line->score) / bough_shell_kit.score_unit);
    else if (line->verdict == BOUGH_UNDECIDED || is_margin)
        snprintf(l.text, sizeof l.text, "%+d", sign * line->score);
    else if (line->verdict == BOUGH_DRAW || line->distance == 0)
        snprintf(l.text, sizeof l.text, "%s", line->verdict == BOUGH_DRAW ? "draw" : outcome);
    else
        snprintf(l.text, sizeof l.text, "%s in %u %s", outcome, line->distance,
                 line->distance == 1 ? "ply" : "plies");
    return l;
}

void bough_shell_print_moves(const void *state, const bough_line *line)
{
    void *at = bough_shell_copy_state(state);
    for (uint32_t i = 0; i < line->length; bough_shell_play_on(at, line->moves[i++]))
        printf("%s%s", i ? " " : "",
               bough_shell_move_label(at, line->moves[i], BOUGH_FOR_MACHINES).text);
    free(at);
}
