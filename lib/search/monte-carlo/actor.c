#include "search/monte-carlo/actor.h"

#include "base/tuning.h"

#include <math.h>

TUNABLE(ACTOR_RATE, 80);  /* hundredths of a doubling */
TUNABLE(ACTOR_DOUBT, 16); /* slopes that a weight begins as if it had had */

enum { CARD_FEATURES = 6 };

static uint16_t actor_slot(uint32_t kind, uint32_t what)
{
    return (uint16_t)((kind * 0x2c9277b5U + what) * 0x9e3779b1U >> (32 - ACTOR_BITS));
}

/* Small numbers stay apart, and larger ones are grouped ever more widely. */
static uint32_t magnitude_of(uint32_t n)
{
    int shift = max_int(highest_bit(n | 1) - 2, 0);
    return (n >> shift) + 4 * (uint32_t)shift;
}

/* Cards of one suit have either nearby numbers, or numbers four apart. */
static uint32_t relation_of(int difference)
{
    uint32_t size = (uint32_t)(difference < 0 ? -difference : difference);
    uint32_t distance = (uint32_t)((size > 0) + (size > 3) + (size > 7) + (size > 12));
    return 4 * distance + (difference < 0 ? 2U : 0U) + (size > 12 && size % 4 == 0 ? 1U : 0U);
}

float bough_actor_logit(const actor *a, const uint8_t *state, int mover, const bough_move *moves,
                        int count, int index, move_features *out)
{
    bough_move move = moves[index];
    uint32_t place = index == 0 ? 0 : index == count - 1 ? 1 : 2 + (2 * index >= count);
    *out = (move_features){{actor_slot(1, (uint32_t)(move ^ move >> 32)),
                            actor_slot(2, 4 * (uint32_t)min_int(count, 6) + place)}};
    float logit = a->weights[out->slots[0]].value + a->weights[out->slots[1]].value;
    for (int i = 0; i < a->context_counts[mover]; i++) {
        uint32_t at = a->contexts[mover][i];
        uint16_t *slots = out->slots + 2 + 2 * i;
        slots[0] = actor_slot(3 + 2 * at, relation_of((int)(move & 0xffff) - state[at]));
        slots[1] = actor_slot(4 + 2 * at, 4 * magnitude_of(state[at]) + place);
        logit += a->weights[slots[0]].value + a->weights[slots[1]].value;
    }
    return logit;
}

float bough_card_logit(const actor *a, const deck *d, const trick *t, bough_move move,
                       move_features *out)
{
    card_face card = face_of(&d->suits, move);
    uint32_t role = role_of(d, t, card);
    uint32_t place = (uint32_t)(t->unknown + t->count);
    uint32_t holder = (uint32_t)(t->count - t->best); /* of the trick, in seats before the mover */
    *out = (move_features){{actor_slot(role, place), actor_slot(8 + role, card.rank / 2U),
                            actor_slot(16 + role, card.suit), actor_slot(24 + role, card.slot),
                            actor_slot(32 + role, 2 * place + (card.rank > 6)),
                            actor_slot(40 + role, holder)}};
    float logit = 0;
    for (int i = 0; i < CARD_FEATURES; i++)
        logit += a->weights[out->slots[i]].value;
    return logit;
}

static void nudge(actor_weight *w, float slope)
{
    w->squares += slope * slope;
    w->value += (float)ACTOR_RATE / 100 * slope / sqrtf(w->squares + (float)ACTOR_DOUBT);
}

void bough_actor_learn(actor *a, const move_features *made, const move_features *other,
                       float advantage)
{
    for (int i = 0; i < ACTOR_FEATURES; i++)
        if (made->slots[i] != other->slots[i]) {
            nudge(&a->weights[made->slots[i]], advantage);
            nudge(&a->weights[other->slots[i]], -advantage);
        }
}
