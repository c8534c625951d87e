/* The algorithms that walk the tree depth first, and share one kind of worker. */
#ifndef LIB_SEARCH_ALPHABETA_ALPHABETA_H
#define LIB_SEARCH_ALPHABETA_ALPHABETA_H

#include "search/search.h"

extern const algorithm bough_minimax_algorithm, bough_alphabeta_algorithm,
    bough_selective_algorithm, bough_solve_algorithm;

#endif
