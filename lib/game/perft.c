/* Counts the leaves of the game tree, to test a move generator against published numbers. */
#include "base/memory.h"
#include "game/game.h"

typedef struct counter {
    bough_game game;
    size_t stride;
    bough_status status;
    bough_error *error;
} counter;

static inline int list_perft_moves(counter *c, const char *state, bough_move *moves)
{
    const bough_game *game = &c->game;
    int count = game->moves(game->user, state, moves, (int)game->max_moves);
    if (UNLIKELY((uint32_t)count > game->max_moves)) {
        c->status = bough_game_bad_count(game, "moves", count, c->error);
        return 0;
    }
    return count;
}

/* Each level uses one state and one move list, and leaves the rest of both arrays to the next. The
 * last ply is counted by the length of its list. */
static uint64_t count_leaves(counter *c, char *state, bough_move *moves, uint32_t depth)
{
    int count = list_perft_moves(c, state, moves);
    if (depth == 1)
        return (uint64_t)count;

    uint64_t leaves = 0;
    char *child = state + c->stride;
    for (int i = 0; i < count && !c->status; i++) {
        copy_state(child, state, c->stride);
        int code = c->game.play(c->game.user, child, moves[i]);
        if (UNLIKELY(code < 0))
            c->status = bough_game_bad_return("play", code, c->error);
        else if (depth == 2)
            leaves += (uint64_t)list_perft_moves(c, child, moves + count);
        else
            leaves += count_leaves(c, child, moves + count, depth - 1);
    }
    return leaves;
}

bough_status bough_perft(const bough_game *game, const void *state, uint32_t depth,
                         const bough_allocator *allocator, uint64_t *leaves, bough_error *error)
{
    counter c = {.error = error};
    budget memory;
    bough_status status = bough_game_adopt(&c.game, game, error);
    if (status || (status = bough_budget_init(&memory, allocator, 0, error)))
        return status;
    if (!state || !leaves)
        return bad_argument(error, "perft needs a state, and a place for the count");
    if (depth > BOUGH_MAX_DEPTH)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "depth %u is past the limit of %d", depth,
                          BOUGH_MAX_DEPTH);
    if (depth == 0) {
        *leaves = 1;
        return BOUGH_OK;
    }

    c.stride = state_stride(&c.game);
    char *states = bough_budget_take(&memory, depth * c.stride);
    bough_move *moves = bough_budget_take(&memory, sizeof *moves * depth * c.game.max_moves);
    if (states && moves) {
        memcpy(states, state, c.game.state_size);
        uint64_t count = count_leaves(&c, states, moves, depth);
        if (!c.status)
            *leaves = count;
    } else {
        c.status = out_of_memory(error, "perft");
    }
    bough_budget_release(&memory, moves);
    bough_budget_release(&memory, states);
    return c.status;
}
