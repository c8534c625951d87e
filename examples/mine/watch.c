/* Animates a method. It has already run once, so the pace can be set to fit a few seconds. */
#include "mine/result.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#ifdef _WIN32
#include <synchapi.h>
#endif

enum { FRAME_MS = 35, SEARCH_FRAMES = 70, WALK_FRAMES = 90, LAST_FRAME_MS = 700, GAUGE = 20 };

typedef struct film {
    const result *result;
    walk walk;
    uint64_t expansions, actions;
    uint64_t fullest; /* the battery so far */
    bool searched;    /* since the last action */
} film;

static void show_frame(film *f, int milliseconds)
{
    const walk *w = &f->walk;
    if (bough_interrupted())
        return;
    f->fullest = w->battery > f->fullest ? w->battery : f->fullest;
    int charge = (int)(w->battery * GAUGE / f->fullest);
    printf("\033[H%s: %u gold, %" PRIu64 " moves, %" PRIu64 " explored\033[K\n", f->result->method,
           w->gold, w->moves, f->expansions);
    print_picture(w, true);
    printf("battery [%-*.*s] %" PRIu64 "\033[J", GAUGE, charge, "####################", w->battery);
    fflush(stdout);
#ifdef _WIN32
    Sleep((DWORD)milliseconds);
#else
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000L}, NULL);
#endif
}

static void on_expand(void *user, uint32_t row, uint32_t column)
{
    film *f = user;
    /* A new search starts on a clean map. */
    for (int cell = 0; !f->searched && cell < f->walk.size * f->walk.size; cell++)
        f->walk.marks[cell] &= (uint16_t)~EXPLORED;
    f->searched = true;
    *mark_at(&f->walk, (int)row, (int)column) |= EXPLORED;
    if (++f->expansions % (f->result->report.explored / SEARCH_FRAMES + 1) == 0)
        show_frame(f, FRAME_MS);
}

static void on_action(void *user, int action)
{
    film *f = user;
    f->searched = false;
    follow_action(&f->walk, action);
    if (++f->actions % (f->result->report.steps / WALK_FRAMES + 1) == 0)
        show_frame(f, FRAME_MS);
}

bough_status watch(const bough_mine *mine, const bough_mine_options *options, const result *r,
                   bough_error *error)
{
    film f = {.result = r, .walk = begin_walk(mine)};
    bough_mine_options again = *options;
    again.user = &f;
    again.on_expand = on_expand;
    again.on_action = on_action;
    again.on_progress = NULL;
    bough_mine_route *route;
    printf("\033[?1049h\033[?25l");
    bough_status status = bough_mine_solve(mine, &again, &route, error);
    /* The optimal agent walks only when its search is over. */
    while (!status && f.actions < r->report.steps)
        on_action(&f, r->report.actions[f.actions]);
    show_frame(&f, LAST_FRAME_MS);
    printf("\033[?25h\033[?1049l");
    bough_mine_route_destroy(route);
    end_walk(&f.walk);
    return status;
}
