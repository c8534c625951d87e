/* Collects a search's trace, and draws its last pass. */
#ifndef LIB_SHELL_TREE_H
#define LIB_SHELL_TREE_H

#include "shell/describe.h"

enum { MOST_TREE_NODES = 5000 }; /* more cannot be read, and takes Graphviz minutes */

typedef struct tree_node {
    int parent;
    bool maximises; /* the player at the root moves here */
    bool on_best_line;
    bough_trace_event event; /* on leaving, with the tree's own copy of the state */
} tree_node;

/* The nodes come in the order of the search. */
typedef struct tree {
    tree_node nodes[MOST_TREE_NODES];
    int count;
    int current;
    bool overflowed;
    int player; /* at the root */
    char *states;
} tree;

tree *bough_shell_tree_create(const void *root);
void bough_shell_tree_destroy(tree *t);
void bough_shell_tree_note(tree *t, const bough_trace_event *event);

/* The move that led to a node. */
label bough_shell_tree_move_label(const tree *t, int index);

/* A node's value for the player at the root. */
label bough_shell_tree_value_label(const tree *t, int index);

bool bough_shell_names_a_picture(const char *path);

/* As SVG if the path names a picture, and otherwise for Graphviz. False after a complaint. */
bool bough_shell_tree_write(tree *t, const bough_line *best, const char *path);

/* The two forms, for bough_write_output. */
bough_status bough_shell_tree_write_dot(void *t, void *file, bough_error *error);
bough_status bough_shell_tree_write_svg(void *t, void *file, bough_error *error);

#endif
