/* What the games' rules share. */
#include <bough/bough.h>

#include <stdbool.h>

/* Adds a move to a list, as far as its capacity goes. */
static inline int add(bough_move *out, int capacity, int count, int move)
{
    if (count < capacity)
        out[count] = (bough_move)move;
    return count + 1;
}

/* Adds `base` plus `step` times the number of each bit. */
static inline int add_bits(bough_move *out, int capacity, int count, uint64_t bits, int step,
                           int base)
{
    for (; bits; bits &= bits - 1)
        count = add(out, capacity, count, base + step * __builtin_ctzll(bits));
    return count;
}

/* For a state with a `turn`. */
#define PLAYER_BY_TURN                            \
    static int player(void *user, const void *at) \
    {                                             \
        return ((const state *)at)->turn;         \
    }

/* For a game that is lost by whoever cannot move. */
#define LAST_MOVER_WINS                                            \
    static bough_score result(void *user, const void *at, int who) \
    {                                                              \
        return who == ((const state *)at)->turn ? -1 : 1;          \
    }
