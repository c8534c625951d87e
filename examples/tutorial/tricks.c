/* A trick-taking game for four, against three of the library's players, who cannot see your cards.
 *
 *     tricks [SEED]      play a hand
 *     tricks --match     seat the library at a table of random players
 *
 * Each has eight cards, from 7 to ace. Follow suit if you can; spades are trumps. Whoever takes a
 * trick leads to the next, and everyone wants as many as they can get. */
#include <bough/bough.h>
#include <bough/module.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PLAYERS = 4, RANKS = 8, CARDS = 4 * RANKS, SPADES = 3, THINKING_MS = 100 };
static const char ranks[] = "789TJQKA", suits[] = "CDHS";

/* A set of cards has a bit for each: eight times its suit, plus its rank. */
typedef struct table {
    uint32_t hands[PLAYERS];
    uint32_t lacks[PLAYERS]; /* the suits that each was seen not to follow */
    uint8_t tricks[PLAYERS];
    uint8_t trick[PLAYERS]; /* the cards on the table, from the lead */
    uint16_t played, turn;
} table;

static uint32_t suit_of(int card)
{
    return 255U << card / RANKS * RANKS;
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const table *t = state;
    uint32_t cards = t->hands[t->turn];
    if (t->played && (cards & suit_of(t->trick[0])))
        cards &= suit_of(t->trick[0]);
    int count = 0;
    for (; cards; cards &= cards - 1)
        if (count++ < capacity)
            out[count - 1] = (bough_move)__builtin_ctz(cards);
    return count;
}

static int beats(int card, int best)
{
    return card / RANKS == best / RANKS ? card > best : card / RANKS == SPADES;
}

static int play(void *user, void *state, bough_move card)
{
    table *t = state;
    t->hands[t->turn] &= ~(1U << card);
    t->trick[t->played++] = (uint8_t)card;
    if (suit_of((int)card) != suit_of(t->trick[0]))
        t->lacks[t->turn] |= suit_of(t->trick[0]);
    t->turn = (uint16_t)((t->turn + 1) % PLAYERS);
    if (t->played < PLAYERS)
        return 0;
    int best = 0;
    for (int i = 1; i < PLAYERS; i++)
        best = beats(t->trick[i], t->trick[best]) ? i : best;
    t->turn = (uint16_t)((t->turn + best) % PLAYERS);
    t->tricks[t->turn]++;
    t->played = 0;
    return 0;
}

static int player(void *user, const void *state)
{
    return ((const table *)state)->turn;
}

static bough_score result(void *user, const void *state, int who)
{
    return ((const table *)state)->tricks[who];
}

/* Gives each card to a player who has room for it and may hold it. Returns 0 at a dead end. */
static int try_to_deal(table *t, uint32_t cards, const int sizes[PLAYERS], uint64_t *seed)
{
    uint32_t hands[PLAYERS] = {0};
    for (; cards; cards &= cards - 1) {
        uint32_t card = cards & -cards;
        int taker = -1;
        for (int p = 0, places = 0; p < PLAYERS; p++) {
            int room = t->lacks[p] & card ? 0 : sizes[p] - __builtin_popcount(hands[p]);
            places += room;
            if (room && (int)bough_random_below(seed, (uint32_t)places) < room)
                taker = p;
        }
        if (taker < 0)
            return 0;
        hands[taker] |= card;
    }
    for (int p = 0; p < PLAYERS; p++)
        t->hands[p] = sizes[p] ? hands[p] : t->hands[p];
    return 1;
}

/* This is all that hides the cards. It uses only what the viewer knows: which cards are out, how
 * many each player holds, and who has failed to follow suit. */
static int redeal(void *user, void *state, int viewer, uint64_t seed)
{
    table *t = state;
    uint32_t unseen = 0;
    int sizes[PLAYERS] = {0};
    for (int p = 0; p < PLAYERS; p++)
        if (p != viewer) {
            unseen |= t->hands[p];
            sizes[p] = __builtin_popcount(t->hands[p]);
        }
    while (!try_to_deal(t, unseen, sizes, &seed))
        ;
    return 0;
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(table),
                                .players = PLAYERS,
                                .flags = BOUGH_MARGIN_COUNTS,
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result,
                                .redeal = redeal};

static table deal(uint64_t seed)
{
    table t = {0};
    try_to_deal(&t, UINT32_MAX, (const int[]){RANKS, RANKS, RANKS, RANKS}, &seed);
    return t;
}

static void print_cards(const char *label, uint32_t cards)
{
    printf("%s", label);
    for (int card = 0; card < CARDS; card++)
        if (cards >> card & 1)
            printf(" %c%c", ranks[card % RANKS], suits[card / RANKS]);
    printf("\n");
}

/* Returns 0 at the end of the input. */
static int ask_person(bough_record *record)
{
    for (char line[80];;) {
        print_cards("Your card, of", ((const table *)bough_record_state(record))->hands[0]);
        if (!fgets(line, sizeof line, stdin))
            return 0;
        const char *rank = line[0] ? strchr(ranks, toupper((unsigned char)line[0])) : NULL;
        const char *suit = rank && line[1] ? strchr(suits, toupper((unsigned char)line[1])) : NULL;
        if (suit &&
            !bough_record_play(record, (bough_move)((suit - suits) * RANKS + rank - ranks), NULL))
            return 1;
        puts("Choose a card of yours, and follow suit if you can.");
    }
}

static bough_status play_hand(bough_record *record, bough_error *error)
{
    static const char *const names[PLAYERS] = {"You", "West", "North", "East"};
    const table *t;
    while (moves(NULL, t = bough_record_state(record), &(bough_move){0}, 1) > 0) {
        const char *name = names[t->turn];
        bough_move card;
        if (t->turn == 0 && !ask_person(record))
            return BOUGH_OK;
        if (name != names[0]) {
            if (bough_best_move(&game, t, THINKING_MS, &card, error) ||
                bough_record_play(record, card, error))
                return error->status;
            print_cards(name, 1U << card);
        }
        t = bough_record_state(record);
        if (t->played == 0)
            printf("The trick goes to: %s\n\n", names[t->turn]);
    }
    for (int p = 0; p < PLAYERS; p++)
        printf("%s %d%s", names[p], t->tricks[p], p < PLAYERS - 1 ? ", " : "\n");
    return BOUGH_OK;
}

static int choose_at_random(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    bough_move cards[RANKS];
    int count = moves(user, bough_record_state(record), cards, RANKS);
    *move = cards[bough_random_below(&seed, (uint32_t)count)];
    return 0;
}

/* Each deal is played four times, with the library in each seat. */
static bough_status play_match(bough_error *error)
{
    enum { DEALS = 50 };
    table deals[DEALS];
    for (uint64_t i = 0; i < DEALS; i++)
        deals[i] = deal(i);
    bough_search search = {.size = sizeof search, .nodes = 5000};
    bough_engine_options small = {.size = sizeof small, .table_bytes = 1 << 20};
    bough_match match = {.size = sizeof match,
                         .games = DEALS * PLAYERS,
                         .first = &search,
                         .first_engine = &small,
                         .second_chooser = choose_at_random,
                         .openings = deals,
                         .opening_count = DEALS};
    bough_match_result r = {.size = sizeof r};
    if (bough_check_game(&game, deals, NULL, error) ||
        bough_play_match(&game, NULL, &match, &r, error))
        return error->status;
    printf("Bough takes %.2f tricks a hand, and a random player %.2f.\n", r.first_result,
           r.second_result);
    return BOUGH_OK;
}

int main(int argc, char **argv)
{
    table start = deal(argc > 1 ? strtoull(argv[1], NULL, 10) : (uint64_t)time(NULL));
    bough_record *record = NULL;
    bough_error error;
    int failed = argc > 1 && strcmp(argv[1], "--match") == 0
                     ? play_match(&error)
                     : bough_record_create(&game, &start, NULL, &record, &error) ||
                           play_hand(record, &error);
    if (failed)
        fprintf(stderr, "tricks: %s\n", error.message);
    bough_record_destroy(record);
    return failed != 0;
}
