/* Collects a search's trace, and draws its last pass for Graphviz. */
#ifndef LIB_SHELL_TREE_H
#define LIB_SHELL_TREE_H

#include "shell/kit.h"

typedef struct tree tree;

tree *tree_create(void);
void tree_destroy(tree *t);
void tree_note(tree *t, const bough_trace_event *event);

/* False after a complaint. */
bool tree_write(const tree *t, const void *root, const bough_line *best, const char *path);

#endif
