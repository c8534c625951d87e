#include "search/monte-carlo/tricks.h"

#include <math.h>

enum { LONGEST_CLUE = 6 }; /* moves; a longer list counts as this many */

static const double following_share = 0.3, enough_for_suits = 14;

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    while (b) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

void bough_note_suit_clue(deck *d, bough_move last_move, const bough_move *moves, int count)
{
    uint32_t last = (uint32_t)last_move;
    suit_clue c = {last, last, last, 0, min_int(count, LONGEST_CLUE)};
    for (int i = 0; i < count; i++) {
        uint32_t number = (uint32_t)moves[i];
        c.lowest = number < c.lowest ? number : c.lowest;
        c.highest = number > c.highest ? number : c.highest;
        c.step = common_divisor(number > last ? number - last : last - number, c.step);
    }
    if (c.step && d->clue_count < MOST_SUIT_CLUES)
        d->clues[d->clue_count++] = c;
}

static bool lies_within_a_suit(const suit_clue *c, const suit_layout *s)
{
    if (s->is_interleaved)
        return c->step % s->length == 0;
    return (c->lowest + s->shift) / s->length == (c->highest + s->shift) / s->length;
}

/* How much likelier the clues are if some lists must follow suit than if all are dealt by luck, as
 * a logarithm. */
static double weigh_layout(const deck *d, const suit_layout *s)
{
    int cards[MOST_SUITS] = {0};
    int within[LONGEST_CLUE + 1] = {0};
    int pairs = 0; /* of last moves that have the same suit */
    for (const suit_clue *c = d->clues; c < d->clues + d->clue_count; c++) {
        pairs += 2 * cards[face_of(s, c->last).suit]++ + 1;
        within[c->count] += lies_within_a_suit(c, s);
    }
    double evidence = d->clue_count * log(1 - following_share);
    double odds = following_share / (1 - following_share);
    for (int count = 1; count <= LONGEST_CLUE; count++) {
        odds *= (double)d->clue_count * d->clue_count / pairs;
        evidence += within[count] ? within[count] * log1p(odds) : 0;
    }
    return evidence;
}

static void try_layout(deck *d, suit_layout s, double *most)
{
    double evidence = weigh_layout(d, &s);
    d->suits = evidence > *most ? s : d->suits;
    *most = fmax(*most, evidence);
}

/* Of layouts that explain as much, the first is the likelier. */
void bough_find_suits(deck *d)
{
    static const uint32_t runs[] = {13, 16, 8, 10, 9, 6, 14, 15, 12, 11, 7, 5};
    static const uint32_t padded_runs[] = {20, 32, 64, 100, 256};
    static const uint32_t turns[] = {4, 3, 5, 6, 8, 10, 16, 100, 256};
    double most = enough_for_suits;
    if (d->clue_count == 0)
        return;
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        for (uint32_t shift = 0; shift < runs[i]; shift++)
            try_layout(d, (suit_layout){runs[i], shift, false}, &most);
    for (size_t i = 0; i < COUNT_OF(padded_runs); i++)
        try_layout(d, (suit_layout){padded_runs[i], 0, false}, &most);
    for (size_t i = 0; i < COUNT_OF(turns); i++)
        try_layout(d, (suit_layout){turns[i], 0, true}, &most);
}

static void strengthen(deck *d, card_face card, card_face lead, float step)
{
    d->by_card[card.slot] += step;
    d->by_suit[card.suit][card.suit == lead.suit] += step;
}

/* The perceptron's rule: after a wrong guess, the true winner gains and the guessed one loses. */
static void learn_winner(deck *d, const trick *t, int winner)
{
    int place = 0;
    while (t->players[place] != winner)
        place++;
    if (place == t->best)
        return;
    card_face won = t->cards[place];
    card_face lost = t->cards[t->best];
    strengthen(d, won, t->cards[0], 0.5F);
    strengthen(d, lost, t->cards[0], -0.5F);
    if (won.suit == lost.suit)
        d->by_rank += won.rank > lost.rank ? 0.05F : -0.05F;
}

void bough_trick_turn(deck *d, trick *t, int player, int players)
{
    if (t->count == players)
        learn_winner(d, t, player);
    if (t->unknown + t->count == players || t->seats >> player & 1)
        *t = (trick){0};
}

void bough_lay_card(const deck *d, trick *t, int player, bough_move move)
{
    t->cards[t->count] = face_of(&d->suits, move);
    t->players[t->count] = (uint8_t)player;
    t->seats |= 1U << player;
    float strength = strength_of(d, t->cards[t->count], t->cards[0]);
    if (t->count == 0 || strength > t->strength) {
        t->best = t->count;
        t->strength = strength;
    }
    t->count++;
}
