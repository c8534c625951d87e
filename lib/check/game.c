/* Plays the checker's random games, and says how to reach a fault. */
#include "check/game.h"

#include "base/layout.h"
#include "base/memory.h"
#include "base/sized.h"
#include "base/trail.h"

#include <bough/learn.h>

enum { DEFAULT_CHECKED_GAMES = 200, DEFAULT_CHECKED_PLIES = 400 };

static void lay_out_game_checker(checker *c, layout *l, uint32_t max_plies)
{
    size_t moves = c->game.max_moves;
    c->state = carve(l, c->game.state_size);
    c->child = carve(l, c->game.state_size);
    c->twin = carve(l, c->game.state_size);
    c->round_state = carve(l, c->game.state_size);
    c->moves = carve(l, sizeof *c->moves * moves);
    c->other_moves = carve(l, sizeof *c->moves * (2 * moves + GUARD_MOVES));
    c->hints = carve(l, sizeof *c->hints * moves);
    c->other_hints = carve(l, sizeof *c->hints * moves);
    c->keys = carve(l, sizeof *c->keys * ((size_t)max_plies + 1));
    c->remembered = carve(l, sizeof *c->remembered * REMEMBERED_KEYS);
    c->weights = carve(l, sizeof *c->weights * 2 * moves);
    c->changes = carve(l, sizeof *c->changes * REMEMBERED_KEYS);
    c->habits = carve(l, sizeof *c->habits * watched_words(&c->game));
    void *thread_user = carve(l, (size_t)c->game.thread_user_size);
    if (l->block && c->game.thread_start) {
        c->game.thread_start(c->game.user, thread_user);
        c->thread_user = thread_user;
    }
}

static bool check_game_position(checker *c)
{
    uint64_t bytes = hash_bytes(c->state, c->game.state_size);
    if (!bough_check_rules(c) || !bough_check_optional_parts(c) || !bough_check_luck(c))
        return false;
    return bytes == hash_bytes(c->state, c->game.state_size) ||
           BROKEN(c, "a callback other than play() and pass() changed the state");
}

static bough_status deal_twice(checker *c, uint64_t seed, bough_error *error)
{
    const bough_game *game = &c->game;
    memcpy(c->twin, c->state, game->state_size);
    int code =
        min_int(game->deal(game->user, c->state, seed), game->deal(game->user, c->twin, seed));
    if (code < 0)
        return bough_game_bad_return("deal", code, error);
    if (state_key(game, c->state) != state_key(game, c->twin))
        return bough_fail(error, BOUGH_ERROR_CALLBACK,
                          "deal() made two states from one seed; take all its randomness from that "
                          "seed, with bough_random");
    return BOUGH_OK;
}

static bough_status check_one_game(checker *c, const void *start, uint32_t max_plies,
                                   uint64_t *seed, bough_error *error)
{
    trail way = {0};
    memcpy(c->state, start, c->game.state_size);
    bough_status dealt = c->game.deal ? deal_twice(c, bough_random(seed), error) : BOUGH_OK;
    if (dealt)
        return dealt;
    for (c->ply = 0; check_game_position(c); c->ply++) {
        if (c->finished || c->ply == max_plies)
            return BOUGH_OK;
        char text[MOVE_TEXT_SIZE];
        bough_move move;
        bough_status status = bough_game_draw_move(&c->game, c->state, c->moves, c->count,
                                                   c->weights, seed, &move, error);
        if (status || (status = bough_game_play_copy(&c->game, c->state, move, c->child, error)))
            return status;
        if (!bough_check_for_a_seed(c, move))
            break;
        bough_game_move_text(&c->game, c->state, move, text);
        trail_add(&way, text);
        memcpy(c->state, c->child, c->game.state_size);
    }
    if (c->ply == 0)
        return bough_fail(error, BOUGH_ERROR_CALLBACK, "%s; at the start", c->fault.message);
    return bough_fail(error, BOUGH_ERROR_CALLBACK, "%s; after the moves%s", c->fault.message,
                      way.text);
}

static bough_status check_network(const bough_game *game, const bough_allocator *allocator,
                                  bough_error *error)
{
    bough_network *network = NULL;
    bough_status status = BOUGH_OK;
    if (game->network)
        status = bough_network_from_memory(game, game->network, (size_t)game->network_size,
                                           allocator, &network, error);
    bough_network_destroy(network);
    return status;
}

/* With too small a `state_size`, the copy is another position. */
static bough_status check_copy(checker *c, const void *start, bough_error *error)
{
    const bough_game *game = &c->game;
    memcpy(c->state, start, game->state_size);
    int count = game->moves(game->user, start, c->moves, (int)game->max_moves);
    if (count == game->moves(game->user, c->state, c->moves, (int)game->max_moves))
        return BOUGH_OK;
    return bough_fail(
        error, BOUGH_ERROR_CALLBACK,
        "moves() differs between the start and a copy of it; is the state_size of %u too small?",
        game->state_size);
}

/* Unless margins count, a search with an evaluation would take the first end that it saw. Where
 * they do, it would put a win off for a guess that is larger. */
static bough_status check_stakes(const checker *c, bough_error *error)
{
    if (counts_margin(&c->game) && c->game.players != 2 && c->largest_evaluation > 2 &&
        c->lowest_result >= -1 && c->lowest_result < c->highest_result && c->highest_result <= 1)
        return bough_fail(
            error, BOUGH_ERROR_CALLBACK,
            "evaluate() gave %d, far beyond any result; use the units of result(), or "
            "set BOUGH_ONLY_WINS_COUNT",
            c->largest_evaluation);
    if (counts_margin(&c->game) || c->lowest_result <= 0 || c->lowest_result >= c->highest_result)
        return BOUGH_OK;
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "result() gave from %d to %d, which are all wins; if they are scores, %s",
                      c->lowest_result, c->highest_result,
                      c->game.players == 2 ? "set BOUGH_MARGIN_COUNTS"
                                           : "clear BOUGH_ONLY_WINS_COUNT");
}

bough_status bough_check_game(const bough_game *game, const void *start,
                              const bough_game_check *options, bough_error *error)
{
    checker c = {.lowest_result = BOUGH_SCORE_MAX};
    bough_game_check o;
    budget memory;
    bough_status status = bough_game_adopt(&c.game, game, error);
    if (status || (status = bough_struct_read(&o, sizeof o, options, "bough_game_check", error)) ||
        (status = bough_budget_init(&memory, o.allocator, 0, error)))
        return status;
    if (!start)
        return bad_argument(error, "the start state is NULL");
    if (o.max_plies > BOUGH_MAX_RECORD_PLIES)
        return bad_argument(error, "bough_game_check.max_plies must be at most 1000000");
    if ((status = check_reserved(o.reserved, "bough_game_check", error)) ||
        (status = check_network(&c.game, o.allocator, error)))
        return status;
    uint32_t games = o.games ? o.games : DEFAULT_CHECKED_GAMES;
    uint32_t max_plies = o.max_plies ? o.max_plies : DEFAULT_CHECKED_PLIES;

    layout measured = {0};
    lay_out_game_checker(&c, &measured, max_plies);
    layout real = {.block = bough_budget_take(&memory, measured.used)};
    if (!real.block)
        return out_of_memory(error, "the check");
    lay_out_game_checker(&c, &real, max_plies);
    for (uint32_t i = 0; i < games && !status; i++)
        status = check_one_game(&c, start, max_plies, &o.seed, error);
    if (!status && !(status = check_copy(&c, start, error)))
        status = check_stakes(&c, error);
    bough_budget_release(&memory, real.block);
    return status;
}
