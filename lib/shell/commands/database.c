/* database: builds endgame databases, or a whole small game's, and checks them. */
#include "shell/commands/commands.h"

#include <inttypes.h>

enum { DEFAULT_MIB = 4096 };

typedef struct report {
    uint64_t memory_limit;
    bough_database_progress sum;
    int slices;
} report;

static label size_label(uint64_t bytes)
{
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    label l;
    double size = (double)bytes / 1024;
    size_t unit = 0;
    for (; size >= 1000 && unit + 1 < COUNT_OF(units); unit++)
        size /= 1024;
    snprintf(l.text, sizeof l.text, "%.*f %s", size < 100, size, units[unit]);
    return l;
}

static label time_label(double seconds)
{
    label l;
    if (seconds < 120)
        snprintf(l.text, sizeof l.text, "%.0f s", seconds + 0.5);
    else if (seconds < 7200)
        snprintf(l.text, sizeof l.text, "%.0f minutes", seconds / 60);
    else
        snprintf(l.text, sizeof l.text, "%.0f hours", seconds / 3600);
    return l;
}

static void print_forecast(const report *r, const bough_database_progress *p)
{
    if (p->positions == 0)
        return;
    printf("To build: about %s, %s on disk and %s of memory.\n", time_label(p->seconds).text,
           size_label(p->bytes).text, size_label(p->memory).text);
    if (p->memory > r->memory_limit)
        printf("Slices that need more than the limit of %s take tens of times as long; see "
               "--memory.\n",
               size_label(r->memory_limit).text);
}

static void print_row(const char *name, const bough_database_progress *p)
{
    printf("%-9s %12" PRIu64 " %12" PRIu64 " %12" PRIu64 " %8u %12" PRIu64 "\n", name, p->wins,
           p->losses, p->draws, p->longest_win, p->bytes);
}

static void add_row(report *r, const bough_database_progress *p)
{
    if (r->slices++ == 0)
        printf("%-9s %12s %12s %12s %8s %12s\n", "slice", "wins", "losses", "draws", "longest",
               "bytes");
    print_row(p->slice, p);
    r->sum.wins += p->wins;
    r->sum.losses += p->losses;
    r->sum.draws += p->draws;
    r->sum.bytes += p->bytes;
    if (p->longest_win > r->sum.longest_win)
        r->sum.longest_win = p->longest_win;
}

static void print_strategy(const bough_database_progress *p)
{
    printf("The strategy has %" PRIu64 " information sets, in %" PRIu64 " bytes.\n", p->positions,
           p->bytes);
    printf(bough_shell_counts_margins() ? "With it %s expects a result of %.5f.\n"
                                        : "With it %s expects %.5f of the points.\n",
           bough_shell_player_name(0),
           bough_shell_counts_margins() ? p->value : (1 + p->value) / 2);
    printf("Its exploitability is %.5f: a best reply gains that, as the mean of the two seats.\n",
           p->exploitability / (bough_shell_counts_margins() ? 1 : 2));
}

static int show_work(void *user, const bough_database_progress *p)
{
    if (p->event == BOUGH_DATABASE_WORKING) {
        bough_show_progress(p->fraction, "%s, %" PRIu64 " positions", p->slice, p->positions);
        return bough_interrupted();
    }
    bough_clear_progress();
    if (p->event != BOUGH_DATABASE_SLICE)
        print_forecast(user, p);
    else if (bough_shell_has_secrets())
        print_strategy(p);
    else
        add_row(user, p);
    fflush(stdout);
    return bough_interrupted();
}

static void print_value(const void *start, const bough_entry *e)
{
    bool is_margin = bough_shell_counts_margins();
    if (e->verdict == BOUGH_DRAW && !is_margin) {
        printf("With best play the game is drawn.\n");
    } else if (e->verdict && !is_margin) {
        printf("With best play %s %s in %u plies.\n",
               bough_shell_player_name(bough_shell_mover_in(start)),
               e->verdict == BOUGH_WIN ? "wins" : "loses", e->distance);
    } else {
        for (int player = 0; player < bough_shell_player_count(); player++)
            printf(is_margin ? "With best play %s expects a result of %.9g.\n"
                             : "With best play %s expects %.8f of the points.\n",
                   bough_shell_player_name(player),
                   is_margin ? e->expected[player] : (1 + e->expected[player]) / 2);
    }
}

static int tell_value(const char *folder, const void *start)
{
    const bough_database *database = bough_shell_database_from(folder, start);
    bough_entry entry = {.size = sizeof entry};
    if (database && !bough_database_probe(database, start, &entry, NULL))
        print_value(start, &entry);
    return database ? BOUGH_EXIT_DONE : BOUGH_EXIT_FAILED;
}

static int build_and_verify(const settings *s, const void *start)
{
    const bough_game *game = bough_shell_game_of(start);
    bool builds = s->pieces.given || s->slice || !s->verify;
    report r = {.memory_limit = value_or(s->memory, DEFAULT_MIB) << 20};
    bough_database_options options = {.size = sizeof options,
                                      .threads = (uint32_t)s->threads.value,
                                      .folder = s->operand,
                                      .pieces = (uint32_t)s->pieces.value,
                                      .slice = s->slice,
                                      .memory_limit = r.memory_limit,
                                      .on_progress = show_work,
                                      .user = &r};
    bough_error error;
    bough_status status = builds ? bough_build_database(game, start, &options, &error) : BOUGH_OK;
    if (!status && s->verify && !bough_interrupted()) {
        r = (report){0};
        printf("%sChecking every entry.\n", builds ? "\n" : "");
        status = bough_verify_database(game, start, &options, &error);
    }
    bough_clear_progress();
    if (status)
        return bough_complain("%s", error.message);
    if (bough_interrupted())
        return bough_complain("stopped early by a signal; %s",
                              game->numbering ? "run it again to build the slices that are missing"
                                              : "a whole game is kept only once it is finished");
    if (r.slices > 1)
        print_row("in all", &r.sum);
    if (s->verify)
        printf("Every entry agrees with its moves.\n");
    return tell_value(s->operand, start);
}

int bough_shell_run_database(const settings *s)
{
    bough_record *record = bough_shell_record_from(s);
    if (!record)
        return BOUGH_EXIT_FAILED;
    const void *start = bough_record_state(record);
    bool lacks_size =
        bough_shell_game_of(start)->numbering && !s->pieces.given && !s->slice && !s->verify;
    bough_catch_interrupts();
    int status = lacks_size
                     ? bough_usage_error("database needs --pieces N, --slice NAME or --verify")
                     : build_and_verify(s, start);
    bough_record_destroy(record);
    return status;
}
