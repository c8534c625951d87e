/* Routes come from the generator itself, so they cannot disagree with it. */
#include "checkers/routes.h"

#include "checkers/captures.h"
#include "checkers/squares.h"

#include <bough/module.h>

typedef struct route_search {
    const position *p;
    bough_move move;
    bool (*visit)(void *user, const bough_checkers_route *route);
    void *user;
    bool found;
} route_search;

static bough_checkers_route begin_route(const position *p, bough_move move)
{
    const rules *r = rules_of(p->variant);
    return (bough_checkers_route){.size = sizeof(bough_checkers_route),
                                  .hops = 1,
                                  .crowns = move_crowns(r, p, move),
                                  .squares = {bough_checkers_number_of(r, move_from(move)),
                                              bough_checkers_number_of(r, move_to(move))}};
}

static void offer_route(void *user, const hunt *h, bough_move move)
{
    route_search *s = user;
    const rules *r = rules_of(s->p->variant);
    if (s->found || ((move ^ s->move) & ~(bough_move)CROWNS_ON_THE_WAY))
        return;
    bough_checkers_route route = begin_route(s->p, s->move);
    route.hops = route.victim_count = (uint32_t)h->hops;
    for (int hop = 0; hop < h->hops; hop++) {
        route.squares[hop + 1] = bough_checkers_number_of(r, first_square(h->landings[hop]));
        route.victims[hop] = bough_checkers_number_of(r, first_square(h->victims[hop]));
    }
    s->found = s->visit(s->user, &route);
}

bool bough_checkers_find_route(const position *p, bough_move move,
                               bool (*visit)(void *user, const bough_checkers_route *route),
                               void *user)
{
    if (!move_victims(move)) {
        bough_checkers_route route = begin_route(p, move);
        return visit(user, &route);
    }
    bough_move moves[BOUGH_CHECKERS_MAX_MOVES];
    route_search s = {.p = p, .move = move, .visit = visit, .user = user};
    hunt h = {.moves = moves, .on_route = offer_route, .user = &s};
    find_captures(rules_of(p->variant), p, p->side, &h);
    return s.found;
}

typedef struct wanted_route {
    uint32_t to_skip;
    bough_checkers_route *out;
} wanted_route;

static bool keep_if_wanted(void *user, const bough_checkers_route *route)
{
    wanted_route *wanted = user;
    if (wanted->to_skip-- > 0)
        return false;
    bough_struct_write(wanted->out, route, sizeof *route);
    return true;
}

int bough_checkers_move_route(const bough_checkers_position *from, bough_move move, uint32_t index,
                              bough_checkers_route *route)
{
    bough_move legal[BOUGH_CHECKERS_MAX_MOVES];
    int count = bough_checkers_moves(from, legal);
    wanted_route wanted = {index, route};
    return is_listed(legal, count, move) &&
           bough_checkers_find_route(inside(from), move, keep_if_wanted, &wanted);
}
