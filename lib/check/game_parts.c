/* The contracts of a game's optional parts. */
#include "check/game.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ALL_HINT_FLAGS =
        BOUGH_HINT_NOISY | BOUGH_HINT_REDUCIBLE | BOUGH_HINT_HOPELESS | BOUGH_HINT_FORCING
};

static bool check_evaluate(checker *c)
{
    const bough_game *game = &c->game;
    bough_score scores[BOUGH_MAX_PLAYERS] = {0};
    if (!bough_check_scores(c, "evaluate", game->evaluate, scores))
        return false;
    c->largest_evaluation = max_int(c->largest_evaluation, abs(scores[0]));
    if (c->thread_user && game->evaluate((void *)c->thread_user, c->state, 0) != scores[0])
        return BROKEN(c, "evaluate() answers differently with what thread_start() prepared");
    return true;
}

static bool check_reversible_plies(checker *c)
{
    int plies = c->game.reversible_plies(c->game.user, c->state);
    if (plies < 0)
        return BROKEN(c, "reversible_plies() returned %d", plies);
    for (uint32_t back = (uint32_t)plies + 1; back <= c->ply; back++)
        if (c->keys[c->ply - back] == c->keys[c->ply])
            return BROKEN(c, "reversible_plies() returned %d, but this position arose %u plies ago",
                          plies, back);
    return true;
}

static bool check_forced(checker *c)
{
    int forced = c->game.forced(c->game.user, c->state);
    c->forced = forced;
    return forced == 0 || forced == 1 || BROKEN(c, "forced() returned %d", forced);
}

static bool check_noisy_moves(checker *c)
{
    const bough_game *game = &c->game;
    int count = game->noisy_moves(game->user, c->state, c->other_moves, (int)game->max_moves);
    if (count < 0 || count > c->count)
        return BROKEN(c, "noisy_moves() returned %d, where %d moves are legal", count, c->count);
    for (int i = 0; i < count; i++)
        if (find_move(c->moves, c->count, c->other_moves[i]) < 0 ||
            find_move(c->other_moves, i, c->other_moves[i]) >= 0)
            return BROKEN(c, "noisy_moves() listed move %" PRIu64 ", which is illegal or repeated",
                          c->other_moves[i]);
    return true;
}

/* The bounds on the mover's result after `move`: exact if the game ends there. */
static void bounds_after(checker *c, bough_move move, bough_score *low, bough_score *high)
{
    const bough_game *game = &c->game;
    *low = -BOUGH_SCORE_MAX;
    *high = BOUGH_SCORE_MAX;
    bough_game_play_copy(game, c->state, move, c->child, NULL);
    if ((game->over && game->over(game->user, c->child)) ||
        game->moves(game->user, c->child, c->other_moves, (int)game->max_moves) == 0)
        *low = *high = game->result(game->user, c->child, c->player);
    else if (game->bounds)
        game->bounds(game->user, c->child, c->player, low, high);
}

static bool check_bounds(checker *c)
{
    bough_score low[2] = {-BOUGH_SCORE_MAX, -BOUGH_SCORE_MAX};
    bough_score high[2] = {BOUGH_SCORE_MAX, BOUGH_SCORE_MAX};
    for (int player = 0; player < 2; player++) {
        c->game.bounds(c->game.user, c->state, player, &low[player], &high[player]);
        if (!is_score(low[player]) || !is_score(high[player]) || low[player] > high[player])
            return BROKEN(c, "bounds() gave %d to %d", low[player], high[player]);
    }
    if (low[0] != -high[1] || high[0] != -low[1])
        return BROKEN(c, "bounds() is not zero-sum: %d to %d for player 0, %d to %d for player 1",
                      low[0], high[0], low[1], high[1]);
    bough_score sure = -BOUGH_SCORE_MAX;
    bough_score possible = -BOUGH_SCORE_MAX;
    for (int i = 0; i < c->count; i++) {
        bough_score low_after, high_after;
        bounds_after(c, c->moves[i], &low_after, &high_after);
        sure = max_int(sure, low_after);
        possible = max_int(possible, high_after);
    }
    if (sure > high[c->player] || possible < low[c->player])
        return BROKEN(c, "bounds() gave %d to %d, but one move later the best result is %d to %d",
                      low[c->player], high[c->player], sure, possible);
    return true;
}

static bool is_hopeless(checker *c, bough_move move)
{
    bough_score low = -BOUGH_SCORE_MAX;
    bough_score high = BOUGH_SCORE_MAX;
    bough_score low_after, high_after;
    if (c->game.bounds)
        c->game.bounds(c->game.user, c->state, c->player, &low, &high);
    bounds_after(c, move, &low_after, &high_after);
    return high_after <= low;
}

static bool check_hints(checker *c)
{
    const bough_game *game = &c->game;
    memset(c->hints, 0, sizeof *c->hints * (size_t)c->count);
    memset(c->other_hints, 0xff, sizeof *c->hints * (size_t)c->count);
    game->hints(game->user, c->state, c->moves, c->count, c->hints);
    game->hints(game->user, c->state, c->moves, c->count, c->other_hints);
    for (int i = 0; i < c->count; i++) {
        bough_hint hint = c->hints[i];
        const char *fault = NULL;
        if (memcmp(&hint, &c->other_hints[i], sizeof hint) != 0)
            fault = "left a field unfilled";
        else if (hint.slot >= game->hint_slots || hint.detail >= BOUGH_MAX_HINT_DETAILS)
            fault = "gave a slot or detail that is out of range";
        else if (hint.flags & ~ALL_HINT_FLAGS)
            fault = "set an unknown flag";
        else if ((hint.flags & BOUGH_HINT_HOPELESS) && !is_hopeless(c, c->moves[i]))
            fault = "set BOUGH_HINT_HOPELESS, which bounds() does not bear out,";
        if (fault)
            return BROKEN(c, "hints() %s for move %" PRIu64, fault, c->moves[i]);
    }
    return true;
}

static bool check_exchange(checker *c)
{
    for (int i = 0; i < c->count; i++) {
        bough_score gain = c->game.exchange(c->game.user, c->state, c->moves[i]);
        if (!is_score(gain))
            return BROKEN(c, "exchange() returned %d for move %" PRIu64, gain, c->moves[i]);
    }
    return true;
}

static bool check_pass(checker *c)
{
    const bough_game *game = &c->game;
    memcpy(c->child, c->state, game->state_size);
    int passed = game->pass(game->user, c->child);
    if (passed != 0 && passed != 1)
        return BROKEN(c, "pass() returned %d", passed);
    if (passed && game->player(game->user, c->child) != 1 - c->player)
        return BROKEN(c, "pass() did not hand the turn over");
    if (passed && state_key(game, c->child) == c->keys[c->ply])
        return BROKEN(c, "pass() left the key as it was");
    return true;
}

static bool check_preference(checker *c)
{
    int prefers = c->game.prefers_evaluate(c->game.user, c->state);
    return prefers >= 0 || BROKEN(c, "prefers_evaluate() returned %d", prefers);
}

/* Writes the text of the move at `index`, or of the state if that is -1. */
static int write_text(checker *c, int index, int audience, char *text, int capacity)
{
    const bough_game *game = &c->game;
    memset(text, '#', MOVE_TEXT_SIZE);
    if (index < 0)
        return game->state_text(game->user, c->state, audience, text, capacity);
    return game->move_text(game->user, c->state, c->moves[index], audience, text, capacity);
}

static bool acts_as_snprintf(checker *c, int index, int audience)
{
    char text[MOVE_TEXT_SIZE];
    int length = write_text(c, index, audience, text, sizeof text);
    if (length <= 0 || memchr(text, 0, sizeof text) != text + min_int(length, sizeof text - 1))
        return false;
    return write_text(c, index, audience, text, 2) == length && text[1] == '\0' && text[2] == '#';
}

static bool check_move_text(checker *c, int audience)
{
    for (int i = 0; i < c->count; i++) {
        char text[MOVE_TEXT_SIZE];
        if (!acts_as_snprintf(c, i, audience))
            return BROKEN(c, "move_text() does not write and return as snprintf does");
        write_text(c, i, audience, text, sizeof text);
        c->other_moves[i] = hash_bytes(text, strlen(text));
        if (find_move(c->other_moves, i, c->other_moves[i]) >= 0)
            return BROKEN(c, "move_text() wrote \"%s\" for two different moves", text);
    }
    return true;
}

static bool check_state_from_text(checker *c)
{
    const bough_game *game = &c->game;
    char text[4096];
    if (game->state_text(game->user, c->state, BOUGH_FOR_MACHINES, text, sizeof text) >=
        (int)sizeof text)
        return true;
    memset(c->child, 0xff, game->state_size);
    return (game->state_from_text(game->user, c->child, text) == 0 &&
            state_key(game, c->child) == c->keys[c->ply]) ||
           BROKEN(c, "state_from_text() does not return 0 and give this state back from \"%.200s\"",
                  text);
}

static bool check_texts(checker *c)
{
    for (int audience = BOUGH_FOR_PEOPLE; audience <= BOUGH_FOR_MACHINES; audience++) {
        if (c->game.state_text && !acts_as_snprintf(c, -1, audience))
            return BROKEN(c, "state_text() does not write and return as snprintf does");
        if (c->game.move_text && !check_move_text(c, audience))
            return false;
    }
    return !c->game.state_text || !c->game.state_from_text || check_state_from_text(c);
}

bool bough_check_optional_parts(checker *c)
{
    const bough_game *game = &c->game;
    c->forced = false;
    if (!check_texts(c) || (game->reversible_plies && !check_reversible_plies(c)))
        return false;
    if (c->finished)
        return true;
    if ((game->evaluate && !check_evaluate(c)) || !bough_check_sight(c))
        return false;
    if (!is_classic(game)) /* the rest is for alpha-beta */
        return true;
    return (!game->forced || check_forced(c)) &&
           (!game->noisy_moves || c->forced || check_noisy_moves(c)) &&
           (!game->bounds || check_bounds(c)) && (!game->hints || check_hints(c)) &&
           (!game->exchange || check_exchange(c)) && (!game->pass || c->forced || check_pass(c)) &&
           (!game->prefers_evaluate || check_preference(c));
}
