/* A problem given as a list of edges. A state is a node's number, and an action an edge's. */
#ifndef TESTS_GRAPH_PROBLEM_H
#define TESTS_GRAPH_PROBLEM_H

#include "support/testing.h"

enum { MAP_NODES = 128, MAP_EDGES = 256 };

typedef struct edge {
    int from, to;
    double cost;
} edge;

typedef struct map {
    edge edges[MAP_EDGES];
    int edge_count;
    bool goal[MAP_NODES];
    double estimate[MAP_NODES], tie_break[MAP_NODES];
} map;

static inline int map_successors(void *user, const void *state, const void *parent, void *states,
                                 bough_step *steps, int capacity)
{
    const map *m = user;
    int count = 0;
    for (int i = 0; i < m->edge_count; i++)
        if (m->edges[i].from == *(const int *)state && count++ < capacity) {
            ((int *)states)[count - 1] = m->edges[i].to;
            steps[count - 1] = (bough_step){(uint64_t)i, m->edges[i].cost};
        }
    return count;
}

static inline int map_predecessors(void *user, const void *state, const void *child, void *states,
                                   bough_step *steps, int capacity)
{
    const map *m = user;
    int count = 0;
    for (int i = 0; i < m->edge_count; i++)
        if (m->edges[i].to == *(const int *)state && count++ < capacity) {
            ((int *)states)[count - 1] = m->edges[i].from;
            steps[count - 1] = (bough_step){(uint64_t)i, m->edges[i].cost};
        }
    return count;
}

static inline int map_is_goal(void *user, const void *state)
{
    return ((const map *)user)->goal[*(const int *)state];
}

static inline double map_estimate(void *user, const void *state)
{
    return ((const map *)user)->estimate[*(const int *)state];
}

static inline double map_tie_break(void *user, const void *state)
{
    return ((const map *)user)->tie_break[*(const int *)state];
}

static inline uint32_t map_index(void *user, const void *state)
{
    return (uint32_t) * (const int *)state;
}

static inline bough_problem map_problem(map *m, bool indexed)
{
    return (bough_problem){.size = sizeof(bough_problem),
                           .state_size = sizeof(int),
                           .user = m,
                           .successors = map_successors,
                           .predecessors = map_predecessors,
                           .is_goal = map_is_goal,
                           .estimate = map_estimate,
                           .index = indexed ? map_index : NULL,
                           .index_count = indexed ? MAP_NODES : 0};
}

static inline bough_pathfinder *finder_of(bough_problem problem)
{
    bough_pathfinder *finder;
    OK(bough_pathfinder_create(&problem, NULL, &finder, &error));
    return finder;
}

/* `query.size` is filled in, and so is `starts` if it is missing. */
static inline bough_path find_from(bough_pathfinder *finder, int start, bough_query query)
{
    bough_path path = {.size = sizeof path};
    query.size = sizeof query;
    query.starts = query.starts ? query.starts : &start;
    OK(bough_pathfinder_search(finder, &query, &path, &error));
    return path;
}

#endif
