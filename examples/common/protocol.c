#include "common/protocol.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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
        if (line.nodes != d->nodes_reported && (line.depth > 0 || line.length == 0))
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
}

static void release_answer(driver *d)
{
    pthread_mutex_lock(&d->lock);
    d->holding = false;
    answer_if_due(d);
    end_output(d);
}

/* Lets a search with limits run to its end, as a script expects, and stops any other. */
static void settle(driver *d)
{
    if (!d->searching)
        return;
    if (d->holding)
        bough_engine_stop(d->engine);
    release_answer(d);
    bough_error error;
    if (bough_engine_wait(d->engine, NULL, &error))
        driver_complain(d, "%s", error.message);
    d->searching = false;
}

void driver_stop(driver *d)
{
    if (d->searching)
        bough_engine_stop(d->engine);
    settle(d);
}

void driver_set_record(driver *d, bough_record *record)
{
    bough_record_destroy(d->record);
    d->record = record;
}

void driver_set_options(driver *d, bough_engine_options options)
{
    settle(d);
    const bough_game *game = kit.game(bough_record_state(d->record));
    bough_engine *engine;
    bough_error error;
    options.size = sizeof options;
    if (bough_engine_create(game, &options, &engine, &error)) {
        driver_complain(d, "%s", error.message);
        return;
    }
    bough_engine_destroy(d->engine);
    d->engine = engine;
    d->engine_game = game;
    d->options = options;
}

static bool has_engine(const driver *d)
{
    return d->engine_game == kit.game(bough_record_state(d->record));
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
    d->root = copy_position(bough_record_state(d->record));
    d->real_limits = search;
    d->real_limits.root_move_count = 0;
    if (mode == GO_PONDER)
        search.milliseconds = search.clock_ms = 0;
    search.user = d;
    search.on_progress = on_progress;
    search.on_finished = on_finished;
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
    if (!d->searching || !d->holding)
        return;
    bough_engine_set_limits(d->engine, &d->real_limits, NULL);
    release_answer(d);
}

int drive(driver *d, bool (*obey)(void *user, char *line), void *user)
{
    input in;
    position start;
    bough_error error = {0};
    if (kit.set_up((number){0}, NULL, &start, &error) ||
        (!d->record && bough_record_create(kit.game(&start), &start, NULL, &d->record, &error)))
        return complain("%s", error.message);
    if (!open_input(&in, "-"))
        return EXIT_FAILED;
    pthread_mutex_init(&d->lock, NULL);
    bool goes_on = true;
    for (const char *line; goes_on && !bough_reader_line(in.reader, &line, &error);) {
        char *copy = copy_text(line);
        goes_on = obey(user, copy) && !ferror(stdout);
        free(copy);
    }
    (goes_on ? settle : driver_stop)(d);
    pthread_mutex_destroy(&d->lock);
    bough_engine_destroy(d->engine);
    bough_record_destroy(d->record);
    close_input(&in);
    return error.status ? complain("%s", error.message) : EXIT_DONE;
}
