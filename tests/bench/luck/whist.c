/* One hand of Whist, with spades as trumps. Players who sit opposite are partners, and a result is
 * the tricks that they take together. */
#include "bench/games/rules.h"

enum { MOST_MOVES = 13, FIRST_TRUMP = 3 * 13 };
typedef struct state {
    uint64_t hands[4];
    uint8_t lacks[4], trick[4];
    uint16_t tricks[2], played, turn;
} state;
static const state start;

#include "bench/luck/cards.h"

static int moves(void *user, const void *at, bough_move *out, int capacity)
{
    return add_bits(out, capacity, 0, following_cards(at), 1, 0);
}

static int play(void *user, void *at, bough_move card)
{
    state *s = at;
    lay_card(s, (int)card);
    if (s->played < 4)
        return 0;
    s->turn = (s->turn + winning_place(s, suit_of(FIRST_TRUMP))) % 4;
    s->tricks[s->turn % 2]++;
    s->played = 0;
    return 0;
}

static bough_score result(void *user, const void *at, int who)
{
    return ((const state *)at)->tricks[who % 2];
}

static int redeal(void *user, void *at, int viewer, uint64_t seed)
{
    shuffle_unseen(at, viewer, 0, seed);
    return 0;
}

static int deal(void *user, void *at, uint64_t seed)
{
    return !spread_cards(at, ((uint64_t)1 << 52) - 1, (const int[]){13, 13, 13, 13}, &seed);
}

/* It leads high, takes a trick from the opponents as cheaply as it can, and otherwise plays low. */
static bough_move bot(const state *s, const bough_move *list, int count)
{
    int place = winning_place(s, suit_of(FIRST_TRUMP));
    int best = 0;
    int most = -100;
    for (int i = 0; i < count; i++) {
        int card = (int)list[i];
        bool takes =
            card / 13 == s->trick[place] / 13 ? card > s->trick[place] : card >= FIRST_TRUMP;
        int worth = card % 13;
        if (s->played)
            worth = 40 * (takes && place != s->played - 2) - worth - 13 * (card >= FIRST_TRUMP);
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
