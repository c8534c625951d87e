/* Uniform cost from the starts and from the goals, by turns. Two small balls hold far fewer states
 * than one of twice the radius. Where they touch there is a path, and none is cheaper once their
 * radii add up to its cost. */
#include "path/pathfinder.h"

enum { LEAD = 16 }; /* states by which one end may outgrow the other, beyond a sixteenth */

/* The steps of best_first.c then work on the other end. */
static void turn_round(bough_pathfinder *p)
{
    meeting *m = &p->meeting;
    far_end resting = {p->visited, p->frontier, m->radius};
    bough_problem before = p->problem;
    p->visited = m->waiting.visited;
    p->frontier = m->waiting.frontier;
    m->radius = m->waiting.radius;
    m->waiting = resting;
    p->problem.predecessors = before.successors;
    p->problem.successors = before.predecessors;
    m->is_backward = !m->is_backward;
}

static void look_for_meetings(bough_pathfinder *p, const char *states, size_t count)
{
    meeting *m = &p->meeting;
    for (const char *state = states; count-- > 0; state += p->problem.state_size) {
        uint32_t theirs = bough_visited_find(&m->waiting.visited, &p->problem, state);
        uint32_t own =
            theirs == NO_NODE ? NO_NODE : bough_visited_find(&p->visited, &p->problem, state);
        if (own == NO_NODE)
            continue;
        double cost = node_at(&p->visited, own)->cost + node_at(&m->waiting.visited, theirs)->cost;
        if (cost < m->cost) {
            m->cost = cost;
            m->nodes[m->is_backward] = own;
            m->nodes[!m->is_backward] = theirs;
        }
    }
}

run_end bough_both_ends_begin(bough_pathfinder *p)
{
    meeting *m = &p->meeting;
    m->radius = m->waiting.radius = 0;
    m->cost = INFINITY;
    turn_round(p);
    run_end end = bough_open_starts(p, p->query.goals, p->query.goal_count);
    turn_round(p);
    if (!end && !(end = bough_best_first_begin(p)))
        look_for_meetings(p, p->query.starts, p->query.start_count);
    return end;
}

static run_end expand_one(bough_pathfinder *p)
{
    meeting *m = &p->meeting;
    uint32_t id = frontier_pop(&p->frontier, &p->visited);
    int count;
    if (id == NO_NODE)
        return EXHAUSTED;
    node_at(&p->visited, id)->mark |= CLOSED;
    m->radius = node_at(&p->visited, id)->cost;
    if (m->radius + m->waiting.radius >= m->cost)
        return EXHAUSTED;
    run_end end = bough_open_successors(p, id, &count);
    if (!end)
        look_for_meetings(p, p->successors, (size_t)count);
    return end;
}

static bool is_ahead(const bough_pathfinder *p)
{
    uint64_t other = p->meeting.waiting.visited.count;
    return p->visited.count > other + other / LEAD + LEAD;
}

/* Between runs the pathfinder faces forward. */
run_end bough_both_ends_run(bough_pathfinder *p)
{
    meeting *m = &p->meeting;
    run_end end = GOES_ON;
    if (m->was_backward)
        turn_round(p);
    while (!end && !must_pause(p)) {
        if (is_ahead(p))
            turn_round(p);
        end = expand_one(p);
    }
    if ((m->was_backward = m->is_backward))
        turn_round(p);
    if (end != EXHAUSTED || m->cost == INFINITY)
        return end ? end : PAUSED;
    p->cut_off |= m->cost > p->query.max_cost;
    p->target = m->cost > p->query.max_cost ? p->target : m->nodes[0];
    return m->cost > p->query.max_cost ? EXHAUSTED : FOUND;
}

run_end bough_both_ends_finish_path(bough_pathfinder *p)
{
    const visited *from_goals = &p->meeting.waiting.visited;
    size_t size = p->problem.state_size;
    for (const path_node *n = node_at(from_goals, p->meeting.nodes[1]); n->parent != NO_NODE;) {
        const path_node *next = node_at(from_goals, n->parent);
        if (!bough_path_reserve(p, (size_t)p->path.length + 1))
            return NO_MEMORY;
        if (bough_recover_step(p, n->state, next->state,
                               (bough_step *)p->path_steps.data + p->path.length))
            return FAULT;
        memcpy((char *)p->path_states.data + ++p->path.length * size, next->state, size);
        n = next;
    }
    return FOUND;
}
