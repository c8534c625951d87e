/* Goofspiel against the library: a game in which both players move at once.
 *
 *     goofspiel                     play
 *     goofspiel best --lines 13     see how often it makes each bid
 *
 * Each player holds the cards from 1 to 13. A prize from 1 to 13 is turned up, and both bid a card
 * in secret. The higher bid takes the prize, and equal bids throw it away. */
#include <bough/shell.h>

#include <stdio.h>

enum { ALL_CARDS = 0x3ffe }; /* a bit for each, from 1 */

typedef struct table {
    uint16_t hands[2], deck;
    uint8_t prize;     /* 0 until it is turned up */
    uint8_t first_bid; /* 0 until it is made */
    uint8_t points[2];
} table;

/* A round is written in turns: first one player bids, and then the other... */
static int player(void *user, const void *state)
{
    const table *t = state;
    return t->prize ? t->first_bid != 0 : BOUGH_CHANCE;
}

/* ...and this says that the second has not seen the last ply. Nothing more is needed. */
static int secret_plies(void *user, const void *state)
{
    return ((const table *)state)->first_bid != 0;
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const table *t = state;
    unsigned cards = t->prize ? t->hands[player(user, t)] : t->deck;
    int count = 0;
    for (bough_move card = 1; card <= 13; card++)
        if (cards >> card & 1 && count++ < capacity)
            out[count - 1] = card;
    return count;
}

static void take_card(uint16_t *cards, bough_move card)
{
    *cards = (uint16_t)(*cards & ~(1U << card));
}

/* The first bid is only noted. The second settles the round. */
static int play(void *user, void *state, bough_move card)
{
    table *t = state;
    if (!t->prize) {
        take_card(&t->deck, t->prize = (uint8_t)card);
    } else if (!t->first_bid) {
        t->first_bid = (uint8_t)card;
    } else {
        take_card(&t->hands[0], t->first_bid);
        take_card(&t->hands[1], card);
        uint8_t *points = &t->points[card > t->first_bid];
        *points = (uint8_t)(*points + (card == t->first_bid ? 0 : t->prize));
        t->prize = t->first_bid = 0;
    }
    return 0;
}

static bough_score result(void *user, const void *state, int who)
{
    const table *t = state;
    return t->points[who] - t->points[!who];
}

static int describe(const void *state, int viewer, char *out, int capacity)
{
    const table *t = state;
    return snprintf(out, (size_t)capacity, "First has %d points and Second %d. The prize is %d.",
                    t->points[0], t->points[1], t->prize);
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(table),
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result,
                                .flags = BOUGH_HAS_CHANCE,
                                .secret_plies = secret_plies};
static const table start = {.hands = {ALL_CARDS, ALL_CARDS}, .deck = ALL_CARDS};

int main(int argc, char **argv)
{
    bough_kit kit = {.size = sizeof kit, .game = &game, .start = &start, .describe = describe};
    return bough_main(&kit, argc, argv);
}
