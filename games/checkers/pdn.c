/* Checkers in files: PDN and test positions. The formats themselves are in games/common; what is
 * hard here is to tell which variant a game is. */
#include "checkers/squares.h"
#include "common/text.h"
#include "common/tokens.h"

#include <stdio.h>

static bough_status read_move(const void *state, const char *text, bough_move *move,
                              bough_error *error)
{
    return bough_checkers_read_move(state, text, move, error);
}

static int write_move(const void *state, bough_move move, char *out, int capacity)
{
    return bough_checkers_write_move(state, move, BOUGH_CHECKERS_SHORT, out, capacity);
}

static void play(void *state, bough_move move)
{
    bough_checkers_play(state, move, NULL);
}

static uint32_t move_number(const void *state, bool *second)
{
    *second = bough_checkers_player(state) != rules_of(bough_checkers_variant(state))->first_player;
    return bough_checkers_move_number(state);
}

/* Two squares, of which the first may be only a file. */
static bool looks_like_move(const char *text)
{
    const rules *r = rules_of(BOUGH_CHECKERS_INTERNATIONAL);
    int number = 1;
    bool is_file = is_one_of(to_lower(*text), "abcdefghij");
    if (!bough_checkers_scan_square(r, &text, &number))
        text += is_file;
    else if (!is_file && number == NO_SQUARE)
        return false;
    text = skip_spaces(text);
    if (!skip_joint(&text) && !is_file)
        return false;
    text = skip_spaces(text);
    return (is_file ? is_letter(*text) : is_digit(*text)) &&
           bough_checkers_scan_square(r, &text, &number) && (is_file || number != NO_SQUARE);
}

static bool add_hop(char text[LONGEST_MOVE_TEXT], const char *hop)
{
    size_t length = strlen(text);
    size_t square = strcspn(hop, "xX:-");
    if (square == 0 || square >= length || !is_one_of(text[length - square - 1], "xX:-") ||
        strncmp(text + length - square, hop, square) != 0 ||
        length + strlen(hop) >= LONGEST_MOVE_TEXT)
        return false;
    memcpy(text + length, hop + square, strlen(hop + square) + 1);
    return true;
}

static const dialect pdn = {
    .state_size = sizeof(position),
    .results =
        (const char *const[]){"1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0", "*", NULL},
    .spaced_moves = true,
    .looks_like_move = looks_like_move,
    .read_move = read_move,
    .add_hop = add_hop,
    .read_choices = bough_checkers_read_choices,
    .write_move = write_move,
    .play = play,
    .move_number = move_number,
};

/* Where squares have letters, or the GameType names a colour, the game's own first move may be the
 * other side's. */
static void let_either_begin(const game_tokens *tokens, position *start)
{
    const char *first = bough_first_move(tokens);
    position other = *start;
    other.side = !other.side;
    if (first && read_move(start, first, &(bough_move){0}, NULL) &&
        !read_move(&other, first, &(bough_move){0}, NULL))
        *start = other;
}

/* Plays the game as one variant, into `out` if that is given. */
static bough_status replay(const game_tokens *tokens, const char *fen, int variant,
                           bool either_begins, bough_transcript *out, replay_report *report,
                           bough_error *error)
{
    bough_checkers_position start;
    *report = (replay_report){0};
    bough_status status = fen && *fen ? bough_checkers_read_fen(fen, variant, &start, error)
                                      : bough_checkers_start(variant, &start, error);
    if (either_begins && !(fen && *fen))
        let_either_begin(tokens, (position *)&start);
    if (!status)
        return bough_tokens_play(tokens, &pdn, &start, out, report, error);
    if (error)
        bough_fail(error, status, "in the FEN tag: %s", error->message);
    bough_error_locate(error, tokens->setup_line, 0);
    return status;
}

static bough_status read_game_type(const game_tokens *tokens, const char *tag, int *variant,
                                   bough_error *error)
{
    const char *digits = skip_spaces(tag);
    uint32_t type;
    read_number(&digits, UINT16_MAX, &type);
    for (*variant = 0; rules_of(*variant); ++*variant)
        if (rules_of(*variant)->game_type == (int)type)
            return BOUGH_OK;
    bough_fail(error, BOUGH_ERROR_INPUT,
               "GameType \"%.*s\" is not one of 20, 21, 22, 23, 25 and 26", LONGEST_QUOTE, tag);
    bough_error_locate(error, tokens->first_line, 0);
    return BOUGH_ERROR_INPUT;
}

/* Names that say nothing leave `*variant` as it is. */
static bough_status read_variant_name(const game_tokens *tokens, const char *tag, int *variant,
                                      bough_error *error)
{
    static const struct {
        const char *name;
        int variant;
    } known[] = {{"american/english", BOUGH_CHECKERS_ENGLISH},
                 {"american pool", BOUGH_CHECKERS_POOL},
                 {"american", BOUGH_CHECKERS_ENGLISH},
                 {"english", BOUGH_CHECKERS_ENGLISH},
                 {"international", BOUGH_CHECKERS_INTERNATIONAL},
                 {"russian", BOUGH_CHECKERS_RUSSIAN},
                 {"brazilian", BOUGH_CHECKERS_BRAZILIAN},
                 {"pool", BOUGH_CHECKERS_POOL},
                 {"italian", BOUGH_CHECKERS_ITALIAN},
                 {"standard", -1},
                 {"normal", -1},
                 {"from position", -1},
                 {"?", -1},
                 {"", -1}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        const char *rest = skip_spaces(tag);
        if (!skip_prefix(&rest, known[i].name))
            continue;
        rest = skip_spaces(rest);
        if (*rest && !((skip_prefix(&rest, "draughts") || skip_prefix(&rest, "checkers")) &&
                       !*skip_spaces(rest)))
            continue;
        *variant = known[i].variant < 0 ? *variant : known[i].variant;
        return BOUGH_OK;
    }
    bough_fail(
        error, BOUGH_ERROR_INPUT,
        "the variant \"%.*s\" is not English, International, Russian, Brazilian, pool or Italian",
        LONGEST_QUOTE, tag);
    bough_error_locate(error, tokens->first_line, 0);
    return BOUGH_ERROR_INPUT;
}

typedef struct evidence {
    bool algebraic, large;
} evidence;

/* In a FEN, the letters that name sides and kings are capitals. */
static void look_at_squares(const char *text, evidence *e)
{
    while (*text) {
        uint32_t number;
        e->algebraic |= *text >= 'a' && *text <= 'h' && is_digit(text[1]);
        if (skip_prefix(&text, ":h") || skip_prefix(&text, ":f"))
            read_number(&text, UINT16_MAX, &number);
        else if (read_number(&text, UINT16_MAX, &number))
            e->large |= number < 100 ? number > 32
                                     : number / 100 > 32 || (number > 999 && number % 100 > 32);
        else
            text++;
    }
}

/* The variants whose notation the game uses, likeliest first and ending with -1. */
static const int *likely_variants(const game_tokens *tokens, const char *fen)
{
    static const int large[] = {BOUGH_CHECKERS_INTERNATIONAL, -1};
    static const int algebraic[] = {BOUGH_CHECKERS_RUSSIAN, BOUGH_CHECKERS_BRAZILIAN,
                                    BOUGH_CHECKERS_ENGLISH, BOUGH_CHECKERS_POOL, -1};
    static const int numeric[] = {BOUGH_CHECKERS_ENGLISH,
                                  BOUGH_CHECKERS_ITALIAN,
                                  BOUGH_CHECKERS_POOL,
                                  BOUGH_CHECKERS_INTERNATIONAL,
                                  BOUGH_CHECKERS_RUSSIAN,
                                  BOUGH_CHECKERS_BRAZILIAN,
                                  -1};
    evidence e = {0};
    look_at_squares(fen ? fen : "", &e);
    for (size_t i = 0; i < tokens->count; i++)
        if (tokens->tokens[i].kind == BOUGH_ITEM_MOVE)
            look_at_squares(token_text(tokens, i), &e);
    if (e.large)
        return large;
    return e.algebraic ? algebraic : numeric;
}

/* The first likely variant in which the most is legal: all of the game, or its main line, or the
 * longest part of that. -1 if memory ran out. */
static int guess_variant(const game_tokens *tokens, const char *fen, uint32_t *also_fits)
{
    int best = -1;
    size_t highest = 0;
    for (const int *likely = likely_variants(tokens, fen); likely[0] >= 0; likely++) {
        replay_report report;
        bough_status status = replay(tokens, fen, *likely, false, NULL, &report, NULL);
        if (status == BOUGH_ERROR_MEMORY)
            return -1;
        size_t fit = status ? report.played : SIZE_MAX - report.blemishes;
        if (best < 0 || fit > highest) {
            best = *likely;
            highest = fit;
            *also_fits = 0;
        } else if (!status && fit == highest) {
            *also_fits |= 1U << *likely;
        }
    }
    return best;
}

static void explain_guess(int variant, bough_error *error)
{
    uint32_t line = error->line;
    uint32_t column = error->column;
    bough_fail(error, error->status,
               "%s (the game has no GameType, so its variant is unclear; %s fits best)",
               error->message, bough_checkers_game(variant)->name);
    error->line = line;
    error->column = column;
}

static bough_status play_tokens(const game_tokens *tokens, int variant, bough_transcript *game,
                                uint32_t *also_fits, bough_error *error)
{
    const char *type = bough_transcript_tag(game, "GameType");
    const char *fen = bough_transcript_tag(game, "FEN");
    const char *name = bough_transcript_tag(game, "Variant");
    const char *first = bough_first_move(tokens);
    bool either_begins = (type && strchr(type, ',')) || (first && is_letter(*first));
    if (name && read_variant_name(tokens, name, &variant, error))
        return BOUGH_ERROR_INPUT;
    if (type && *type && read_game_type(tokens, type, &variant, error))
        return BOUGH_ERROR_INPUT;
    bool guessed = variant == BOUGH_CHECKERS_ANY_VARIANT;
    if (guessed && (variant = guess_variant(tokens, fen, also_fits)) < 0)
        return bough_fail(error, BOUGH_ERROR_MEMORY, "out of memory for the game's variations");
    replay_report report;
    bough_status status =
        replay(tokens, fen, variant, either_begins && !guessed, game, &report, error);
    if (status == BOUGH_ERROR_ILLEGAL_MOVE && guessed && error)
        explain_guess(variant, error);
    return status;
}

/* Italian files name their tags in Italian. */
static bough_status translate_result(bough_transcript *game, bough_error *error)
{
    const char *result = bough_transcript_tag(game, "Result");
    const char *italian = bough_transcript_tag(game, "Risultato");
    char copy[16];
    if (!italian || (result && strcmp(result, "*") != 0) ||
        give_text(italian, copy, sizeof copy) >= (int)sizeof copy)
        return BOUGH_OK;
    return bough_transcript_set_tag(game, "Result", copy, error);
}

bough_status bough_checkers_read_pdn(bough_reader *reader, int variant, bough_transcript *game,
                                     uint32_t *also_fits, bough_error *error)
{
    if (variant != BOUGH_CHECKERS_ANY_VARIANT && !rules_of(variant))
        return bough_checkers_bad_variant(variant, error);
    game_tokens tokens;
    uint32_t others = 0;
    bough_status status = bough_tokens_read(&tokens, &pdn, reader, game, error);
    if (!status && !(status = translate_result(game, error)))
        status = play_tokens(&tokens, variant, game, &others, error);
    bough_tokens_release(&tokens);
    if (also_fits)
        *also_fits = others;
    return status;
}

bough_status bough_checkers_write_pdn(const bough_transcript *game, bough_write_fn write,
                                      void *user, bough_error *error)
{
    static const fixed_tag roster[] = {
        {"Event", "?"}, {"White", "?"}, {"Black", "?"}, {"Result", "*"}, {NULL, NULL}};
    const bough_checkers_position *start =
        game ? bough_transcript_start(game, sizeof *start) : NULL;
    if (!start || !write)
        return bough_fail(
            error, BOUGH_ERROR_ARGUMENT,
            "writing PDN needs a transcript that starts from a checkers position, and a writer");
    const position *p = inside(start);
    bough_checkers_position usual;
    char fen[BOUGH_CHECKERS_TEXT_SIZE];
    char type[16];
    bough_checkers_start(p->variant, &usual, NULL);
    bough_checkers_write_whole_fen(start, fen, sizeof fen);
    sprintf(type, "%d", rules_of(p->variant)->game_type);
    const char *given = bough_transcript_tag(game, "GameType");
    bool keeps_type =
        given && strncmp(given, type, strlen(type)) == 0 && given[strlen(type)] == ',';
    bool set_up = memcmp(&usual, start, sizeof usual) != 0;
    const fixed_tag fixed[] = {{"GameType", keeps_type ? given : type},
                               {"SetUp", set_up ? "1" : NULL},
                               {"FEN", set_up ? fen : NULL},
                               {NULL, NULL}};
    return bough_write_game(&pdn, game, roster, fixed, write, user, error);
}

/* The state comes in holding the variant. */
static bough_status read_position(const char **text, void *state, bough_error *error)
{
    return bough_checkers_scan_fen(text, rules_of(bough_checkers_variant(state)), state, error);
}

static bool looks_like_position(const char *line)
{
    const char *colon = strchr(line, ':');
    return colon && (colon == skip_spaces(line + 1) ||
                     (is_one_of(colon[1], "WB") && strchr(colon + 1, ':')));
}

bough_status bough_checkers_read_epd(bough_reader *reader, int variant, bough_transcript *test,
                                     bough_error *error)
{
    static const position_format format = {sizeof(position), looks_like_position, read_position};
    bough_checkers_position p;
    bough_status status = bough_checkers_start(variant, &p, error);
    return status ? status : bough_read_epd(reader, &format, &p, test, error);
}
