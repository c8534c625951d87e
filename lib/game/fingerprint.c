#include "game/fingerprint.h"

#include "base/bytes.h"
#include "game/draws.h"

enum { SAMPLE_GAMES = 4, SAMPLE_PLIES = 200 };

/* Plays a game that follows from the moves' values, in whatever order they are listed. */
static uint64_t hash_game(rules *r, void *state, bough_move *moves, uint64_t hash)
{
    static const played_positions none;
    key_stack keys = {.played = &none};
    for (int plies = 0; !r->stopped; plies++) {
        key_stack_push(&keys, r, plies + 1, state, plies == 0);
        int count = rules_open_moves(r, state, moves);
        if (count == 0)
            return mix(hash + (uint64_t)rules_result(r, state, 0));
        if (plies == SAMPLE_PLIES || is_drawn_by_repetition(&keys, r, plies + 1))
            break;
        bough_move chosen = moves[0];
        for (int i = 1; i < count; i++)
            chosen = mix(moves[i] + hash) > mix(chosen + hash) ? moves[i] : chosen;
        hash = mix(mix(hash + chosen) + (uint64_t)count);
        rules_play(r, state, chosen);
        count_node(r);
    }
    return mix(hash);
}

uint64_t bough_fingerprint(rules *r, const void *start, void *state, bough_move *moves)
{
    const bough_game *game = &r->game;
    const char *name = game->name ? game->name : "";
    uint64_t hash = mix(checksum((const unsigned char *)name, strlen(name)) +
                        mix(2 * game->players + counts_margin(game)));
    for (int i = 0; i < SAMPLE_GAMES; i++)
        hash = hash_game(r, memcpy(state, start, game->state_size), moves, hash);
    return hash;
}
