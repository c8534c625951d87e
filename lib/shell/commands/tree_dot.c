/* A search tree for Graphviz, which can lay out a large one. */
#include "shell/commands/tree.h"

static void print_quoted(FILE *to, const char *text)
{
    for (; *text; text++)
        fprintf(to, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
}

static void write_edge(FILE *out, const tree *t, int index)
{
    const tree_node *node = &t->nodes[index];
    fprintf(out, "  n%d -> n%d [label=\"", node->parent, index);
    print_quoted(out, bough_shell_tree_move_label(t, index).text);
    fprintf(out, "\"%s];\n",
            node->on_best_line ? ", color=blue, fontcolor=blue, penwidth=2.5" : "");
}

static void write_node(FILE *out, const tree *t, int index)
{
    const tree_node *node = &t->nodes[index];
    fprintf(out, "  n%d [label=\"%s\", shape=%s%s];\n", index,
            bough_shell_tree_value_label(t, index).text, node->maximises ? "box" : "ellipse",
            node->on_best_line ? ", color=blue, penwidth=2.5" : "");
    if (node->event.skipped > 0)
        fprintf(out,
                "  cut%d [label=\"%u cut off\", shape=plaintext, fontcolor=red];\n"
                "  n%d -> cut%d [style=dashed, color=red];\n",
                index, node->event.skipped, index, index);
}

bough_status bough_shell_tree_write_dot(void *user, void *file, bough_error *error)
{
    (void)error;
    const tree *t = user;
    fprintf(file, "digraph search {\n  rankdir=LR; nodesep=0.08; labelloc=t; fontname=sans;\n"
                  "  node [fontname=sans, height=0.3]; edge [fontname=sans, arrowhead=none];\n"
                  "  label=\"Values are for ");
    print_quoted(file, bough_shell_player_name(t->player));
    fprintf(file, ", who moves in the boxes. The best line is blue.\\n"
                  "A value above a cut-off is only a bound.\";\n");
    for (int i = 0; i < t->count; i++) {
        if (i > 0)
            write_edge(file, t, i);
        write_node(file, t, i);
    }
    fprintf(file, "}\n");
    return BOUGH_OK;
}
