#include "game/draws.h"

#include "game/record.h"

#include <bough/database.h>

typedef struct key_count {
    uint64_t key;
    uint32_t times; /* 0 in an empty slot */
} key_count;

/* Terms of a sum that stands for a set of keys. The offset keeps a key of 0 from vanishing. */
static uint64_t set_term(uint64_t key)
{
    return mix(mix(key + 0x6a09e667f3bcc909) + 1);
}

uint32_t bough_record_look_back(const bough_record *record)
{
    const bough_game *game = &record->game;
    if (!game->repetitions)
        return 0;
    if (!game->reversible_plies)
        return record->plies;
    int reversible = game->reversible_plies(game->user, bough_record_state(record));
    return (uint32_t)clamp_int(reversible, 0, (int)record->plies);
}

bool bough_record_is_repeated(const bough_record *record)
{
    const uint64_t *now = (const uint64_t *)record->keys.data + record->plies;
    uint32_t times = 1;
    for (uint32_t back = bough_record_look_back(record); back > 0; back--)
        times += *(now - back) == *now;
    return record->game.repetitions && times >= record->game.repetitions;
}

static key_count *slot_of_key(const played_positions *p, uint64_t key)
{
    key_count *slots = p->slots.data;
    size_t at = (size_t)((mix(key) >> 32) * p->slot_count >> 32);
    while (slots[at].times && slots[at].key != key)
        at = at + 1 < p->slot_count ? at + 1 : 0;
    return &slots[at];
}

bool bough_played_positions_read(played_positions *p, const bough_record *record, budget *memory)
{
    const bough_game *game = &record->game;
    *p = (played_positions){.slots = p->slots};
    if (!game->repetitions || has_secrets(game))
        return true;
    p->look_back = (int)bough_record_look_back(record);
    size_t slot_count = (size_t)p->look_back * 3 / 2 + 4;
    if (!buffer_fit(memory, &p->slots, sizeof(key_count) * slot_count))
        return false;
    memset(p->slots.data, 0, sizeof(key_count) * (p->slot_count = slot_count));
    const uint64_t *now = (const uint64_t *)record->keys.data + record->plies;
    for (const uint64_t *key = now - p->look_back; key <= now; key++) {
        key_count *slot = slot_of_key(p, *key);
        *slot = (key_count){*key, slot->times + 1};
        p->hash += set_term(*key);
        p->drawing_hash += slot->times + 1 == game->repetitions ? set_term(*key) : 0;
    }
    return true;
}

uint32_t bough_times_played(const played_positions *p, uint64_t key)
{
    return p->slot_count ? slot_of_key(p, key)->times : 0;
}

void bough_key_stack_begin(key_stack *k, rules *r, const played_positions *played,
                           const void *state)
{
    k->played = played;
    k->plies[0] = (ply_info){.key = state_key(&r->game, state),
                             .look_back = played->look_back,
                             .reversible = rules_reversible_plies(r, state)};
}

bool bough_repetition_threatens(const key_stack *k, const rules *r, int ply)
{
    if (can_reach_drawing_position(k, ply))
        return true;
    for (int back = min_int(k->plies[ply].look_back, ply - 1); back > 0; back--)
        if (times_arisen(k, ply - back) + 1 >= r->game.repetitions)
            return true;
    return false;
}

uint64_t bough_past_hash(const key_stack *k, int ply)
{
    const ply_info *now = &k->plies[ply];
    uint64_t hash = can_repeat_record(k, ply) ? k->played->hash : 0;
    if (ply == 0)
        return k->played->slot_count ? hash - set_term(now->key) : 0;
    for (int back = min_int(now->look_back, ply - 1); back > 0; back--)
        hash += set_term(now[-back].key);
    return hash;
}

uint32_t bough_plies_to_draw(rules *r, void *shared_user, const void *state, uint32_t otherwise)
{
    const bough_numbering *n = r->game.numbering;
    if (n && n->size >= offsetof(bough_numbering, plies_to_draw) + sizeof n->plies_to_draw &&
        n->plies_to_draw)
        return (uint32_t)checked(r, "plies_to_draw", n->plies_to_draw(shared_user, state), 0,
                                 INT32_MAX);
    if (!r->game.claim_plies || !(n || otherwise))
        return otherwise;
    uint32_t counted = (uint32_t)rules_reversible_plies(r, state);
    return r->game.claim_plies - (uint32_t)min_u64(counted, r->game.claim_plies);
}
