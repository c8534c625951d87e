/* Bough's side of backgammon.py. For each line of 52 counts (the mover's places, then the other's)
 * and two dice, it writes a line with the result of every legal play, its own choice first.
 *
 *     bench-backgammon NETWORK DEPTH */
#define main tutorial_main
#include "../../examples/tutorial/backgammon.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#include "bench/bench.h"

static void print_result(board b, bough_move move)
{
    play(NULL, &b, move);
    for (int i = 0; i < 2 * PLACES; i++)
        putchar('a' + b.at[i / PLACES][i % PLACES]);
    putchar(' ');
}

static void answer(bough_engine *engine, bough_record *record, uint32_t depth, const char *line)
{
    board b = {.dice = {(uint8_t)(line[52] - 'a'), (uint8_t)(line[53] - 'a')}};
    for (int i = 0; i < 2 * PLACES; i++)
        b.at[i / PLACES][i % PLACES] = (uint8_t)(line[i] - 'a');
    bough_search search = {.size = sizeof search, .depth = depth};
    bough_line best = {.size = sizeof best};
    const bough_move *legal;
    uint32_t count;
    bough_record_restart(record, &b);
    require(bough_engine_search(engine, record, &search, &best, &error));
    require(bough_record_legal_moves(record, &legal, &count, &error));
    print_result(b, best.move);
    for (uint32_t i = 0; i < count; i++)
        if (legal[i] != best.move)
            print_result(b, legal[i]);
    putchar('\n');
    fflush(stdout);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return fputs("Usage: bench-backgammon NETWORK DEPTH\n", stderr), 2;
    bough_network *network;
    bough_record *record;
    bough_engine *engine;
    require(bough_network_from_file(&backgammon, argv[1], NULL, &network, &error));
    bough_engine_options options = {.size = sizeof options, .network = network};
    require(bough_record_create(&backgammon, &start, NULL, &record, &error));
    require(bough_engine_create(&backgammon, &options, &engine, &error));
    for (char line[80]; fgets(line, sizeof line, stdin) && strlen(line) > 54;)
        answer(engine, record, (uint32_t)strtoul(argv[2], NULL, 10), line);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    bough_network_destroy(network);
    return 0;
}
