#include "shell/commands/tree.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

static size_t state_stride(void)
{
    return (bough_shell_kit.game->state_size / alignof(max_align_t) + 1) * alignof(max_align_t);
}

tree *bough_shell_tree_create(const void *root)
{
    tree *t = bough_shell_allocate(1, sizeof *t);
    t->states = bough_shell_allocate(MOST_TREE_NODES, state_stride());
    t->player = bough_shell_mover_in(root);
    return t;
}

void bough_shell_tree_destroy(tree *t)
{
    if (t)
        free(t->states);
    free(t);
}

void bough_shell_tree_note(tree *t, const bough_trace_event *event)
{
    bool enters = event->kind == BOUGH_TRACE_ENTER;
    if (enters && event->ply == 0) {
        t->count = t->overflowed = 0;
        t->current = -1;
    }
    t->overflowed |= enters && t->count == MOST_TREE_NODES;
    if (t->overflowed)
        return;
    int index = enters ? t->count++ : t->current;
    tree_node *node = &t->nodes[index];
    node->parent = enters ? t->current : node->parent;
    node->event = *event;
    node->event.state = memcpy(t->states + (size_t)index * state_stride(), event->state,
                               bough_shell_kit.game->state_size);
    node->maximises = bough_shell_mover_in(event->state) == t->player;
    t->current = enters ? index : node->parent;
}

label bough_shell_tree_move_label(const tree *t, int index)
{
    const tree_node *node = &t->nodes[index];
    return node->event.passed ? (label){"pass"}
                              : bough_shell_move_label(t->nodes[node->parent].event.state,
                                                       node->event.move, BOUGH_FOR_PEOPLE);
}

label bough_shell_tree_value_label(const tree *t, int index)
{
    const bough_trace_event *e = &t->nodes[index].event;
    bough_line value = {.score = e->score, .verdict = e->verdict, .distance = e->distance};
    return bough_shell_score_label(&value, t->nodes[index].maximises ? 1 : -1);
}

static void mark_best_line(tree *t, const bough_line *best)
{
    for (tree_node *node = t->nodes; node < t->nodes + t->count; node++) {
        const bough_trace_event *e = &node->event;
        node->on_best_line =
            e->ply == 0 || (t->nodes[node->parent].on_best_line && !e->passed &&
                            e->ply <= best->length && best->moves[e->ply - 1] == e->move);
    }
}

bool bough_shell_names_a_picture(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && bough_find_choice(".svg", dot) == 0;
}

bool bough_shell_tree_write(tree *t, const bough_line *best, const char *path)
{
    bough_error error;
    if (t->count == 0 && bough_shell_names_a_picture(path))
        return !bough_complain("there was no search to draw");
    if (t->overflowed)
        return !bough_complain(
            "the search has more than %d nodes, too many to draw; try a small --depth",
            MOST_TREE_NODES);
    mark_best_line(t, best);
    return !bough_write_output(path,
                               bough_shell_names_a_picture(path) ? bough_shell_tree_write_svg
                                                                 : bough_shell_tree_write_dot,
                               t, &error) ||
           !bough_complain("%s", error.message);
}
