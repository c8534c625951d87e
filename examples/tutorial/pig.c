/* Pig against the library: a dice game is still four callbacks.
 *
 *     pig                           play
 *     pig learn lessons             teach it for a minute
 *
 * Roll as often as you dare, and hold to bank the sum. A 1 loses that sum, and the turn. The first
 * to reach 100 wins. */
#include <bough/shell.h>

#include <stdio.h>

enum { GOAL = 100 };
enum { HOLD, ROLL };

/* There is no seed here: the search would see every roll coming. */
typedef struct table {
    uint8_t banked[2];
    uint8_t at_stake;
    uint8_t turn;
    uint8_t rolling; /* the die is in the air */
} table;

static int has_won(const table *t)
{
    return t->banked[t->turn] + t->at_stake >= GOAL;
}

/* The die is a player too... */
static int player(void *user, const void *state)
{
    const table *t = state;
    return t->rolling ? BOUGH_CHANCE : t->turn;
}

/* ...whose moves are its faces. They are equally likely, since the game gives no `chances`. */
static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    const table *t = state;
    int first = t->rolling || !t->at_stake ? 1 : HOLD;
    int count = (t->rolling ? 6 : ROLL) - first + 1;
    for (int i = 0; i < count && i < capacity; i++)
        out[i] = (bough_move)first + (bough_move)i;
    return has_won(t) ? 0 : count;
}

static int play(void *user, void *state, bough_move move)
{
    table *t = state;
    if (!t->rolling && move == HOLD)
        t->banked[t->turn] = (uint8_t)(t->banked[t->turn] + t->at_stake);
    if (move == (t->rolling ? 1 : HOLD)) {
        t->at_stake = 0;
        t->turn ^= 1;
    } else if (t->rolling) {
        t->at_stake = (uint8_t)(t->at_stake + move);
    }
    t->rolling = !t->rolling && move == ROLL;
    return 0;
}

static bough_score result(void *user, const void *state, int who)
{
    return who == ((const table *)state)->turn ? 1 : -1;
}

/* That is all that the library needs. These two are for people. */

static int move_text(void *user, const void *state, bough_move move, int audience, char *out,
                     int capacity)
{
    if (((const table *)state)->rolling)
        return snprintf(out, (size_t)capacity, "%d", (int)move);
    return snprintf(out, (size_t)capacity, move == HOLD ? "hold" : "roll");
}

static int describe(const void *state, int viewer, char *out, int capacity)
{
    const table *t = state;
    return snprintf(out, (size_t)capacity, "First has banked %d and Second %d, with %d at stake.",
                    t->banked[0], t->banked[1], t->at_stake);
}

static const bough_game pig = {.size = sizeof pig,
                               .state_size = sizeof(table),
                               .moves = moves,
                               .play = play,
                               .player = player,
                               .result = result,
                               .flags = BOUGH_HAS_CHANCE,
                               .move_text = move_text};

int main(int argc, char **argv)
{
    bough_kit kit = {
        .size = sizeof kit, .game = &pig, .start = &(table){.turn = 0}, .describe = describe};
    return bough_main(&kit, argc, argv);
}
