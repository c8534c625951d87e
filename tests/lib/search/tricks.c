/* What the playouts work out about a game of tricks, however its cards are numbered. */
#include "search/monte-carlo/tricks.h"
#include "support/testing.h"

enum { PLAYERS = 4, SUITS = 4, TRUMPS_SUIT = 2, MOST_RANKS = 13 };

/* A card's move is `base`, plus its suit and its rank times their steps. */
static const struct numbering {
    int ranks, base, suit_step, rank_step;
} numberings[] = {{13, 0, 13, 1},  {13, 1, 13, 1},   {13, 2, 16, 1},  {13, 0, 1, 4},
                  {13, 100, 1, 4}, {8, 0, 8, 1},     {10, 40, 10, 1}, {13, 102, 100, 1},
                  {9, 0, 1, 16},   {13, 12, 13, -1}, {6, 0, 6, 1}},
  *numbering;

static bool must_follow;

typedef struct hand {
    uint8_t owners[SUITS * MOST_RANKS]; /* 1 more than the player; 0 once it is played */
    uint8_t table[PLAYERS], played, turn, taken[PLAYERS];
} hand;

static bough_move move_of(int card)
{
    int number = numbering->base + card / MOST_RANKS * numbering->suit_step +
                 card % MOST_RANKS * numbering->rank_step;
    return (bough_move)number;
}

static int list_cards(const hand *h, int suit, bough_move *out)
{
    int count = 0;
    for (int card = 0; card < SUITS * MOST_RANKS; card++)
        if (h->owners[card] == h->turn + 1 && (suit < 0 || card / MOST_RANKS == suit))
            out[count++] = move_of(card);
    return count;
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const hand *h = state;
    int count = h->played && must_follow ? list_cards(h, h->table[0] / MOST_RANKS, out) : 0;
    return count ? count : list_cards(h, -1, out);
}

static int best_place(const hand *h)
{
    int best = 0;
    for (int i = 1; i < h->played; i++)
        if (h->table[i] / MOST_RANKS == h->table[best] / MOST_RANKS
                ? h->table[i] > h->table[best]
                : h->table[i] / MOST_RANKS == TRUMPS_SUIT)
            best = i;
    return best;
}

static int play(void *user, void *state, bough_move move)
{
    hand *h = state;
    uint8_t card = 0;
    while (!h->owners[card] || move_of(card) != move)
        card++;
    h->owners[card] = 0;
    h->table[h->played++] = card;
    h->turn = (h->turn + 1) % PLAYERS;
    if (h->played == PLAYERS) {
        h->turn = (uint8_t)((h->turn + best_place(h)) % PLAYERS);
        h->taken[h->turn]++;
        h->played = 0;
    }
    return 0;
}

static int redeal(void *user, void *state, int viewer, uint64_t seed)
{
    uint8_t *owners = ((hand *)state)->owners;
    int left[PLAYERS + 1] = {0};
    int total = 0;
    for (int card = 0; card < SUITS * MOST_RANKS; card++)
        if (owners[card] && owners[card] != viewer + 1)
            left[owners[card]]++, total++;
    for (int card = 0; card < SUITS * MOST_RANKS; card++) {
        if (!owners[card] || owners[card] == viewer + 1)
            continue;
        int point = (int)bough_random_below(&seed, (uint32_t)total--);
        for (owners[card] = 1; (point -= left[owners[card]]) >= 0;)
            owners[card]++;
        left[owners[card]]--;
    }
    return 0;
}

static hand dealt(uint64_t seed)
{
    hand h = {0};
    for (int i = 0; i < SUITS * numbering->ranks; i++)
        h.owners[i / numbering->ranks * MOST_RANKS + i % numbering->ranks] = 1 + i % PLAYERS;
    redeal(NULL, &h, PLAYERS, seed);
    return h;
}

static deck watched_deck(uint64_t seed)
{
    deck d = {0};
    bough_move list[MOST_RANKS], last = 0;
    for (int game = 0; game < 6; game++) {
        hand h = dealt(bough_random(&seed));
        for (int count; (count = moves(NULL, &h, list, MOST_RANKS));) {
            bough_note_suit_clue(&d, last, list, count);
            play(NULL, &h, last = list[bough_random_below(&seed, (uint32_t)count)]);
        }
    }
    bough_find_suits(&d);
    return d;
}

START_TEST(suits_are_found_only_where_they_must_be_followed)
{
    numbering = &numberings[_i];
    for (uint64_t seed = 0; seed < 10; seed++) {
        must_follow = false;
        deck d = watched_deck(seed);
        ck_assert(!has_suits(&d));
        must_follow = true;
        d = watched_deck(seed);
        ck_assert(has_suits(&d));
        for (int i = 0, cards = SUITS * numbering->ranks; i < cards * cards; i++) {
            int suits[2] = {i / cards / numbering->ranks, i % cards / numbering->ranks};
            card_face a =
                face_of(&d.suits, move_of(suits[0] * MOST_RANKS + i / cards % numbering->ranks));
            card_face b = face_of(&d.suits, move_of(suits[1] * MOST_RANKS + i % numbering->ranks));
            REQUIRE((a.suit == b.suit) == (suits[0] == suits[1]), "seed %d", (int)seed);
        }
    }
}

START_TEST(the_best_card_is_learned_from_who_leads)
{
    uint64_t seed = 1;
    bough_move list[MOST_RANKS];
    int wrong = 0;
    numbering = &numberings[_i];
    must_follow = true;
    deck d = watched_deck(seed);
    for (int game = 0; game < 300; game++) {
        hand h = dealt(bough_random(&seed));
        trick t = {0};
        for (int count; (count = moves(NULL, &h, list, MOST_RANKS));) {
            bough_move move = list[bough_random_below(&seed, (uint32_t)count)];
            bough_trick_turn(&d, &t, h.turn, PLAYERS);
            ck_assert_int_eq(t.count, h.played);
            wrong += game >= 280 && t.best != best_place(&h);
            bough_lay_card(&d, &t, h.turn, move);
            play(NULL, &h, move);
        }
    }
    ck_assert_int_le(wrong, 20);
}

static int player(void *user, const void *state)
{
    return ((const hand *)state)->turn;
}

static bough_score result(void *user, const void *state, int who)
{
    return ((const hand *)state)->taken[who];
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(hand),
                                .players = PLAYERS,
                                .max_moves = MOST_RANKS,
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result,
                                .redeal = redeal};

/* Two records with the same moves, in which two of the others hold each other's last card. */
START_TEST(hidden_cards_stay_hidden_in_mid_trick)
{
    bough_move list[MOST_RANKS];
    bough_line lines[2];
    numbering = numberings;
    must_follow = true;
    hand starts[2] = {dealt((uint64_t)_i)};
    hand h = starts[0];
    bough_move line[6];
    for (int ply = 0; ply < COUNT_OF(line); ply++) {
        moves(NULL, &h, list, MOST_RANKS);
        play(NULL, &h, line[ply] = list[0]);
    }
    starts[1] = starts[0];
    int card = SUITS * MOST_RANKS - 1;
    while (!h.owners[card] || h.owners[card] == h.turn + 1)
        card--;
    int other = card - 1;
    while (!h.owners[other] || h.owners[other] == h.turn + 1 || h.owners[other] == h.owners[card])
        other--;
    starts[1].owners[card] = h.owners[other];
    starts[1].owners[other] = h.owners[card];
    for (int i = 0; i < 2; i++) {
        bough_record *record = record_of(&game, &starts[i]);
        for (int ply = 0; ply < COUNT_OF(line); ply++)
            OK(bough_record_play(record, line[ply], &error));
        lines[i] = search_record(&game, record, (bough_search){.nodes = 20000});
        bough_record_destroy(record);
    }
    ck_assert(lines[0].move == lines[1].move && lines[0].visits == lines[1].visits &&
              lines[0].expected == lines[1].expected);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, suits_are_found_only_where_they_must_be_followed, 0,
                        COUNT_OF(numberings));
    tcase_add_loop_test(tests, the_best_card_is_learned_from_who_leads, 0, COUNT_OF(numberings));
    tcase_add_loop_test(tests, hidden_cards_stay_hidden_in_mid_trick, 0, 8);
}
