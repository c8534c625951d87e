/* suite: runs the tests of an EPD file. */
#include "shell/commands/commands.h"
#include "shell/describe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MS = 1000 };

typedef struct test_run {
    analyst analyst;
    const bough_transcript *test;
    const void *state;
    bough_error remark; /* what was found, or what is wrong with the test */
} test_run;

#define REMARK(t, ...) bough_fail(&(t)->remark, BOUGH_OK, __VA_ARGS__)

/* The depth of a perft operation such as "D4", or 0. */
static uint32_t perft_depth(const char *name)
{
    uint64_t depth;
    return (*name == 'D' || *name == 'd') &&
                   bough_parse_number(name + 1, 1, BOUGH_MAX_DEPTH, &depth)
               ? (uint32_t)depth
               : 0;
}

/* --depth leaves out the deeper counts. */
static bool passes_perft(test_run *t, bool *has_counts)
{
    const char *name;
    for (uint32_t i = 0; (name = bough_transcript_tag_name(t->test, i)); i++) {
        uint32_t depth = perft_depth(name);
        uint64_t leaves, expected;
        *has_counts |= depth > 0;
        if (depth == 0 || depth > value_or(t->analyst.settings->depth, BOUGH_MAX_DEPTH))
            continue;
        if (bough_perft(bough_shell_game_of(t->state), t->state, depth, NULL, &leaves, &t->remark))
            return false;
        REMARK(t, "perft %u is %" PRIu64, depth, leaves);
        if (!bough_parse_number(bough_transcript_tag(t->test, name), 0, UINT64_MAX, &expected) ||
            leaves != expected) {
            REMARK(t, "%s, not %s", t->remark.message, bough_transcript_tag(t->test, name));
            return false;
        }
    }
    return true;
}

/* Whether --depth leaves nothing of the line to test. */
static bool is_too_deep(const settings *s, const bough_transcript *test)
{
    const char *name;
    uint32_t shallowest = 0;
    for (uint32_t i = 0; (name = bough_transcript_tag_name(test, i)); i++) {
        if (bough_find_choice("bm|am|dm|ce", name) >= 0)
            return false;
        if (perft_depth(name) && (!shallowest || perft_depth(name) < shallowest))
            shallowest = perft_depth(name);
    }
    return shallowest > value_or(s->depth, BOUGH_MAX_DEPTH);
}

/* The moves to mate in a text such as "+M2" or "#-3", or 0. */
static long mate_in(const char *text)
{
    const char *mark = text ? text + strspn(text, "+-") : "";
    return *mark && strchr("M#", *mark)
               ? (long)(int16_t)strtol(mark + 1, NULL, 10) * (*text == '-' ? -1 : 1)
               : 0;
}

/* In plies, from "dm 2", "bm #2", "ce +M2" or "ce 32764", which is 32767 less the plies. Negative
 * if the mover is mated; 0 if the test names none. */
static int mate_distance(const bough_transcript *test)
{
    const char *direct = bough_transcript_tag(test, "dm");
    const char *score = bough_transcript_tag(test, "ce");
    long moves = direct ? strtol(direct, NULL, 10) : mate_in(score);
    long points = score ? strtol(score, NULL, 10) : 0;
    if (!moves)
        moves = mate_in(bough_transcript_tag(test, "bm"));
    if (!moves && (points > 32000 || points < -32000) && points < 32768 && points > -32768)
        moves = points > 0 ? (32768 - points) / 2 : -(32767 + points) / 2;
    if (moves < -BOUGH_MAX_DEPTH / 2 || moves > BOUGH_MAX_DEPTH / 2)
        return 0;
    return (int)(moves > 0 ? 2 * moves - 1 : 2 * moves);
}

/* Sets `*listed`. False if the list holds something that is not a legal move. */
static bool look_up(test_run *t, const char *list, bough_move move, bool *listed)
{
    *listed = false;
    while (list && *(list += strspn(list, " \t,+#!?"))) {
        char word[TEXT_SIZE];
        size_t length = strcspn(list, " \t,");
        snprintf(word, sizeof word, "%.*s", (int)length, list);
        list += length;
        bough_move named;
        if (bough_shell_read_move(t->state, word, &named, &t->remark))
            return false;
        *listed |= named == move;
    }
    return true;
}

/* Any mate at the right distance passes, since files list only one. */
static bool passes_search(test_run *t, int mate, const char *best_moves, const char *bad_moves)
{
    bough_search search = bough_shell_search_from(t->analyst.settings, DEFAULT_MS);
    bough_line best = {.size = sizeof best};
    bool is_best, is_bad;
    REMARK(t, "there is no engine to search with");
    if (!bough_analyst_begin(&t->analyst, t->state) ||
        bough_engine_search(t->analyst.engine, t->analyst.record, &search, &best, &t->remark) ||
        !look_up(t, mate ? NULL : best_moves, best.move, &is_best) ||
        !look_up(t, bad_moves, best.move, &is_bad))
        return false;
    REMARK(t, "%s, %s at depth %u",
           best.length ? bough_shell_move_label(t->state, best.move, BOUGH_FOR_PEOPLE).text
                       : "no move",
           bough_shell_score_label(&best, 1).text, best.depth);
    if (mate && bough_shell_win_in(&best) != mate)
        REMARK(t, "%s; expected a mate in %d", t->remark.message, (abs(mate) + 1) / 2);
    else if (is_bad || (!mate && best_moves && !is_best))
        REMARK(t, "%s; expected %s%s", t->remark.message, is_bad ? "not " : "",
               is_bad ? bad_moves : best_moves);
    else
        return true;
    return false;
}

static bool passes(test_run *t)
{
    const char *best_moves = bough_transcript_tag(t->test, "bm");
    const char *bad_moves = bough_transcript_tag(t->test, "am");
    int mate = mate_distance(t->test);
    bool has_counts = false;
    t->state = bough_shell_start_of(t->test);
    if (!passes_perft(t, &has_counts))
        return false;
    if (mate || best_moves || bad_moves)
        return passes_search(t, mate, best_moves, bad_moves);
    if (!has_counts)
        REMARK(t, "the line has no test: none of bm, am, dm, a mate in ce, or D1, D2...");
    return has_counts;
}

static void print_result(const test_run *t, const bough_input *in, bool passed)
{
    const char *id = bough_transcript_tag(t->test, "id");
    char name[TEXT_SIZE];
    if (id)
        snprintf(name, sizeof name, "%s", id);
    else
        snprintf(name, sizeof name, "line %u", bough_reader_line_number(in->reader));
    bough_text_make_printable(name);
    bough_clear_progress();
    printf("%-6s %s: %s\n", passed ? "ok" : "FAILED", name, t->remark.message);
    fflush(stdout);
}

static int run_tests(const settings *s, bough_input *in, bough_transcript *test, void *user)
{
    (void)user;
    test_run t = {.analyst.settings = s, .test = test};
    unsigned long solved = 0;
    unsigned long total = 0;
    for (bough_status read;
         !ferror(stdout) && (read = bough_shell_kit.read_test(in->reader, variant_in(s), test,
                                                              &t.remark)) != BOUGH_END;) {
        if (!read && is_too_deep(s, test)) {
            printf("skipped line %u: no count within --depth\n",
                   bough_reader_line_number(in->reader));
            continue;
        }
        total++;
        if (read) {
            bough_complain("%s: %s", in->name, t.remark.message);
            continue;
        }
        bool passed = passes(&t);
        print_result(&t, in, passed);
        solved += passed;
        bough_show_progress(-1, "solved %lu of %lu so far", solved, total);
    }
    bough_analyst_end(&t.analyst);
    bough_clear_progress();
    if (total == 0)
        bough_complain("%s holds no tests to run", in->name);
    printf("solved %lu of %lu\n", solved, total);
    return solved == total && total > 0 ? BOUGH_EXIT_DONE : BOUGH_EXIT_FAILED;
}

int bough_shell_run_suite(const settings *s)
{
    if (!bough_shell_needs("suite", bough_shell_kit.read_test, "read_test"))
        return BOUGH_EXIT_FAILED;
    return bough_shell_with_file(s, s->operand, run_tests, NULL);
}
