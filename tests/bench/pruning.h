/* What the default search gains by reducing and pruning, in a game that gives only an evaluation.
 */
#include <bough/bough.h>

#include <stdio.h>

static inline int measure_pruning(const bough_game *game, const void *start)
{
    bough_engine_options small = {.size = sizeof small, .table_bytes = 1 << 20};
    bough_search with = {.size = sizeof with, .milliseconds = 2};
    bough_search without = with;
    without.flags = BOUGH_NO_ASPIRATION | BOUGH_NO_REDUCTIONS | BOUGH_NO_LATE_PRUNING |
                    BOUGH_NO_FUTILITY | BOUGH_NO_SINGULAR;
    bough_match match = {.size = sizeof match,
                         .games = 200,
                         .first = &with,
                         .second = &without,
                         .first_engine = &small,
                         .second_engine = &small};
    bough_match_result r = {.size = sizeof r};
    bough_error error;
    if (bough_play_match(game, start, &match, &r, &error))
        return fprintf(stderr, "%s\n", error.message) > 0;
    printf("Elo %+.0f (%+.0f to %+.0f)\n", r.elo, r.elo_low, r.elo_high);
    return 0;
}
