/* Leduc hold'em against the library: a game that cannot be played well without bluffing.
 *
 *     poker database solved                       solve it, in a second or so
 *     poker --database solved                     play against that strategy
 *     poker best --database solved --lines 3      see how often it makes each move
 *
 * The deck has two jacks, two queens and two kings. Each player puts in 1 chip and gets a card.
 * They bet, a card is turned up, and they bet again. A raise is 2 chips at first and then 4, and a
 * round has two at most. A pair with the open card wins, and otherwise the higher card does. */
#include <bough/module.h>
#include <bough/shell.h>

#include <stdio.h>

enum { FOLD, CALL, RAISE, CARDS = 6, OPEN_CARD = 2 };

/* A strategy can go only by what the state holds, so it holds all the bets so far. */
typedef struct table {
    uint8_t cards[3]; /* the players', and the one that is turned up; a rank is half a card */
    uint8_t stakes[2];
    uint8_t bets[2][4]; /* of each round */
    uint8_t round, plies, raises, has_folded;
} table;

static int player(void *user, const void *state)
{
    return ((const table *)state)->plies % 2;
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const table *t = state;
    int count = 0;
    for (bough_move bet = t->raises ? FOLD : CALL; bet <= (t->raises < 2 ? RAISE : CALL); bet++)
        if (count++ < capacity)
            out[count - 1] = bet;
    return t->round == 2 || t->has_folded ? 0 : count;
}

static int play(void *user, void *state, bough_move bet)
{
    table *t = state;
    int mover = player(user, t);
    if ((t->has_folded = bet == FOLD))
        return 0;
    t->stakes[mover] = (uint8_t)(t->stakes[!mover] + (bet == RAISE ? 2 + 2 * t->round : 0));
    t->raises = (uint8_t)(t->raises + (bet == RAISE));
    t->bets[t->round][t->plies++] = (uint8_t)bet;
    if (bet == CALL && t->plies > 1) {
        t->round++;
        t->plies = t->raises = 0;
    }
    return 0;
}

static int strength_of(const table *t, int who)
{
    if (t->has_folded)
        return who != t->plies % 2;
    return t->cards[who] / 2 + 3 * (t->cards[who] / 2 == t->cards[OPEN_CARD] / 2);
}

static bough_score result(void *user, const void *state, int who)
{
    const table *t = state;
    int lead = strength_of(t, who) - strength_of(t, !who);
    return lead > 0 ? t->stakes[!who] : lead < 0 ? -t->stakes[who] : 0;
}

/* Draws a card that is not yet among those `taken`. */
static uint8_t draw(unsigned *taken, uint64_t *seed)
{
    uint32_t card;
    do
        card = bough_random_below(seed, CARDS);
    while (*taken >> card & 1);
    *taken |= 1U << card;
    return (uint8_t)card;
}

static int redeal(void *user, void *state, int viewer, uint64_t seed)
{
    table *t = state;
    unsigned taken = 1U << t->cards[viewer] | (t->round ? 1U << t->cards[OPEN_CARD] : 0);
    t->cards[!viewer] = draw(&taken, &seed);
    if (!t->round)
        t->cards[OPEN_CARD] = draw(&taken, &seed);
    return 0;
}

/* The rest is for people. */

static int move_text(void *user, const void *state, bough_move bet, int audience, char *out,
                     int capacity)
{
    static const char *const names[2][3] = {{"", "check", "bet"}, {"fold", "call", "raise"}};
    return snprintf(out, (size_t)capacity, "%s", names[((const table *)state)->raises > 0][bet]);
}

static int describe(const void *state, int viewer, char *out, int capacity)
{
    static const char ranks[] = "JJQQKK";
    const table *t = state;
    return snprintf(
        out, (size_t)capacity,
        "You hold %c, the other holds %c, and the open card is %c. The stakes are %d and %d.",
        ranks[t->cards[viewer]], t->round == 2 ? ranks[t->cards[!viewer]] : '?',
        t->round ? ranks[t->cards[OPEN_CARD]] : '?', t->stakes[viewer], t->stakes[!viewer]);
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(table),
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result,
                                .flags = BOUGH_MARGIN_COUNTS,
                                .redeal = redeal,
                                .move_text = move_text};
static const table start = {.cards = {0, 2, 4}, .stakes = {1, 1}};

int main(int argc, char **argv)
{
    bough_kit kit = {.size = sizeof kit, .game = &game, .start = &start, .describe = describe};
    return bough_main(&kit, argc, argv);
}
