#include "shell/commands/tree.h"

#include "shell/describe.h"

#include <stdlib.h>

enum { MOST_NODES = 5000 }; /* more cannot be read, and takes Graphviz minutes */

typedef struct tree_node {
    int parent;
    int player;
    bough_trace_event event; /* on leaving; its state is gone */
} tree_node;

struct tree {
    tree_node nodes[MOST_NODES];
    int count;
    int current;
    bool overflowed;
};

tree *tree_create(void)
{
    return allocate(1, sizeof(tree));
}

void tree_destroy(tree *t)
{
    free(t);
}

void tree_note(tree *t, const bough_trace_event *event)
{
    if (event->kind == BOUGH_TRACE_ENTER && event->ply == 0) {
        t->count = t->overflowed = 0;
        t->current = -1;
    }
    t->overflowed |= event->kind == BOUGH_TRACE_ENTER && t->count == MOST_NODES;
    if (t->overflowed)
        return;
    if (event->kind == BOUGH_TRACE_ENTER) {
        t->nodes[t->count] = (tree_node){t->current, mover_in(event->state), *event};
        t->current = t->count++;
    } else {
        t->nodes[t->current].event = *event;
        t->current = t->nodes[t->current].parent;
    }
}

/* Values are for the player at the root, who takes the largest; the opponent takes the smallest. */
static void write_node(FILE *out, const tree *t, int index, bool on_best_line)
{
    const tree_node *node = &t->nodes[index];
    bool maximises = node->player == t->nodes[0].player;
    bough_line value = {.score = node->event.score,
                        .verdict = node->event.verdict,
                        .distance = node->event.distance};
    fprintf(out, "  n%d [label=\"%s\", shape=%s%s];\n", index,
            score_label(&value, maximises ? 1 : -1).text, maximises ? "box" : "ellipse",
            on_best_line ? ", color=blue, penwidth=2.5" : "");
    if (node->event.skipped > 0)
        fprintf(out,
                "  cut%d [label=\"%u cut off\", shape=plaintext, fontcolor=red];\n"
                "  n%d -> cut%d [style=dashed, color=red];\n",
                index, node->event.skipped, index, index);
}

/* Nodes come in the order of the search, so a stack of positions by ply is enough to name moves. */
static void write_nodes(FILE *out, const tree *t, const void *root, const bough_line *best)
{
    void *line[BOUGH_MAX_DEPTH + 1] = {copy_state(root)};
    bool on_best_line[BOUGH_MAX_DEPTH + 1] = {true};
    for (int i = 0; i < t->count; i++) {
        const bough_trace_event *e = &t->nodes[i].event;
        if (e->ply > 0) {
            free(line[e->ply]);
            void *at = line[e->ply] = copy_state(line[e->ply - 1]);
            on_best_line[e->ply] = on_best_line[e->ply - 1] && !e->passed &&
                                   e->ply <= best->length && best->moves[e->ply - 1] == e->move;
            fprintf(out, "  n%d -> n%d [label=\"", t->nodes[i].parent, i);
            print_quoted(out, e->passed ? "pass" : move_label(at, e->move, BOUGH_FOR_PEOPLE).text);
            fprintf(out, "\"%s];\n",
                    on_best_line[e->ply] ? ", color=blue, fontcolor=blue, penwidth=2.5" : "");
            if (e->passed)
                game_of(at)->pass(game_of(at)->user, at);
            else
                play_on(at, e->move);
        }
        write_node(out, t, i, on_best_line[e->ply]);
    }
    for (size_t ply = 0; ply < COUNT_OF(line); ply++)
        free(line[ply]);
}

typedef struct drawing {
    const tree *tree;
    const void *root;
    const bough_line *best;
} drawing;

static bough_status write_graph(void *user, void *file, bough_error *error)
{
    (void)error;
    const drawing *d = user;
    fprintf(file, "digraph search {\n  rankdir=LR; nodesep=0.08; labelloc=t; fontname=sans;\n"
                  "  node [fontname=sans, height=0.3]; edge [fontname=sans, arrowhead=none];\n"
                  "  label=\"Values are for ");
    print_quoted(file, player_name(mover_in(d->root)));
    fprintf(file, ", who moves in the boxes. The best line is blue.\\n"
                  "A value above a cut-off is only a bound.\";\n");
    write_nodes(file, d->tree, d->root, d->best);
    fprintf(file, "}\n");
    return BOUGH_OK;
}

bool tree_write(const tree *t, const void *root, const bough_line *best, const char *path)
{
    if (t->overflowed)
        return !bough_complain(
            "the search has more than %d nodes, too many to draw; try a small --depth", MOST_NODES);
    bough_error error;
    return !bough_write_output(path, write_graph, &(drawing){t, root, best}, &error) ||
           !bough_complain("%s", error.message);
}
