/* The command line: its options, its commands and their help. */
#include "shell/page/page.h"

#include <ctype.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    EVERY = 1 << 0,
    VARIANT = 1 << 1,
    POSITION = 1 << 2,
    SEARCH = 1 << 3,
    BEST = 1 << 4,
    PERFT = 1 << 5,
    REPLAY = 1 << 6,
    MATCH = 1 << 7,
    PLAY = 1 << 8,
    SELFPLAY = 1 << 9,
    TRAIN = 1 << 10,
    READS = 1 << 11,
    LEARN = 1 << 12,
    CHECK = 1 << 13,
    DATABASE = 1 << 14,
    BOOK = 1 << 15,
    SIDE = 1 << 16, /* of a match */
    REVIEW = 1 << 17,
    SOLVE = 1 << 18,
    EVAL = 1 << 19
};

#define AT(field) offsetof(settings, field)

/* clang-format off */
static bough_option options[] = {
    {"variant", NULL, "the rules (default: the first)", VARIANT, BOUGH_OPTION_CHOICE, AT(variant), 0, 0},
    {"starts", NULL, "who moves first", POSITION, BOUGH_OPTION_CHOICE, AT(starts), 0, 0},
    {"fen", "FEN", "start from this position", POSITION, BOUGH_OPTION_TEXT, AT(fen), 0, 0},
    {"moves", "\"M M\"", "after these moves", POSITION, BOUGH_OPTION_TEXT, AT(moves), 0, 0},
    {"encoding", "NAME", "of the file to read, such as CP1251, if it is not UTF-8", READS, BOUGH_OPTION_TEXT, AT(encoding), 0, 0},

    {"color", NULL, "the side you play; both or all: only people; none: watch", PLAY, BOUGH_OPTION_CHOICE, AT(color), 0, 0},
    {"clocks", "MIN+SEC", "minutes for each side, and seconds more for each move", PLAY, BOUGH_OPTION_TEXT, AT(clocks), 0, 0},
    {"game", "N", "which game of the file (default 1)", REVIEW, BOUGH_OPTION_NUMBER, AT(game), 1, UINT32_MAX},
    {"plain", NULL, "line mode, for scripts and screen readers", PLAY, BOUGH_OPTION_FLAG, AT(plain), 0, 0},
    {"ascii", NULL, "draw without Unicode", PLAY | REVIEW, BOUGH_OPTION_FLAG, AT(ascii), 0, 0},
    {"load", "FILE", "continue the first game in this file", PLAY, BOUGH_OPTION_TEXT, AT(load), 0, 0},
    {"save", "FILE", "write the game to this file", PLAY, BOUGH_OPTION_TEXT, AT(save), 0, 0},
    {"resume", NULL, "continue the last unfinished game", PLAY, BOUGH_OPTION_FLAG, AT(resume), 0, 0},

    {"first", "LIST", "one side's options, such as depth=4,level=3", MATCH, BOUGH_OPTION_TEXT, AT(first), 0, 0},
    {"second", "LIST", "the other side's; with no limit, time=10", MATCH, BOUGH_OPTION_TEXT, AT(second), 0, 0},
    {"games", "N", "how many (default 100, in whole rounds; check 200)", MATCH | CHECK, BOUGH_OPTION_NUMBER, AT(games), 1, 10000000},
    {"openings", "FILE", "start from these positions, or where these games end", MATCH, BOUGH_OPTION_TEXT, AT(openings), 0, 0},
    {"random-plies", "N", "random moves that open each game", MATCH | SELFPLAY, BOUGH_OPTION_NUMBER, AT(random_plies), 0, 100},
    {"sprt", "ELO0,ELO1", "stop when the test between these is decided", MATCH, BOUGH_OPTION_TEXT, AT(sprt), 0, 0},

    {"depth", "N", "search this many plies", SEARCH | SOLVE, BOUGH_OPTION_NUMBER, AT(depth), 1, BOUGH_MAX_DEPTH},
    {"nodes", "N", "search this many positions for a move; learn: in all, repeatably", SEARCH | SELFPLAY | LEARN, BOUGH_OPTION_NUMBER, AT(nodes), 1, UINT64_MAX},
    {"time", "MS", "search this many milliseconds", SEARCH | SOLVE, BOUGH_OPTION_NUMBER, AT(time), 0, UINT32_MAX},
    {"clock", "MS", "or share out a clock with this much on it", SEARCH, BOUGH_OPTION_NUMBER, AT(clock), 1, UINT32_MAX},
    {"increment", "MS", "which gains this much after each move", SEARCH, BOUGH_OPTION_NUMBER, AT(increment), 0, UINT32_MAX},
    {"algorithm", ALGORITHM_NAMES, "how to search (default selective)", SEARCH, BOUGH_OPTION_CHOICE, AT(algorithm), 0, 0},
    {"level", "1..10", "strength; 10 is full", SEARCH, BOUGH_OPTION_NUMBER, AT(level), 1, BOUGH_MAX_LEVEL},
    {"elo", "400..2800", "or as a rating", SEARCH, BOUGH_OPTION_NUMBER, AT(elo), BOUGH_MIN_ELO, BOUGH_MAX_ELO},
    {"seed", "N", "varies the choices, repeatably", SEARCH | MATCH | SELFPLAY | TRAIN | LEARN | CHECK, BOUGH_OPTION_NUMBER, AT(seed), 0, UINT64_MAX},
    {"threads", "N", "threads to use (default 1)", SEARCH | REVIEW | MATCH | SELFPLAY | TRAIN | LEARN | DATABASE, BOUGH_OPTION_NUMBER, AT(threads), 1, BOUGH_MAX_THREADS},
    {"hash", "MIB", "the size of the table (default 16)", SEARCH | REVIEW | SOLVE, BOUGH_OPTION_NUMBER, AT(hash), 1, 65536},
    {"network", "FILE", "use this network; train goes on from it", SEARCH | REVIEW | EVAL | SELFPLAY | TRAIN, BOUGH_OPTION_TEXT, AT(network), 0, 0},
    {"evaluation", "handwritten|learned", "which to use (default: learned, where there is a network)", SEARCH | REVIEW | EVAL | SELFPLAY, BOUGH_OPTION_CHOICE, AT(evaluation), 0, 0},
    {"database", "FOLDER", "play the endings in this database perfectly", SEARCH | REVIEW | SOLVE | SELFPLAY, BOUGH_OPTION_TEXT, AT(database), 0, 0},
    {"book", "FILE", "use this opening book", PLAY | BEST | BOOK | SIDE, BOUGH_OPTION_TEXT, AT(book), 0, 0},
    {"no-ordering", NULL, "search moves in the order in which they are listed", SEARCH, BOUGH_OPTION_FLAG, AT(no_ordering), 0, 0},
    {"without", "aspiration|killers|continuation|reductions|late-pruning|null-move|futility|exchange|singular|forced",
     "switch off one technique of selective", SEARCH, BOUGH_OPTION_CHOICE, AT(without), 0, 0},

    {"lines", "N", "how many best lines (default 1; book 4)", BEST | BOOK, BOUGH_OPTION_NUMBER, AT(lines), 1, BOUGH_MAX_LINES},
    {"json", NULL, "print one JSON object for each line", BEST, BOUGH_OPTION_FLAG, AT(json), 0, 0},
    {"tree", "FILE", "draw a small search: a picture if it ends in .svg, else for Graphviz", BEST, BOUGH_OPTION_TEXT, AT(tree), 0, 0},
    {"divide", NULL, "count for each move", PERFT, BOUGH_OPTION_FLAG, AT(divide), 0, 0},
    {"annotate", NULL, "write the games back with scores and mistakes", REPLAY, BOUGH_OPTION_FLAG, AT(annotate), 0, 0},

    {"seconds", "N", "how long this run takes (default 60)", LEARN, BOUGH_OPTION_NUMBER, AT(seconds), 1, 1000000000},
    {"positions", "N", "go on until there are this many (default 1000000; book 200)", SELFPLAY | BOOK, BOUGH_OPTION_NUMBER, AT(positions), 1, UINT64_MAX},
    {"output", "FILE", "where to write it", TRAIN | BOOK, BOUGH_OPTION_TEXT, AT(output), 0, 0},
    {"hidden", "N", "the network's size: a multiple of 32 (default 128; learn 64)", TRAIN | LEARN, BOUGH_OPTION_NUMBER, AT(hidden), 32, 1024},
    {"epochs", "N", "passes over the data (default 10)", TRAIN, BOUGH_OPTION_NUMBER, AT(epochs), 1, 100000},
    {"result-percent", "N", "the results' share against the scores' (default 10)", TRAIN, BOUGH_OPTION_NUMBER, AT(result_percent), 1, 100},
    {"rate-percent", "N", "the size of its steps; few, to refine (default 100)", TRAIN, BOUGH_OPTION_NUMBER, AT(rate_percent), 1, 1000},

    {"pieces", "N", "build the endings of up to so many", DATABASE, BOUGH_OPTION_NUMBER, AT(pieces), 1, BOUGH_MAX_SLICE_PIECES},
    {"slice", "NAME", "or only this one, and those that it leads to", DATABASE, BOUGH_OPTION_TEXT, AT(slice), 0, 0},
    {"memory", "MIB", "the most to use (default 4096)", DATABASE, BOUGH_OPTION_NUMBER, AT(memory), 1, 1 << 30},
    {"verify", NULL, "check every entry against those that its moves lead to", DATABASE, BOUGH_OPTION_FLAG, AT(verify), 0, 0},
    {"plies", "N", "how far the book goes (default 20), or the solution is printed", BOOK | SOLVE, BOUGH_OPTION_NUMBER, AT(plies), 1, 10000},
    {"least", "N", "leave out moves that weigh less; a win weighs 2, a draw 1", BOOK, BOUGH_OPTION_NUMBER, AT(least), 1, UINT32_MAX},

    {"help", NULL, "show this help", EVERY, BOUGH_OPTION_FLAG, AT(help), 0, 0},
    {"version", NULL, "show the version", EVERY, BOUGH_OPTION_FLAG, AT(version), 0, 0},
    {0},
};
/* clang-format on */

typedef struct command {
    const char *name, *operand, *help;
    unsigned groups;
    int (*run)(const settings *s);
    const bough_command *own; /* in place of `run` */
} command;

enum { PLACED = EVERY | VARIANT | POSITION };

static const command usual_commands[] = {
    {"play", NULL, "play against the engine or a person", PLACED | SEARCH | PLAY | READS,
     bough_shell_run_play, NULL},
    {"review", "FILE", "step through a game, with analysis", EVERY | VARIANT | REVIEW | READS,
     bough_shell_run_review, NULL},
    {"best", NULL, "search for the best move, for one second by default", PLACED | SEARCH | BEST,
     bough_shell_run_best, NULL},
    {"solve", NULL, "find a forced win, its keys and its whole solution", PLACED | SOLVE,
     bough_shell_run_solve, NULL},
    {"eval", NULL, "show the evaluation, term by term", PLACED | EVAL, bough_shell_run_eval, NULL},
    {"perft", "DEPTH", "count the leaves of the move tree", PLACED | PERFT, bough_shell_run_perft,
     NULL},
    {"replay", "FILE", "check the games in a file, or annotate them",
     EVERY | VARIANT | SEARCH | REPLAY | READS, bough_shell_run_replay, NULL},
    {"suite", "FILE", "run EPD tests: best move, mate distance or perft",
     EVERY | VARIANT | SEARCH | READS, bough_shell_run_suite, NULL},
    {"match", NULL, "play two settings against each other", PLACED | MATCH | READS,
     bough_shell_run_match, NULL},
    {"bench", NULL, "run a fixed search, and report its nodes and speed", EVERY | VARIANT | SEARCH,
     bough_shell_run_bench, NULL},
    {"check", NULL, "test the game's callbacks in random games", PLACED | CHECK,
     bough_shell_run_check, NULL},
    {"learn", "FOLDER", "teach the engine this game, by play against itself", PLACED | LEARN,
     bough_shell_run_learn, NULL},
    {"selfplay", "FILE", "play games to train a network on", PLACED | SELFPLAY,
     bough_shell_run_selfplay, NULL},
    {"train", "FILE...", "train a network on those games", EVERY | VARIANT | TRAIN,
     bough_shell_run_train, NULL},
    {"database", "FOLDER", "solve endings, or the whole of a small game", PLACED | DATABASE,
     bough_shell_run_database, NULL},
    {"book", "[FILE...]", "make an opening book from games, or by analysis",
     PLACED | SEARCH | BOOK | READS, bough_shell_run_book, NULL},
};

#ifdef __wasi__ /* it needs threads */
static const bough_command uci_command = {0};
#else
static const bough_command uci_command = {
    "uci", NULL, "speak the Universal Chess Interface, for a match runner", bough_run_uci};
#endif

static const bough_command page_commands[] = {
    {"page-view", NULL, "describe the board, the legal moves and the ending", bough_page_view},
    {"page-engine", "[VARIANT]", "make the engine that the page steps", bough_page_engine},
    {"page-read", "WHICH...", "list the games on standard input, or give one", bough_page_read},
    {"page-write", "[WORD...]", "print the game that these words describe", bough_page_write}};

static command command_of(const bough_command *own, unsigned groups)
{
    return (command){own->name, own->operand, own->help, groups, NULL, own};
}

/* The usual ones, the game's own and its protocol; then one with a NULL name. */
static command command_at(size_t index)
{
    if (index < COUNT_OF(usual_commands))
        return usual_commands[index];
    index -= COUNT_OF(usual_commands);
    if (uci_command.run && index-- == 0)
        return command_of(&uci_command, EVERY);
    for (const bough_command *own = bough_shell_kit.commands; own && own->name; own++)
        if (index-- == 0)
            return command_of(own, PLACED);
    return index == 0 && bough_shell_kit.protocol ? command_of(bough_shell_kit.protocol, EVERY)
                                                  : (command){0};
}

static bough_option *option_named(const char *name)
{
    bough_option *spec = options;
    while (spec->name && strcmp(spec->name, name) != 0)
        spec++;
    return spec;
}

static void fit_options_to_game(void)
{
    static label players, people;
    players = bough_shell_player_choices(false);
    people = bough_shell_player_choices(true);
    option_named("variant")->argument =
        bough_shell_kit.variants ? bough_shell_kit.variants : "none";
    option_named("variant")->groups = bough_shell_kit.variants ? VARIANT : 0;
    option_named("starts")->argument = players.text;
    option_named("starts")->groups = bough_shell_kit.give_turn ? POSITION : 0;
    option_named("color")->argument = people.text;
}

bool bough_shell_apply_search_list(char *list, settings *s)
{
    for (char *rest, *name = strtok_r(list, ", ", &rest); name;
         name = strtok_r(NULL, ", ", &rest)) {
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        name += strspn(name, "-");
        const bough_option *spec = option_named(name);
        if (!(spec->groups & (SEARCH | SIDE)))
            return !bough_usage_error("\"%s\" is not an option of the search", name);
        if (!bough_shell_apply_option(spec, value, s))
            return false;
    }
    return true;
}

static int print_command_help(const command *c)
{
    printf("Usage: %s %s%s%s [OPTION]...\n\n%c%s.\n", bough_shell_program_name, c->name,
           c->operand ? " " : "", c->operand ? c->operand : "", toupper((unsigned char)*c->help),
           c->help + (*c->help != 0));
    bough_print_options(options, c->groups);
    return BOUGH_EXIT_DONE;
}

/* The last one of a name wins, so a usual command that a later release adds hides no game's own. */
static command find_command(const char *name)
{
    command found = {0};
    for (size_t i = 0; i < COUNT_OF(page_commands); i++)
        found = strcmp(page_commands[i].name, name) == 0 ? command_of(&page_commands[i], PLACED)
                                                         : found;
    for (size_t i = 0; command_at(i).name; i++)
        found = strcmp(command_at(i).name, name) == 0 ? command_at(i) : found;
    return found;
}

static int print_help(void)
{
    printf("Usage: %s [COMMAND] [OPTION]...\n\nCommands:\n", bough_shell_program_name);
    command c;
    for (size_t i = 0; (c = command_at(i)).name; i++)
        if (find_command(c.name).own == c.own)
            printf("  %-8s %-9s %s\n", c.name, c.operand ? c.operand : "", c.help);
    printf("\nWith no command it plays%s%s.\n"
           "'%s COMMAND --help' lists a command's options. A FILE of - is standard input.\n",
           bough_shell_kit.protocol ? " on a terminal, and otherwise speaks " : "",
           bough_shell_kit.protocol ? bough_shell_kit.protocol->name : "",
           bough_shell_program_name);
    return BOUGH_EXIT_DONE;
}

static int run_own(const bough_command *own, const settings *s)
{
    bough_record *record = bough_shell_record_from(s);
    int status = record ? own->run(record, s->operands) : BOUGH_EXIT_FAILED;
    bough_record_destroy(record);
    return status;
}

static int run_command(const command *c, settings *s, uint64_t seen, char **operands)
{
    for (int i = 0; options[i].name; i++)
        if ((seen >> i & 1) && !(options[i].groups & c->groups))
            return bough_usage_error("%s has no option --%s", c->name, options[i].name);
    s->operands = operands;
    if (c->operand && (s->operand = *operands))
        operands++;
    else if (c->operand && *c->operand != '[')
        return bough_usage_error("%s needs a %s", c->name, c->operand);
    if (*operands && !(c->operand && strstr(c->operand, "...")))
        return bough_usage_error("%s does not expect \"%s\"", c->name, *operands);
    return c->own ? run_own(c->own, s) : c->run(s);
}

static int obey_arguments(int argc, char **argv)
{
    settings s = {0};
    uint64_t seen;
    int first = bough_parse_options(options, argc, argv, &s, &seen);
    if (first < 0)
        return BOUGH_EXIT_USAGE;
    /* A protocol takes no options, so any option means that a person wants to play. */
    bool plays = !bough_shell_kit.protocol || seen || is_on_terminal();
    bool is_named = first < argc;
    command c = find_command(is_named ? argv[first]
                             : plays  ? "play"
                                      : bough_shell_kit.protocol->name);
    if (!c.name)
        return bough_usage_error("unknown command \"%s\"", argv[first]);
    if (s.help)
        return is_named ? print_command_help(&c) : print_help();
    if (s.version)
        return printf("%s %s\n", bough_shell_program_name, bough_version()) < 0;
    return run_command(&c, &s, seen, argv + first + is_named);
}

int bough_main(const bough_kit *given, int argc, char **argv)
{
    const char *name = argc > 0 ? argv[0] : "bough";
    while (strpbrk(name, "/\\"))
        name = strpbrk(name, "/\\") + 1;
    bough_console_begin(name);
    if (!bough_shell_adopt_kit(given))
        return BOUGH_EXIT_FAILED;
    fit_options_to_game();
    return bough_console_end(obey_arguments(argc, argv));
}
