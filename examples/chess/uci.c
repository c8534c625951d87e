/* The Universal Chess Interface. */
#include "chess/uci.h"

#include "chess/uci_options.h"

#include <bough/chess.h>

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

static void print_moves(position p, const bough_line *line, const char *separator)
{
    const bough_game *chess = bough_chess_game();
    for (uint32_t i = 0; i < line->length; i++) {
        label move;
        chess->move_text(chess->user, &p, line->moves[i], BOUGH_FOR_MACHINES, move.text,
                         sizeof move.text);
        printf("%s%s", i ? separator : "", move.text);
        chess->play(chess->user, &p, line->moves[i]);
    }
}

/* The chance of a win is a logistic curve of the score. The less material is left, the larger the
 * lead that wins half the games. The rows are a fit to games of self-play. */
static double chance_of_win(const void *state, int score)
{
    static const struct fit {
        double material, middle, width;
    } rows[] = {{0, 250, 45}, {9, 250, 64},  {17, 192, 86}, {23, 140, 86},
                {39, 90, 96}, {62, 56, 102}, {78, 45, 105}, {1000, 45, 105}};
    static const int pawns[] = {[BOUGH_CHESS_PAWN] = 1, 3, 3, 5, 9, 0};
    int material = 0;
    for (int square = 0; square < 64; square++)
        material += pawns[bough_chess_piece_at(state, square, &(int){0})];
    const struct fit *row = rows;
    while (row[1].material < material)
        row++;
    double share = (material - row->material) / (row[1].material - row->material);
    double middle = row->middle + share * (row[1].middle - row->middle);
    return 1 / (1 + exp((middle - score) / (row->width + share * (row[1].width - row->width))));
}

/* In thousandths. */
static void print_chances(const void *state, const bough_line *line)
{
    double whole = line->verdict == BOUGH_DRAW ? 0 : 1000;
    long wins = lround(whole * chance_of_win(state, line->score));
    long losses = lround(whole * chance_of_win(state, -line->score));
    printf(" wdl %ld %ld %ld", wins, 1000 - wins - losses, losses);
}

static void print_progress(const driver *d, const bough_line *line)
{
    int plies = (line->verdict == BOUGH_LOSS ? -1 : 1) * (int)line->distance;
    printf("info depth %u seldepth %u multipv %u", line->depth, line->deepest, line->rank + 1);
    if (plies || (line->verdict == BOUGH_LOSS && line->length == 0))
        printf(" score mate %d", (plies + (plies > 0)) / 2);
    else if (line->verdict == BOUGH_WIN || line->verdict == BOUGH_LOSS)
        printf(" score cp %d", line->score > 0 ? SURE_WIN_CP : -SURE_WIN_CP);
    else if (has_score(d, line))
        printf(" score cp %d", line->score);
    if (((const uci *)d)->shows_chances && has_score(d, line))
        print_chances(&d->root, line);
    if (line->database_hits)
        printf(" tbhits %" PRIu64, line->database_hits);
    printf(" nodes %" PRIu64 " nps %.0f hashfull %u time %" PRIu64 "%s", line->nodes,
           (double)line->nodes * 1e6 / (double)(line->microseconds + 1),
           bough_engine_table_use(d->engine), line->microseconds / 1000,
           line->length ? " pv " : "");
    print_moves(d->root, line, " ");
    printf("\n");
}

static void print_answer(const driver *d, const bough_line *best)
{
    bough_line answer = *best;
    answer.length = best->length < 2 ? best->length : 2;
    printf("bestmove %s", best->length ? "" : "(none)");
    print_moves(d->root, &answer, " ponder ");
    printf("\n");
}

static void print_error(const char *message)
{
    printf("info string %s\n", message);
}

static void identify(uci *u)
{
    driver_say(&u->driver, "id name Bough %s\nid author The Bough authors", bough_version());
    list_options(u);
    driver_say(&u->driver, "uciok");
}

static void obey_setoption(uci *u)
{
    words_until(u, "name");
    const char *name = words_until(u, "value");
    char *value = u->rest + strspn(u->rest, " \t"); /* a path keeps the spaces within it */
    for (size_t length = strlen(value); length > 0 && strchr(" \t", value[length - 1]);)
        value[--length] = '\0';
    set_option(u, name, value);
}

/* A null move is no move of the game, so the record begins again after it. */
static bough_status play_word(bough_record *record, const char *word, bough_error *error)
{
    const bough_game *chess = bough_chess_game();
    bough_chess_position p = *(const bough_chess_position *)bough_record_state(record);
    bough_move move;
    if (strcmp(word, "0000") == 0 && !bough_chess_checking_pieces(&p)) {
        chess->play(chess->user, &p, BOUGH_CHESS_NULL_MOVE);
        bough_record_restart(record, &p);
        return BOUGH_OK;
    }
    bough_status status = bough_chess_read_move(&p, word, &move, error);
    return status ? status : bough_record_play(record, move, error);
}

static void set_position(uci *u)
{
    const char *kind = next_word(u);
    const char *fen = words_until(u, "moves");
    bough_chess_position start;
    bough_record *record = NULL;
    bough_error error = {.message = "expected startpos or fen"};
    bool known = kind && bough_find_choice("startpos|fen", kind) >= 0;
    bough_status status = BOUGH_ERROR_INPUT;
    if (known)
        status =
            set_up_chess(u->chess960, strcasecmp(kind, "fen") == 0 ? fen : NULL, &start, &error);
    if (!status)
        status = bough_record_create(bough_chess_game(), &start, NULL, &record, &error);
    for (const char *word; !status && (word = next_word(u));)
        status = play_word(record, word, &error);
    if (status) {
        driver_complain(&u->driver, "bad position, so the last one stays: %s", error.message);
        bough_record_destroy(record);
    } else {
        driver_set_record(&u->driver, bough_chess_game(), record);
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
    bool white = bough_chess_player(bough_record_state(u->driver.record)) == BOUGH_CHESS_WHITE;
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
        search->algorithm = moves <= SHORT_MATE ? BOUGH_SOLVE : BOUGH_PROOF_NUMBER;
        limit_depth(search, 2 * moves - 1);
    } else
        return false;
    return true;
}

static void go(uci *u)
{
    bough_move chosen[BOUGH_CHESS_MAX_MOVES];
    bough_search search = {.size = sizeof search,
                           .root_moves = chosen,
                           .lines = u->values[MULTI_PV],
                           .level = u->values[SKILL_LEVEL],
                           .elo = u->limits_strength ? u->values[ELO] : 0};
    go_mode mode = GO_THINK;
    bool choosing = false;
    for (const char *word; (word = next_word(u));) {
        if (strcmp(word, "perft") == 0) {
            driver_perft(&u->driver, (uint32_t)read_amount(u, 1, BOUGH_MAX_DEPTH));
            return;
        }
        if (strcmp(word, "ponder") == 0 || strcmp(word, "infinite") == 0)
            mode = *word == 'p' ? GO_PONDER : GO_INFINITE;
        else if (strcmp(word, "searchmoves") == 0)
            choosing = true;
        else if (!read_limit(u, word, &search) && choosing &&
                 search.root_move_count < BOUGH_CHESS_MAX_MOVES)
            search.root_move_count += !bough_chess_read_move(
                bough_record_state(u->driver.record), word, &chosen[search.root_move_count], NULL);
    }
    if (mode == GO_THINK && !has_limit(&search))
        mode = GO_INFINITE;
    search.overhead_ms = search.clock_ms ? u->values[MOVE_OVERHEAD] : 0;
    search.seed = search.level < BOUGH_MAX_LEVEL || search.elo || u->uses_book ? u->seed : 0;
    search.flags = u->uses_book ? 0 : BOUGH_NO_BOOK;
    driver_go(&u->driver, search, mode);
}

static void say_ready(uci *u)
{
    driver_prepare(&u->driver);
    driver_say(&u->driver, "readyok");
}

static void new_game(uci *u)
{
    u->seed++;
    driver_new_game(&u->driver);
}

static void stop(uci *u)
{
    driver_stop(&u->driver);
}

static void ponder_hit(uci *u)
{
    driver_ponder_hit(&u->driver);
}

static const struct command {
    const char *name;
    void (*run)(uci *u);
    urgency urgency;
} commands[] = {{"uci", identify, CAN_WAIT},
                {"isready", say_ready, ASKS_IF_ALIVE},
                {"setoption", obey_setoption, CAN_WAIT},
                {"ucinewgame", new_game, CAN_WAIT},
                {"position", set_position, CAN_WAIT},
                {"go", go, CAN_WAIT},
                {"stop", stop, STOPS},
                {"ponderhit", ponder_hit, CAN_WAIT},
                {"debug", NULL, CAN_WAIT},
                {"register", NULL, CAN_WAIT},
                {"quit", NULL, QUITS}};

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

static urgency urgency_of(const char *line)
{
    const struct command *c = find_command(line, &(size_t){0});
    return c ? c->urgency : CAN_WAIT;
}

static bool obey(void *user, char *line)
{
    uci *u = user;
    size_t end;
    const struct command *c = find_command(line, &end);
    u->rest = c ? line + end : line;
    if (c && c->run)
        c->run(u);
    const char *unknown = c ? NULL : next_word(u);
    if (unknown)
        driver_complain(&u->driver, "unknown command \"%.60s\"", unknown);
    return !c || c->urgency != QUITS;
}

int run_uci(bough_record *start, char **operands)
{
    (void)operands;
    uci u = {.driver = {.print_progress = print_progress,
                        .print_answer = print_answer,
                        .print_error = print_error,
                        .urgency_of = urgency_of,
                        .sign_of_life = "readyok"},
             .seed = (uint64_t)(seconds_now() * 1e6)};
    reset_options(&u);
    bough_error error;
    u.driver.game = bough_chess_game();
    if (bough_record_create(u.driver.game, bough_record_state(start), NULL, &u.driver.record,
                            &error))
        return bough_complain("%s", error.message);
    int status = drive(&u.driver, obey, &u);
    bough_network_destroy(u.network);
    return status;
}
