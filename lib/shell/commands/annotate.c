/* replay --annotate: adds a score to every move of the main line, a mark and a better line to each
 * mistake, and each player's accuracy. All that the game already holds is kept. */
#include "shell/commands/appraisal.h"
#include "shell/commands/commands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MS = 100, POOR = 2, BLUNDER = 4, DUBIOUS = 6 };

/* How much of the game's points a move must throw away to earn each mark. */
static const double dubious_loss = 0.08, poor_loss = 0.15, blunder_loss = 0.25;

typedef struct annotator {
    appraisal appraisal;
    bough_transcript *out;
    bough_error error;
} annotator;

/* What the file already says of a move. */
typedef struct notes {
    bool has_mark, has_score, has_better_line;
} notes;

/* The glyph that a move has earned, or 0. */
static uint32_t mark_at(const annotator *n, uint32_t ply)
{
    double loss = bough_shell_loss_at(&n->appraisal, ply);
    if (loss < poor_loss)
        return loss < dubious_loss ? 0 : DUBIOUS;
    return loss < blunder_loss ? POOR : BLUNDER;
}

static bough_status add(annotator *n, uint32_t kind, uint64_t value, const char *text)
{
    return bough_transcript_append(n->out, kind, value, text, &n->error);
}

static bough_status set_players_tag(annotator *n, int player, const char *what, const char *value)
{
    char name[TEXT_SIZE];
    snprintf(name, sizeof name, "%s%s", bough_shell_player_name(player), what);
    return bough_transcript_set_tag(n->out, name, value, &n->error);
}

/* A move's accuracy halves with each `poor_loss`. A player's is the mean of their moves'. */
static bough_status add_summary(annotator *n, int player)
{
    unsigned marks[DUBIOUS + 1] = {0}, moves = 0;
    double accuracy = 0;
    for (uint32_t ply = 0; ply < n->appraisal.plies; ply++)
        if (n->appraisal.opinions[ply].mover == player && !n->appraisal.opinions[ply].is_null) {
            accuracy += 100 * exp2(-bough_shell_loss_at(&n->appraisal, ply) / poor_loss);
            marks[mark_at(n, ply)]++;
            moves++;
        }
    if (moves == 0)
        return BOUGH_OK;
    char percent[16], mistakes[64];
    snprintf(percent, sizeof percent, "%.0f%%", accuracy / moves);
    snprintf(mistakes, sizeof mistakes, "%u ?!, %u ?, %u ??", marks[DUBIOUS], marks[POOR],
             marks[BLUNDER]);
    bough_status status = set_players_tag(n, player, "Accuracy", percent);
    return status ? status : set_players_tag(n, player, "Mistakes", mistakes);
}

static bough_status add_tags(annotator *n)
{
    const bough_transcript *game = n->appraisal.game;
    bough_status status = bough_transcript_set_start(n->out, bough_shell_start_of(game),
                                                     bough_shell_kit.game->state_size, &n->error);
    const char *name;
    for (uint32_t i = 0; !status && (name = bough_transcript_tag_name(game, i)); i++)
        status =
            bough_transcript_set_tag(n->out, name, bough_transcript_tag(game, name), &n->error);
    for (int player = 0; player < 2 && !status; player++)
        status = add_summary(n, player);
    return status;
}

/* Scores are for the first player, as the [%eval] command of PGN comments. */
static bough_status add_score(annotator *n, const opinion *o)
{
    char comment[64];
    int sign = o->mover == 0 ? 1 : -1;
    if (o->win_in)
        snprintf(comment, sizeof comment, "[%%eval #%d]", sign * (o->win_in + (o->win_in > 0)) / 2);
    else
        snprintf(comment, sizeof comment, "[%%eval %.2f]",
                 (double)(sign * o->score) /
                     (bough_shell_kit.score_unit > 0 ? bough_shell_kit.score_unit : 1));
    return o->length ? add(n, BOUGH_ITEM_COMMENT, 0, comment) : BOUGH_OK;
}

static bough_status add_better_line(annotator *n, const opinion *o)
{
    bough_status status = add(n, BOUGH_ITEM_VARIATION, 0, NULL);
    for (uint32_t i = 0; i < o->length && !status; i++)
        status = add(n, BOUGH_ITEM_MOVE, o->best[i], NULL);
    return status ? status : add(n, BOUGH_ITEM_VARIATION_END, 0, NULL);
}

static bool is_main_move(const bough_item *item)
{
    return item->kind == BOUGH_ITEM_MOVE && item->depth == 0;
}

/* Reads from `at` up to the next move of the main line. */
static notes notes_at(const bough_transcript *game, size_t at, bough_move best)
{
    notes found = {0};
    bool begins_line = false;
    bough_item item;
    for (size_t i = at; bough_transcript_item(game, i, &item) && !is_main_move(&item); i++) {
        found.has_mark |= item.kind == BOUGH_ITEM_GLYPH && item.depth == 0 && item.value <= DUBIOUS;
        found.has_score |=
            item.kind == BOUGH_ITEM_COMMENT && item.depth == 0 && strstr(item.text, "[%eval");
        if (item.kind == BOUGH_ITEM_MOVE)
            found.has_better_line |= begins_line && item.value == best;
        if (item.kind == BOUGH_ITEM_MOVE || item.kind == BOUGH_ITEM_VARIATION)
            begins_line = item.kind == BOUGH_ITEM_VARIATION && item.depth == 1;
    }
    return found;
}

/* Copies items from `*at`, up to the next move of the main line or the first that is too deep. */
static bough_status copy_notes(annotator *n, size_t *at, uint32_t deepest)
{
    bough_status status = BOUGH_OK;
    bough_item item;
    for (; !status && bough_transcript_item(n->appraisal.game, *at, &item) &&
           !is_main_move(&item) && item.depth <= deepest;
         ++*at)
        status = add(n, item.kind, item.value, item.text);
    return status;
}

static bough_status copy_move(annotator *n, uint32_t ply, size_t *at)
{
    const opinion *o = &n->appraisal.opinions[ply];
    notes has = notes_at(n->appraisal.game, ++*at, o->best[0]);
    uint32_t mark = has.has_mark ? 0 : mark_at(n, ply);
    bough_status status = add(n, BOUGH_ITEM_MOVE, o->played, NULL);
    if (!status && mark)
        status = add(n, BOUGH_ITEM_GLYPH, mark, NULL);
    if (!status && !(status = copy_notes(n, at, 0)) && !has.has_score)
        status = add_score(n, o + 1);
    if (!status && mark && !has.has_better_line)
        status = add_better_line(n, o);
    return status ? status : copy_notes(n, at, UINT32_MAX);
}

static bough_status annotate(annotator *n, const analyst *a)
{
    bough_status status = BOUGH_OK;
    while (!status && n->appraisal.unknown > 0) {
        bough_show_progress(-1, "annotating ply %u", n->appraisal.unknown - 1);
        status =
            bough_shell_appraise_next(&n->appraisal, a->engine, a->record,
                                      bough_shell_search_from(a->settings, DEFAULT_MS), &n->error);
    }
    bough_clear_progress();
    size_t at = 0;
    if (!status && !(status = add_tags(n)))
        status = copy_notes(n, &at, UINT32_MAX);
    for (uint32_t ply = 0; !status && ply < n->appraisal.plies; ply++)
        status = copy_move(n, ply, &at);
    return status;
}

bool bough_shell_annotate_game(analyst *a, const bough_transcript *game)
{
    if (!bough_analyst_begin(a, bough_shell_start_of(game)))
        return false;
    annotator n = {.appraisal = bough_shell_appraisal_of(game)};
    bough_status status = bough_transcript_create(NULL, &n.out, &n.error);
    if (!status && !(status = annotate(&n, a)))
        status = bough_shell_kit.write_game(n.out, bough_write_file, stdout, &n.error);
    bough_transcript_destroy(n.out);
    free(n.appraisal.opinions);
    return !status || !bough_complain("%s", n.error.message);
}
