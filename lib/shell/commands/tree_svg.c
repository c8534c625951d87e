/* A search tree as a textbook draws it: from the top down, and from left to right in the order of
 * the search, with each node's window and the moves that were cut off. */
#include "shell/commands/tree.h"

#include <stdlib.h>
#include <string.h>

/* In pixels. */
enum { LETTER = 8, GAP = 8, LINE = 15, ROW = 112, TOP = 100, MARGIN = 16, LEAST_WIDTH = 600 };
enum { BOX_HEIGHT = 26, MOST_STACKS = 3 /* of the names that one node has cut off */ };

/* Where a node and all below it go. */
typedef struct place {
    int left, width;
    int x;     /* of its own middle */
    int below; /* the width that its children have taken so far */
    bough_move *cut;
    int cut_count, stack_width;
    bool has_child, has_bounded_child;
} place;

typedef struct picture {
    const tree *tree;
    place *places;
    FILE *out;
    bool has_windows;
    int height, cut_count;
} picture;

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static int width_of(const char *text)
{
    int letters = 0;
    for (; *text; text++)
        letters += (*text & 0xc0) != 0x80;
    return letters * LETTER;
}

static int top_of(const tree_node *node)
{
    return TOP + (int)node->event.ply * ROW;
}

/* Whole numbers are written as a textbook has them, without a plus. */
static label bare(label l)
{
    if (l.text[0] == '+' && !bough_shell_kit.score_unit)
        memmove(l.text, l.text + 1, strlen(l.text));
    return l;
}

/* A value outside the window is exact all the same, if every move was searched exactly. */
static bool is_bound(const picture *p, int index)
{
    const bough_trace_event *e = &p->tree->nodes[index].event;
    const place *at = &p->places[index];
    return (e->bound == BOUGH_AT_LEAST || e->bound == BOUGH_AT_MOST) &&
           (e->skipped || !at->has_child || at->has_bounded_child);
}

static label value_of(const picture *p, int index)
{
    const tree_node *node = &p->tree->nodes[index];
    bool is_lower = (node->event.bound == BOUGH_AT_LEAST) == node->maximises;
    const char *sign = is_lower ? "≥ " : "≤ ";
    label l;
    snprintf(l.text, sizeof l.text, "%s%.200s", is_bound(p, index) ? sign : "",
             bare(bough_shell_tree_value_label(p->tree, index)).text);
    return l;
}

/* Like the values, α and β are for the player at the root. */
static label limit_of(const tree_node *node, bool is_beta)
{
    bough_score mover_limit = is_beta == node->maximises ? node->event.beta : node->event.alpha;
    bough_line limit = {.score = node->maximises ? mover_limit : -mover_limit};
    if (abs(limit.score) == BOUGH_SCORE_MAX)
        limit.verdict = limit.score > 0 ? BOUGH_WIN : BOUGH_LOSS;
    const char *endless = is_beta ? "∞" : "−∞";
    label l;
    snprintf(l.text, sizeof l.text, "%s %.200s", is_beta ? "β" : "α",
             abs(limit.score) == BOUGH_UNBOUNDED ? endless
                                                 : bare(bough_shell_score_label(&limit, 1)).text);
    return l;
}

static bool was_searched(const tree *t, int index, bough_move move)
{
    for (int i = index + 1; i < t->count && t->nodes[i].parent >= index; i++)
        if (t->nodes[i].parent == index && !t->nodes[i].event.passed &&
            t->nodes[i].event.move == move)
            return true;
    return false;
}

static void find_cut_moves(picture *p, int index)
{
    const void *state = p->tree->nodes[index].event.state;
    place *at = &p->places[index];
    int count = bough_shell_list_legal_moves(state, &at->cut);
    for (int i = 0; i < count; i++)
        if (!was_searched(p->tree, index, at->cut[i])) {
            label name = bough_shell_move_label(state, at->cut[i], BOUGH_FOR_PEOPLE);
            at->stack_width =
                larger(at->stack_width, larger(width_of(name.text), 3 * LETTER) + GAP);
            at->cut[at->cut_count++] = at->cut[i];
        }
    p->cut_count += at->cut_count;
}

static int stack_height(const place *at)
{
    return (at->cut_count + MOST_STACKS - 1) / MOST_STACKS;
}

static int stack_count(const place *at)
{
    return at->cut_count ? (at->cut_count - 1) / stack_height(at) + 1 : 0;
}

static int box_width(const picture *p, int index)
{
    return larger(width_of(value_of(p, index).text) + 2 * GAP, 4 * LETTER);
}

static int own_width(const picture *p, int index)
{
    const tree_node *node = &p->tree->nodes[index];
    int width = larger(box_width(p, index),
                       index ? width_of(bough_shell_tree_move_label(p->tree, index).text) : 0);
    for (int is_beta = 0; is_beta < 2 && p->has_windows; is_beta++)
        width = larger(width, width_of(limit_of(node, is_beta).text));
    return width + 2 * GAP;
}

/* Children come after their parents, so going backwards has each one's width ready. */
static void measure(picture *p)
{
    for (int i = p->tree->count - 1; i >= 0; i--) {
        const tree_node *node = &p->tree->nodes[i];
        place *at = &p->places[i];
        if (node->event.skipped)
            find_cut_moves(p, i);
        int children = at->width + stack_count(at) * at->stack_width;
        at->width = larger(children, own_width(p, i));
        at->below = (at->width - children) / 2;
        if (i > 0) {
            place *parent = &p->places[node->parent];
            parent->width += at->width;
            parent->has_child = true;
            parent->has_bounded_child |= is_bound(p, i);
        }
        int rows = at->cut_count ? ROW + LINE * stack_height(at) : BOX_HEIGHT + 2 * LINE;
        p->height = larger(p->height, top_of(node) + rows + MARGIN);
    }
}

static void lay_out(picture *p, int width)
{
    for (int i = 0; i < p->tree->count; i++) {
        place *at = &p->places[i];
        place *parent = i ? &p->places[p->tree->nodes[i].parent] : NULL;
        at->left = parent ? parent->left + parent->below : (width - at->width) / 2;
        at->x = at->left + at->width / 2;
        if (parent)
            parent->below += at->width;
    }
}

static void draw_text(const picture *p, int x, int y, const char *style, const char *text)
{
    fprintf(p->out, "<text x='%d' y='%d' class='%s'>", x, y, style);
    for (; *text; text++)
        fprintf(p->out, strchr("<>&", *text) ? "&#%d;" : "%c", *text);
    fputs("</text>\n", p->out);
}

/* It runs from below the parent's texts to above the child's name. */
static void draw_edge(const picture *p, int parent, int x, const char *style)
{
    int y = top_of(&p->tree->nodes[parent]);
    fprintf(p->out, "<path d='M%d %dL%d %d' class='%s'/>\n", p->places[parent].x,
            y + BOX_HEIGHT + (p->has_windows ? 2 * LINE + 4 : 0), x, y + ROW - LINE - 4, style);
}

static void draw_cut_moves(const picture *p, int index)
{
    const tree_node *node = &p->tree->nodes[index];
    const place *at = &p->places[index];
    for (int i = 0; i < at->cut_count; i++) {
        int stack = i / stack_height(at), line = i % stack_height(at);
        int x = at->left + at->below + stack * at->stack_width + at->stack_width / 2;
        if (line == 0)
            draw_edge(p, index, x, "cut");
        draw_text(p, x, top_of(node) + ROW - 5 + line * LINE, "cut",
                  bough_shell_move_label(node->event.state, at->cut[i], BOUGH_FOR_PEOPLE).text);
    }
}

static void draw_node(const picture *p, int index)
{
    const tree_node *node = &p->tree->nodes[index];
    const char *style = node->on_best_line ? "best" : "plain";
    int x = p->places[index].x, y = top_of(node), width = box_width(p, index);
    if (index > 0) {
        draw_edge(p, node->parent, x, style);
        draw_text(p, x, y - 5, style, bough_shell_tree_move_label(p->tree, index).text);
    }
    fprintf(p->out, "<rect x='%d' y='%d' width='%d' height='%d' rx='%d' fill='%s' class='%s'/>\n",
            x - width / 2, y, width, BOX_HEIGHT, node->maximises ? 0 : BOX_HEIGHT / 2,
            node->maximises ? "#fff" : "#e4e4e4", style);
    draw_text(p, x, y + BOX_HEIGHT - 8, "value", value_of(p, index).text);
    for (int is_beta = 0; is_beta < 2 && p->has_windows; is_beta++)
        draw_text(p, x, y + BOX_HEIGHT + LINE * (1 + is_beta) - 1, "window",
                  limit_of(node, is_beta).text);
    draw_cut_moves(p, index);
}

static void draw_caption(const picture *p, int x)
{
    char text[2 * TEXT_SIZE];
    snprintf(text, sizeof text, "%d positions searched, %d %s cut off", p->tree->count,
             p->cut_count, p->cut_count == 1 ? "move" : "moves");
    draw_text(p, x, 28, "title", text);
    snprintf(text, sizeof text, "Values are for %s, who moves in the boxes. The best line is blue.",
             bough_shell_player_name(p->tree->player));
    bough_text_make_printable(text);
    draw_text(p, x, 52, "plain", text);
    if (p->has_windows)
        draw_text(p, x, 70, "plain",
                  "The search goes from left to right. α and β are as it arrives at each node.");
}

static const char styles[] =
    "<style>text{font:13px sans-serif;text-anchor:middle;fill:#222}path,rect{stroke:#666}\n"
    ".title{font-size:18px}.value{font-size:14px;font-weight:bold}.window{fill:#555}\n"
    "text.best{fill:#1455c0}path.best,rect.best{stroke:#1455c0;stroke-width:2.5}\n"
    "text.cut{fill:#c02020}path.cut{stroke:#c02020;stroke-dasharray:4 3}</style>\n";

bough_status bough_shell_tree_write_svg(void *user, void *file, bough_error *error)
{
    (void)error;
    const tree *t = user;
    picture p = {t, bough_shell_allocate((size_t)t->count + 1, sizeof *p.places), file,
                 .height = TOP};
    for (int i = 0; i < t->count; i++)
        p.has_windows |= t->nodes[i].event.beta - t->nodes[i].event.alpha < 2 * BOUGH_UNBOUNDED;
    measure(&p);
    int width = larger(p.places[0].width + 2 * MARGIN, LEAST_WIDTH);
    lay_out(&p, width);
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'>\n"
            "%s<path d='M0 0H%dV%dH0z' fill='#fff' style='stroke:none'/>\n",
            width, p.height, width, p.height, styles, width, p.height);
    draw_caption(&p, width / 2);
    for (int i = 0; i < t->count; i++) {
        draw_node(&p, i);
        free(p.places[i].cut);
    }
    fputs("</svg>\n", file);
    free(p.places);
    return BOUGH_OK;
}
