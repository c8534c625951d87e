#include "shell/protocol/driver.h"

#include "engine/level.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    LAST_MS = 100, /* that a timed search gets once nobody may be listening */
    PERFT_PATIENCE_SECONDS = 1
};

static void end_output(bough_driver *d)
{
    fflush(stdout);
    pthread_mutex_unlock(&d->lock);
}

void bough_driver_say(bough_driver *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&d->lock);
    vprintf(format, arguments);
    putchar('\n');
    end_output(d);
    va_end(arguments);
}

void bough_driver_complain(bough_driver *d, const char *format, ...)
{
    char message[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    bough_text_make_printable(message);
    pthread_mutex_lock(&d->lock);
    d->protocol.print_error(message);
    end_output(d);
}

static void print_progress(const bough_driver *d, const bough_line *line)
{
    d->protocol.print_progress(d->protocol.user, d->root, line,
                               has_score(line, d->real_limits.algorithm));
}

static void on_progress(void *user, const bough_line *line)
{
    bough_driver *d = user;
    pthread_mutex_lock(&d->lock);
    print_progress(d, line);
    d->nodes_reported = line->nodes;
    end_output(d);
    if (ferror(stdout))
        bough_engine_stop(d->engine);
}

/* The search may have changed its mind since its last report. The lock is held. */
static void answer_if_due(bough_driver *d)
{
    if (d->holding || !d->answer_is_ready)
        return;
    d->answer_is_ready = false;
    bough_line line = {.size = sizeof line};
    for (uint32_t rank = 0; bough_engine_line(d->engine, rank, &line); rank++)
        if (line.nodes != d->nodes_reported)
            print_progress(d, &line);
    bough_engine_line(d->engine, 0, &line);
    d->protocol.print_answer(d->protocol.user, d->root, &line);
}

static void on_finished(void *user)
{
    bough_driver *d = user;
    pthread_mutex_lock(&d->lock);
    d->answer_is_ready = true;
    answer_if_due(d);
    end_output(d);
    bough_inbox_nudge(d->inbox);
}

static void release_answer(bough_driver *d)
{
    pthread_mutex_lock(&d->lock);
    d->holding = false;
    answer_if_due(d);
    end_output(d);
}

/* A line that has been answered is blanked. One that stops stays, for any search still to begin. */
static bool look_ahead(bough_driver *d, size_t *place)
{
    for (char *line; (line = bough_inbox_peek(d->inbox, *place)); ++*place) {
        int u = d->protocol.urgency_of(line);
        if (u == BOUGH_LINE_STOPS || u == BOUGH_LINE_QUITS)
            return true;
        if (u == BOUGH_LINE_PINGS) {
            bough_driver_say(d, "%s", d->protocol.pong);
            memset(line, ' ', strlen(line));
        }
    }
    return ferror(stdout);
}

static void hurry(bough_driver *d)
{
    bough_search limits = d->real_limits;
    if (!limits.milliseconds && !limits.clock_ms)
        return;
    limits.milliseconds =
        limits.milliseconds && limits.milliseconds < LAST_MS ? limits.milliseconds : LAST_MS;
    bough_engine_set_limits(d->engine, &limits, NULL);
}

/* Lets a search with limits run to its end, as a script expects, unless a line that waits says to
 * stop. Any other is stopped. */
static void settle(bough_driver *d)
{
    if (!d->searching)
        return;
    if (d->holding)
        bough_engine_stop(d->engine);
    release_answer(d);
    bool may_hurry = d->protocol.hurries_at_end;
    for (size_t place = 0; bough_engine_poll(d->engine, NULL); bough_inbox_wait(d->inbox)) {
        if (d->mode == BOUGH_GO_THINK && look_ahead(d, &place))
            bough_engine_stop(d->engine);
        if (may_hurry && bough_inbox_has_ended(d->inbox)) {
            hurry(d);
            may_hurry = false;
        }
    }
    bough_error error;
    if (bough_engine_wait(d->engine, NULL, &error))
        bough_driver_complain(d, "%s", error.message);
    d->searching = false;
}

void bough_driver_stop(bough_driver *d)
{
    if (d->searching)
        bough_engine_stop(d->engine);
    d->mode = BOUGH_GO_INFINITE; /* it is over in a moment, so later lines keep their turn */
    settle(d);
}

void bough_driver_set_record(bough_driver *d, bough_record *record)
{
    bough_record_destroy(d->record);
    d->record = record;
    d->game = bough_shell_game_of(bough_record_state(record));
}

void bough_driver_set_variant(bough_driver *d, int variant)
{
    d->variant = variant;
}

static void pass_on_complaint(void *d, const char *message)
{
    bough_driver_complain(d, "%s", message);
}

/* Ends any search, and has the engine made anew when it is next needed. */
static void retire_engine(bough_driver *d)
{
    settle(d);
    d->engine_game = NULL;
}

static void set_path(char path[FILENAME_MAX], const char *value)
{
    if (value)
        snprintf(path, FILENAME_MAX, "%s", strcmp(value, "<empty>") == 0 ? "" : value);
}

void bough_driver_set_files(bough_driver *d, const char *database, const char *book)
{
    retire_engine(d);
    set_path(d->paths.database, database);
    set_path(d->paths.book, book);
}

void bough_driver_set_tables(bough_driver *d, bough_probe_fn probe,
                             void (*probe_root)(const void *root))
{
    retire_engine(d);
    d->paths.other_tables = probe;
    d->paths.prepare_other_tables = probe_root;
}

void bough_driver_set_options(bough_driver *d, bough_engine_options options)
{
    settle(d);
    bough_engine *engine;
    bough_error error;
    options.size = sizeof options;
    references *opened = bough_references_open(&d->paths, d->game, pass_on_complaint, d, &options);
    if (bough_engine_create(d->game, &options, &engine, &error)) {
        bough_driver_complain(d, "%s", error.message);
        bough_references_close(opened);
        return;
    }
    bough_engine_destroy(d->engine);
    bough_references_close(d->references);
    d->references = opened;
    d->engine = engine;
    d->engine_game = d->game;
    d->options = options;
}

void bough_driver_resize(bough_driver *d, uint32_t threads, uint64_t table_bytes)
{
    bough_engine_options options = d->options;
    options.threads = threads ? threads : options.threads;
    options.table_bytes = table_bytes ? table_bytes : options.table_bytes;
    bough_driver_set_options(d, options);
}

static bool has_engine(const bough_driver *d)
{
    return d->engine_game == d->game;
}

void bough_driver_prepare(bough_driver *d)
{
    if (!has_engine(d) && !d->searching)
        bough_driver_set_options(d, d->options);
}

void bough_driver_new_game(bough_driver *d)
{
    settle(d);
    d->seed++;
    if (d->engine)
        bough_engine_clear(d->engine, NULL);
}

void bough_driver_go(bough_driver *d, const bough_search *given, int mode)
{
    bough_search search;
    bough_error error = {.message = "there is no engine to search with"};
    if (bough_struct_read(&search, sizeof search, given, "bough_search", &error))
        exit(bough_complain("%s", error.message));
    mode = mode == BOUGH_GO_THINK && !has_limit(&search) ? BOUGH_GO_INFINITE : mode;
    bool has_book = *d->paths.book && !(search.flags & BOUGH_NO_BOOK);
    search.seed = is_weakened(&search) || has_book ? d->seed : 0;
    settle(d);
    bough_driver_prepare(d);
    memcpy(d->root, bough_record_state(d->record), d->game->state_size);
    if (d->paths.other_tables && d->paths.prepare_other_tables) {
        double began = bough_shell_seconds_now();
        d->paths.prepare_other_tables(d->root);
        search.overhead_ms += (uint32_t)(1000 * (bough_shell_seconds_now() - began));
    }
    d->real_limits = search;
    d->real_limits.root_move_count = 0;
    if (mode == BOUGH_GO_PONDER)
        search.milliseconds = search.clock_ms = 0;
    search.flags |= mode == BOUGH_GO_INFINITE ? BOUGH_NO_BOOK : 0;
    search.user = d;
    search.on_progress = on_progress;
    search.on_finished = on_finished;
    d->mode = mode;
    d->holding = mode != BOUGH_GO_THINK;
    d->nodes_reported = 0;
    d->searching = has_engine(d) && !bough_engine_start(d->engine, d->record, &search, &error);
    if (!d->searching) {
        bough_driver_complain(d, "%s", error.message);
        d->protocol.print_answer(d->protocol.user, d->root, &(bough_line){0});
        fflush(stdout);
    }
}

void bough_driver_ponder_hit(bough_driver *d)
{
    if (!d->searching || d->mode != BOUGH_GO_PONDER)
        return;
    d->mode = BOUGH_GO_THINK;
    bough_engine_set_limits(d->engine, &d->real_limits, NULL);
    release_answer(d);
}

static struct {
    bough_driver *driver;
    double patient_until;
    size_t place;
    uint32_t plays;
} counting;

/* Scripts send `quit` straight after a perft, so a short one is not broken off. */
static int play_and_listen(void *user, void *state, bough_move move)
{
    if (++counting.plays % 4096 == 0 && bough_shell_seconds_now() > counting.patient_until &&
        look_ahead(counting.driver, &counting.place))
        return BOUGH_CALLBACK_FAILED;
    return counting.driver->game->play(user, state, move);
}

void bough_driver_perft(bough_driver *d, uint32_t depth)
{
    settle(d);
    const void *state = bough_record_state(d->record);
    bough_game listening;
    bough_shell_read_struct(&listening, sizeof listening, d->game, "bough_game");
    listening.play = play_and_listen;
    counting.driver = d;
    counting.patient_until = bough_shell_seconds_now() + PERFT_PATIENCE_SECONDS;
    counting.place = 0;
    const bough_move *moves;
    uint32_t count = 0;
    uint64_t total = 0;
    bough_record_legal_moves(d->record, &moves, &count, NULL);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t leaves;
        bough_shell_play_on(memcpy(d->root, state, d->game->state_size), moves[i]);
        if (bough_perft(&listening, d->root, depth - 1, NULL, &leaves, NULL)) {
            bough_driver_complain(d, "perft was stopped before its end");
            return;
        }
        bough_driver_say(d, "%s: %" PRIu64,
                         bough_shell_move_label(state, moves[i], BOUGH_FOR_MACHINES).text, leaves);
        total += leaves;
    }
    bough_driver_say(d, "\nNodes searched: %" PRIu64 "\n", total);
}

static void converse(bough_driver *d)
{
    const bough_protocol *p = &d->protocol;
    bool goes_on = true;
    for (char *line; goes_on && (line = bough_inbox_take(d->inbox)); free(line)) {
        goes_on = p->urgency_of(line) != BOUGH_LINE_QUITS;
        p->obey(p->user, d, line);
        goes_on &= !ferror(stdout);
    }
    (goes_on ? settle : bough_driver_stop)(d);
}

int bough_drive(const bough_protocol *protocol, const void *start)
{
    bough_driver d = {.seed = (uint64_t)(bough_shell_seconds_now() * 1e6)};
    const bough_protocol *p = &d.protocol;
    bough_error error;
    if (bough_struct_read(&d.protocol, sizeof d.protocol, protocol, "bough_protocol", &error))
        return bough_complain("%s", error.message);
    if (!bough_shell_kit.game || !start || !p->pong || !p->urgency_of || !p->obey ||
        !p->print_progress || !p->print_answer || !p->print_error)
        return bough_complain("bough_drive needs a kit, a start, and every part of the protocol");
    if (!(d.inbox = bough_inbox_open(p->urgency_of)))
        return BOUGH_EXIT_FAILED;
    d.root = bough_shell_copy_state(start);
    bough_driver_set_record(&d, bough_shell_lone_record(start));
    pthread_mutex_init(&d.lock, NULL);
    converse(&d);
    pthread_mutex_destroy(&d.lock);
    bough_engine_destroy(d.engine);
    bough_references_close(d.references);
    bough_record_destroy(d.record);
    free(d.root);
    return bough_inbox_close(d.inbox);
}
