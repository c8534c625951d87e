/* Bough against a rule of thumb, in a game of luck. The game defines `game`, `start`, `bot` and
 * MOST_MOVES, and then includes this.
 *
 *     rules GAMES MS           prints the mean results of Bough, from the rules, and of the bots
 *     priors GAMES MS          the same with the bot as its priors
 *     taught GAMES MS FILE     the same with a network
 *     learn FOLDER SECONDS     teaches it
 *
 * Run it on the CPU clock. */
#include "bench/bench.h"

#include <bough/module.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With openings, a match begins no game with random moves. */
enum { OPENINGS = 4096 };
static const state *deal_openings(void)
{
    static state openings[OPENINGS];
    bough_record *record;
    require(bough_record_create(&game, &start, NULL, &record, &error));
    for (uint64_t i = 0; i < OPENINGS; i++) {
        require(bough_record_deal(record, i, &error));
        openings[i] = *(const state *)bough_record_state(record);
    }
    bough_record_destroy(record);
    return openings;
}

static int ask_bot(void *user, const bough_record *record, uint64_t seed, bough_move *move)
{
    bough_move list[MOST_MOVES];
    const void *at = bough_record_state(record);
    *move = bot(at, list, moves(NULL, at, list, MOST_MOVES));
    return 0;
}

static void follow_bot(void *user, const void *at, const bough_move *list, int count,
                       uint32_t *weights)
{
    bough_move favourite = bot(at, list, count);
    for (int i = 0; i < count; i++)
        weights[i] = list[i] == favourite;
}

int main(int argc, char **argv)
{
    if (argc < 4)
        return fputs("Usage: bench-GAME MODE GAMES MS; luck.h has more\n", stderr), 2;
    bough_learning learning = {
        .size = sizeof learning, .folder = argv[2], .seconds = strtod(argv[3], NULL)};
    if (strcmp(argv[1], "learn") == 0)
        return require(bough_learn(&game, &start, &learning, &error)), 0;
    bough_game ours = game;
    bough_network *network = NULL;
    ours.priors = strcmp(argv[1], "priors") == 0 ? follow_bot : NULL;
    if (argc > 4)
        require(bough_network_from_file(&game, argv[4], NULL, &network, &error));
    bough_search search = {.size = sizeof search,
                           .milliseconds = (uint32_t)strtoul(argv[3], NULL, 10)};
    bough_engine_options options = {.size = sizeof options, .network = network};
    bough_match match = {.size = sizeof match,
                         .games = (uint32_t)strtoul(argv[2], NULL, 10),
                         .first = &search,
                         .first_engine = &options,
                         .second_chooser = ask_bot,
                         .openings = deal_openings(),
                         .opening_count = OPENINGS};
    bough_match_result r = {.size = sizeof r};
    require(bough_check_game(&ours, match.openings,
                             &(bough_game_check){.size = sizeof(bough_game_check), .games = 3},
                             &error));
    require(bough_play_match(&ours, &start, &match, &r, &error));
    printf("%.2f against the bot's %.2f: %+.2f, and %.1f%%\n", r.first_result, r.second_result,
           r.first_result - r.second_result, 100 * r.score);
    bough_network_destroy(network);
    return 0;
}
