/* What a paused path or range does about changes to the grid.
 *
 * A change where it has not looked does nothing. After one where it has, it begins again, but only
 * a few times, and after the first only once the changes pause. Otherwise it goes on to its end,
 * and mends the route where that has been closed. So it always ends, with a way that can be walked.
 */
#include "grid/finder.h"

enum { QUIET_RESTARTS = 4, MOST_RESTARTS = 8, MOST_MENDS = 256, MOST_CHANGES_READ = 8192 };

static uint64_t *look_stamp(const bough_grid_finder *f, int across, int down)
{
    return &f->looked_at[down * f->grid->changes.tiles_across + across];
}

void bough_note_looking(bough_grid_finder *f, area a)
{
    a = within_map(f->grid, a);
    for (int down = a.first.y / TILE_SIDE; down <= a.last.y / TILE_SIDE; down++)
        for (int across = a.first.x / TILE_SIDE; across <= a.last.x / TILE_SIDE; across++)
            *look_stamp(f, across, down) = f->stamp;
}

/* An expansion reads its neighbours, and a sweep may end a step further still. */
static bool has_looked_near(const bough_grid_finder *f, area a)
{
    a = within_map(f->grid, widened(a, f->unit.growth + 2));
    for (int down = a.first.y / TILE_SIDE; down <= a.last.y / TILE_SIDE; down++)
        for (int across = a.first.x / TILE_SIDE; across <= a.last.x / TILE_SIDE; across++)
            if (*look_stamp(f, across, down) >= f->first_stamp)
                return true;
    return false;
}

bool bough_restart_if_able(bough_grid_finder *f)
{
    if (f->history.restarts >= MOST_RESTARTS)
        return false;
    f->history.restarts++;
    bough_begin_grid_search(f);
    return true;
}

static bool may_restart(const grid_history *h, bool is_quiet)
{
    return h->restarts == 0 || (is_quiet && h->restarts < QUIET_RESTARTS);
}

/* That there is no way depends on the whole map. */
bool bough_restart_if_outdated(bough_grid_finder *f)
{
    grid_history *h = &f->history;
    h->is_touched |= h->has_changed;
    return h->has_changed && may_restart(h, !h->has_just_changed) && bough_restart_if_able(f);
}

void bough_catch_up_with_changes(bough_grid_finder *f)
{
    const change_log *log = &f->grid->changes;
    grid_history *h = &f->history;
    h->has_just_changed = has_changes(log, &h->changes);
    bool touches = h->has_just_changed && f->task == PATH_TASK &&
                   (f->nearest.rounds || (f->aims.count && !bough_revise_estimate(f)));
    for (int read = 0; !touches && has_changes(log, &h->changes); read++)
        touches =
            read == MOST_CHANGES_READ || has_looked_near(f, bough_next_change(log, &h->changes));
    h->changes = reader_from_now(log);
    h->has_changed |= h->has_just_changed;
    h->is_touched |= touches;
    h->route_is_touched |= touches;
    if (h->is_touched && may_restart(h, !touches)) {
        bough_restart_if_able(f);
    } else if (h->has_just_changed && f->task == PATH_TASK) {
        if (f->nearest.rounds && f->aims.count)
            bough_revise_estimate(f);
        if (!f->attempt.is_short)
            bough_take_up_aids(f, 0);
    }
}

void bough_mend_route(bough_grid_finder *f)
{
    grid_history *h = &f->history;
    const bough_cell *cells = cells_in(&f->cells);
    uint32_t open = f->path.cell_count, last = f->cells.count - 1;
    uint32_t beyond = (uint32_t)min_u64(open + 1, last);
    while (beyond < last && !is_passable(f, cells[beyond]))
        beyond++;
    if (open == 0 || !is_passable(f, cells[beyond]) || h->mends++ == MOST_MENDS) {
        if (!bough_restart_if_able(f))
            f->stage = FINISHED;
        return;
    }
    h->gap_first = open - 1;
    h->gap_last = beyond;
    f->aims.count = 0;
    append_cell(f, &f->aims, cells[beyond]);
    bough_begin_attempt(f, cells[open - 1]);
}
