/* Pig against the library: a dice game is still four callbacks.
 *
 *     pig [SEED]
 *
 * Roll as often as you dare, and hold to bank the sum. A 1 loses that sum, and the turn. The first
 * to reach 100 wins. */
#include <bough/bough.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { GOAL = 100, THINKING_MS = 100 };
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

static const bough_game pig = {.size = sizeof pig,
                               .state_size = sizeof(table),
                               .moves = moves,
                               .play = play,
                               .player = player,
                               .result = result,
                               .flags = BOUGH_HAS_CHANCE};

/* Returns 0 at the end of the input. */
static int ask_person(const table *t, bough_move *move)
{
    for (char line[80]; t->at_stake;) {
        printf("You have %d and Bough %d, with %d at stake. Roll or hold (r, h)?\n", t->banked[0],
               t->banked[1], t->at_stake);
        if (!fgets(line, sizeof line, stdin))
            return 0;
        *move = (line[0] | 0x20) == 'h' ? HOLD : ROLL;
        if (*move == HOLD || (line[0] | 0x20) == 'r')
            break;
    }
    return 1;
}

static bough_status play_game(bough_engine *engine, bough_record *record, uint64_t seed,
                              bough_error *error)
{
    bough_search search = {.size = sizeof search, .milliseconds = THINKING_MS};
    table t;
    while (t = *(const table *)bough_record_state(record), !has_won(&t)) {
        bough_line best = {.size = sizeof best, .move = ROLL};
        if (t.turn == 0 && !ask_person(&t, &best.move))
            return BOUGH_OK;
        if ((t.turn == 1 && t.at_stake &&
             bough_engine_search(engine, record, &search, &best, error)) ||
            bough_record_play(record, best.move, error) || bough_record_roll(record, &seed, error))
            return error->status;
        if (best.move == ROLL)
            printf("%s a %d.\n", t.turn ? "Bough rolls" : "You roll",
                   (int)bough_record_moves(record)[bough_record_plies(record) - 1]);
        else
            printf("%s %d.\n", t.turn ? "Bough banks" : "You bank", t.at_stake);
    }
    puts(t.turn ? "You lose." : "You win.");
    return BOUGH_OK;
}

int main(int argc, char **argv)
{
    uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : (uint64_t)time(NULL);
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    bough_error error;
    int failed = bough_record_create(&pig, &(table){0}, NULL, &record, &error) ||
                 bough_engine_create(&pig, NULL, &engine, &error) ||
                 play_game(engine, record, seed, &error);
    if (failed)
        fprintf(stderr, "pig: %s\n", error.message);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return failed;
}
