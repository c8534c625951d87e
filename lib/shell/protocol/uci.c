/* The Universal Chess Interface, for any game. Its white is the first player. */
#include "shell/protocol/uci_options.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SURE_WIN_CP = 20000 }; /* for a win whose distance is not known */
enum { SHORT_MATE = 3 };      /* moves; up to here the solver is quick, and finds the shortest */

static char *next_word(uci *u)
{
    char *word = u->rest + strspn(u->rest, " \t");
    u->rest = word + strcspn(word, " \t");
    if (*u->rest)
        *u->rest++ = '\0';
    return *word ? word : NULL;
}

/* Joins the words before `end`, or all that are left, with single spaces. */
static const char *words_until(uci *u, const char *end)
{
    char *start = u->rest;
    size_t length = 0;
    for (char *word; (word = next_word(u)) && strcmp(word, end) != 0;) {
        size_t size = strlen(word);
        if (length > 0)
            start[length++] = ' ';
        memmove(start + length, word, size + 1);
        length += size;
    }
    return length ? start : "";
}

/* In thousandths. */
static void print_chances(const void *state, const bough_line *line)
{
    double whole = line->verdict == BOUGH_DRAW ? 0 : 1000;
    long wins = lround(whole * bough_shell_kit.uci->win_chance(state, line->score));
    long losses = lround(whole * bough_shell_kit.uci->win_chance(state, -line->score));
    printf(" wdl %ld %ld %ld", wins, 1000 - wins - losses, losses);
}

static void print_progress(void *user, const void *root, const bough_line *line, int is_scored)
{
    const uci *u = user;
    int plies = (line->verdict == BOUGH_LOSS ? -1 : 1) * (int)line->distance;
    printf("info depth %u seldepth %u multipv %u", line->depth, line->deepest, line->rank + 1);
    if (plies || (line->verdict == BOUGH_LOSS && line->length == 0))
        printf(" score mate %d", (plies + (plies > 0)) / 2);
    else if (line->verdict == BOUGH_WIN || line->verdict == BOUGH_LOSS)
        printf(" score cp %d", line->score > 0 ? SURE_WIN_CP : -SURE_WIN_CP);
    else if (is_scored)
        printf(" score cp %d", line->score);
    if (u->shows_chances && is_scored)
        print_chances(root, line);
    if (line->database_hits)
        printf(" tbhits %" PRIu64, line->database_hits);
    printf(" nodes %" PRIu64 " nps %.0f hashfull %u time %" PRIu64 "%s", line->nodes,
           (double)line->nodes * 1e6 / (double)(line->microseconds + 1),
           bough_engine_table_use(u->driver->engine), line->microseconds / 1000,
           line->length ? " pv " : "");
    bough_shell_print_moves(root, line);
    printf("\n");
}

static void print_answer(void *user, const void *root, const bough_line *best)
{
    (void)user;
    printf("bestmove %s", best->length
                              ? bough_shell_move_label(root, best->move, BOUGH_FOR_MACHINES).text
                              : "(none)");
    if (best->length > 1) {
        void *after = bough_shell_state_after(root, best->moves, 1);
        printf(" ponder %s",
               bough_shell_move_label(after, best->moves[1], BOUGH_FOR_MACHINES).text);
        free(after);
    }
    printf("\n");
}

static void print_error(const char *message)
{
    printf("info string %s\n", message);
}

static void identify(uci *u)
{
    bough_driver_say(u->driver, "id name Bough %s\nid author The Bough authors", bough_version());
    bough_uci_list_options(u);
    bough_driver_say(u->driver, "uciok");
}

static void obey_setoption(uci *u)
{
    words_until(u, "name");
    const char *name = words_until(u, "value");
    char *value = u->rest + strspn(u->rest, " \t"); /* a path keeps the spaces within it */
    for (size_t length = strlen(value); length > 0 && strchr(" \t", value[length - 1]);)
        value[--length] = '\0';
    bough_uci_set_option(u, name, value);
}

/* A null move is no move of the game, so the record begins again after it. */
static bough_status play_word(bough_record *record, const char *word, bough_error *error)
{
    void *state = bough_shell_copy_state(bough_record_state(record));
    bough_move move;
    bough_status status = BOUGH_OK;
    if (strcmp(word, "0000") == 0 && bough_shell_kit.uci->null_move &&
        bough_shell_kit.uci->null_move(state))
        bough_record_restart(record, state);
    else if (!(status = bough_shell_read_move(state, word, &move, error)))
        status = bough_record_play(record, move, error);
    free(state);
    return status;
}

static void set_position(uci *u)
{
    const char *kind = next_word(u);
    const char *fen = words_until(u, "moves");
    void *start = bough_shell_copy_state(NULL);
    bough_record *record = NULL;
    bough_error error = {.message = "expected startpos or fen"};
    bool known = kind && bough_find_choice("startpos|fen", kind) >= 0;
    bough_status status = BOUGH_ERROR_INPUT;
    if (known)
        status = bough_shell_set_up(u->driver->variant, strcasecmp(kind, "fen") == 0 ? fen : NULL,
                                    start, &error);
    if (!status)
        status = bough_record_create(bough_shell_game_of(start), start, NULL, &record, &error);
    free(start);
    for (const char *word; !status && (word = next_word(u));)
        status = play_word(record, word, &error);
    if (status) {
        bough_driver_complain(u->driver, "bad position, so the last one stays: %s", error.message);
        bough_record_destroy(record);
    } else {
        bough_driver_set_record(u->driver, record);
    }
}

/* To the library 0 is no limit, so an amount of 0 or less becomes the least there is. */
static uint64_t read_amount(uci *u, uint64_t least, uint64_t most)
{
    const char *word = next_word(u);
    long long amount = word ? strtoll(word, NULL, 10) : 0;
    if (amount <= (long long)least)
        return least;
    return (uint64_t)amount < most ? (uint64_t)amount : most;
}

static void limit_depth(bough_search *search, uint64_t depth)
{
    if (!search->depth || depth < search->depth)
        search->depth = (uint32_t)depth;
}

static bool read_limit(uci *u, const char *word, bough_search *search)
{
    bool white = bough_shell_mover_in(bough_record_state(u->driver->record)) == 0;
    if (strcmp(word, white ? "wtime" : "btime") == 0)
        search->clock_ms = (uint32_t)read_amount(u, 1, UINT32_MAX);
    else if (strcmp(word, white ? "winc" : "binc") == 0)
        search->increment_ms = (uint32_t)read_amount(u, 0, UINT32_MAX);
    else if (strcmp(word, "movestogo") == 0)
        search->moves_to_go = (uint32_t)read_amount(u, 0, UINT32_MAX);
    else if (strcmp(word, "movetime") == 0)
        search->milliseconds = (uint32_t)read_amount(u, 1, UINT32_MAX);
    else if (strcmp(word, "nodes") == 0)
        search->nodes = read_amount(u, 1, UINT64_MAX);
    else if (strcmp(word, "depth") == 0)
        limit_depth(search, read_amount(u, 1, BOUGH_MAX_DEPTH));
    else if (strcmp(word, "mate") == 0) {
        uint64_t moves = read_amount(u, 1, BOUGH_MAX_DEPTH / 2);
        search->algorithm =
            moves <= SHORT_MATE || !bough_shell_is_plain_game() ? BOUGH_SOLVE : BOUGH_PROOF_NUMBER;
        limit_depth(search, 2 * moves - 1);
    } else
        return false;
    return true;
}

static void go(uci *u)
{
    const void *state = bough_record_state(u->driver->record);
    bough_move *chosen = u->chosen;
    bough_search search = {.size = sizeof search,
                           .root_moves = chosen,
                           .lines = u->values[MULTI_PV],
                           .level = u->values[SKILL_LEVEL],
                           .elo = u->limits_strength ? u->values[ELO] : 0};
    int mode = BOUGH_GO_THINK;
    bool choosing = false;
    for (const char *word; (word = next_word(u));) {
        if (strcmp(word, "perft") == 0) {
            bough_driver_perft(u->driver, (uint32_t)read_amount(u, 1, BOUGH_MAX_DEPTH));
            return;
        }
        if (strcmp(word, "ponder") == 0 || strcmp(word, "infinite") == 0)
            mode = *word == 'p' ? BOUGH_GO_PONDER : BOUGH_GO_INFINITE;
        else if (strcmp(word, "searchmoves") == 0)
            choosing = true;
        else if (!read_limit(u, word, &search) && choosing && search.root_move_count < UINT16_MAX)
            search.root_move_count +=
                !bough_shell_read_move(state, word, &chosen[search.root_move_count], NULL);
    }
    search.overhead_ms = search.clock_ms ? u->values[MOVE_OVERHEAD] : 0;
    search.flags = u->uses_book ? 0 : BOUGH_NO_BOOK;
    bough_driver_go(u->driver, &search, mode);
}

static void say_ready(uci *u)
{
    bough_driver_prepare(u->driver);
    bough_driver_say(u->driver, "readyok");
}

static void new_game(uci *u)
{
    bough_driver_new_game(u->driver);
}

static void stop(uci *u)
{
    bough_driver_stop(u->driver);
}

static void ponder_hit(uci *u)
{
    bough_driver_ponder_hit(u->driver);
}

static const struct command {
    const char *name;
    void (*run)(uci *u);
    int urgency;
} commands[] = {{"uci", identify, BOUGH_LINE_WAITS},
                {"isready", say_ready, BOUGH_LINE_PINGS},
                {"setoption", obey_setoption, BOUGH_LINE_WAITS},
                {"ucinewgame", new_game, BOUGH_LINE_WAITS},
                {"position", set_position, BOUGH_LINE_WAITS},
                {"go", go, BOUGH_LINE_WAITS},
                {"stop", stop, BOUGH_LINE_STOPS},
                {"ponderhit", ponder_hit, BOUGH_LINE_WAITS},
                {"debug", NULL, BOUGH_LINE_WAITS},
                {"register", NULL, BOUGH_LINE_WAITS},
                {"quit", NULL, BOUGH_LINE_QUITS}};

/* The specification says to skip unknown words, and to try the rest of the line. `*end` is where
 * the command's name ends. */
static const struct command *find_command(const char *line, size_t *end)
{
    for (*end = 0; line[ *end += strspn(line + *end, " \t")];) {
        const char *word = line + *end;
        size_t length = strcspn(word, " \t");
        *end += length;
        for (const struct command *c = commands; c < commands + COUNT_OF(commands); c++)
            if (strlen(c->name) == length && strncmp(word, c->name, length) == 0)
                return c;
    }
    return NULL;
}

static int urgency_of(const char *line)
{
    const struct command *c = find_command(line, &(size_t){0});
    return c ? c->urgency : BOUGH_LINE_WAITS;
}

static void obey(void *user, bough_driver *driver, char *line)
{
    uci *u = user;
    u->driver = driver;
    size_t end;
    const struct command *c = find_command(line, &end);
    u->rest = c ? line + end : line;
    if (c && c->run)
        c->run(u);
    const char *unknown = c ? NULL : next_word(u);
    if (unknown)
        bough_driver_complain(u->driver, "unknown command \"%.60s\"", unknown);
}

int bough_run_uci(bough_record *start, char **operands)
{
    (void)operands;
    uci u = {.chosen = bough_shell_allocate(UINT16_MAX, sizeof *u.chosen)};
    bough_protocol protocol = {.size = sizeof protocol,
                               .user = &u,
                               .pong = "readyok",
                               .urgency_of = urgency_of,
                               .obey = obey,
                               .print_progress = print_progress,
                               .print_answer = print_answer,
                               .print_error = print_error};
    bough_uci_reset_options(&u);
    int status = bough_drive(&protocol, bough_record_state(start));
    bough_network_destroy(u.network);
    free(u.chosen);
    return status;
}
