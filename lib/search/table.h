/* The transposition table (TT): what searches learned about positions, by key.
 *
 * Threads share it without locks. A slot is two words, and the second holds the key XORed with the
 * first, so a slot that two writers tore does not match any key. A move is kept as a 16-bit tag
 * that the reader looks up among the legal moves, so the table cannot suggest an illegal one. */
#ifndef LIB_SEARCH_TABLE_H
#define LIB_SEARCH_TABLE_H

#include "base/atomics.h"
#include "search/value.h"

enum { BOUND_NONE = 0, BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 };
enum { SLOTS_PER_BUCKET = 4, AGES = 64, NO_TAG = 0 };

typedef struct entry {
    value score;
    union {
        value upper_bound; /* only in the solver's entries */
        value has_past;    /* 1 if the selective search found it after a past that may matter */
    };
    int depth;
    int bound;
    unsigned tag;
    bool complete; /* no guess was made below, so the score holds at any depth */
    bool is_pv;    /* it has been on a best line */
} entry;

typedef struct table_slot {
    ATOMIC(uint64_t) data, check;
} table_slot;

/* A bucket fills one cache line. */
typedef struct table {
    table_slot *slots;
    uint64_t buckets;
    unsigned age;
} table;

/* Where each field lies in a slot's data. */
enum {
    VALUE_BITS = 23,
    SCORE_AT = 23,
    DEPTH_AT = 46,
    BOUND_AT = 54,
    COMPLETE_AT = 56,
    PV_AT = 57,
    AGE_AT = 58,
    TAG_BITS = 16
};

static inline unsigned move_tag(bough_move move)
{
    return (unsigned)((move + 1) * 0x9e3779b97f4a7c15 >> 48) | 1;
}

static inline table_slot *table_bucket(const table *t, uint64_t key)
{
    return t->slots + ((key >> 32) * t->buckets >> 32) * SLOTS_PER_BUCKET;
}

static inline void table_prefetch(const table *t, uint64_t key)
{
    PREFETCH(table_bucket(t, key));
}

static inline uint64_t pack_value(value v)
{
    return (uint32_t)(v + (1 << (VALUE_BITS - 1)));
}

static inline value unpack_value(uint64_t bits)
{
    return (value)(bits & ((1 << VALUE_BITS) - 1)) - (1 << (VALUE_BITS - 1));
}

/* Old and shallow entries are the first to be replaced. */
static inline int slot_worth(const table *t, uint64_t data)
{
    int searches_ago = (int)((t->age - (data >> AGE_AT)) % AGES);
    return data ? (int)(data >> DEPTH_AT & 255) - 4 * searches_ago : -1000;
}

/* Fills `found`, with an empty entry if the key is not there. */
static ALWAYS_INLINE bool table_probe(const table *t, uint64_t key, entry *found)
{
    const table_slot *bucket = table_bucket(t, key);
    for (int i = 0; i < SLOTS_PER_BUCKET; i++) {
        uint64_t data = load_relaxed(&bucket[i].data);
        uint64_t rest = load_relaxed(&bucket[i].check) ^ data ^ key << TAG_BITS;
        if (rest >> TAG_BITS)
            continue;
        *found = (entry){.score = unpack_value(data >> SCORE_AT),
                         .upper_bound = unpack_value(data),
                         .depth = (int)(data >> DEPTH_AT & 255),
                         .bound = (int)(data >> BOUND_AT & 3),
                         .tag = (unsigned)rest,
                         .complete = data >> COMPLETE_AT & 1,
                         .is_pv = data >> PV_AT & 1};
        return true;
    }
    *found = (entry){.score = NO_VALUE, .upper_bound = NO_VALUE};
    return false;
}

static inline table_slot *slot_to_replace(const table *t, uint64_t key)
{
    table_slot *bucket = table_bucket(t, key);
    int least = INT32_MAX;
    for (int i = 0; i < SLOTS_PER_BUCKET; i++) {
        uint64_t data = load_relaxed(&bucket[i].data);
        if (!((load_relaxed(&bucket[i].check) ^ data ^ key << TAG_BITS) >> TAG_BITS))
            return &bucket[i];
        least = min_int(least, slot_worth(t, data) * SLOTS_PER_BUCKET + i);
    }
    return &bucket[(unsigned)least % SLOTS_PER_BUCKET];
}

static ALWAYS_INLINE void table_store(const table *t, uint64_t key, entry e)
{
    assert(e.depth >= 0 && e.depth <= UINT8_MAX && e.bound <= BOUND_EXACT &&
           e.tag >> TAG_BITS == 0);
    assert(unpack_value(pack_value(e.score)) == e.score &&
           unpack_value(pack_value(e.upper_bound)) == e.upper_bound);
    /* NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): it overlooks the casts */
    uint64_t data = pack_value(e.upper_bound) | pack_value(e.score) << SCORE_AT |
                    (uint64_t)e.depth << DEPTH_AT | (uint64_t)e.bound << BOUND_AT |
                    (uint64_t)e.complete << COMPLETE_AT | (uint64_t)e.is_pv << PV_AT |
                    (uint64_t)t->age << AGE_AT;
    /* NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult) */
    table_slot *s = slot_to_replace(t, key);
    store_relaxed(&s->data, data);
    store_relaxed(&s->check, (key << TAG_BITS | e.tag) ^ data);
}

/* In thousandths, by a sample. */
static inline uint32_t table_use(const table *t)
{
    uint64_t sample = min_u64(t->buckets * SLOTS_PER_BUCKET, 1000);
    uint64_t used = 0;
    for (uint64_t i = 0; i < sample; i++) {
        uint64_t data = load_relaxed(&t->slots[i].data);
        used += data && data >> AGE_AT == t->age;
    }
    return sample ? (uint32_t)(1000 * used / sample) : 0;
}

/* Expectimax keeps the top 46 bits of a double in an entry's two values. */
static inline entry with_fraction(entry e, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    e.score = unpack_value(bits >> (64 - VALUE_BITS));
    e.upper_bound = unpack_value(bits >> (64 - 2 * VALUE_BITS));
    return e;
}

static inline double entry_fraction(const entry *e)
{
    uint64_t bits = pack_value(e->score) << (64 - VALUE_BITS) | pack_value(e->upper_bound)
                                                                    << (64 - 2 * VALUE_BITS);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* What a search with this window knows, given the best score that it found. */
static inline int bound_of(value best, value alpha, value beta)
{
    return (best > alpha ? BOUND_LOWER : 0) | (best < beta ? BOUND_UPPER : 0);
}

/* Whether a bound of this kind shows that the true value is outside the window. */
static inline bool falls_outside(value score, int bound, value alpha, value beta)
{
    return ((bound & BOUND_LOWER) && score >= beta) || ((bound & BOUND_UPPER) && score <= alpha);
}

#endif
