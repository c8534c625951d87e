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
    bool unproven = !has_score(line, (uint32_t)w->settings->algorithm.value);
    const char *lacking = line->source == BOUGH_FROM_BOOK ? "book" : "not proven";
    printf("  score %s  nodes %" PRIu64 "  ms %" PRIu64 "  pv ",
           unproven ? lacking : score_label(line, 1).text, line->nodes, line->microseconds / 1000);
    print_moves(w->root, line);
    printf("\n");
    if (fflush(stdout) != 0)
        bough_engine_stop(searching);
}

static void note_event(void *user, const bough_trace_event *event)
{
    tree_note(((watcher *)user)->tree, event);
}

static void print_json(const void *root, const bough_line *line)
{
    json_open(NULL, '{');
    json_text("move", line->length ? move_label(root, line->move, BOUGH_FOR_MACHINES).text : NULL);
    json_number("score", line->score);
    if (win_in(line) || (line->length == 0 && line->verdict == BOUGH_LOSS))
        json_number("win_in", win_in(line));
    else
        json_text("win_in", NULL);
    json_flag("proven", line->proven);
    json_number("depth", line->depth);
    json_number("nodes", (double)line->nodes);
    if (line->visits || !is_plain_game()) {
        json_fraction("expected", line->expected);
        json_number("visits", (double)line->visits);
    }
    if (line->source)
        json_text("source", line->source == BOUGH_FROM_BOOK ? "book" : "database");
    json_open("pv", '[');
    void *at = copy_state(root);
    for (uint32_t i = 0; i < line->length; play_on(at, line->moves[i++]))
        json_text(NULL, move_label(at, line->moves[i], BOUGH_FOR_MACHINES).text);
    free(at);
    json_close(']');
    json_close('}');
}

/* A search begins at a player's turn. */
static void let_chance_move(bough_record *record, uint64_t seed)
{
    uint32_t ply = bough_record_plies(record);
    for (uint32_t left = roll(record, seed); left > 0 && !kit.game->redeal; left--, ply++)
        bough_complain("note: chance plays %s; --moves or --seed chooses otherwise",
                       move_label(bough_record_state_at(record, ply),
                                  bough_record_moves(record)[ply], BOUGH_FOR_MACHINES)
                           .text);
}

static int search_and_print(watcher *w, bough_engine *engine, const bough_record *record)
{
    const settings *s = w->settings;
    bough_search search = search_from(s, s->tree ? 0 : DEFAULT_MS);
    if (!has_limit(&search))
        search.depth = DEFAULT_TREE_DEPTH;
    if (s->tree && names_a_picture(s->tree) && !s->algorithm.given)
        search.algorithm = BOUGH_ALPHABETA;
    search.user = w;
    search.on_progress = s->json ? NULL : print_line;
    search.on_trace = s->tree ? note_event : NULL;

    bough_line best = {.size = sizeof best};
    bough_error error;
    searching = engine;
    catch_signal(SIGINT, stop_search);
    bough_status status = bough_engine_search(engine, record, &search, &best, &error);
    catch_signal(SIGINT, SIG_DFL);
    if (status)
        return bough_complain("%s", error.message);

    bough_line line = {.size = sizeof line};
    bool is_shown = best.length == 0 || (w->shown.length && w->shown.move == best.move);
    for (uint32_t rank = 0; (s->json || !is_shown) && bough_engine_line(engine, rank, &line);
         rank++)
        s->json ? print_json(w->root, &line) : print_line(w, &line);
    if (!s->json)
        printf("bestmove %s\n",
               best.length ? move_label(w->root, best.move, BOUGH_FOR_MACHINES).text : "(none)");
    return !s->tree || tree_write(w->tree, &best, s->tree) ? BOUGH_EXIT_DONE : BOUGH_EXIT_FAILED;
}

int run_best(const settings *s)
{
    if (s->tree && s->lines.value > 1)
        return bough_usage_error("--tree draws the search of one line; leave out --lines");
    if (s->tree && !is_plain_game())
        return bough_complain(
            "--tree draws only games of two players, without chance or hidden cards");
    bough_record *record = !s->tree || bough_can_write(s->tree) ? record_from(s) : NULL;
    if (!record)
        return BOUGH_EXIT_FAILED;
    let_chance_move(record, s->seed.value);
    const void *root = bough_record_state(record);
    watcher w = {.settings = s, .root = root, .tree = s->tree ? tree_create(root) : NULL};
    bough_engine *engine = engine_from(s, w.root);
    int status = engine ? search_and_print(&w, engine, record) : BOUGH_EXIT_FAILED;
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    tree_destroy(w.tree);
    return status;
}
