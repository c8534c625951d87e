/* A short order of all stops, by local search: reverse a stretch (2-opt) or move a few stops
 * elsewhere (Or-opt) while that helps, then kick the tour at random and try again.
 *
 * The tour is a ring. A route that need not return has one more, imaginary stop, next to the start
 * and equally far from all others. */
#include "mine/plan.h"

enum {
    NEIGHBOURS = 8,
    LONGEST_SEGMENT = 3,
    KICK_REACH = 30,
    KICKS_PER_STOP = 80,
    MOST_KICKS = 60000
};

static const int64_t far = (int64_t)1 << 40;

typedef struct ring {
    const plan *plan;
    uint32_t size;
    int64_t length;
    uint32_t *stops, *positions, *best;
    uint32_t *neighbours;
    uint32_t neighbour_count;
    uint32_t *pending, *is_pending; /* the stops around which an improvement may lie */
    uint32_t pending_count;
} ring;

static int64_t gap(const ring *r, uint32_t a, uint32_t b)
{
    if (a == r->plan->stops || b == r->plan->stops)
        return a == 0 || b == 0 ? 0 : far;
    return distance_between(r->plan, a, b);
}

/* For a position less than twice round the ring. */
static uint32_t wrapped(const ring *r, uint32_t position)
{
    return position >= r->size ? position - r->size : position;
}

static uint32_t next_to(const ring *r, uint32_t stop, bool forward)
{
    return r->stops[wrapped(r, r->positions[stop] + (forward ? 1 : r->size - 1))];
}

static void wake(ring *r, uint32_t stop)
{
    if (!r->is_pending[stop])
        r->pending[r->pending_count++] = stop;
    r->is_pending[stop] = true;
}

/* Replaces the links a-b and c-d, which run the same way round, with a-c and b-d. */
static void flip(ring *r, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    r->length += gap(r, a, c) + gap(r, b, d) - gap(r, a, b) - gap(r, c, d);
    bool forward = next_to(r, a, true) == b;
    uint32_t from = r->positions[forward ? b : c];
    uint32_t count = wrapped(r, r->positions[forward ? c : b] + r->size - from) + 1;
    if (2 * count > r->size) { /* reversing the rest of the ring comes to the same */
        from = wrapped(r, from + count);
        count = r->size - count;
    }
    for (uint32_t i = 0; i < count / 2; i++) {
        uint32_t left = wrapped(r, from + i);
        uint32_t right = wrapped(r, from + count - 1 - i);
        uint32_t stop = r->stops[left];
        r->positions[r->stops[left] = r->stops[right]] = left;
        r->positions[r->stops[right] = stop] = right;
    }
    wake(r, a);
    wake(r, b);
    wake(r, c);
    wake(r, d);
}

/* Moves the stops from `first` to `last` to lie between `c` and the one after it. */
static void move_segment(ring *r, uint32_t first, uint32_t last, uint32_t c, bool forward,
                         bool reversed)
{
    uint32_t before = next_to(r, first, !forward);
    uint32_t after = next_to(r, last, forward);
    uint32_t d = next_to(r, c, forward);
    flip(r, before, first, c, d);
    flip(r, before, c, after, last);
    if (!reversed)
        flip(r, c, last, first, d);
}

static bool try_two_opt(ring *r, uint32_t a, uint32_t c, bool forward)
{
    uint32_t b = next_to(r, a, forward);
    uint32_t d = next_to(r, c, forward);
    if (c == b || d == a || gap(r, a, c) + gap(r, b, d) >= gap(r, a, b) + gap(r, c, d))
        return false;
    flip(r, a, b, c, d);
    return true;
}

/* Tries a segment that begins at `first` on either side of `near`. */
static bool try_or_opt(ring *r, uint32_t first, uint32_t near, bool forward)
{
    uint32_t before = next_to(r, first, !forward);
    uint32_t last = first;
    for (int count = 0; count < LONGEST_SEGMENT && last != near && near != before; count++) {
        uint32_t after = next_to(r, last, forward);
        int64_t saved = gap(r, before, first) + gap(r, last, after) - gap(r, before, after);
        for (int reversed = 0; reversed < 2; reversed++) {
            uint32_t other = next_to(r, near, forward != reversed);
            if (other == before || other == last ||
                gap(r, near, first) + gap(r, last, other) - gap(r, near, other) >= saved)
                continue;
            move_segment(r, first, last, reversed ? other : near, forward, reversed);
            return true;
        }
        last = after;
    }
    return false;
}

static void descend(ring *r)
{
    while (r->pending_count > 0) {
        uint32_t stop = r->pending[--r->pending_count];
        r->is_pending[stop] = false;
        bool improved = false;
        for (uint32_t i = 0; i < 2 * r->neighbour_count && !improved; i++) {
            uint32_t near = r->neighbours[stop * NEIGHBOURS + i / 2];
            improved = try_two_opt(r, stop, near, i % 2) || try_or_opt(r, stop, near, i % 2);
        }
    }
}

/* Swaps two stretches that lie side by side, which no single flip can undo. */
static void kick(ring *r, uint64_t *seed)
{
    uint32_t reach = (r->size - 2) / 2 < KICK_REACH ? (r->size - 2) / 2 : KICK_REACH;
    uint32_t first = bough_random_below(seed, r->size);
    uint32_t last = first + bough_random_below(seed, reach);
    uint32_t past = last + 1 + bough_random_below(seed, reach);
    move_segment(r, r->stops[first], r->stops[wrapped(r, last)], r->stops[wrapped(r, past)], true,
                 false);
}

static void find_neighbours(ring *r, uint32_t stop)
{
    uint32_t *list = &r->neighbours[(size_t)stop * NEIGHBOURS];
    uint32_t count = 0;
    for (uint32_t other = 0; other < r->size; other++) {
        uint32_t at = count;
        for (; other != stop && at > 0 && gap(r, stop, other) < gap(r, stop, list[at - 1]); at--)
            if (at < NEIGHBOURS)
                list[at] = list[at - 1];
        if (other != stop && at < NEIGHBOURS) {
            list[at] = other;
            count += count < NEIGHBOURS;
        }
    }
    r->neighbour_count = count;
}

static void locate_stops(ring *r)
{
    for (uint32_t position = 0; position < r->size; position++)
        r->positions[r->stops[position]] = position;
}

/* Always on to the nearest stop. The imaginary one is furthest, so it comes last. */
static void begin_greedily(ring *r)
{
    for (uint32_t stop = 0; stop < r->size; stop++) {
        r->stops[stop] = stop;
        find_neighbours(r, stop);
        wake(r, stop);
    }
    for (uint32_t i = 1; i < r->plan->stops; i++)
        for (uint32_t k = i + 1; k < r->plan->stops; k++)
            if (gap(r, r->stops[i - 1], r->stops[k]) < gap(r, r->stops[i - 1], r->stops[i])) {
                uint32_t nearer = r->stops[k];
                r->stops[k] = r->stops[i];
                r->stops[i] = nearer;
            }
    locate_stops(r);
}

static void improve_ring(ring *r)
{
    uint64_t seed = 1;
    uint32_t kicks = KICKS_PER_STOP * r->size < MOST_KICKS ? KICKS_PER_STOP * r->size : MOST_KICKS;
    descend(r);
    for (uint32_t i = 0; i < kicks; i++) {
        int64_t best_length = r->length;
        memcpy(r->best, r->stops, sizeof *r->stops * r->size);
        kick(r, &seed);
        descend(r);
        if (r->length > best_length) {
            r->length = best_length;
            memcpy(r->stops, r->best, sizeof *r->stops * r->size);
            locate_stops(r);
        }
        if (i % 1024 == 0)
            report_progress(r->plan->walker, 0.6 + 0.3 * i / kicks);
    }
}

bough_status bough_plan_improve(plan *p)
{
    size_t size = p->stops + !returns_home(p->walker);
    uint32_t *block = allocate(p->allocator, size * (5 + NEIGHBOURS), sizeof *block);
    if (!block)
        return out_of_memory(p->walker->error, "the tour");
    ring r = {.plan = p,
              .size = (uint32_t)size,
              .stops = block,
              .positions = block + size,
              .best = block + 2 * size,
              .pending = block + 3 * size,
              .is_pending = block + 4 * size,
              .neighbours = block + 5 * size};
    begin_greedily(&r);
    if (size > LONGEST_SEGMENT + 2)
        improve_ring(&r);

    /* The battery is weakest at first, so a round trip sets out towards its nearer end. */
    uint32_t ahead = next_to(&r, 0, true);
    uint32_t behind = next_to(&r, 0, false);
    bool forward =
        returns_home(p->walker) ? gap(&r, 0, ahead) <= gap(&r, 0, behind) : behind == p->stops;
    p->length = p->stops;
    p->order[0] = 0;
    for (uint32_t i = 1; i < p->stops; i++)
        p->order[i] = next_to(&r, p->order[i - 1], forward);
    release(p->allocator, block, size * (5 + NEIGHBOURS), sizeof *block);
    return BOUGH_OK;
}
