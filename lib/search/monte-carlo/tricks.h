/* What the playouts make of a game of tricks. They are told nothing about cards, but two things
 * show in any playout. A player who must follow suit has only moves whose numbers go with the last
 * one's, which tells how the suits are numbered. And whoever takes a trick leads to the next, which
 * tells which cards beat which.
 *
 * The actor can then know a card by whether it follows suit and whether it would take the trick. It
 * learns those few weights in milliseconds, where it would need minutes for every pair of cards. */
#ifndef LIB_SEARCH_MONTE_CARLO_TRICKS_H
#define LIB_SEARCH_MONTE_CARLO_TRICKS_H

#include "game/game.h"

enum { MOST_SUITS = 16, CARD_SLOTS = 509, MOST_SUIT_CLUES = 256 };

/* Suits are either runs of `length` numbers, or are interleaved, so that ranks are `length` apart.
 */
typedef struct suit_layout {
    uint32_t length; /* 0 if the moves have no suits */
    uint32_t shift;  /* added to a move's number first */
    bool is_interleaved;
} suit_layout;

/* A list of moves, together with the move before it. */
typedef struct suit_clue {
    uint32_t last, lowest, highest;
    uint32_t step; /* the greatest common divisor of their differences */
    int count;
} suit_clue;

typedef struct deck {
    suit_layout suits;
    /* A card's strength is a sum of these. Each is 0 where the highest of the led suit wins. */
    float by_rank, by_card[CARD_SLOTS], by_suit[MOST_SUITS][2];
    int clue_count;
    suit_clue clues[MOST_SUIT_CLUES];
} deck;

typedef struct card_face {
    uint16_t slot;
    uint8_t suit, rank;
} card_face;

/* The cards on the table. */
typedef struct trick {
    int unknown; /* cards that came first, and were not seen */
    int count, best;
    float strength; /* of the best */
    unsigned seats; /* a bit for each player who has laid one */
    uint8_t players[BOUGH_MAX_PLAYERS];
    card_face cards[BOUGH_MAX_PLAYERS];
} trick;

typedef enum card_role {
    LEADS,
    DUCKS,    /* follows suit, and is beaten */
    TOPS,     /* follows suit, and is the best so far */
    DISCARDS, /* the same two, without following */
    TRUMPS
} card_role;

void bough_note_suit_clue(deck *d, bough_move last_move, const bough_move *moves, int count);

/* Chooses the layout that best explains the clues, or none. */
void bough_find_suits(deck *d);

static inline bool has_suits(const deck *d)
{
    return d->suits.length > 0;
}

static inline card_face face_of(const suit_layout *s, bough_move move)
{
    uint32_t number = (uint32_t)move + s->shift;
    uint32_t run = number / s->length;
    uint32_t place = number % s->length;
    return (card_face){(uint16_t)(number % CARD_SLOTS),
                       (uint8_t)((s->is_interleaved ? place : run) % MOST_SUITS),
                       (uint8_t)(s->is_interleaved ? run : place)};
}

static inline float strength_of(const deck *d, card_face card, card_face lead)
{
    bool follows = card.suit == lead.suit;
    return (float)(card.rank + 32 * follows) + d->by_rank * (float)card.rank +
           d->by_card[card.slot] + d->by_suit[card.suit][follows];
}

static inline card_role role_of(const deck *d, const trick *t, card_face card)
{
    if (t->count == 0)
        return LEADS;
    bool is_best = strength_of(d, card, t->cards[0]) > t->strength;
    return (card_role)((card.suit == t->cards[0].suit ? DUCKS : DISCARDS) + is_best);
}

/* Begins a new trick if this player leads, and learns from that who took the last one. */
void bough_trick_turn(deck *d, trick *t, int player, int players);

void bough_lay_card(const deck *d, trick *t, int player, bough_move move);

#endif
