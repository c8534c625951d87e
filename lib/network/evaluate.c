/* A network's score of a lone position. Searches keep their accumulators from one position to the
 * next. */
#include "network/network.h"

static bough_status score_with(const bough_network *n, const bough_game *game, const void *state,
                               int player, accumulator *accumulators, bough_score *score,
                               bough_error *error)
{
    int mover = game->player(game->user, state);
    if (!is_player(game, mover))
        return bough_game_bad_player(game, mover, error);
    bough_accumulators_clear(n, accumulators);
    bough_status status = network_update(n, game, state, accumulators, accumulators, error);
    if (status)
        return status;
    double leads[BOUGH_MAX_PLAYERS];
    bough_network_leads(n, game, accumulators, mover, leads);
    *score = (bough_score)leads[player];
    return BOUGH_OK;
}

bough_status bough_network_evaluate(const bough_network *network, const bough_game *given,
                                    const void *state, int player, bough_score *score,
                                    bough_error *error)
{
    bough_game game;
    if (!network || !state || !score)
        return bad_argument(error, "bough_network_evaluate needs a network, a state and a score");
    bough_status status = bough_game_adopt(&game, given, error);
    if (status || (status = bough_check_network(network, &game, "the network", error)))
        return status;
    if (player < 0 || player >= (int)game.players)
        return bad_argument(error, "the game has no such player");
    budget memory;
    if ((status = bough_budget_init(&memory, &network->memory.allocator, 0, error)))
        return status;
    size_t bytes = accumulators_bytes(network);
    accumulator *accumulators = bough_budget_take(&memory, bytes + state_stride(&game));
    if (!accumulators)
        return out_of_memory(error, "the network's accumulators");
    /* The kernels read whole words, for which the caller's state may have no room. */
    const void *padded = memcpy((char *)accumulators + bytes, state, game.state_size);
    status = score_with(network, &game, padded, player, accumulators, score, error);
    bough_budget_release(&memory, accumulators);
    return status;
}
