/* Draws the text and the graph beside the board of a review. */
#include "shell/play/review.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { HEADING_ROWS = 4, GRAPH_ROWS = 4, REVIEW_ANALYSIS_ROWS = 4, EIGHTHS = 8 };

static const char *tag_or(const review *r, const char *name, const char *otherwise)
{
    const char *value = bough_transcript_tag(r->game, name);
    return value && *value ? value : otherwise;
}

static void draw_heading(const review *r, int x, int width)
{
    attrset(A_BOLD);
    if (r->number)
        bough_shell_put(0, x, width, "Game %" PRIu64 "  %s", r->number, tag_or(r, "Result", "*"));
    else
        bough_shell_put(0, x, width, "Review  %s", tag_or(r, "Result", "*"));
    attrset(A_NORMAL);
    for (int player = 0; player < 2; player++)
        bough_shell_put(1 + player, x, width, "%s: %s", bough_shell_player_name(player),
                        tag_or(r, bough_shell_player_name(player), "?"));
}

/* The moves that the file gives in place of the last one. */
static void draw_rivals(const review *r, int y, int x, int width)
{
    const bough_record *record = r->view->session->record;
    uint32_t plies = bough_record_plies(record);
    size_t first = bough_shell_neighbour_of(r->steps, r->at, true);
    if (first == r->at || plies == 0)
        return;
    int used = bough_shell_put(y, x, width, "Or:");
    for (size_t i = first; i != r->at && used < width;
         i = bough_shell_neighbour_of(r->steps, i, true))
        used += bough_shell_put(y, x + used, width - used, " %s",
                                bough_shell_move_label(bough_record_state_at(record, plies - 1),
                                                       r->steps[i].move, BOUGH_FOR_PEOPLE)
                                    .text);
}

static const char *bar(const review *r, int eighths)
{
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const plain[] = {" ", "_", "_", ".", ".", ":", ":", "#", "#"};
    eighths = eighths < 0 ? 0 : eighths > EIGHTHS ? EIGHTHS : eighths;
    return (r->view->session->unicode ? blocks : plain)[eighths];
}

/* The first player's share of the points along the main line, over a mark for the ply shown. */
static void draw_graph(const review *r, int y, int x, int width)
{
    const appraisal *a = &r->appraisal;
    int columns = width - 5;
    uint64_t positions = a->plies + 1;
    bough_shell_put(y, x, 4, "100%%");
    bough_shell_put(y + GRAPH_ROWS - 1, x, 4, "  0%%");
    for (int column = 0; column < columns; column++) {
        uint32_t ply = (uint32_t)((positions * (uint64_t)(column + 1) - 1) / (uint64_t)columns);
        if (ply < a->unknown)
            continue;
        int height = (int)lround(bough_shell_points_at(a, ply, 0) * GRAPH_ROWS * EIGHTHS);
        for (int row = 0; row < GRAPH_ROWS; row++)
            mvaddstr(y + GRAPH_ROWS - 1 - row, x + 5 + column, bar(r, height - row * EIGHTHS));
    }
    mvhline(y + GRAPH_ROWS, x + 5, '-', columns);
    uint64_t middle = (2 * (uint64_t)r->steps[r->at].main_ply + 1) * (uint64_t)columns;
    mvaddch(y + GRAPH_ROWS, x + 5 + (int)(middle / (2 * positions)), '^' | A_BOLD);
}

static label last_move_label(const review *r)
{
    static const char *const marks[] = {"", "!", "?", "!!", "??", "!?", "?!"};
    const bough_record *record = r->view->session->record;
    const step *here = &r->steps[r->at];
    uint32_t plies = bough_record_plies(record);
    if (plies == 0)
        return r->at ? (label){"Null move"} : (label){"Start"};
    label l;
    snprintf(
        l.text, sizeof l.text, "%.200s%s%s",
        bough_shell_numbered_move_label(bough_record_state_at(record, plies - 1), here->move).text,
        marks[here->glyph < COUNT_OF(marks) ? here->glyph : 0],
        here->ply > here->main_ply ? " (side line)" : "");
    return l;
}

static void join_comments(const step *s, char *text, size_t size)
{
    size_t length = 0;
    for (int i = 0; i < MOST_COMMENTS && s->comments[i] && length < size; i++)
        length += (size_t)snprintf(text + length, size - length, "%s ",
                                   s->comments[i] + strspn(s->comments[i], " \n"));
    for (char *end; (end = strchr(text, '\n'));)
        *end = ' ';
}

static void draw_remarks(const review *r)
{
    char text[sizeof r->view->message];
    int y = LINES - FOOTER_ROWS;
    attrset(A_BOLD);
    int used = bough_shell_put(y, 0, COLS, "%s  ", last_move_label(r).text);
    attrset(A_NORMAL);
    memcpy(text, r->view->message, sizeof text);
    if (!*text)
        join_comments(&r->steps[r->at], text, sizeof text);
    bough_text_make_printable(text);
    bough_shell_put(y + 1, 0, COLS, "%s", text + bough_shell_put(y, used, COLS - used, "%s", text));
    attrset(A_DIM);
    bough_shell_put(y + 2, 0, COLS - 1,
                    "Left Right < > step  Up Down side lines  m main line  %sv flip  q %s",
                    r->number ? "n p game  " : "", r->number ? "quit" : "back");
    attrset(A_NORMAL);
}

void bough_shell_draw_review(const review *r)
{
    const screen *v = r->view;
    int x = bough_shell_board_columns(v) + 2, width = bough_shell_panel_width(v);
    int graph_y = LINES - FOOTER_ROWS - GRAPH_ROWS - 1;
    int analysis_y = graph_y - REVIEW_ANALYSIS_ROWS - 1;
    if (width >= 12) {
        draw_heading(r, x, width);
        bough_shell_draw_move_list(v, HEADING_ROWS, x, width, analysis_y - 2 - HEADING_ROWS);
    }
    if (width >= 12 && analysis_y - 2 >= HEADING_ROWS) {
        draw_rivals(r, analysis_y - 2, x, width);
        bough_shell_draw_analysis(v, analysis_y, x, width, REVIEW_ANALYSIS_ROWS);
        draw_graph(r, graph_y, x, width);
    }
    draw_remarks(r);
}
