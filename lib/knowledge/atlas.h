/* An atlas is every state that a game can reach, with its moves and its value. It needs nothing
 * but the rules, and settles a small game outright, cycles and dice included. */
#ifndef LIB_KNOWLEDGE_ATLAS_H
#define LIB_KNOWLEDGE_ATLAS_H

#include "game/draws.h"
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
    uint8_t marks;   /* that atlas_values.c sets as it works */
    double values[]; /* for each player, or only the first of two; the state follows them */
} site;

/* It lives in one block. Sites grow from the front, and roads from the back. A road is the index of
 * the site that it leads to. Those of chance are followed by their weights. */
typedef struct atlas {
    rules *rules; /* whose limits end the work with BOUGH_END */
    const bough_game *game;

    char *block;
    char *used_end; /* of the front of the block */
    uint32_t *chains;
    uint32_t chain_count;
    char *sites;
    size_t state_at, site_bytes;
    uint32_t *roads_end;
    uint32_t count, road_count;
} atlas;

static inline int values_kept(const bough_game *game)
{
    return game->players == 2 ? 1 : (int)game->players;
}

/* While its values are worked out, a site of a game with chance needs room for more. */
static inline int values_held(const bough_game *game)
{
    return has_chance(game) ? max_int((int)game->players, 2) + 1 : values_kept(game);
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

static inline uint64_t identity_of(const bough_game *game, const void *state)
{
    return mix(key_with_counters(game, state, state_key(game, state)));
}

/* Why the game can have no atlas, or NULL. */
const char *bough_atlas_obstacle(const bough_game *game);

/* Finds the states from `start`, once `rules` is set. The block is aligned for any
 * type. If it is too small, that gives BOUGH_ERROR_MEMORY. */
bough_status bough_atlas_explore(atlas *a, const void *start, char *block, size_t size,
                                 bough_error *error);

/* NULL if the state is not in it. */
const site *bough_atlas_find(const atlas *a, const void *state);

/* Zeroes all that the atlas has written to its block. */
void bough_atlas_clear(const atlas *a);

/* In atlas_values.c. Gives every site its values and its distance. It works in the rest of the
 * block, and gives BOUGH_ERROR_MEMORY if that is too small. */
bough_status bough_atlas_settle(atlas *a, bough_error *error);

void bough_describe_site(const bough_game *game, const site *s, bough_entry *entry);

/* In atlas_file.c. Writing destroys the atlas. */
bough_status bough_atlas_write(atlas *a, uint64_t fingerprint, const char *path,
                               bough_error *error);
bough_status bough_atlas_check_file(const volume *v, const bough_game *game, bough_error *error);

/* BOUGH_END if the file does not have the state. */
bough_status bough_atlas_read(const volume *v, const bough_game *game, const void *state,
                              bough_entry *entry, bough_error *error);

#endif
