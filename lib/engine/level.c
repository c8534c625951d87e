/* Levels below the top one err as people do. They look less far, misjudge positions, and now and
 * then move hastily, and so miss a tactic. Only beginners also move at random. */
#include "engine/engine.h"

typedef struct skill_level {
    int elo;
    int depth;
    int noise;         /* percent of the game's scale */
    int hasty, random; /* moves in a hundred */
} skill_level;

/* The ratings are those that doc/benchmarks.md measures. */
static const skill_level skill_levels[BOUGH_MAX_LEVEL] = {
    {BOUGH_MIN_ELO, 1, 400, 0, 45},
    {710, 1, 250, 0, 15},
    {1130, 2, 220, 30, 0},
    {1360, 3, 160, 20, 0},
    {1670, 4, 110, 5, 0},
    {1760, 5, 80, 0, 0},
    {1880, 7, 65, 0, 0},
    {2020, 9, 55, 0, 0},
    {2420, 12, 45, 0, 0},
    {BOUGH_MAX_ELO, BOUGH_MAX_DEPTH, 0, 0, 0},
};

uint32_t bough_level_elo(uint32_t number)
{
    return number >= 1 && number <= BOUGH_MAX_LEVEL ? (uint32_t)skill_levels[number - 1].elo : 0;
}

static int between(int low, int high, int percent)
{
    return low + (high - low) * percent / 100;
}

/* A depth has no fractions, so each move draws one of the two by lot. */
static skill_level level_rated(int elo, uint64_t *seed)
{
    const skill_level *low = skill_levels;
    while (low < skill_levels + BOUGH_MAX_LEVEL - 1 && low[1].elo <= elo)
        low++;
    if (low->elo == elo || low == skill_levels + BOUGH_MAX_LEVEL - 1)
        return *low;
    const skill_level *high = low + 1;
    int percent = 100 * (elo - low->elo) / (high->elo - low->elo);
    return (skill_level){elo, happens(seed, percent) ? high->depth : low->depth,
                         between(low->noise, high->noise, percent),
                         between(low->hasty, high->hasty, percent),
                         between(low->random, high->random, percent)};
}

static uint32_t elo_wanted(const bough_search *r)
{
    return r->elo ? (uint32_t)r->elo : bough_level_elo(r->level ? r->level : BOUGH_MAX_LEVEL);
}

void bough_apply_level(search *s, const algorithm *a)
{
    const bough_search *r = &s->request;
    uint32_t elo = a->exact ? BOUGH_MAX_ELO : elo_wanted(r);
    uint64_t salt = mix(r->seed + elo);
    uint64_t seed = salt ^ mix(s->seed);
    skill_level l = level_rated((int)elo, &seed);
    s->handicap = (handicap){.depth = happens(&seed, l.hasty) ? 1 : l.depth,
                             .noise = l.noise,
                             .salt = l.noise ? salt : 0,
                             .finishes = !l.random};
    if (r->lines <= 1 && s->root_move_count > 1 && happens(&seed, l.random)) {
        s->root_moves[0] = s->root_moves[bough_random_below(&seed, (uint32_t)s->root_move_count)];
        s->root_move_count = 1;
        s->hides_root_moves = true;
    }
}
