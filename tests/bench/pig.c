/* The default search at Pig, against perfect play. The score is half the games, less the chances
 * that each of its moves throws away, which leaves the dice almost no say.
 *
 *     bench-pig GAMES MS [NETWORK] */
#define main tutorial_main
#include "../../examples/tutorial/pig.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#include <math.h>
#include <stdlib.h>

static double wins[GOAL][GOAL][GOAL]; /* for the mover: own bank, the other's, at stake */

static double after_holding(int own, int other, int stake)
{
    return stake ? 1 - wins[other][own + stake][0] : 0;
}

static double after_rolling(int own, int other, int stake)
{
    double sum = 1 - wins[other][own][0];
    for (int face = 2; face <= 6; face++)
        sum += own + stake + face >= GOAL ? 1 : wins[own][other][stake + face];
    return sum / 6;
}

/* Banks only grow, so value iteration can take one sum of them at a time. */
static void solve(void)
{
    for (int sum = 2 * GOAL - 2; sum >= 0; sum--)
        for (int sweep = 0; sweep < 100; sweep++)
            for (int own = sum < GOAL ? 0 : sum - GOAL + 1; own < GOAL && own <= sum; own++)
                for (int stake = GOAL - 1 - own; stake >= 0; stake--)
                    wins[own][sum - own][stake] = fmax(after_holding(own, sum - own, stake),
                                                       after_rolling(own, sum - own, stake));
}

static double thrown_away(bough_engine *engine, bough_record *record, int seat, uint64_t seed,
                          const bough_search *search)
{
    double lost = 0;
    bough_error error;
    bough_record_restart(record, &(table){0});
    bough_engine_clear(engine, NULL);
    for (table t; t = *(const table *)bough_record_state(record), !has_won(&t);) {
        double hold = after_holding(t.banked[t.turn], t.banked[!t.turn], t.at_stake);
        double roll = after_rolling(t.banked[t.turn], t.banked[!t.turn], t.at_stake);
        bough_line best = {.size = sizeof best, .move = hold > roll ? HOLD : ROLL};
        if ((t.turn == seat && bough_engine_search(engine, record, search, &best, &error)) ||
            bough_record_play(record, best.move, &error) ||
            bough_record_roll(record, &seed, &error))
            exit(fprintf(stderr, "%s\n", error.message) > 0);
        lost += fmax(hold, roll) - (best.move == HOLD ? hold : roll);
    }
    return lost;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return fputs("Usage: bench-pig GAMES MS [NETWORK]\n", stderr), 2;
    long games = strtol(argv[1], NULL, 10);
    bough_search search = {.size = sizeof search,
                           .milliseconds = (uint32_t)strtoul(argv[2], NULL, 10)};
    bough_record *record;
    bough_engine *engine;
    bough_network *network = NULL;
    bough_error error;
    if (argc > 3 && bough_network_from_file(&pig, argv[3], NULL, &network, &error))
        return fprintf(stderr, "%s\n", error.message), 1;
    bough_engine_options options = {.size = sizeof options, .network = network};
    solve();
    if (fabs(wins[0][0][0] - 0.53059273) > 1e-7 ||
        bough_record_create(&pig, &(table){0}, NULL, &record, NULL) ||
        bough_engine_create(&pig, &options, &engine, NULL))
        return fputs("the perfect player is wrong, or memory is short\n", stderr), 1;
    double lost = 0;
    for (long game = 0; game < games; game++)
        lost += thrown_away(engine, record, (int)(game % 2), (uint64_t)game, &search);
    printf("%.1f%% against perfect play\n", 50 - 100 * lost / (double)games);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    bough_network_destroy(network);
    return 0;
}
