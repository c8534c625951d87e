/* Routes as text: for people, and as JSON. */
#include "mine/result.h"

#include <inttypes.h>

enum { MOST_ACTIONS_SHOWN = 300, ENDS_SHOWN = 34, LINE_WIDTH = 76 };

static void print_actions(const uint8_t *actions, uint64_t count)
{
    int width = 0;
    for (uint64_t i = 0; i < count; i++) {
        width += printf("%s%s", width ? " " : "  ", bough_mine_action_name(actions[i]));
        if (width >= LINE_WIDTH || i + 1 == count) {
            printf("\n");
            width = 0;
        }
    }
}

void print_route(const result *r)
{
    const bough_mine_report *report = &r->report;
    printf("%s: %u of %u gold in %" PRIu64 " moves\n", r->method, report->gold,
           bough_mine_gold(r->walk.mine), report->moves);
    if (picture_fits(r->walk.mine, false))
        print_picture(&r->walk, false);
    if (report->steps <= MOST_ACTIONS_SHOWN) {
        print_actions(report->actions, report->steps);
    } else {
        print_actions(report->actions, ENDS_SHOWN);
        printf("  ... %" PRIu64 " more actions, which --json lists ...\n",
               report->steps - 2 * (uint64_t)ENDS_SHOWN);
        print_actions(report->actions + report->steps - ENDS_SHOWN, ENDS_SHOWN);
    }
    if (report->walled_in)
        printf("Gold left: %u walled in by rock.\n", report->walled_in);
    if (report->out_of_range)
        printf("Gold left: %u too far for the battery.\n", report->out_of_range);
    printf("\n");
}

/* One proven route shows what the others are worth. */
static const char *verdict_on(const result *r, const result *results, int count)
{
    for (const result *best = results; best < results + count; best++)
        if (best->report.optimal && !r->report.optimal)
            return r->report.score == best->report.score && r->report.gold == best->report.gold
                       ? "yes"
                       : "no";
    return r->report.optimal ? "proven" : "not proven";
}

void print_table(const result *results, int count)
{
    printf("%-10s %7s %12s %10s %10s %11s  %s\n", "method", "gold", "score", "moves", "steps",
           "explored", "optimal");
    for (const result *r = results; r < results + count; r++)
        printf("%-10s %7u %12" PRIu64 " %10" PRIu64 " %10" PRIu64 " %11" PRIu64 "  %s\n", r->method,
               r->report.gold, r->report.score, r->report.moves, r->report.steps,
               r->report.explored, verdict_on(r, results, count));
}

void print_json(const result *r)
{
    const bough_mine_report *report = &r->report;
    printf("{\"method\": \"%s\", \"actions\": [", r->method);
    for (uint64_t i = 0; i < report->steps; i++) {
        fputs(i ? ", \"" : "\"", stdout);
        fputs(bough_mine_action_name(report->actions[i]), stdout);
        putchar('"');
    }
    printf("], \"gold\": %u, \"moves\": %" PRIu64 ", \"steps\": %" PRIu64 ", \"score\": %" PRIu64
           ", \"explored\": %" PRIu64
           ", \"optimal\": %s, \"walled_in\": %u, \"out_of_range\": %u}\n",
           report->gold, report->moves, report->steps, report->score, report->explored,
           report->optimal ? "true" : "false", report->walled_in, report->out_of_range);
}
