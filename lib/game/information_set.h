/* An information set is all the states that look alike to one player. `redeal` with one fixed seed
 * maps them all onto one state, whose key names the set. In a secret round the player sees no more
 * than at the round's beginning. */
#ifndef LIB_GAME_INFORMATION_SET_H
#define LIB_GAME_INFORMATION_SET_H

#include "game/record.h"
#include "game/rules.h"

/* Makes `out` the one state that stands for all that look like `state` to the viewer. */
static inline void stand_in_for(rules *r, const void *state, int viewer, void *out)
{
    memmove(out, state, r->game.state_size);
    if (r->game.redeal) {
        rules_redeal(r, out, viewer, 0);
        count_node(r);
    }
}

/* `seen` is the state before the secret plies, of which there may be none. */
static inline uint64_t information_key(rules *r, const void *seen, int secret_plies, int viewer,
                                       void *scratch)
{
    if (r->game.redeal)
        stand_in_for(r, seen, viewer, scratch);
    uint64_t key = state_key(&r->game, r->game.redeal ? scratch : seen);
    return mix(mix(key) + (uint64_t)secret_plies * BOUGH_MAX_PLAYERS + (uint64_t)viewer) | 1;
}

/* The state of a record from before the mover's secret plies. NULL, after a failure of the rules,
 * if the record does not go back so far. */
static inline const void *state_last_seen(rules *r, const bough_record *record, int *secret_plies)
{
    *secret_plies = rules_secret_plies(r, bough_record_state(record));
    if ((uint32_t)*secret_plies <= record->plies)
        return bough_record_state_at(record, record->plies - (uint32_t)*secret_plies);
    bough_fail(bough_rules_fail(r), BOUGH_ERROR_ARGUMENT,
               "secret_plies() returned %d, so the search needs a record that holds the round's "
               "earlier choices, and this one has %u moves; play the round into a record, and "
               "search that with an engine",
               *secret_plies, record->plies);
    return NULL;
}

#endif
