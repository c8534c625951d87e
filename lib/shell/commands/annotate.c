/* replay --annotate: adds a score to every move of the main line, and a mark and a better line to
 * each mistake. All that the game already holds is kept. */
#include "shell/commands/commands.h"
#include "shell/describe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MS = 100, BETTER_LINE_PLIES = 6, POOR = 2, BLUNDER = 4, DUBIOUS = 6 };

/* How much of the game's points a move must throw away to earn each mark. */
static const double dubious_loss = 0.08, poor_loss = 0.15, blunder_loss = 0.25;

typedef struct annotator {
    analyst *analyst;
    bough_transcript *out;
    bough_line before, after; /* the best lines on both sides of the last move */
    uint32_t mark;            /* its glyph, or 0 */
    bool has_score;           /* from the file, which then stands */
    bool has_notes;           /* that are not yet written */
    bough_error error;
} annotator;

static bough_status analyse(annotator *n)
{
    bough_search search = search_from(n->analyst->settings, DEFAULT_MS);
    bough_outcome outcome = {.size = sizeof outcome};
    n->before = n->after;
    bough_status status =
        bough_engine_search(n->analyst->engine, n->analyst->record, &search, &n->after, &n->error);
    if (!status && !(status = bough_record_outcome(n->analyst->record, &outcome, &n->error)) &&
        outcome.ending && outcome.winner < 0)
        n->after.score = 0;
    return status;
}

/* The game's scale is the lead that wins three games in four. */
static double expected_points(const annotator *n, bough_score score)
{
    return 1 / (1 + pow(3, -(double)score / n->analyst->game->scale));
}

/* `sign` is 1 if the same player moves again, and otherwise -1. */
static uint32_t judge(const annotator *n, bough_move played, int sign)
{
    double loss = expected_points(n, n->before.score) - expected_points(n, sign * n->after.score);
    if (played == n->before.move || loss < dubious_loss)
        return 0;
    if (loss < poor_loss)
        return DUBIOUS;
    return loss < blunder_loss ? POOR : BLUNDER;
}

static bough_status add(annotator *n, uint32_t kind, uint64_t value, const char *text)
{
    return bough_transcript_append(n->out, kind, value, text, &n->error);
}

/* Scores are for the first player, as the [%eval] command of PGN comments. */
static bough_status add_notes(annotator *n)
{
    char comment[64];
    int sign = mover_in(bough_record_state(n->analyst->record)) == 0 ? 1 : -1;
    int plies = win_in(&n->after);
    if (plies)
        snprintf(comment, sizeof comment, "[%%eval #%d]", sign * (plies + (plies > 0)) / 2);
    else
        snprintf(comment, sizeof comment, "[%%eval %.2f]",
                 (double)(sign * n->after.score) / (kit.score_unit > 0 ? kit.score_unit : 1));
    n->has_notes = false;
    bough_status status =
        n->after.length && !n->has_score ? add(n, BOUGH_ITEM_COMMENT, 0, comment) : BOUGH_OK;
    if (status || !n->mark || (status = add(n, BOUGH_ITEM_VARIATION, 0, NULL)))
        return status;
    for (uint32_t i = 0; i < n->before.length && i < BETTER_LINE_PLIES && !status; i++)
        status = add(n, BOUGH_ITEM_MOVE, n->before.moves[i], NULL);
    return status ? status : add(n, BOUGH_ITEM_VARIATION_END, 0, NULL);
}

/* The game was read whole, so a move that the record refuses is a null move. */
static bough_status follow_move(annotator *n, bough_move move, bool already_marked)
{
    bough_record *record = n->analyst->record;
    void *next = copy_state(bough_record_state(record));
    int mover = mover_in(next);
    play_on(next, move);
    bool is_null = bough_record_play(record, move, NULL);
    if (is_null)
        bough_record_restart(record, next);
    int sign = mover_in(next) == mover ? 1 : -1;
    free(next);
    bough_show_progress(-1, "annotating ply %u", bough_record_plies(record));
    bough_status status = analyse(n);
    n->mark = is_null || already_marked ? 0 : judge(n, move, sign);
    n->has_notes = true;
    n->has_score = false;
    return status || !n->mark ? status : add(n, BOUGH_ITEM_GLYPH, n->mark, NULL);
}

static bough_status copy_with_notes(annotator *n, const bough_transcript *game)
{
    bough_status status =
        bough_transcript_set_start(n->out, start_of(game), n->analyst->game->state_size, &n->error);
    const char *name;
    for (uint32_t i = 0; !status && (name = bough_transcript_tag_name(game, i)); i++)
        status =
            bough_transcript_set_tag(n->out, name, bough_transcript_tag(game, name), &n->error);
    if (!status)
        status = analyse(n);
    bough_item item, next;
    for (size_t i = 0; !status && bough_transcript_item(game, i, &item); i++) {
        bool is_main_move = item.kind == BOUGH_ITEM_MOVE && item.depth == 0;
        if (n->has_notes && (is_main_move || item.depth > 0))
            status = add_notes(n);
        n->has_score |=
            item.kind == BOUGH_ITEM_COMMENT && item.depth == 0 && strstr(item.text, "[%eval");
        if (!status)
            status = add(n, item.kind, item.value, item.text);
        if (!status && is_main_move)
            status = follow_move(n, item.value,
                                 bough_transcript_item(game, i + 1, &next) &&
                                     next.kind == BOUGH_ITEM_GLYPH);
    }
    return !status && n->has_notes ? add_notes(n) : status;
}

bool annotate_game(analyst *a, const bough_transcript *game)
{
    annotator n = {.analyst = a, .after.size = sizeof n.after};
    if (!analyst_begin(a, start_of(game)))
        return false;
    bough_status status = bough_transcript_create(NULL, &n.out, &n.error);
    if (!status && !(status = copy_with_notes(&n, game))) {
        bough_clear_progress();
        status = kit.write_game(n.out, bough_write_file, stdout, &n.error);
    }
    bough_transcript_destroy(n.out);
    return !status || !bough_complain("%s", n.error.message);
}
