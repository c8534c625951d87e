/* What the trick-taking games share. A card is 13 times its suit, plus its rank. The game's state
 * has `hands`, `lacks`, `trick`, `played` and `turn`. */
#include <bough/module.h>

static uint64_t suit_of(int card)
{
    return (uint64_t)0x1fff << card / 13 * 13;
}

static int lowest_card(uint64_t cards)
{
    return __builtin_ctzll(cards);
}

/* The place in the trick of the card that takes it so far. `trumps` may be empty. */
static int winning_place(const state *s, uint64_t trumps)
{
    int best = 0;
    for (int i = 1; i < s->played; i++)
        if (s->trick[i] / 13 == s->trick[best] / 13 ? s->trick[i] > s->trick[best]
                                                    : trumps >> s->trick[i] & 1)
            best = i;
    return best;
}

static uint64_t following_cards(const state *s)
{
    uint64_t hand = s->hands[s->turn];
    return s->played && (hand & suit_of(s->trick[0])) ? hand & suit_of(s->trick[0]) : hand;
}

static void lay_card(state *s, int card)
{
    s->hands[s->turn] &= ~((uint64_t)1 << card);
    s->trick[s->played++] = (uint8_t)card;
    if (card / 13 != s->trick[0] / 13)
        s->lacks[s->turn] |= 1 << s->trick[0] / 13;
    s->turn = (s->turn + 1) % 4;
}

/* Gives each card to a player who has room and may hold it. False at a dead end. */
static bool spread_cards(state *s, uint64_t cards, const int sizes[4], uint64_t *seed)
{
    uint64_t hands[4] = {0};
    int rooms[4] = {sizes[0], sizes[1], sizes[2], sizes[3]};
    for (; cards; cards &= cards - 1) {
        int bounds[4];
        int total = 0;
        for (int p = 0; p < 4; p++)
            bounds[p] = total += s->lacks[p] >> lowest_card(cards) / 13 & 1 ? 0 : rooms[p];
        if (total == 0)
            return false;
        int point = (int)bough_random_below(seed, (uint32_t)total);
        int taker = (point >= bounds[0]) + (point >= bounds[1]) + (point >= bounds[2]);
        hands[taker] |= cards & -cards;
        rooms[taker]--;
    }
    for (int p = 0; p < 4; p++)
        s->hands[p] = sizes[p] ? hands[p] : s->hands[p];
    return true;
}

/* The `shown` cards stay where they are. */
static void shuffle_unseen(state *s, int viewer, uint64_t shown, uint64_t seed)
{
    uint64_t unseen = 0;
    uint64_t kept[4];
    int sizes[4] = {0};
    for (int p = 0; p < 4; p++) {
        kept[p] = s->hands[p] & shown;
        unseen |= p == viewer ? 0 : s->hands[p] & ~shown;
        sizes[p] = p == viewer ? 0 : __builtin_popcountll(s->hands[p] & ~shown);
    }
    while (!spread_cards(s, unseen, sizes, &seed))
        ;
    for (int p = 0; p < 4; p++)
        s->hands[p] |= kept[p];
}

PLAYER_BY_TURN
