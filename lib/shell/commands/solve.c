/* solve: answers a problem as its solver would. It finds the shortest forced win, every first move
 * (or key) that wins as soon, and the reply to each defence. */
#include "shell/commands/commands.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MS = 5000, INDENT = 4 };

typedef struct problem {
    const settings *settings;
    bough_engine *engine;
    bough_record *record;
    int attacker;
    bool ran_out_of_time; /* in the last search */
} problem;

static void play(problem *p, bough_move move)
{
    bough_error error;
    if (bough_record_play(p->record, move, &error))
        exit(bough_complain("%s", error.message));
}

static const void *position(const problem *p)
{
    return bough_record_state(p->record);
}

/* The line has a distance only if it wins. Proof numbers find a win sooner, and the solver shows
 * sooner that there is none. */
static bough_line find_win(problem *p, uint32_t algorithm, uint32_t plies, const bough_move *moves,
                           int count)
{
    bough_search search = bough_shell_search_from(p->settings, 0);
    search.algorithm = algorithm;
    search.depth = plies;
    search.milliseconds = search.milliseconds ? search.milliseconds : DEFAULT_MS;
    search.root_moves = moves;
    search.root_move_count = (uint32_t)count;
    bough_line line = {.size = sizeof line};
    bough_error error;
    if (bough_engine_search(p->engine, p->record, &search, &line, &error))
        exit(bough_complain("%s", error.message));
    p->ran_out_of_time = line.microseconds / 1000 >= search.milliseconds;
    if (line.verdict != BOUGH_WIN || (plies && line.distance > plies))
        line.distance = 0;
    return line;
}

static const char *name_of_win(void)
{
    return bough_shell_kit.flags & BOUGH_FORCED_BY_CHECK ? "mate" : "win";
}

static void print_length(const bough_line *win, bool is_shortest)
{
    uint32_t moves = (win->distance + 1) / 2;
    if (bough_shell_kit.move_number)
        printf("%s in %u", name_of_win(), moves);
    else
        printf("%s", bough_shell_score_label(win, 1).text);
    printf("%s\n", is_shortest ? "" : " (there was no time to rule out a shorter one)");
}

/* Moves the keys to the front of `moves`, and returns how many there are. */
static int find_keys(problem *p, bough_line win, bough_move *moves, int count)
{
    uint32_t plies = win.distance;
    int keys = 0;
    p->ran_out_of_time = false;
    while (win.distance) {
        for (int i = keys; i < count; i++)
            if (moves[i] == win.move)
                moves[i] = moves[keys];
        moves[keys++] = win.move;
        win.distance = 0;
        if (keys < count)
            win = find_win(p, BOUGH_SOLVE, plies, moves + keys, count - keys);
    }
    return keys;
}

static void print_keys(problem *p, const bough_line *win)
{
    bough_move *moves;
    int count = bough_shell_list_legal_moves(position(p), &moves);
    int keys = find_keys(p, *win, moves, count);
    printf("%s", keys > 1 ? "keys" : "key");
    for (int i = 0; i < keys; i++)
        printf("%s %s", i ? "," : "", bough_shell_numbered_move_label(position(p), moves[i]).text);
    if (p->ran_out_of_time)
        printf(" (there was no time to rule out others)");
    else
        printf("%s", keys > 1 ? " (not unique)" : " (unique)");
    printf("\n\n");
    free(moves);
}

static bool has_ended(const problem *p)
{
    bough_outcome outcome = {.size = sizeof outcome};
    return bough_record_outcome(p->record, &outcome, NULL) || outcome.ending;
}

/* What the attacker does about one defence. */
typedef struct variation {
    bough_move defence;
    label reply;   /* empty if it is not the attacker's turn */
    bool is_final; /* the reply ends the game */
    bough_move move;
    bool is_printed;
} variation;

static variation answer(problem *p, bough_move defence, uint32_t plies)
{
    variation v = {.defence = defence};
    play(p, defence);
    if (plies > 1 && !has_ended(p) && bough_shell_mover_in(position(p)) == p->attacker) {
        bough_line win = find_win(p, BOUGH_PROOF_NUMBER, plies - 1, NULL, 0);
        v.move = win.move;
        v.is_final = win.distance <= 1;
        v.reply = win.distance ? bough_shell_numbered_move_label(position(p), win.move)
                               : (label){"(no time)"};
    }
    bough_record_undo(p->record, NULL);
    return v;
}

/* Defences that one move finishes share a line. */
static void print_variation(const problem *p, variation *v, const variation *end, int indent)
{
    printf("%*s%s", indent, "", bough_shell_numbered_move_label(position(p), v->defence).text);
    for (variation *other = v + 1; other < end && v->is_final; other++)
        if (other->is_final && strcmp(other->reply.text, v->reply.text) == 0) {
            printf(", %s",
                   bough_shell_move_label(position(p), other->defence, BOUGH_FOR_PEOPLE).text);
            other->is_printed = true;
        }
    printf("%s%s\n", *v->reply.text ? " " : "", v->reply.text);
}

static void print_rest(problem *p, uint32_t plies, uint32_t plies_shown, int indent);

static void print_defences(problem *p, uint32_t plies, uint32_t plies_shown, int indent)
{
    bough_move *moves;
    int count = bough_shell_list_legal_moves(position(p), &moves);
    variation *all = bough_shell_allocate((size_t)count, sizeof *all);
    for (int i = 0; i < count; i++)
        all[i] = answer(p, moves[i], plies);
    for (variation *v = all; v < all + count; v++) {
        if (!v->is_printed)
            print_variation(p, v, all + count, indent);
        if (v->is_final)
            continue;
        uint32_t step = *v->reply.text ? 2 : 1;
        play(p, v->defence);
        if (step == 2)
            play(p, v->move);
        print_rest(p, plies - step, plies_shown > step ? plies_shown - step : 0, indent + INDENT);
        for (; step > 0; step--)
            bough_record_undo(p->record, NULL);
    }
    free(all);
    free(moves);
}

static void print_attack(problem *p, bough_move move, uint32_t plies, uint32_t plies_shown,
                         int indent)
{
    printf("%*s%s\n", indent, "", bough_shell_numbered_move_label(position(p), move).text);
    play(p, move);
    print_rest(p, plies - 1, plies_shown - 1, indent + INDENT);
    bough_record_undo(p->record, NULL);
}

/* The attacker wins within `plies`. */
static void print_rest(problem *p, uint32_t plies, uint32_t plies_shown, int indent)
{
    if (plies == 0 || plies_shown == 0 || has_ended(p) || fflush(stdout) != 0)
        return;
    if (bough_shell_mover_in(position(p)) != p->attacker) {
        print_defences(p, plies, plies_shown, indent);
        return;
    }
    bough_line win = find_win(p, BOUGH_PROOF_NUMBER, plies, NULL, 0);
    if (win.distance)
        print_attack(p, win.move, plies, plies_shown, indent);
}

static int complain_of_no_win(const problem *p, uint32_t plies)
{
    if (p->ran_out_of_time)
        return bough_complain("no %s was found in the time; --time gives it longer", name_of_win());
    return plies ? bough_complain("there is no %s within %u plies", name_of_win(), plies)
                 : bough_complain("there is no forced %s", name_of_win());
}

/* The solver is quick on a short win, with quiet moves or without, so it has the first try. */
static bough_line find_any_win(problem *p, uint32_t plies)
{
    enum { SHORT = 5 };
    bough_line win = find_win(p, BOUGH_SOLVE, plies && plies < SHORT ? plies : SHORT, NULL, 0);
    if (win.distance || (plies && plies <= SHORT))
        return win;
    win = find_win(p, BOUGH_PROOF_NUMBER, plies, NULL, 0);
    return win.distance || !p->ran_out_of_time ? win : find_win(p, BOUGH_SOLVE, plies, NULL, 0);
}

static int solve(problem *p)
{
    uint32_t plies = (uint32_t)p->settings->depth.value;
    if (has_ended(p))
        return bough_complain("the game is over");
    bough_line win = find_any_win(p, plies);
    if (!win.distance)
        return complain_of_no_win(p, plies);
    if (win.distance > 1) {
        bough_line sooner = find_win(p, BOUGH_SOLVE, win.distance - 1, NULL, 0);
        win = sooner.distance ? sooner : win;
    }
    print_length(&win, !p->ran_out_of_time);
    fflush(stdout);
    print_keys(p, &win);
    print_attack(p, win.move, win.distance, (uint32_t)value_or(p->settings->plies, UINT32_MAX), 0);
    return BOUGH_EXIT_DONE;
}

int bough_shell_run_solve(const settings *s)
{
    if (bough_shell_has_secrets())
        return bough_complain(
            "solve would look at the game's secrets; for a small game of two, try database");
    if (!bough_shell_is_plain_game() || (bough_shell_kit.game->flags & BOUGH_MARGIN_COUNTS))
        return bough_complain(
            "solve needs two players, and no luck or margins; try best --algorithm solve");
    problem p = {.settings = s, .record = bough_shell_record_from(s)};
    if (!p.record)
        return BOUGH_EXIT_FAILED;
    p.attacker = bough_shell_mover_in(position(&p));
    p.engine = bough_shell_engine_from(s, position(&p));
    int status = p.engine ? solve(&p) : BOUGH_EXIT_FAILED;
    bough_engine_destroy(p.engine);
    bough_record_destroy(p.record);
    return status;
}
