#include "common/protocol.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    LAST_MS = 100, /* that a timed search gets once nobody may be listening */
    PERFT_PATIENCE_SECONDS = 1
};

static void end_output(driver *d)
{
    fflush(stdout);
    pthread_mutex_unlock(&d->lock);
}

void driver_say(driver *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&d->lock);
    vprintf(format, arguments);
    putchar('\n');
    end_output(d);
    va_end(arguments);
}

void driver_complain(driver *d, const char *format, ...)
{
    char message[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    bough_text_make_printable(message);
    pthread_mutex_lock(&d->lock);
    d->print_error(message);
    end_output(d);
}

static void on_progress(void *user, const bough_line *line)
{
    driver *d = user;
    pthread_mutex_lock(&d->lock);
    d->print_progress(d, line);
    d->nodes_reported = line->nodes;
    end_output(d);
    if (ferror(stdout))
        bough_engine_stop(d->engine);
}

/* The search may have changed its mind since its last report. The lock is held. */
static void answer_if_due(driver *d)
{
    if (d->holding || !d->answer_is_ready)
        return;
    d->answer_is_ready = false;
    bough_line line = {.size = sizeof line};
    for (uint32_t rank = 0; bough_engine_line(d->engine, rank, &line); rank++)
        if (line.nodes != d->nodes_reported)
            d->print_progress(d, &line);
    bough_engine_line(d->engine, 0, &line);
    d->print_answer(d, &line);
}

static void on_finished(void *user)
{
    driver *d = user;
    pthread_mutex_lock(&d->lock);
    d->answer_is_ready = true;
    answer_if_due(d);
    end_output(d);
    inbox_nudge(d->inbox);
}

static void release_answer(driver *d)
{
    pthread_mutex_lock(&d->lock);
    d->holding = false;
    answer_if_due(d);
    end_output(d);
}

/* A line that has been answered is blanked. One that stops stays, for any search still to begin. */
static bool look_ahead(driver *d, size_t *place)
{
    for (char *line; (line = inbox_peek(d->inbox, *place)); ++*place) {
        urgency u = d->urgency_of(line);
        if (u == STOPS || u == QUITS)
            return true;
        if (u == ASKS_IF_ALIVE) {
            driver_say(d, "%s", d->sign_of_life);
            memset(line, ' ', strlen(line));
        }
    }
    return ferror(stdout);
}

static void hurry(driver *d)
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
static void settle(driver *d)
{
    if (!d->searching)
        return;
    if (d->holding)
        bough_engine_stop(d->engine);
    release_answer(d);
    bool may_hurry = d->hurries_at_end;
    for (size_t place = 0; bough_engine_poll(d->engine, NULL); inbox_wait(d->inbox)) {
        if (d->mode == GO_THINK && look_ahead(d, &place))
            bough_engine_stop(d->engine);
        if (may_hurry && inbox_has_ended(d->inbox)) {
            hurry(d);
            may_hurry = false;
        }
    }
    bough_error error;
    if (bough_engine_wait(d->engine, NULL, &error))
        driver_complain(d, "%s", error.message);
    d->searching = false;
}

void driver_stop(driver *d)
{
    if (d->searching)
        bough_engine_stop(d->engine);
    d->mode = GO_INFINITE; /* it is over in a moment, so later lines keep their turn */
    settle(d);
}

void driver_set_record(driver *d, const bough_game *game, bough_record *record)
{
    bough_record_destroy(d->record);
    d->record = record;
    d->game = game;
}

static void pass_on_complaint(void *d, const char *message)
{
    driver_complain(d, "%s", message);
}

/* Ends any search, and has the engine made anew when it is next needed. */
static void retire_engine(driver *d)
{
    settle(d);
    d->engine_game = NULL;
}

void driver_set_path(driver *d, char path[FILENAME_MAX], const char *value)
{
    retire_engine(d);
    snprintf(path, FILENAME_MAX, "%s", strcmp(value, "<empty>") == 0 ? "" : value);
}

void driver_set_options(driver *d, bough_engine_options options)
{
    settle(d);
    bough_engine *engine;
    bough_error error;
    options.size = sizeof options;
    references *opened = references_open(&d->paths, d->game, pass_on_complaint, d, &options);
    if (bough_engine_create(d->game, &options, &engine, &error)) {
        driver_complain(d, "%s", error.message);
        references_close(opened);
        return;
    }
    bough_engine_destroy(d->engine);
    references_close(d->references);
    d->references = opened;
    d->engine = engine;
    d->engine_game = d->game;
    d->options = options;
}

static bool has_engine(const driver *d)
{
    return d->engine_game == d->game;
}

void driver_prepare(driver *d)
{
    if (!has_engine(d) && !d->searching)
        driver_set_options(d, d->options);
}

void driver_new_game(driver *d)
{
    settle(d);
    if (d->engine)
        bough_engine_clear(d->engine, NULL);
}

void driver_go(driver *d, bough_search search, go_mode mode)
{
    settle(d);
    driver_prepare(d);
    memcpy(&d->root, bough_record_state(d->record), d->game->state_size);
    if (d->paths.other_tables) {
        double began = seconds_now();
        d->paths.prepare_other_tables(&d->root);
        search.overhead_ms += (uint32_t)(1000 * (seconds_now() - began));
    }
    d->real_limits = search;
    d->real_limits.root_move_count = 0;
    if (mode == GO_PONDER)
        search.milliseconds = search.clock_ms = 0;
    search.flags |= mode == GO_INFINITE ? BOUGH_NO_BOOK : 0;
    search.user = d;
    search.on_progress = on_progress;
    search.on_finished = on_finished;
    d->mode = mode;
    d->holding = mode != GO_THINK;
    d->nodes_reported = 0;

    bough_error error = {.message = "there is no engine to search with"};
    d->searching = has_engine(d) && !bough_engine_start(d->engine, d->record, &search, &error);
    if (!d->searching) {
        driver_complain(d, "%s", error.message);
        d->print_answer(d, &(bough_line){0});
        fflush(stdout);
    }
}

void driver_ponder_hit(driver *d)
{
    if (!d->searching || d->mode != GO_PONDER)
        return;
    d->mode = GO_THINK;
    bough_engine_set_limits(d->engine, &d->real_limits, NULL);
    release_answer(d);
}

typedef struct counting {
    driver *driver;
    const bough_game *game;
    double patient_until;
    size_t place;
    uint32_t plays;
} counting;

/* Scripts send `quit` straight after a perft, so a short one is not broken off. */
static int play_and_listen(void *user, void *state, bough_move move)
{
    counting *c = user;
    if (++c->plays % 4096 == 0 && seconds_now() > c->patient_until &&
        look_ahead(c->driver, &c->place))
        return BOUGH_CALLBACK_FAILED;
    return c->game->play(c->game->user, state, move);
}

void driver_perft(driver *d, uint32_t depth)
{
    settle(d);
    const void *state = bough_record_state(d->record);
    counting c = {
        .driver = d, .game = d->game, .patient_until = seconds_now() + PERFT_PATIENCE_SECONDS};
    bough_game listening = *c.game;
    listening.play = play_and_listen;
    listening.user = &c;
    const bough_move *moves;
    uint32_t count;
    uint64_t total = 0;
    bough_record_legal_moves(d->record, &moves, &count, NULL);
    for (uint32_t i = 0; i < count; i++) {
        position next;
        label move;
        uint64_t leaves;
        c.game->move_text(c.game->user, state, moves[i], BOUGH_FOR_MACHINES, move.text,
                          sizeof move.text);
        c.game->play(c.game->user, memcpy(&next, state, c.game->state_size), moves[i]);
        if (bough_perft(&listening, &next, depth - 1, NULL, &leaves, NULL)) {
            driver_complain(d, "perft was stopped before its end");
            return;
        }
        driver_say(d, "%s: %" PRIu64, move.text, leaves);
        total += leaves;
    }
    driver_say(d, "\nNodes searched: %" PRIu64 "\n", total);
}

int drive(driver *d, bool (*obey)(void *user, char *line), void *user)
{
    if (!(d->inbox = inbox_open(d->urgency_of)))
        return BOUGH_EXIT_FAILED;
    pthread_mutex_init(&d->lock, NULL);
    bool goes_on = true;
    for (char *line; goes_on && (line = inbox_take(d->inbox)); free(line))
        goes_on = obey(user, line) && !ferror(stdout);
    (goes_on ? settle : driver_stop)(d);
    pthread_mutex_destroy(&d->lock);
    bough_engine_destroy(d->engine);
    references_close(d->references);
    bough_record_destroy(d->record);
    return inbox_close(d->inbox);
}
