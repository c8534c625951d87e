/* The words between comments and brackets: move numbers, moves, glyphs and results. */
#include "common/scanner.h"

enum { LARGEST_GLYPH = 65535 }; /* PGN stops at 255, but PDN files go further */

static const struct symbol {
    const char *text;
    uint32_t glyph; /* 0 for a word that says nothing */
} symbols[] = {
    {"!", 1},    {"?", 2},    {"!!", 3},   {"??", 4},  {"!?", 5},   {"?!", 6},
    {"□", 7},    {"=", 10},   {"∞", 13},   {"~", 13},  {"+=", 14},  {"+/=", 14},
    {"⩲", 14},   {"=+", 15},  {"=/+", 15}, {"⩱", 15},  {"+/-", 16}, {"±", 16},
    {"-/+", 17}, {"∓", 17},   {"+-", 18},  {"+−", 18}, {"-+", 19},  {"−+", 19},
    {"N", 146},  {"e.p.", 0}, {"ep", 0},   {"+", 0},   {"#", 0},
};

static bool is_word(const char *word, size_t length, const char *text)
{
    return *word == *text && strncmp(word, text, length) == 0 && !text[length];
}

static const struct symbol *find_symbol(const char *word, size_t length)
{
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++)
        if (is_word(word, length, symbols[i].text))
            return &symbols[i];
    return NULL;
}

static size_t word_length(const char *word)
{
    size_t length = 1;
    for (char c; (c = word[length]); length++)
        if (!is_letter(c) && !is_digit(c) &&
            (space_length(word + length) || is_one_of(c, "{}()[;$!?*,")))
            break;
    return length;
}

/* Digits without a dot are a number only if they stand alone and no "-" follows. */
static bool scan_move_number(scanner *s)
{
    const char *after = s->at;
    uint32_t number;
    bool has_digits = read_number(&after, UINT32_MAX, &number);
    const char *dots = after;
    while (skip_prefix(&after, ".") || skip_prefix(&after, "…"))
        continue;
    if (after == dots) {
        bool joins = s->dialect->spaced_moves && is_one_of(*skip_spaces(after), "-x:");
        if (!has_digits || word_length(s->at) != (size_t)(after - s->at) || joins)
            return false;
    }
    /* Games without tags or results are told apart by a blank line and a fresh count. */
    s->ended = number == 1 && s->after_blank && s->depth == 0 && s->moves > (after - dots > 1);
    if (!s->ended)
        s->at = after;
    return true;
}

static void scan_glyph(scanner *s)
{
    const char *after = s->at + 1;
    uint32_t glyph;
    if (!read_number(&after, LARGEST_GLYPH + 1, &glyph) || glyph > LARGEST_GLYPH)
        bough_scanner_complain(s, BOUGH_ERROR_INPUT, "\"$\" needs a number from 0 to 65535");
    bough_scanner_add_token(s, BOUGH_ITEM_GLYPH, glyph);
    s->at = after;
}

static void scan_marks(scanner *s)
{
    size_t length = strspn(s->at, "!?");
    bough_scanner_add_token(s, BOUGH_ITEM_GLYPH,
                            find_symbol(s->at, length < 2 ? length : 2)->glyph);
    s->at += length;
}

/* Results as a word processor writes them. */
static const char *respelled_result(const char *word, size_t length)
{
    static const char *const spellings[][2] = {
        {"½-½", "1/2-1/2"}, {"½–½", "1/2-1/2"}, {"1/2", "1/2-1/2"}, {"1–0", "1-0"}, {"0–1", "0-1"}};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (is_word(word, length, spellings[i][0]))
            return spellings[i][1];
    return NULL;
}

/* A result inside a variation ends nothing. The tag's result stands, unless it is "*". */
static bool scan_result(scanner *s, size_t length)
{
    const char *result = respelled_result(s->at, length);
    for (const char *const *known = s->dialect->results; *known && !result; known++)
        if (is_word(s->at, length, *known))
            result = *known;
    if (!result || s->depth > 0)
        return result;
    s->has_result = true;
    const char *tagged = bough_transcript_tag(s->transcript, "Result");
    bough_error fault;
    if ((!tagged || strcmp(tagged, "*") == 0) &&
        bough_transcript_set_tag(s->transcript, "Result", result, &fault))
        bough_scanner_fail(s, &fault);
    return true;
}

/* Whether the move goes on after a space, as in "1- 7" and "32 - 28". */
static bool move_goes_on(const scanner *s, const char *end)
{
    const char *next = skip_spaces(end);
    if (!s->dialect->spaced_moves || next == end)
        return false;
    if (is_one_of(end[-1], "-x:"))
        return is_digit(*next) || (is_letter(*next) && is_digit(next[1]));
    return is_one_of(*next, "-x:") && is_digit(*skip_spaces(next + 1));
}

static void scan_move(scanner *s, size_t length)
{
    bough_scanner_add_token(s, BOUGH_ITEM_MOVE, s->out->text_size);
    s->moves += s->depth == 0;
    for (;;) {
        bough_scanner_add_text(s, s->at, length);
        s->at += length;
        if (!move_goes_on(s, s->at))
            break;
        s->at = skip_spaces(s->at);
        length = word_length(s->at);
    }
    bough_scanner_add_text(s, "", 1);
}

void bough_scan_word(scanner *s)
{
    char first = *s->at;
    if (first == '$') {
        scan_glyph(s);
    } else if (first == '!' || first == '?') {
        scan_marks(s);
    } else if (first == ',') {
        s->at++;
    } else if (is_letter(first) || !scan_move_number(s)) {
        size_t length = first == '*' ? 1 : word_length(s->at);
        bool is_plain_move = is_letter(first) && length > 1 && is_digit(s->at[length - 1]);
        const struct symbol *symbol = is_plain_move ? NULL : find_symbol(s->at, length);
        if (symbol && symbol->glyph)
            bough_scanner_add_token(s, BOUGH_ITEM_GLYPH, symbol->glyph);
        if (symbol || (!is_plain_move && scan_result(s, length)))
            s->at += length;
        else
            scan_move(s, length);
    }
}
