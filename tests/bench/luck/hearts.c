/* One hand of Hearts, without passing or shooting the moon. The two of clubs leads, and hearts may
 * not be led until one has fallen. A result is minus the points taken. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 13, QUEEN_OF_SPADES = 2 * 13 + 10, FIRST_HEART = 3 * 13 };
typedef struct state {
    uint64_t hands[4];
    uint8_t lacks[4], points[4], trick[4];
    uint8_t played, turn, is_broken, unused;
} state;
static const state start;

#include "bench/luck/cards.h"

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    const state *s = at;
    uint64_t cards = s->hands[s->turn] & 1 ? 1 : following_cards(s);
    if (!s->played && !s->is_broken && (cards & ~suit_of(FIRST_HEART)))
        cards &= ~suit_of(FIRST_HEART);
    return add_bits(out, capacity, 0, cards, 1, 0);
}

static int play(void *user, void *at, bough_move card)
{
    state *s = at;
    lay_card(s, (int)card);
    s->is_broken |= card >= FIRST_HEART;
    if (s->played < 4)
        return 0;
    s->turn = (s->turn + winning_place(s, 0)) % 4;
    for (; s->played > 0; s->trick[s->played] = 0) {
        int taken = s->trick[--s->played];
        s->points[s->turn] += (taken >= FIRST_HEART) + 13 * (taken == QUEEN_OF_SPADES);
    }
    return 0;
}

static bough_score result(void *user, const void *at, int who)
{
    return -((const state *)at)->points[who];
}

static int redeal(void *user, void *at, int viewer, uint64_t seed)
{
    shuffle_unseen(at, viewer, 1, seed);
    return 0;
}

static int deal(void *user, void *at, uint64_t seed)
{
    state *s = at;
    spread_cards(s, ((uint64_t)1 << 52) - 1, (const int[]){13, 13, 13, 13}, &seed);
    for (s->turn = 0; !(s->hands[s->turn] & 1);)
        s->turn++;
    return 0;
}

/* It leads low, ducks as high as it can, and when void sheds the queen or else its highest card. */
static bough_move bot(const state *s, const bough_move *list, int count)
{
    int highest = s->played ? s->trick[winning_place(s, 0)] : 0;
    int best = 0;
    int most = -100;
    for (int i = 0; i < count; i++) {
        int card = (int)list[i];
        int worth = -(card % 13) - 20 * (card == QUEEN_OF_SPADES);
        if (s->played && (card / 13 != highest / 13 || card < highest))
            worth = 1 - worth;
        best = worth > most ? i : best;
        most = worth > most ? worth : most;
    }
    return list[best];
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(state),
                                .players = 4,
                                .max_moves = MOST_MOVES,
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result,
                                .redeal = redeal,
                                .deal = deal};

#include "bench/luck.h"
