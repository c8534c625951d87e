/* The Hub protocol: a command on each line, then name=value pairs and bare flags. */
#include "checkers/hub.h"

#include <bough/shell.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 32, DEFAULT_MS = 1000, OVERHEAD_MS = 10 };

#define VARIANT_NAMES "english|normal|russian|brazilian|pool|italian"

typedef struct hub {
    bough_driver *driver;
    int variant;
    bool native_squares;
    bool answers_natively; /* as it was when the search began */
    uint32_t skill;
    bough_search limits; /* with none, the search is infinite */
    struct {
        const char *name, *value;
    } arguments[MOST_ARGUMENTS]; /* the command comes first */
    int argument_count;
} hub;

static char *cut_at(char *text, const char *ends)
{
    text += strcspn(text, ends);
    if (*text)
        *text++ = '\0';
    return text;
}

static void split(hub *h, char *line)
{
    for (h->argument_count = 0;
         *(line += strspn(line, " \t")) && h->argument_count < MOST_ARGUMENTS;) {
        const char *name = line;
        const char *value = "";
        bool has_value = line[strcspn(line, " \t=")] == '=';
        line = cut_at(line, " \t=");
        if (has_value) {
            bool quoted = *line == '"';
            value = line + quoted;
            line = cut_at(line + quoted, quoted ? "\"" : " \t");
        }
        h->arguments[h->argument_count].name = name;
        h->arguments[h->argument_count++].value = value;
    }
}

/* Empty for a bare flag, and NULL if it was not given. */
static const char *argument(const hub *h, const char *name)
{
    for (int i = 1; i < h->argument_count; i++)
        if (strcmp(h->arguments[i].name, name) == 0)
            return h->arguments[i].value;
    return NULL;
}

static void print_moves(const hub *h, const void *root, const bough_line *line, uint32_t most,
                        const char *first, const char *later)
{
    bough_checkers_position p = *(const bough_checkers_position *)root;
    const bough_game *game = bough_checkers_game(bough_checkers_variant(&p));
    for (uint32_t i = 0; i < line->length && i < most; i++) {
        printf("%s%s", i ? later : first,
               hub_move_label(&p, line->moves[i], h->answers_natively).text);
        game->play(game->user, &p, line->moves[i]);
    }
}

/* A win counts as a hundred men, less a little for each ply. */
static void print_progress(void *user, const void *root, const bough_line *line, int has_score)
{
    double men = line->score / 100.0;
    if (line->verdict == BOUGH_WIN || line->verdict == BOUGH_LOSS)
        men = copysign(100 - line->distance / 100.0, men);
    printf("info depth=%u", line->depth);
    if (has_score)
        printf(" score=%.2f", men);
    printf(" nodes=%" PRIu64 " time=%.3f pv=\"", line->nodes, (double)line->microseconds / 1e6);
    print_moves(user, root, line, line->length, "", " ");
    printf("\"\n");
}

static void print_answer(void *user, const void *root, const bough_line *best)
{
    printf("done");
    print_moves(user, root, best, 2, " move=", " ponder=");
    printf("\n");
}

/* A value has no way to hold a quote, and some controllers trip over "=". */
static void print_error(const char *message)
{
    printf("error message=\"");
    for (; *message; message++)
        putchar(*message == '"' || *message == '=' ? '\'' : *message);
    printf("\"\n");
}

static void identify(hub *h)
{
    bough_driver_say(h->driver,
                     "id name=Bough version=%s author=\"The Bough authors\"\n"
                     "param name=variant value=normal type=enum values=\"normal english russian "
                     "brazilian pool italian\"\n"
                     "param name=native-squares value=false type=bool\n"
                     "param name=threads value=1 type=int min=1 max=%d\n"
                     "param name=hash value=16 type=int min=1 max=65536\n"
                     "param name=skill value=%d type=int min=1 max=%d\n"
                     "param name=database value=\"\" type=string\n"
                     "param name=book-file value=\"\" type=string\n"
                     "wait",
                     bough_version(), BOUGH_MAX_THREADS, BOUGH_MAX_LEVEL, BOUGH_MAX_LEVEL);
}

static bough_status set_position(hub *h, const char *text, char *moves, bough_error *error)
{
    const bough_game *game = bough_checkers_game(h->variant);
    bough_checkers_position start;
    bough_record *record = NULL;
    bough_status status = text ? hub_read_position(text, h->variant, &start, error)
                               : bough_checkers_start(h->variant, &start, error);
    if (!status)
        status = bough_record_create(game, &start, NULL, &record, error);
    while (!status && moves && *(moves += strspn(moves, " \t"))) {
        const char *word = moves;
        bough_move move = 0;
        moves = cut_at(moves, " \t");
        if (!(status =
                  hub_read_move(bough_record_state(record), word, h->native_squares, &move, error)))
            status = bough_record_play(record, move, error);
    }
    if (status)
        bough_record_destroy(record);
    else
        bough_driver_set_record(h->driver, record);
    return status;
}

static void set_parameter(hub *h)
{
    const char *name = argument(h, "name") ? argument(h, "name") : "";
    const char *value = argument(h, "value") ? argument(h, "value") : "";
    uint64_t amount;
    if (strcmp(name, "variant") == 0 && bough_find_choice(VARIANT_NAMES, value) >= 0) {
        h->variant = bough_find_choice(VARIANT_NAMES, value);
        set_position(h, NULL, NULL, NULL);
    } else if (strcmp(name, "native-squares") == 0 && bough_find_choice("false|true", value) >= 0) {
        h->native_squares = bough_find_choice("false|true", value);
    } else if (strcmp(name, "skill") == 0 &&
               bough_parse_number(value, 1, BOUGH_MAX_LEVEL, &amount)) {
        h->skill = (uint32_t)amount;
    } else if (strcmp(name, "threads") == 0 &&
               bough_parse_number(value, 1, BOUGH_MAX_THREADS, &amount)) {
        bough_driver_resize(h->driver, (uint32_t)amount, 0);
    } else if (strcmp(name, "hash") == 0 && bough_parse_number(value, 1, 65536, &amount)) {
        bough_driver_resize(h->driver, 0, amount << 20);
    } else if (strcmp(name, "database") == 0) {
        bough_driver_set_files(h->driver, value, NULL);
    } else if (strcmp(name, "book-file") == 0) {
        bough_driver_set_files(h->driver, NULL, value);
    } else if (bough_find_choice("variant|native-squares|skill|threads|hash", name) >= 0) {
        bough_driver_complain(h->driver, "%s cannot be %.60s", name, value);
    }
}

/* 0 if it was not given; to the library that is no limit, so anything given is at least 1. */
static double amount_of(const hub *h, const char *name, double unit, double most)
{
    return argument(h, name) ? fmin(fmax(round(strtod(argument(h, name), NULL) * unit), 1), most)
                             : 0;
}

/* Hub adds the increment before the move, and the library after it. So the time may be negative. */
static void set_level(hub *h)
{
    double increment = amount_of(h, "inc", 1000, INT32_MAX);
    const char *time = argument(h, "time");
    double clock = time ? fmin(fmax(strtod(time, NULL) * 1000 + increment, 1), UINT32_MAX) : 0;
    bool has_moves = argument(h, "moves") && strtol(argument(h, "moves"), NULL, 10) > 0;
    bough_search limits = {.size = sizeof limits,
                           .depth = (uint32_t)amount_of(h, "depth", 1, BOUGH_MAX_DEPTH),
                           .nodes = (uint64_t)amount_of(h, "nodes", 1, 1e18),
                           .milliseconds = (uint32_t)amount_of(h, "move-time", 1000, UINT32_MAX),
                           .clock_ms = (uint32_t)clock,
                           .increment_ms = (uint32_t)increment,
                           .moves_to_go = has_moves ? (uint32_t)amount_of(h, "moves", 1, 1000) : 0,
                           .overhead_ms = clock > 0 ? OVERHEAD_MS : 0};
    if (limits.depth || limits.nodes || limits.milliseconds || limits.clock_ms ||
        argument(h, "infinite"))
        h->limits = limits;
}

static void go(hub *h)
{
    bough_search search = h->limits;
    search.level = h->skill;
    search.flags = argument(h, "analyze") ? BOUGH_NO_BOOK : 0;
    if (h->answers_natively != h->native_squares) {
        bough_driver_stop(h->driver);
        h->answers_natively = h->native_squares;
    }
    bough_driver_go(h->driver, &search, argument(h, "ponder") ? BOUGH_GO_PONDER : BOUGH_GO_THINK);
}

static int urgency_of(const char *line)
{
    char command[8] = "";
    line += strspn(line, " \t");
    snprintf(command, sizeof command, "%.*s", (int)strcspn(line, " \t="), line);
    if (strcmp(command, "ping") == 0)
        return BOUGH_LINE_PINGS;
    if (strcmp(command, "stop") == 0)
        return BOUGH_LINE_STOPS;
    return strcmp(command, "quit") == 0 ? BOUGH_LINE_QUITS : BOUGH_LINE_WAITS;
}

static void obey(void *user, bough_driver *driver, char *line)
{
    hub *h = user;
    h->driver = driver;
    split(h, line);
    const char *command = h->argument_count ? h->arguments[0].name : "";
    if (strcmp(command, "hub") == 0) {
        identify(h);
    } else if (strcmp(command, "init") == 0) {
        bough_driver_prepare(driver);
        bough_driver_say(driver, "ready");
    } else if (strcmp(command, "ping") == 0) {
        bough_driver_say(driver, "pong");
    } else if (strcmp(command, "set-param") == 0) {
        set_parameter(h);
    } else if (strcmp(command, "new-game") == 0) {
        bough_driver_new_game(driver);
    } else if (strcmp(command, "pos") == 0) {
        bough_error error;
        if (set_position(h, argument(h, "pos"), (char *)argument(h, "moves"), &error))
            bough_driver_complain(driver, "bad position, so the last one stays: %s", error.message);
    } else if (strcmp(command, "level") == 0) {
        set_level(h);
    } else if (strcmp(command, "go") == 0) {
        go(h);
    } else if (strcmp(command, "ponder-hit") == 0) {
        bough_driver_ponder_hit(driver);
    } else if (strcmp(command, "stop") == 0) {
        bough_driver_stop(driver);
    }
}

int run_hub(bough_record *position, char **operands)
{
    (void)position;
    (void)operands;
    hub h = {.variant = BOUGH_CHECKERS_INTERNATIONAL,
             .limits = {.size = sizeof h.limits, .milliseconds = DEFAULT_MS}};
    bough_protocol protocol = {sizeof protocol, true,         &h,         "pong", urgency_of, obey,
                               print_progress,  print_answer, print_error};
    bough_checkers_position start;
    bough_checkers_start(h.variant, &start, NULL);
    return bough_drive(&protocol, &start);
}
