/* An atlas is every state that a game can reach, with its moves and its value. It needs nothing
 * but the rules, and settles a small game outright, cycles and dice included. */
#ifndef LIB_KNOWLEDGE_ATLAS_H
#define LIB_KNOWLEDGE_ATLAS_H

#include "knowledge/volume.h"

#include <bough/database.h>

#define WHOLE_GAME "all" /* its name as a slice */

enum { ENDLESS = INT32_MAX }; /* the distance where best play need not end */

typedef struct site {
    uint64_t identity;
    uint32_t next; /* in its chain, plus 1 */
    uint32_t first_road;
    uint32_t distance;
    uint16_t road_count; /* 0 where the game is over */
    uint8_t player;
    double values[]; /* for each player, or only the first of two; the state follows them */
} site;

/* It lives in one block. Sites grow from the front, and roads from the back. A road is the index of
 * the site that it leads to. Those of chance are followed by their weights. */
typedef struct atlas {
    const bough_game *game;
    /* Called for every thousand sites or so. Anything but BOUGH_OK ends the work. */
    bough_status (*pause)(void *user, const struct atlas *a, bough_error *error);
    void *user;

    uint32_t *chains;
    uint32_t chain_count;
    char *sites;
    size_t state_at, site_bytes;
    uint32_t *roads_end;
    uint32_t count, road_count;
    uint32_t sweeps; /* over all sites, for their values */
} atlas;

static inline int values_kept(const bough_game *game)
{
    return game->players == 2 ? 1 : (int)game->players;
}

static inline site *site_at(const atlas *a, uint32_t index)
{
    return (site *)(a->sites + a->site_bytes * index);
}

static inline void *state_of(const atlas *a, const site *s)
{
    return (char *)s + a->state_at;
}

static inline uint32_t *road_of(const atlas *a, const site *s, int index)
{
    return a->roads_end - 1 - s->first_road - index;
}

static inline uint32_t *weight_of_road(const atlas *a, const site *s, int index)
{
    return road_of(a, s, s->road_count + index);
}

/* `over` may hang on counters that the game's key leaves out, but they are in the state. */
static inline uint64_t identity_of(const bough_game *game, const void *state)
{
    return mix(game->over ? hash_bytes(state, game->state_size) : state_key(game, state));
}

static inline bough_status pause_at(const atlas *a, uint32_t index, bough_error *error)
{
    return index % 1024 ? BOUGH_OK : a->pause(a->user, a, error);
}

/* Why the game can have no atlas, or NULL. */
const char *bough_atlas_obstacle(const bough_game *game);

/* Finds the states from `start`, once the first three fields are set. The block is aligned for any
 * type. If it is too small, that gives BOUGH_ERROR_MEMORY. */
bough_status bough_atlas_explore(atlas *a, const void *start, char *block, size_t size,
                                 bough_error *error);

/* NULL if the state is not in it. */
const site *bough_atlas_find(const atlas *a, const void *state);

/* In atlas_values.c. Gives every site its values and its distance. */
bough_status bough_atlas_settle(atlas *a, bough_error *error);

void bough_describe_site(const bough_game *game, const site *s, bough_entry *entry);

/* In atlas_file.c. Writing destroys the atlas. */
bough_status bough_atlas_write(atlas *a, const char *path, bough_error *error);
bough_status bough_atlas_check_file(const volume *v, const bough_game *game, bough_error *error);

/* BOUGH_END if the file does not have the state. */
bough_status bough_atlas_read(const volume *v, const bough_game *game, const void *state,
                              bough_entry *entry, bough_error *error);

#endif
