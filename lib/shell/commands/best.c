/* best: searches one position. */
#include "shell/commands/commands.h"
#include "shell/commands/tree.h"
#include "shell/json.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DEFAULT_MS = 1000, DEFAULT_TREE_DEPTH = 2 };

typedef struct watcher {
    const settings *settings;
    const void *root;
    tree *tree;
    bough_line shown; /* the best line, as last printed */
} watcher;

static bough_engine *searching;

static void stop_search(int signal_number)
{
    signal(signal_number, SIG_DFL);
    bough_engine_stop(searching); /* NOLINT(bugprone-signal-handler): it is documented as safe */
}

static void print_line(void *user, const bough_line *line)
{
    watcher *w = user;
    if (line->rank == 0)
        w->shown = *line;
    printf("depth %2u", line->depth);
    if (w->settings->lines.value > 1)
        printf("  line %u", line->rank + 1);
    if (line->probability > 0)
        printf("  share %.1f%%", 100 * line->probability);
    bool unproven = !has_score(line, (uint32_t)w->settings->algorithm.value);
    const char *lacking = line->source == BOUGH_FROM_BOOK ? "book" : "not proven";
    printf("  score %s  nodes %" PRIu64 "  ms %" PRIu64 "  pv ",
           unproven ? lacking : bough_shell_score_label(line, 1).text, line->nodes,
           line->microseconds / 1000);
    bough_shell_print_moves(w->root, line);
    printf("\n");
    if (fflush(stdout) != 0)
        bough_engine_stop(searching);
}

static void note_event(void *user, const bough_trace_event *event)
{
    bough_shell_tree_note(((watcher *)user)->tree, event);
}

static void print_json(const void *root, const bough_line *line)
{
    bough_json_open(NULL, '{');
    bough_json_text("move", line->length
                                ? bough_shell_move_label(root, line->move, BOUGH_FOR_MACHINES).text
                                : NULL);
    bough_json_number("score", line->score);
    if (bough_shell_win_in(line) || (line->length == 0 && line->verdict == BOUGH_LOSS))
        bough_json_number("win_in", bough_shell_win_in(line));
    else
        bough_json_text("win_in", NULL);
    bough_json_flag("proven", line->proven);
    bough_json_number("depth", line->depth);
    bough_json_number("nodes", (double)line->nodes);
    if (line->visits || !bough_shell_is_plain_game()) {
        bough_json_fraction("expected", line->expected);
        bough_json_number("visits", (double)line->visits);
    }
    if (line->probability > 0)
        bough_json_fraction("probability", line->probability);
    if (line->source)
        bough_json_text("source", line->source == BOUGH_FROM_BOOK ? "book" : "database");
    bough_json_open("pv", '[');
    void *at = bough_shell_copy_state(root);
    for (uint32_t i = 0; i < line->length; bough_shell_play_on(at, line->moves[i++]))
        bough_json_text(NULL, bough_shell_move_label(at, line->moves[i], BOUGH_FOR_MACHINES).text);
    free(at);
    bough_json_close(']');
    bough_json_close('}');
}

/* A search begins at a player's turn. */
static void let_chance_move(bough_record *record, uint64_t seed)
{
    uint32_t ply = bough_record_plies(record);
    for (uint32_t left = bough_shell_roll(record, seed); left > 0 && !bough_shell_kit.game->redeal;
         left--, ply++)
        bough_complain("note: chance plays %s; --moves or --seed chooses otherwise",
                       bough_shell_move_label(bough_record_state_at(record, ply),
                                              bough_record_moves(record)[ply], BOUGH_FOR_MACHINES)
                           .text);
}

static int search_and_print(watcher *w, bough_engine *engine, const bough_record *record)
{
    const settings *s = w->settings;
    bough_search search = bough_shell_search_from(s, s->tree ? 0 : DEFAULT_MS);
    if (!has_limit(&search))
        search.depth = DEFAULT_TREE_DEPTH;
    if (s->tree && bough_shell_names_a_picture(s->tree) && !s->algorithm.given)
        search.algorithm = BOUGH_ALPHABETA;
    search.user = w;
    search.on_progress = s->json ? NULL : print_line;
    search.on_trace = s->tree ? note_event : NULL;

    bough_line best = {.size = sizeof best};
    bough_error error;
    searching = engine;
    bough_shell_catch_signal(SIGINT, stop_search);
    bough_status status = bough_engine_search(engine, record, &search, &best, &error);
    bough_shell_catch_signal(SIGINT, SIG_DFL);
    if (status)
        return bough_complain("%s", error.message);

    bough_line line = {.size = sizeof line};
    bool is_shown = best.length == 0 || (w->shown.length && w->shown.move == best.move);
    for (uint32_t rank = 0; (s->json || !is_shown) && bough_engine_line(engine, rank, &line);
         rank++)
        s->json ? print_json(w->root, &line) : print_line(w, &line);
    if (!s->json)
        printf("bestmove %s\n",
               best.length ? bough_shell_move_label(w->root, best.move, BOUGH_FOR_MACHINES).text
                           : "(none)");
    return !s->tree || bough_shell_tree_write(w->tree, &best, s->tree) ? BOUGH_EXIT_DONE
                                                                       : BOUGH_EXIT_FAILED;
}

int bough_shell_run_best(const settings *s)
{
    if (s->tree && s->lines.value > 1)
        return bough_usage_error("--tree draws the search of one line; leave out --lines");
    if (s->tree && !bough_shell_is_plain_game())
        return bough_complain("--tree draws only games of two players, without chance or secrets");
    bough_record *record = !s->tree || bough_can_write(s->tree) ? bough_shell_record_from(s) : NULL;
    if (!record)
        return BOUGH_EXIT_FAILED;
    let_chance_move(record, s->seed.value);
    const void *root = bough_record_state(record);
    watcher w = {
        .settings = s, .root = root, .tree = s->tree ? bough_shell_tree_create(root) : NULL};
    bough_engine *engine = bough_shell_engine_from(s, w.root);
    int status = engine ? search_and_print(&w, engine, record) : BOUGH_EXIT_FAILED;
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    bough_shell_tree_destroy(w.tree);
    return status;
}
