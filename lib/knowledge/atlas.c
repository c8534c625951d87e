/* Finds the states breadth first. The list of sites is its own queue. */
#include "knowledge/atlas.h"

#include "base/layout.h"

enum { BYTES_PER_CHAIN = 96 };

typedef struct explorer {
    atlas *atlas;
    void *child;
    bough_move *moves;
    uint32_t *weights;
    bough_error *error;
} explorer;

const char *bough_atlas_obstacle(const bough_game *game)
{
    if (game->redeal)
        return "a game with hidden information has no exact values to store";
    if (game->repetitions && (has_chance(game) || game->players > 2))
        return "with chance or more than two players, repetitions make a value depend on the past";
    return NULL;
}

static uint32_t *chain_of(const atlas *a, uint64_t identity)
{
    return &a->chains[(identity >> 32) * a->chain_count >> 32];
}

/* The index plus 1, or 0. */
static uint32_t find(const atlas *a, uint64_t identity)
{
    uint32_t place = *chain_of(a, identity);
    while (place && site_at(a, place - 1)->identity != identity)
        place = site_at(a, place - 1)->next;
    return place;
}

const site *bough_atlas_find(const atlas *a, const void *state)
{
    uint32_t place = find(a, identity_of(a->game, state));
    return place ? site_at(a, place - 1) : NULL;
}

static uint32_t find_or_add(atlas *a, const void *state)
{
    uint64_t identity = identity_of(a->game, state);
    uint32_t place = find(a, identity);
    if (place)
        return place - 1;
    site *s = memset(site_at(a, a->count), 0, a->site_bytes);
    *s = (site){.identity = identity, .next = *chain_of(a, identity)};
    memcpy(state_of(a, s), state, a->game->state_size);
    *chain_of(a, identity) = ++a->count;
    return a->count - 1;
}

static bool has_room(const atlas *a, int moves)
{
    size_t room = (size_t)((char *)(a->roads_end - a->road_count) - (char *)site_at(a, a->count));
    return room / (a->site_bytes + 2 * sizeof *a->roads_end) >= (size_t)moves &&
           a->road_count < UINT32_MAX - 4 * UINT16_MAX;
}

static bough_status note_ending(const explorer *e, site *s)
{
    const bough_game *game = e->atlas->game;
    bough_status status = BOUGH_OK;
    for (int player = 0; player < values_kept(game) && !status; player++)
        status =
            bough_game_reward(game, state_of(e->atlas, s), player, &s->values[player], e->error);
    return status;
}

static bough_status add_roads(const explorer *e, site *s, int count)
{
    atlas *a = e->atlas;
    const void *state = state_of(a, s);
    bool is_chance = s->player == BOUGH_CHANCE;
    if (is_chance && weigh_outcomes(a->game, state, e->moves, count, e->weights) == 0)
        return bough_game_bad_weights(e->error);
    s->first_road = a->road_count;
    for (int i = 0; i < count; i++) {
        if (is_chance && !e->weights[i])
            continue;
        bough_status status = bough_game_play_copy(a->game, state, e->moves[i], e->child, e->error);
        if (status)
            return status;
        e->weights[s->road_count] = e->weights[i];
        *road_of(a, s, s->road_count++) = find_or_add(a, e->child);
    }
    for (int i = 0; is_chance && i < s->road_count; i++)
        *weight_of_road(a, s, i) = e->weights[i];
    a->road_count += (uint32_t)s->road_count << is_chance;
    return BOUGH_OK;
}

static bough_status visit(const explorer *e, site *s)
{
    const atlas *a = e->atlas;
    int player;
    int count;
    bough_status status = bough_game_mover(a->game, state_of(a, s), &player, e->error);
    if (status ||
        (status = bough_game_open_moves(a->game, state_of(a, s), e->moves, &count, e->error)))
        return status;
    s->player = (uint8_t)player;
    if (!has_room(a, count))
        return out_of_memory(e->error, "the game's states");
    return count ? add_roads(e, s, count) : note_ending(e, s);
}

static void lay_out(explorer *e, layout *l)
{
    atlas *a = e->atlas;
    e->child = carve(l, a->game->state_size);
    e->moves = carve(l, sizeof *e->moves * a->game->max_moves);
    e->weights = carve(l, sizeof *e->weights * a->game->max_moves);
    a->chains = carve(l, sizeof *a->chains * a->chain_count);
    a->sites = carve(l, a->site_bytes);
}

bough_status bough_atlas_explore(atlas *a, const void *start, char *block, size_t size,
                                 bough_error *error)
{
    explorer e = {.atlas = a, .error = error};
    layout measured = {0};
    a->state_at =
        round_up(sizeof(site) + sizeof(double) * (size_t)values_kept(a->game), STATE_ALIGNMENT);
    a->site_bytes = a->state_at + state_stride(a->game);
    a->chain_count = (uint32_t)min_u64(size / BYTES_PER_CHAIN + 1, UINT32_MAX);
    a->count = a->road_count = a->sweeps = 0;
    lay_out(&e, &measured);
    if (measured.used > size)
        return out_of_memory(error, "the game's states");
    lay_out(&e, &(layout){.block = block});
    a->roads_end = (uint32_t *)block + size / sizeof *a->roads_end;
    memset(a->chains, 0, sizeof *a->chains * a->chain_count);

    bough_status status = BOUGH_OK;
    for (uint32_t i = find_or_add(a, start); i < a->count && !status; i++)
        if (!(status = pause_at(a, i, error)))
            status = visit(&e, site_at(a, i));
    return status;
}
