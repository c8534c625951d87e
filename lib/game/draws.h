/* A position's past, which the rules that draw a game look at: its keys, its repetitions and its
 * counts of plies. No other part of the library keeps these.
 *
 * They make a value depend on the way to a position (the graph history interaction). But a winner
 * who always heads for the soonest win repeats nothing. So of all that went before, a win can be
 * spoiled only by a counter in the state, and by the record's *drawing* positions: those that have
 * arisen so often that once more is a draw. A proof is therefore kept under `proof_key`, which
 * covers both. A value that rests on a cycle within the search is no proof, except at the root. */
#ifndef LIB_GAME_DRAWS_H
#define LIB_GAME_DRAWS_H

#include "base/memory.h"
#include "game/rules.h"

#include <bough/record.h>

/* The positions of a record that could still be repeated, the current one included. */
typedef struct played_positions {
    buffer slots; /* a hash table of keys and their counts */
    size_t slot_count;
    int look_back;         /* how many came before the current one */
    uint64_t hash;         /* of them all, in any order */
    uint64_t drawing_hash; /* of the drawing ones; 0 if there are none */
} played_positions;

typedef struct ply_info {
    uint64_t key;
    int look_back;  /* how many earlier positions this one could repeat */
    int reversible; /* plies, as the game counts them */
} ply_info;

/* The line that one thread is searching, from the root at ply 0. */
typedef struct key_stack {
    const played_positions *played;
    ply_info plies[BOUGH_MAX_DEPTH + 2];
} key_stack;

typedef enum repetition {
    NO_REPETITION,
    DRAWING_POSITION, /* a draw by the rules, by whatever way the search came */
    CYCLE             /* the search has been here, and whoever could repeat once can do so again */
} repetition;

/* Whether the record's current position has arisen often enough to draw. */
bool bough_record_is_repeated(const bough_record *record);

/* How many of the record's earlier positions the current one, or one after it, could repeat. */
uint32_t bough_record_look_back(const bough_record *record);

/* False if memory runs out. Where cards are hidden it keeps none, since they would show the cards.
 */
bool bough_played_positions_read(played_positions *p, const bough_record *record, budget *memory);

uint32_t bough_times_played(const played_positions *p, uint64_t key);

/* Begins a line at the record's current position, of which `state` is a copy. */
void bough_key_stack_begin(key_stack *k, rules *r, const played_positions *played,
                           const void *state);

/* Notes the position at a ply. After a null move, it repeats nothing that came before. */
static ALWAYS_INLINE const ply_info *key_stack_push(key_stack *k, rules *r, int ply,
                                                    const void *state, bool after_null_move)
{
    ply_info *now = &k->plies[ply];
    now->key = state_key(&r->game, state);
    now->look_back = r->game.repetitions && !after_null_move ? now[-1].look_back + 1 : 0;
    if (r->game.reversible_plies) {
        now->reversible = rules_reversible_plies(r, state);
        now->look_back = min_int(now->look_back, now->reversible);
    }
    return now;
}

static inline bool can_repeat_record(const key_stack *k, int ply)
{
    return k->plies[ply].look_back >= ply;
}

/* Since the root, which counts as the record's. */
static inline uint32_t times_searched(const key_stack *k, int ply)
{
    const ply_info *now = &k->plies[ply];
    uint32_t times = 0;
    for (int back = min_int(now->look_back, ply - 1); back > 0; back--)
        times += now[-back].key == now->key;
    return times;
}

static inline bool can_reach_drawing_position(const key_stack *k, int ply)
{
    return UNLIKELY(k->played->drawing_hash) && can_repeat_record(k, ply);
}

/* How often the position at a ply above 0 has arisen, this time included. */
static inline uint32_t times_arisen(const key_stack *k, int ply)
{
    uint32_t played =
        can_repeat_record(k, ply) ? bough_times_played(k->played, k->plies[ply].key) : 0;
    return played + times_searched(k, ply) + 1;
}

/* By the letter of the rules. */
static inline bool is_drawn_by_repetition(const key_stack *k, const rules *r, int ply)
{
    return k->plies[ply].look_back > 0 && times_arisen(k, ply) >= r->game.repetitions;
}

/* For searches that take the first cycle for a draw, which gives the root the same value. */
static inline repetition repetition_at(const key_stack *k, const rules *r, int ply)
{
    if (can_reach_drawing_position(k, ply) &&
        bough_times_played(k->played, k->plies[ply].key) + 1 >= r->game.repetitions)
        return DRAWING_POSITION;
    return UNLIKELY(times_searched(k, ply)) ? CYCLE : NO_REPETITION;
}

/* Whether the line has come back to one of its positions, whatever the rules make of that. */
static inline bool closes_a_cycle(const key_stack *k, int ply)
{
    for (int earlier = 0; earlier < ply; earlier++)
        if (k->plies[earlier].key == k->plies[ply].key)
            return true;
    return false;
}

/* Whether any earlier position, of the record or the line, would draw by arising once more. */
bool bough_repetition_threatens(const key_stack *k, const rules *r, int ply);

/* A hash of all the earlier positions that could be repeated from here, in any order. */
uint64_t bough_past_hash(const key_stack *k, int ply);

/* Whether `over` may hang on counters that are in the state, but that the game's key leaves out. */
static inline bool has_hidden_counters(const bough_game *game)
{
    return game->over && game->key;
}

/* A key that covers those counters too. `key` is the game's. */
static inline uint64_t key_with_counters(const bough_game *game, const void *state, uint64_t key)
{
    return has_hidden_counters(game) ? hash_bytes(state, game->state_size) : key;
}

/* Whether a value here may depend on more than the game's key says. */
static inline bool depends_on_past(const key_stack *k, const rules *r, int ply)
{
    return has_hidden_counters(&r->game) || can_reach_drawing_position(k, ply);
}

/* Covers all that a proof can depend on. `salt` keeps apart the keys of different users. */
static inline uint64_t proof_key(const key_stack *k, const rules *r, int ply, const void *state,
                                 uint64_t salt)
{
    uint64_t key = mix(key_with_counters(&r->game, state, k->plies[ply].key) ^ salt);
    return can_reach_drawing_position(k, ply) ? mix(key + k->played->drawing_hash) : key;
}

/* A key for guesses, which positions share until a count comes close to drawing the game. */
static inline uint64_t guess_key(const ply_info *p, const bough_game *game, uint64_t salt)
{
    uint64_t key = mix(p->key ^ salt);
    if (UNLIKELY(game->claim_plies && p->reversible > (int)(game->claim_plies / 4 * 3)))
        return mix(key + (uint64_t)p->reversible);
    return key;
}

/* At least how many plies must pass before a count could draw. Only a game with a numbering has
 * promised that `claim_plies`, or its own `plies_to_draw`, is all that there is to count. For any
 * other this is `otherwise`. `shared_user` is the game's `user`, and not a thread's. */
uint32_t bough_plies_to_draw(rules *r, void *shared_user, const void *state, uint32_t otherwise);

#endif
