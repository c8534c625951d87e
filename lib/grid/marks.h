/* A query's own cells, which are its aims and its obstacles. Each row and each column has a list of
 * those in it, so they take time only in step with their number, and a jump can find the first. */
#ifndef LIB_GRID_MARKS_H
#define LIB_GRID_MARKS_H

#include "grid/grid.h"

/* Places side by side in one line. */
typedef struct span {
    int16_t first, last;
    uint16_t line, axis;
    uint32_t next; /* in the same line, from 1; 0 at the end */
    float cost;    /* of an obstacle */
} span;

typedef struct mark_set {
    uint32_t *heads[2]; /* of each row and each column; one more lies at both ends */
    buffer spans;
    uint32_t count;
} mark_set;

static inline const span *span_at(const mark_set *m, uint32_t number)
{
    return number ? (const span *)m->spans.data + number - 1 : NULL;
}

#define FOR_SPANS(s, m, axis, line) \
    for (const span *(s) = span_at(m, (m)->heads[axis][line]); s; (s) = span_at(m, (s)->next))

static inline void clear_marks(mark_set *m)
{
    for (; m->count > 0; m->count--)
        m->heads[span_at(m, m->count)->axis][span_at(m, m->count)->line] = 0;
}

/* The set has room. */
static inline void add_span(mark_set *m, int axis, int line, int first, int last, float cost)
{
    ((span *)m->spans.data)[m->count++] = (span){
        (int16_t)first, (int16_t)last, (uint16_t)line, (uint16_t)axis, m->heads[axis][line], cost};
    m->heads[axis][line] = m->count;
}

/* The highest cost among the marks that overlap a part of a row, or -1 if none does. */
static inline float mark_within(const mark_set *m, area row)
{
    float highest = -1;
    FOR_SPANS (s, m, 0, row.first.y)
        if (s->first <= row.last.x && s->last >= row.first.x && s->cost > highest)
            highest = s->cost;
    return highest;
}

/* The steps along a straight way to the first cell within `margin` of a mark, if that is under
 * `most`. */
static inline int steps_to_mark(const mark_set *m, bough_cell c, int way, int margin, int most)
{
    int axis = way % 2;
    int own = axis ? c.y : c.x, line = axis ? c.x : c.y;
    for (int beside = line - margin; beside <= line + margin; beside++)
        FOR_SPANS (s, m, axis, beside) {
            int nearest = (way < WEST ? s->first - own : own - s->last) - margin;
            if (nearest + s->last - s->first + 2 * margin > 0)
                most = min_int(most, max_int(nearest, 1));
        }
    return most;
}

#endif
