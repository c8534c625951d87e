/* The words between comments and brackets: move numbers, moves, glyphs and results. */
#include "common/scanner.h"

enum { FORCED_GLYPH = 7, LARGEST_GLYPH = 65535 }; /* PGN stops at 255, but PDN files go further */

static const struct symbol {
    const char *text;
    uint32_t glyph; /* 0 for a word that says nothing */
} symbols[] = {
    {"!", 1},    {"?", 2},    {"!!", 3},   {"??", 4},  {"!?", 5},   {"?!", 6},  {"□", 7},
    {"=", 10},   {"∞", 13},   {"~", 13},   {"+=", 14}, {"+/=", 14}, {"⩲", 14},  {"=+", 15},
    {"=/+", 15}, {"⩱", 15},   {"+/-", 16}, {"±", 16},  {"-/+", 17}, {"∓", 17},  {"+-", 18},
    {"+−", 18},  {"-+", 19},  {"−+", 19},  {"N", 146}, {"e.p.", 0}, {"ep", 0},  {"+", 0},
    {"#", 0},    {"TN", 146}, {"‼", 3},    {"⁇", 4},   {"⁉", 5},    {"⁈", 6},   {"⨀", 22},
    {"⟳", 32},   {"↑", 36},   {"→", 40},   {"⇆", 132}, {"∆", 140},  {"⌓", 142}, {"+–", 18},
    {"–+", 19},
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

/* Games without results are told apart by a fresh count, where that cannot number the second half
 * of the first move. */
static bool begins_another_game(const scanner *s, const char *dots, const char *after)
{
    if (s->depth > 0 || s->after_blank)
        return s->depth == 0 && s->moves > (after - dots > 1);
    if (after - dots > 1 || *skip_spaces(after) == '.' || s->moves == 0)
        return false;
    if (s->moves > 1)
        return s->begins_line || (!s->has_tags && after > dots);
    return s->begins_line && !s->has_tags && s->out->count == 1;
}

/* Digits without a dot are a number only if they stand alone, no "-" follows, and they are too few
 * to be a move without its dash. */
static bool scan_move_number(scanner *s)
{
    const char *after = s->at;
    uint32_t number;
    bool has_digits = read_number(&after, UINT32_MAX, &number);
    const char *dots = after;
    while (skip_prefix(&after, ".") || skip_prefix(&after, "…"))
        continue;
    if (after == dots) {
        size_t digits = (size_t)(after - s->at);
        bool joins = s->dialect->spaced_moves && is_one_of(*skip_spaces(after), "-x:");
        bool is_move = digits == 4 || (digits == 3 && s->dialect->spaced_moves);
        if (!has_digits || word_length(s->at) != digits || joins ||
            (is_move && number != s->moves / 2 + 1))
            return false;
    }
    s->has_number = true;
    s->ended = number == 1 && begins_another_game(s, dots, after);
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

/* A result inside a variation ends nothing. In PDN, a star on a move marks it as forced. */
static bool scan_result(scanner *s)
{
    bool marks_move = *s->at == '*' && s->dialect->spaced_moves && s->moves > 0 &&
                      !s->begins_line && !is_one_of(s->at[-1], " \t})");
    const char *result = bough_scan_result(s, &s->at);
    if (marks_move && *skip_spaces(s->at))
        bough_scanner_add_token(s, BOUGH_ITEM_GLYPH, FORCED_GLYPH);
    else if (!marks_move && result && s->depth == 0)
        s->result = result;
    return result;
}

/* A stray character, such as the 0xFF that ends some old files, is no move in any language. */
static bool is_stray(const char *word, size_t length)
{
    size_t character = 1;
    while ((word[character] & 0xc0) == 0x80)
        character++;
    return (unsigned char)*word >= 0x80 && length == character;
}

/* Whether the rest of a word is a token of its own. A move's reader takes plain signs itself, and
 * an N on a pawn's last rank. */
static bool is_appendage(const scanner *s, const char *word, size_t cut, size_t length)
{
    const char *rest = word + cut;
    if (*rest == 'N' && is_one_of(rest[-1], "18") && (*word == to_lower(*word) || *word == 'P'))
        return false;
    if (find_symbol(rest, length - cut))
        return strspn(rest, "+-=/#") < length - cut && *rest != 'e';
    bool is_number = rest[s->dialect->spaced_moves ? 0 : strspn(rest, "0123456789")] == '.';
    return is_number || is_stray(rest, length - cut) || bough_scan_result(s, &rest);
}

/* A move ends at a space or a bracket, or sooner if what is glued to it is a token of its own. */
static size_t move_length(const scanner *s, const char *word, size_t length)
{
    const char *end = word + length;
    if (end[0] == '(' && is_letter(end[1]) && end[2] == ')') /* a promotion */
        return length + 3 + strspn(end + 3, "+#");
    for (size_t cut = 2; cut < length && cut < LONGEST_QUOTE; cut++) {
        char move[LONGEST_QUOTE];
        if (!is_one_of(word[cut - 1], "0123456789+#OQRBN") || !is_appendage(s, word, cut, length))
            continue;
        memcpy(move, word, cut);
        move[cut] = '\0';
        if (s->dialect->looks_like_move(move))
            return cut;
    }
    return length;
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

static void scan_symbol_or_move(scanner *s)
{
    size_t length = word_length(s->at);
    bool is_plain_move = length > 1 && is_letter(*s->at) && is_letter(s->at[length - 2]) &&
                         is_digit(s->at[length - 1]);
    const struct symbol *symbol = is_plain_move ? NULL : find_symbol(s->at, length);
    if (symbol && symbol->glyph)
        bough_scanner_add_token(s, BOUGH_ITEM_GLYPH, symbol->glyph);
    if (symbol)
        s->at += length;
    else if (is_stray(s->at, length))
        bough_skip_text(s, s->at + length);
    else
        scan_move(s,
                  is_plain_move && s->at[length] != '(' ? length : move_length(s, s->at, length));
}

void bough_scan_word(scanner *s)
{
    char first = *s->at;
    if (first == '$')
        scan_glyph(s);
    else if (first == '!' || first == '?')
        scan_marks(s);
    else if (first == ',')
        s->at++;
    else if (is_letter(first) || !(scan_result(s) || scan_move_number(s)))
        scan_symbol_or_move(s);
}
