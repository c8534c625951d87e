/* The speed of probes, and chess databases against Syzygy tables through the program's own reader.
 *
 *     bench-endings FOLDER SYZYGY */
#include "chess/syzygy.h"

#include <bough/bough.h>
#include <bough/chess.h>
#include <bough/module.h>

#include <stdio.h>
#include <time.h>

enum { SAMPLE_COUNT = 20000, MOST_SLICES = 256 };

static bough_chess_position samples[SAMPLE_COUNT];

/* Half of them are a move away from a numbered one, so that they come in every orientation. */
static int draw_samples(const bough_database *database, const bough_slice *s)
{
    const bough_numbering *n = bough_chess_game()->numbering;
    bough_entry entry = {.size = sizeof entry};
    bough_move moves[BOUGH_CHESS_MAX_MOVES];
    uint64_t seed = s->id;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        while (!n->set_up(NULL, s->id, bough_random(&seed) % s->count, &samples[i]))
            continue;
        if (bough_database_probe(database, &samples[i], &entry, NULL))
            return 0;
        int count = bough_chess_moves(&samples[i], moves);
        if (i % 2 && count)
            bough_chess_play(&samples[i], moves[bough_random_below(&seed, (uint32_t)count)], NULL);
    }
    return SAMPLE_COUNT;
}

static double seconds_to_probe(const bough_database *database, int count)
{
    bough_entry entry = {.size = sizeof entry};
    clock_t began = clock();
    for (int i = 0; i < count; i++)
        bough_database_probe(database, &samples[i], &entry, NULL);
    return (double)(clock() - began) / CLOCKS_PER_SEC;
}

static int count_disagreements(const bough_database *database, int count)
{
    int wrong = 0;
    for (int i = 0; i < count; i++) {
        bough_entry ours = {.size = sizeof ours, .verdict = BOUGH_DRAW};
        bough_entry theirs = {.size = sizeof theirs};
        bough_database_probe(database, &samples[i], &ours, NULL);
        /* After a reversible move, the reader of the tables answers only for a root. */
        if (bough_chess_game()->reversible_plies(NULL, &samples[i]) > 0)
            syzygy_probe_root(&samples[i]);
        wrong += !syzygy_probe(NULL, &samples[i], &theirs) || ours.verdict != theirs.verdict;
    }
    return wrong;
}

int main(int argc, char **argv)
{
    static bough_slice slices[MOST_SLICES];
    const bough_game *game = bough_chess_game();
    bough_database *database;
    bough_error error;
    long probes = 0;
    long wrong = 0;
    double seconds = 0;
    if (argc < 3 || !syzygy_open(argv[2]) ||
        bough_database_open(game, argv[1], NULL, &database, &error))
        return puts("Name the folders of a database and of Syzygy tables"), 2;
    for (int pieces = 3; pieces <= 4; pieces++)
        for (int i = game->numbering->slices(NULL, pieces, slices, MOST_SLICES); i-- > 0;) {
            int count = draw_samples(database, &slices[i]);
            wrong += count_disagreements(database, count);
            seconds += seconds_to_probe(database, count);
            probes += count;
        }
    printf("%ld of %ld positions disagree with Syzygy; a warm probe takes %.0f ns\n", wrong, probes,
           1e9 * seconds / (double)probes);
    bough_database_destroy(database);
    return wrong > 0;
}
