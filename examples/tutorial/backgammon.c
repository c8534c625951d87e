/* Backgammon without the cube, which teaches itself.
 *
 *     backgammon learn games --seconds 600 --hidden 128
 *     backgammon --network games/best.network
 *
 * A move is a whole play, such as 8/5 6/5. Each player counts the points down towards home. */
#include <bough/shell.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OFF = 0, HOME = 6, BAR = 25, PLACES = 26, CHECKERS = 15 };
enum { MOST_PLAYS = 4096, MOST_UNEVEN_PLAYS = 2 * CHECKERS * CHECKERS };

typedef struct board {
    uint8_t at[2][PLACES];
    uint8_t dice[2]; /* the higher first; zeros until they are rolled */
    uint8_t turn;
    uint8_t opening; /* the first roll is never a double */
} board;

static const board start = {
    .at = {{[6] = 5, [8] = 3, [13] = 5, [24] = 2}, {[6] = 5, [8] = 3, [13] = 5, [24] = 2}},
    .opening = 1};

/* The rules. A play has a byte for each step: 8 times the point that it leaves, plus the die. */

static int landing(int from, int die)
{
    return from > die ? from - die : OFF;
}

static int rearmost(const board *b)
{
    int point = BAR;
    while (point > OFF && !b->at[b->turn][point])
        point--;
    return point;
}

static int can_step(const board *b, int from, int die, int rear)
{
    if (!b->at[b->turn][from] || (rear == BAR && from != BAR))
        return 0;
    if (from > die)
        return b->at[!b->turn][BAR - (from - die)] < 2;
    return rear <= HOME && (from == die || from == rear);
}

/* Returns 1 for a hit. */
static int step(board *b, int from, int die)
{
    int to = landing(from, die);
    b->at[b->turn][from]--;
    b->at[b->turn][to]++;
    if (to == OFF || !b->at[!b->turn][BAR - to])
        return 0;
    b->at[!b->turn][BAR - to] = 0;
    b->at[!b->turn][BAR]++;
    return 1;
}

typedef struct plays {
    bough_move *out;
    int capacity, count;
    int pips; /* that they use: a player must use both dice if possible, or else the higher */
    board results[MOST_UNEVEN_PLAYS];
} plays;

/* Two plays with the same result are one. */
static void add_play(plays *p, const board *result, bough_move steps, int pips)
{
    if (pips < p->pips)
        return;
    if (pips > p->pips)
        p->count = 0;
    p->pips = pips;
    if (result->dice[0] != result->dice[1]) {
        for (int i = 0; i < p->count; i++)
            if (memcmp(&p->results[i], result, sizeof *result) == 0)
                return;
        p->results[p->count] = *result;
    }
    if (p->count < p->capacity)
        p->out[p->count] = steps;
    p->count++;
}

/* Steps go from the rear forwards, which leaves out most other orders of the same play. */
static void find_plays(plays *p, const board *b, const int *dice, int made, bough_move steps,
                       int pips)
{
    int rear = rearmost(b);
    int found = 0;
    for (int from = made ? (int)(steps >> 8 * (made - 1)) / 8 : rear; dice[made] && from; from--) {
        if (!can_step(b, from, dice[made], rear))
            continue;
        board next = *b;
        step(&next, from, dice[made]);
        find_plays(p, &next, dice, made + 1,
                   steps | (bough_move)(8 * from + dice[made]) << 8 * made, pips + dice[made]);
        found = 1;
    }
    if (!found)
        add_play(p, b, steps, pips);
}

static int player(void *user, const void *state)
{
    const board *b = state;
    return b->dice[0] ? b->turn : BOUGH_CHANCE;
}

/* A roll is written as its two digits. */
static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    static const bough_move rolls[21] = {11, 21, 22, 31, 32, 33, 41, 42, 43, 44, 51,
                                         52, 53, 54, 55, 61, 62, 63, 64, 65, 66};
    const board *b = state;
    int high = b->dice[0];
    int low = b->dice[1];
    if (b->at[!b->turn][OFF] == CHECKERS)
        return 0;
    if (!high) {
        memcpy(out, rolls, sizeof *rolls * (size_t)(capacity < 21 ? capacity : 21));
        return 21;
    }
    plays p;
    p.out = out;
    p.capacity = capacity;
    p.count = p.pips = 0;
    find_plays(&p, b, (int[]){high, low, high == low ? low : 0, low, 0}, 0, 0, 0);
    if (high != low)
        find_plays(&p, b, (int[]){low, high, 0}, 0, 0, 0);
    return p.count;
}

static void chances(void *user, const void *state, const bough_move *rolls, int count,
                    uint32_t *weights)
{
    for (int i = 0; i < count; i++)
        weights[i] = rolls[i] % 11 ? 2 : !((const board *)state)->opening;
}

static int play(void *user, void *state, bough_move move)
{
    board *b = state;
    b->opening = 0;
    if (!b->dice[0]) {
        b->dice[0] = (uint8_t)(move / 10);
        b->dice[1] = (uint8_t)(move % 10);
        return 0;
    }
    for (; move; move >>= 8)
        step(b, (int)(move % 256 / 8), (int)(move % 8));
    b->dice[0] = b->dice[1] = 0;
    b->turn ^= 1;
    return 0;
}

static bough_score result(void *user, const void *state, int who)
{
    return ((const board *)state)->at[who][OFF] == CHECKERS ? 1 : -1;
}

/* What the network sees: each checker, by its side, its place and its height in the pile there;
 * and whose turn it is. */

enum { HEIGHTS = 4, ON_TURN = 2 * HEIGHTS * PLACES, FEATURES };

static int features(void *user, const void *state, int who, uint16_t *out, int capacity)
{
    const board *b = state;
    int count = 0;
    for (int side = 0; side < 2; side++)
        for (int place = 0; place < PLACES; place++)
            for (int height = 0; height < b->at[who ^ side][place]; height++) {
                int layer = side * HEIGHTS + (height < HEIGHTS ? height : HEIGHTS - 1);
                out[count++] = (uint16_t)(layer * PLACES + place);
            }
    if (b->turn == who)
        out[count++] = ON_TURN;
    return count;
}

/* Texts. */

static const char *place_name(int place, char room[static 4])
{
    snprintf(room, 4, "%d", place);
    return place == BAR ? "bar" : place == OFF ? "off" : room;
}

static int move_text(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity)
{
    board b = *(const board *)state;
    char text[64] = " pass";
    if (!b.dice[0])
        return snprintf(out, (size_t)capacity, "%d-%d", (int)move / 10, (int)move % 10);
    for (int length = 0; move; move >>= 8) {
        int from = (int)(move % 256 / 8);
        int die = (int)(move % 8);
        length += snprintf(text + length, sizeof text - (size_t)length, "%c%s/%s%s",
                           audience == BOUGH_FOR_PEOPLE ? ' ' : '+', place_name(from, (char[4]){0}),
                           place_name(landing(from, die), (char[4]){0}),
                           step(&b, from, die) && audience == BOUGH_FOR_PEOPLE ? "*" : "");
    }
    return snprintf(out, (size_t)capacity, "%s", text + 1);
}

static int read_place(const char **text)
{
    char *end;
    long place = strtol(*text, &end, 10);
    if (strncmp(*text, "bar", 3) == 0 || strncmp(*text, "off", 3) == 0) {
        place = **text == 'b' ? BAR : OFF;
        end += 3;
    }
    place = end > *text && place >= OFF && place <= BAR ? place : -1;
    *text = end + strspn(end, "*");
    return (int)place;
}

/* Takes the steps in any order, and joined, as in 24/13. What counts is where they end. */
static bough_status read_move(const void *state, const char *text, bough_move *move,
                              bough_error *error)
{
    board wanted = *(const board *)state;
    const char *rest = strcmp(text, "pass") == 0 ? "" : text;
    for (int from = -1; *rest; rest += strspn(rest, " +/")) {
        int place = read_place(&rest);
        if (place < 0 || (from >= 0 && place >= from))
            return bough_fail(error, BOUGH_ERROR_INPUT,
                              "write a play as 13/10 6/5, bar/22 or pass");
        if (from >= 0)
            step(&wanted, from, from - place);
        from = *rest == '/' ? place : -1;
    }
    bough_move legal[MOST_PLAYS];
    for (int i = moves(NULL, state, legal, MOST_PLAYS); i-- > 0;) {
        board reached = *(const board *)state;
        play(NULL, &reached, *move = legal[i]);
        if (memcmp(reached.at, wanted.at, sizeof wanted.at) == 0)
            return BOUGH_OK;
    }
    return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "%s is no legal play of this roll", text);
}

/* Six points, as `viewer` numbers them. */
static void print_quarter(const board *b, int viewer, int first, int direction, char text[2][32])
{
    for (size_t i = 0; i < 6; i++) {
        int point = first + (int)i * direction;
        int owner = b->at[viewer][point] ? viewer : !viewer;
        int count = b->at[viewer][point] + b->at[!viewer][BAR - point];
        snprintf(text[0] + 4 * i, 5, "%4d", point);
        snprintf(text[1] + 4 * i, 5, count ? "%3d%c" : "   .", count, "XO"[owner]);
    }
}

static int describe(const void *state, int viewer, char *out, int capacity)
{
    const board *b = state;
    char q[4][2][32];
    print_quarter(b, viewer, 13, 1, q[0]);
    print_quarter(b, viewer, 19, 1, q[1]);
    print_quarter(b, viewer, 12, -1, q[2]);
    print_quarter(b, viewer, 6, -1, q[3]);
    return snprintf(out, (size_t)capacity,
                    "%s  |%s\n%s  |%s    X: %d on the bar, %d off\n\n"
                    "%s  |%s    O: %d on the bar, %d off\n%s  |%s    dice: %d %d",
                    q[0][0], q[1][0], q[0][1], q[1][1], b->at[0][BAR], b->at[0][OFF], q[2][1],
                    q[3][1], b->at[1][BAR], b->at[1][OFF], q[2][0], q[3][0], b->dice[0],
                    b->dice[1]);
}

static const bough_game backgammon = {.size = sizeof backgammon,
                                      .state_size = sizeof(board),
                                      .moves = moves,
                                      .play = play,
                                      .player = player,
                                      .result = result,
                                      .max_moves = MOST_PLAYS,
                                      .name = "backgammon",
                                      .flags = BOUGH_HAS_CHANCE,
                                      .move_text = move_text,
                                      .chances = chances,
                                      .features = features,
                                      .feature_count = FEATURES};

int main(int argc, char **argv)
{
    bough_kit kit = {.size = sizeof kit,
                     .game = &backgammon,
                     .start = &start,
                     .players = {"X", "O"},
                     .describe = describe,
                     .read_move = read_move};
    return bough_main(&kit, argc, argv);
}
