/* Landmarks (ALT: Goldberg and Harrelson, 2005). With each cell's distance from a few far places,
 * the triangle inequality gives an estimate that knows of walls, mud and roads.
 *
 * All that an estimate needs is that no step changes a distance by more than it costs. That stays
 * true when a cell gets dearer, and is restored by spreading the news when one gets cheaper. It
 * holds for wide units and with obstacles too, since those only raise prices.
 *
 * A step costs by the cell that it enters, but these distances must be the same both ways. So here
 * it costs the mean of its two cells, and the estimate adds half of what its two ends differ by. */
#ifndef LIB_GRID_LANDMARKS_H
#define LIB_GRID_LANDMARKS_H

#include "grid/grid.h"
#include "grid/open_list.h"

enum { LANDMARKS = 3, MOST_QUANTA = UINT16_MAX };

typedef struct landmarks {
    uint16_t (*distances)[LANDMARKS]; /* of each cell, in quanta */
    double quantum;
    uint64_t revision; /* grows whenever a distance changes */

    /* The work that is left. A first pass finds the size of the map, and then each landmark has
     * one. */
    int pass;
    size_t cleared;
    bough_cell source;
    int source_distance;
    open_list open;
    change_reader changes;
    area changed; /* that is being checked, for the landmark `slot` */
    int slot;
    uint64_t changed_cells;
} landmarks;

/* Returns the grid's landmarks if they are up to date. Otherwise it works on them, in step with the
 * `expansions` that a search from `start` has made without them. They are begun once searches have
 * cost about as much as making them will. */
const landmarks *bough_ask_for_landmarks(bough_grid *g, bough_cell start, uint64_t expansions);

void bough_release_landmarks(bough_grid *g);

#endif
