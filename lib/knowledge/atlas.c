/* Finds the states breadth first. The list of sites is its own queue. */
#include "knowledge/atlas.h"

#include "base/layout.h"

enum { BYTES_PER_CHAIN = 96 };

typedef struct explorer {
    atlas *atlas;
    void *child;
    bough_move *moves;
    uint32_t *weights;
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

static void add_roads(const explorer *e, site *s, int count)
{
    atlas *a = e->atlas;
    const void *state = state_of(a, s);
    bool is_chance = s->player == BOUGH_CHANCE;
    if (is_chance)
        rules_chances(a->rules, state, e->moves, count, e->weights);
    s->first_road = a->road_count;
    for (int i = 0; i < count && !a->rules->stopped; i++) {
        if (is_chance && !e->weights[i])
            continue;
        rules_play_copy(a->rules, state, e->moves[i], e->child);
        count_node(a->rules);
        e->weights[s->road_count] = e->weights[i];
        *road_of(a, s, s->road_count++) = find_or_add(a, e->child);
    }
    for (int i = 0; is_chance && i < s->road_count; i++)
        *weight_of_road(a, s, i) = e->weights[i];
    a->road_count += (uint32_t)s->road_count << is_chance;
}

/* False if there is no room for the site's moves. */
static bool visit(const explorer *e, site *s)
{
    const atlas *a = e->atlas;
    s->player = (uint8_t)rules_player(a->rules, state_of(a, s));
    int count = rules_open_moves(a->rules, state_of(a, s), e->moves);
    if (!has_room(a, count))
        return false;
    if (count > 0) {
        add_roads(e, s, count);
        return true;
    }
    for (int player = 0; player < values_kept(a->game); player++)
        s->values[player] = rules_reward(a->rules, state_of(a, s), player);
    count_node(a->rules);
    return true;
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
    explorer e = {.atlas = a};
    a->game = &a->rules->game;
    a->used_end = a->block = block;
    a->roads_end = (uint32_t *)block + size / sizeof *a->roads_end;
    layout measured = {0};
    a->state_at =
        round_up(sizeof(site) + sizeof(double) * (size_t)values_held(a->game), STATE_ALIGNMENT);
    a->site_bytes = a->state_at + state_stride(a->game);
    a->chain_count = (uint32_t)min_u64(size / BYTES_PER_CHAIN + 1, UINT32_MAX);
    a->count = a->road_count = 0;
    lay_out(&e, &measured);
    if (measured.used > size)
        return out_of_memory(error, "the game's states");
    lay_out(&e, &(layout){.block = block});
    memset(a->chains, 0, sizeof *a->chains * a->chain_count);

    bool fits = true;
    for (uint32_t i = find_or_add(a, start); i < a->count && fits && !a->rules->stopped; i++)
        fits = visit(&e, site_at(a, i));
    a->used_end = (char *)site_at(a, a->count);
    return fits || a->rules->stopped ? bough_rules_status(a->rules, error)
                                     : out_of_memory(error, "the game's states");
}

void bough_atlas_clear(const atlas *a)
{
    memset(a->block, 0, (size_t)(a->used_end - a->block));
    memset(a->roads_end - a->road_count, 0, sizeof *a->roads_end * a->road_count);
}
