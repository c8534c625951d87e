/* bench: searches the positions of a game that the engine plays against itself. The node count is a
 * signature: any change to the search or the evaluation changes it. */
#include "shell/commands/commands.h"
#include "shell/describe.h"

#include <inttypes.h>

enum { PLIES = 50, USUAL_NODES = 20000 };

typedef struct effort {
    uint64_t nodes, microseconds;
} effort;

static bool play_out(bough_record *record, bough_engine *engine, const bough_search *search,
                     effort *total)
{
    bough_outcome outcome = {.size = sizeof outcome};
    bough_line best = {.size = sizeof best};
    bough_error error;
    for (bough_shell_roll(record, search->seed);
         bough_record_plies(record) < PLIES && !bough_record_outcome(record, &outcome, NULL) &&
         !outcome.ending;
         bough_shell_roll(record, search->seed)) {
        if (bough_engine_search(engine, record, search, &best, &error) ||
            bough_record_play(record, best.move, &error))
            return !bough_complain("%s", error.message);
        total->nodes += best.nodes;
        total->microseconds += best.microseconds;
        bough_show_progress((double)bough_record_plies(record) / PLIES, "%u positions",
                            bough_record_plies(record));
    }
    return true;
}

int bough_shell_run_bench(const settings *s)
{
    bough_search search = bough_shell_search_from(s, 0);
    if (!has_limit(&search) && !bough_shell_kit.bench_depth)
        search.nodes = USUAL_NODES;
    if (!has_limit(&search))
        search.depth = search.algorithm == BOUGH_SELECTIVE ? bough_shell_kit.bench_depth : 4;
    bough_record *record = bough_shell_record_from(s);
    bough_engine *engine = record ? bough_shell_engine_from(s, bough_record_state(record)) : NULL;
    effort total = {0};
    bool done = engine && play_out(record, engine, &search, &total);
    bough_clear_progress();
    if (done)
        printf("%" PRIu64 " nodes %.0f nps\n", total.nodes,
               (double)total.nodes * 1e6 / (double)(total.microseconds + 1));
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return done ? BOUGH_EXIT_DONE : BOUGH_EXIT_FAILED;
}
