/* The contracts of what a game shows to a network. */
#include "check/game.h"
#include "network/shape.h"

#include <inttypes.h>

static bool check_planes(checker *c)
{
    size_t bytes = sizeof(uint64_t) * c->game.plane_count;
    for (int player = 0; player < (int)c->game.players; player++) {
        uint64_t zeros[2 * MAX_PLANES] = {0};
        uint64_t ones[2 * MAX_PLANES];
        memset(ones, 0xff, sizeof ones);
        c->game.planes(c->game.user, c->state, player, zeros);
        c->game.planes(c->game.user, c->state, player, ones);
        if (memcmp(zeros, ones, bytes) != 0 ||
            zeros[c->game.plane_count] == ones[c->game.plane_count])
            return BROKEN(c, "planes() did not write exactly %u masks", c->game.plane_count);
    }
    return true;
}

static bool check_features(checker *c)
{
    uint16_t list[BOUGH_MAX_SEEN_FEATURES];
    for (int player = 0; player < (int)c->game.players; player++)
        if (bough_ask_features(&c->game, c->state, player, list) < 0)
            return bough_bad_features(&c->game, &c->fault), false;
    return true;
}

static bool check_cells(checker *c)
{
    const bough_game *game = &c->game;
    size_t count = (size_t)game->board_width * game->board_height;
    for (int player = 0; player < (int)game->players; player++) {
        uint8_t zeros[2 * BOUGH_MAX_CELLS] = {0};
        uint8_t ones[2 * BOUGH_MAX_CELLS];
        memset(ones, 0xff, sizeof ones);
        game->cells(game->user, c->state, player, zeros);
        game->cells(game->user, c->state, player, ones);
        bool is_sound = memcmp(zeros, ones, count) == 0 && zeros[count] != ones[count];
        for (size_t i = 0; i < count; i++)
            is_sound &= zeros[i] < game->cell_kinds;
        if (!is_sound)
            return bough_bad_cells(game, &c->fault), false;
    }
    return true;
}

/* A mirrored move must be legal in the mirrored state, and lead to the mirror of what it led to.
 * The last is judged by who moves next, and by how many moves they have. */
static bool check_mirrored_move(checker *c, int symmetry, bough_move move)
{
    const bough_game *game = &c->game;
    bough_move image = move;
    game->mirror(game->user, symmetry, memcpy(c->twin, c->state, game->state_size), &image, 1);
    int count = game->moves(game->user, c->twin, c->other_moves, (int)game->max_moves);
    if (game->player(game->user, c->twin) != c->player || count != c->count ||
        find_move(c->other_moves, count, image) < 0)
        return BROKEN(c, "mirror() %d changes who moves, or what is legal, for move %" PRIu64,
                      symmetry, move);
    bough_game_play_copy(game, c->state, move, c->child, NULL);
    game->play(game->user, c->twin, image);
    return (game->player(game->user, c->twin) == game->player(game->user, c->child) &&
            game->moves(game->user, c->twin, c->other_moves, (int)game->max_moves) ==
                game->moves(game->user, c->child, c->other_moves, (int)game->max_moves)) ||
           BROKEN(c, "after mirror() %d, move %" PRIu64 " leads elsewhere", symmetry, move);
}

static bool check_mirror(checker *c)
{
    uint64_t seed = c->keys[c->ply];
    int symmetry = 1 + (int)bough_random_below(&seed, c->game.symmetries);
    return check_mirrored_move(c, symmetry,
                               c->moves[bough_random_below(&seed, (uint32_t)c->count)]);
}

bool bough_check_sight(checker *c)
{
    const bough_game *game = &c->game;
    return (!game->planes || check_planes(c)) && (!game->features || check_features(c)) &&
           (!game->cells || check_cells(c)) &&
           (!game->mirror || c->player == BOUGH_CHANCE || check_mirror(c));
}
