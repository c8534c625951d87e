/* The contracts of the four rules, of `over` and of `key`. */
#include "base/stack.h"
#include "check/game.h"

#include <inttypes.h>

static const bough_move guard = 0xa5a5a5a5a5a5a5a5;

static bool respects_capacity(checker *c)
{
    const bough_game *game = &c->game;
    int capacity = c->count / 2;
    for (int i = capacity; i < c->count + GUARD_MOVES; i++)
        c->other_moves[i] = guard;
    int count = game->moves(game->user, c->state, c->other_moves, capacity);
    for (int i = capacity; i < c->count + GUARD_MOVES; i++)
        if (c->other_moves[i] != guard)
            return BROKEN(c, "moves() wrote past a capacity of %d", capacity);
    if (count != c->count)
        return BROKEN(c, "moves() returned %d for a capacity of %d, but %d moves exist", count,
                      capacity, c->count);
    return true;
}

static bool check_moves(checker *c)
{
    int again;
    if (bough_game_list_moves(&c->game, c->state, c->moves, &c->count, &c->fault) ||
        bough_game_list_moves(&c->game, c->state, c->other_moves, &again, &c->fault))
        return false;
    if (again != c->count ||
        memcmp(c->moves, c->other_moves, sizeof *c->moves * (size_t)again) != 0)
        return BROKEN(c, "moves() gave two different lists for one state");
    for (int i = 1; i < c->count; i++)
        if (find_move(c->moves, i, c->moves[i]) >= 0)
            return BROKEN(c, "moves() listed move %" PRIu64 " twice", c->moves[i]);
    return respects_capacity(c);
}

bool bough_check_scores(checker *c, const char *name, bough_score (*ask)(void *, const void *, int),
                        bough_score scores[])
{
    for (int player = 0; player < (int)c->game.players; player++)
        if (!is_score(scores[player] = ask(c->game.user, c->state, player)))
            return BROKEN(c, "%s() returned %d for player %d, past ±1000000", name, scores[player],
                          player);
    return c->game.players != 2 || scores[0] == -scores[1] ||
           BROKEN(c, "%s() is not zero-sum: %d for player 0 and %d for player 1", name, scores[0],
                  scores[1]);
}

static bool check_end(checker *c)
{
    const bough_game *game = &c->game;
    int over = game->over ? game->over(game->user, c->state) : BOUGH_GOES_ON;
    if (over < 0 || over > BOUGH_DRAW_CLAIMABLE)
        return BROKEN(c, "over() returned %d", over);
    c->finished = over || c->count == 0;
    if (!c->finished)
        return true;
    bough_score results[BOUGH_MAX_PLAYERS];
    if (!bough_check_scores(c, "result", game->result, results))
        return false;
    for (int player = 0; player < (int)game->players; player++) {
        c->lowest_result = min_int(c->lowest_result, results[player]);
        c->highest_result = max_int(c->highest_result, results[player]);
    }
    return true;
}

/* A digest of all that the callbacks say about the position. */
static uint64_t answers(checker *c)
{
    const bough_game *game = &c->game;
    int count;
    bough_game_list_moves(game, c->state, c->other_moves, &count, NULL);
    uint64_t digest = hash_bytes(c->other_moves, sizeof *c->other_moves * (size_t)count);
    digest = mix(digest + (uint64_t)game->player(game->user, c->state));
    if (game->evaluate && !c->finished)
        digest = mix(digest + (uint64_t)game->evaluate(game->user, c->state, 0));
    return digest ^ state_key(game, c->state);
}

static bool play_twice(checker *c, bough_move move)
{
    fill_stack(0x00);
    if (bough_game_play_copy(&c->game, c->state, move, c->child, &c->fault))
        return false;
    fill_stack(0xff);
    return !bough_game_play_copy(&c->game, c->state, move, c->twin, &c->fault);
}

/* With a key, stray bytes do no harm as long as the key does not see them. */
static bool twins_agree(checker *c, bough_move move)
{
    if (state_key(&c->game, c->child) == state_key(&c->game, c->twin))
        return true;
    size_t byte = 0;
    while (byte < c->game.state_size && ((char *)c->child)[byte] == ((char *)c->twin)[byte])
        byte++;
    if (byte == c->game.state_size)
        return BROKEN(c, "key() gave two keys for one state");
    return BROKEN(c,
                  "play() of move %" PRIu64 " made two states that differ at byte %zu; if that is "
                  "padding, zero it or give a key() that ignores it; if it is luck, " HOW_TO_ROLL,
                  move, byte);
}

/* `*future` becomes a digest of the positions that the moves lead to, in any order. */
static bool check_play(checker *c, uint64_t *future)
{
    uint64_t before = answers(c);
    if (answers(c) != before)
        return BROKEN(c, "player(), evaluate() or key() gave two answers for one state");
    for (int i = 0; i < c->count; i++) {
        if (!play_twice(c, c->moves[i]))
            return false;
        if (answers(c) != before)
            return BROKEN(c,
                          "play() of move %" PRIu64 " on a copy changed the original; a state must "
                          "hold its data, not a pointer to it",
                          c->moves[i]);
        if (!twins_agree(c, c->moves[i]))
            return false;
        *future += mix(state_key(&c->game, c->child) + 1);
    }
    return true;
}

/* Positions with one key must have the same mover, the same futures and the same worth. */
static bool check_key(checker *c, uint64_t future)
{
    const bough_game *game = &c->game;
    bough_score worth = 0;
    if (c->count == 0)
        worth = game->result(game->user, c->state, 0);
    else if (c->finished)
        return true; /* perhaps by a counter, which the key may leave out */
    else if (game->evaluate)
        worth = game->evaluate(game->user, c->state, 0);
    uint64_t key = c->keys[c->ply];
    uint64_t behaviour =
        mix(future + (uint64_t)worth * 128 + (uint64_t)(c->count ? c->player : 0)) | 1;
    remembered_key *seen = &c->remembered[mix(key) % REMEMBERED_KEYS];
    if (seen->behaviour && seen->key == key && seen->behaviour != behaviour)
        return BROKEN(c, "%s",
                      game->key ? "key() is the same here as in a position that plays "
                                  "differently, so it omits something"
                                : "the same bytes played differently before, so the "
                                  "state omits something that moves() or play() reads; if that is "
                                  "luck, " HOW_TO_ROLL);
    *seen = (remembered_key){key, behaviour};
    return true;
}

bool bough_check_rules(checker *c)
{
    uint64_t bytes = hash_bytes(c->state, c->game.state_size);
    uint64_t future = 0;
    if (!check_moves(c))
        return false;
    if (bytes != hash_bytes(c->state, c->game.state_size))
        return BROKEN(c, "moves() changed the state");
    c->keys[c->ply] = state_key(&c->game, c->state);
    return !bough_game_mover(&c->game, c->state, &c->player, &c->fault) && check_end(c) &&
           check_play(c, &future) && check_key(c, future);
}
