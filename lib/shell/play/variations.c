#include "shell/play/variations.h"

#include "shell/commands/appraisal.h"

#include <stdlib.h>
#include <string.h>

static void link_step(step *steps, size_t index, size_t before, const bough_item *item)
{
    step *s = &steps[index]; /* it may have a comment from before a side line */
    s->move = item->value;
    s->before = before;
    s->ply = steps[before].ply + 1;
    s->main_ply = item->depth ? steps[before].main_ply : s->ply;
    size_t *link = &steps[before].next;
    while (*link)
        link = &steps[*link].rival;
    *link = index;
}

/* Such as [%eval 0.3], which is for programs. */
static bool is_only_commands(const char *text)
{
    while (strncmp(text += strspn(text, " \n"), "[%", 2) == 0 && strchr(text, ']'))
        text = strchr(text, ']') + 1;
    return !*text;
}

static void add_comment(step *s, const char *text)
{
    for (int i = 0; i < MOST_COMMENTS && text; i++)
        if (!s->comments[i]) {
            s->comments[i] = text;
            text = NULL;
        }
}

step *bough_shell_steps_of(const bough_transcript *game)
{
    size_t items = 0, count = 1;
    bough_item item;
    while (bough_transcript_item(game, items, &item))
        items++;
    step *steps = bough_shell_allocate(items + 1, sizeof *steps);
    size_t latest[BOUGH_MAX_VARIATION_DEPTH + 1] = {0}; /* at each depth */
    bool has_move = true;                               /* the line that is being read */
    for (size_t i = 0; bough_transcript_item(game, i, &item); i++) {
        size_t *at = &latest[item.depth];
        if (item.kind == BOUGH_ITEM_VARIATION)
            *at = steps[at[-1]].before;
        if (item.kind == BOUGH_ITEM_MOVE) {
            link_step(steps, count, *at, &item);
            *at = count++;
        }
        if (item.kind == BOUGH_ITEM_GLYPH && has_move && !steps[*at].glyph)
            steps[*at].glyph = (uint32_t)item.value;
        if (item.kind == BOUGH_ITEM_COMMENT && !is_only_commands(item.text))
            add_comment(&steps[has_move ? *at : count], item.text);
        if (item.kind != BOUGH_ITEM_COMMENT && item.kind != BOUGH_ITEM_GLYPH)
            has_move = item.kind != BOUGH_ITEM_VARIATION;
    }
    return steps;
}

size_t bough_shell_neighbour_of(const step *steps, size_t at, bool after)
{
    size_t first = steps[steps[at].before].next;
    if (at == 0 || after)
        return at == 0 ? 0 : steps[at].rival ? steps[at].rival : first;
    size_t earlier = first;
    while (steps[earlier].rival && steps[earlier].rival != at)
        earlier = steps[earlier].rival;
    return earlier;
}

void bough_shell_go_to_step(const bough_transcript *game, const step *steps, size_t at,
                            bough_record *record)
{
    bough_move *line = bough_shell_allocate(steps[at].ply + 1, sizeof *line);
    for (size_t i = at; i; i = steps[i].before)
        line[steps[i].ply - 1] = steps[i].move;
    bough_record_restart(record, bough_shell_start_of(game));
    for (uint32_t ply = 0; ply < steps[at].ply; ply++)
        bough_shell_follow_move(record, line[ply]);
    free(line);
}
