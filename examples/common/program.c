/* The command line of bough-chess and bough-checkers. */
#include "common/commands/commands.h"

#include <stddef.h>
#include <string.h>
#include <unistd.h>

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
    READS = 1 << 11
};

#define AT(field) offsetof(settings, field)

/* clang-format off */
static option_spec options[] = {
    {"variant", NULL, "the rules (default: the first)", VARIANT, CHOICE, AT(variant), 0, 0},
    {"starts", "white|black", "who moves first", POSITION, CHOICE, AT(starts), 0, 0},
    {"fen", "FEN", "start from this position", POSITION, TEXT, AT(fen), 0, 0},
    {"moves", "\"M M\"", "after these moves", POSITION, TEXT, AT(moves), 0, 0},
    {"encoding", "NAME", "of the file to read, such as CP1251, if it is not UTF-8", READS, TEXT, AT(encoding), 0, 0},

    {"color", PEOPLE_NAMES, "the side you play; both: two people; none: watch", PLAY, CHOICE, AT(color), 0, 0},
    {"plain", NULL, "line mode, for scripts and screen readers", PLAY, FLAG, AT(plain), 0, 0},
    {"ascii", NULL, "draw without Unicode", PLAY, FLAG, AT(ascii), 0, 0},
    {"load", "FILE", "continue the first game in this file", PLAY, TEXT, AT(load), 0, 0},
    {"save", "FILE", "write the game to this file", PLAY, TEXT, AT(save), 0, 0},
    {"resume", NULL, "continue the last unfinished game", PLAY, FLAG, AT(resume), 0, 0},

    {"first", "LIST", "one side's options, such as depth=4,level=3", MATCH, TEXT, AT(first), 0, 0},
    {"second", "LIST", "the other side's; with no limit, time=10", MATCH, TEXT, AT(second), 0, 0},
    {"games", "N", "how many, in pairs (default 100)", MATCH, NUMBER, AT(games), 1, 10000000},
    {"openings", "FILE", "start from these positions, or where these games end", MATCH, TEXT, AT(openings), 0, 0},
    {"random-plies", "N", "random moves that open each game", MATCH | SELFPLAY, NUMBER, AT(random_plies), 0, 100},
    {"sprt", "ELO0,ELO1", "stop when the test between these is decided", MATCH, TEXT, AT(sprt), 0, 0},

    {"depth", "N", "search this many plies", SEARCH, NUMBER, AT(depth), 1, BOUGH_MAX_DEPTH},
    {"nodes", "N", "search this many positions for a move", SEARCH | SELFPLAY, NUMBER, AT(nodes), 1, UINT64_MAX},
    {"time", "MS", "search this many milliseconds", SEARCH, NUMBER, AT(time), 0, UINT32_MAX},
    {"clock", "MS", "or share out a clock with this much on it", SEARCH, NUMBER, AT(clock), 1, UINT32_MAX},
    {"increment", "MS", "which gains this much after each move", SEARCH, NUMBER, AT(increment), 0, UINT32_MAX},
    {"algorithm", ALGORITHM_NAMES, "how to search (default selective)", SEARCH, CHOICE, AT(algorithm), 0, 0},
    {"level", "1..10", "strength; 10 is full", SEARCH, NUMBER, AT(level), 1, BOUGH_MAX_LEVEL},
    {"seed", "N", "varies the choices, repeatably", SEARCH | MATCH | SELFPLAY | TRAIN, NUMBER, AT(seed), 0, UINT64_MAX},
    {"threads", "N", "threads to use (default 1)", SEARCH | MATCH | SELFPLAY | TRAIN, NUMBER, AT(threads), 1, BOUGH_MAX_THREADS},
    {"hash", "MIB", "the size of the table (default 16)", SEARCH, NUMBER, AT(hash), 1, 65536},
    {"network", "FILE", "use this network; train goes on from it", SEARCH | SELFPLAY | TRAIN, TEXT, AT(network), 0, 0},
    {"evaluation", "handwritten|learned", "which to use (default: learned, where there is a network)", SEARCH | SELFPLAY, CHOICE, AT(evaluation), 0, 0},
    {"no-ordering", NULL, "search moves in the order in which they are listed", SEARCH, FLAG, AT(no_ordering), 0, 0},
    {"without", "aspiration|killers|continuation|reductions|late-pruning|null-move|futility|exchange|singular|forced",
     "switch off one technique of selective", SEARCH, CHOICE, AT(without), 0, 0},

    {"lines", "N", "how many best lines (default 1)", BEST, NUMBER, AT(lines), 1, BOUGH_MAX_LINES},
    {"json", NULL, "print one JSON object for each line", BEST, FLAG, AT(json), 0, 0},
    {"tree", "FILE.dot", "draw a small search for Graphviz", BEST, TEXT, AT(tree), 0, 0},
    {"divide", NULL, "count for each move", PERFT, FLAG, AT(divide), 0, 0},
    {"annotate", NULL, "write the games back with scores and mistakes", REPLAY, FLAG, AT(annotate), 0, 0},

    {"positions", "N", "go on until the file has this many (default 1000000)", SELFPLAY, NUMBER, AT(positions), 1, UINT64_MAX},
    {"output", "FILE", "where to write the network", TRAIN, TEXT, AT(output), 0, 0},
    {"hidden", "N", "its size: a multiple of 32 (default 128)", TRAIN, NUMBER, AT(hidden), 32, 1024},
    {"epochs", "N", "passes over the data (default 10)", TRAIN, NUMBER, AT(epochs), 1, 100000},
    {"result-percent", "N", "the results' share against the scores' (default 10)", TRAIN, NUMBER, AT(result_percent), 1, 100},
    {"rate-percent", "N", "the size of its steps; few, to refine (default 100)", TRAIN, NUMBER, AT(rate_percent), 1, 1000},

    {"help", NULL, "show this help", EVERY, FLAG, AT(help), 0, 0},
    {"version", NULL, "show the version", EVERY, FLAG, AT(version), 0, 0},
    {0},
};
/* clang-format on */

typedef struct command {
    const char *name, *operand, *help;
    unsigned groups;
    int (*run)(const settings *s);
} command;

static int run_protocol(const settings *s)
{
    (void)s;
    return kit.run_protocol();
}

enum { PLACED = EVERY | VARIANT | POSITION };

static command commands[] = {
    {"play", NULL, "play against the engine or a person", PLACED | SEARCH | PLAY | READS, run_play},
    {"best", NULL, "search for the best move, for one second by default", PLACED | SEARCH | BEST,
     run_best},
    {"eval", NULL, "show the hand-written evaluation, term by term", PLACED, run_eval},
    {"perft", "DEPTH", "count the leaves of the move tree", PLACED | PERFT, run_perft},
    {"replay", "FILE", "check the games in a file, or annotate them",
     EVERY | VARIANT | SEARCH | REPLAY | READS, run_replay},
    {"suite", "FILE", "run EPD tests: best move, mate distance or perft",
     EVERY | VARIANT | SEARCH | READS, run_suite},
    {"match", NULL, "play two settings against each other", PLACED | MATCH | READS, run_match},
    {"bench", NULL, "run a fixed search, and report its nodes and speed", EVERY | VARIANT | SEARCH,
     run_bench},
    {"selfplay", "FILE", "play games to train a network on", PLACED | SELFPLAY, run_selfplay},
    {"train", "FILE...", "train a network on those games", EVERY | VARIANT | TRAIN, run_train},
    {NULL, NULL, NULL, EVERY, run_protocol},
};

static command *const protocol = &commands[COUNT_OF(commands) - 1];

static void fit_tables_to_game(void)
{
    options[0].argument = kit.variants;
    options[1].groups = kit.may_choose_starter ? POSITION : 0;
    protocol->name = kit.protocol;
    protocol->help = kit.protocol_help;
}

bool apply_search_list(char *list, settings *s)
{
    for (char *rest, *name = strtok_r(list, ", ", &rest); name;
         name = strtok_r(NULL, ", ", &rest)) {
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        name += strspn(name, "-");
        const option_spec *spec = options;
        while (spec->name && (strcmp(spec->name, name) != 0 || !(spec->groups & SEARCH)))
            spec++;
        if (!spec->name)
            return !usage_error("\"%s\" is not an option of the search", name);
        if (!apply_option(spec, value, s))
            return false;
    }
    return true;
}

static int print_help(const command *c)
{
    if (c) {
        printf("Usage: %s %s%s%s [OPTION]...\n\n%c%s.\n", program_name, c->name,
               c->operand ? " " : "", c->operand ? c->operand : "", c->help[0] - 'a' + 'A',
               c->help + 1);
        print_options(options, c->groups);
        return EXIT_DONE;
    }
    printf("Usage: %s [COMMAND] [OPTION]...\n\nCommands:\n", program_name);
    for (c = commands; c <= protocol; c++)
        printf("  %-8s %-7s %s\n", c->name, c->operand ? c->operand : "", c->help);
    printf("\nWith no command it plays on a terminal, and otherwise speaks %s.\n"
           "'%s COMMAND --help' lists a command's options. A FILE of - is standard input.\n",
           kit.protocol, program_name);
    return EXIT_DONE;
}

static const command *find_command(const char *name)
{
    for (const command *c = commands; c <= protocol; c++)
        if (strcmp(c->name, name) == 0)
            return c;
    return NULL;
}

static int run_command(const command *c, settings *s, uint64_t seen, char **operands)
{
    for (int i = 0; options[i].name; i++)
        if ((seen >> i & 1) && !(options[i].groups & c->groups))
            return usage_error("%s has no option --%s", c->name, options[i].name);
    s->operands = operands;
    if (c->operand && !(s->operand = *operands++))
        return usage_error("%s needs a %s", c->name, c->operand);
    if (*operands && !(c->operand && strstr(c->operand, "...")))
        return usage_error("%s does not expect \"%s\"", c->name, *operands);
    return c->run(s);
}

int run_program(int argc, char **argv)
{
    prepare_platform();
    fit_tables_to_game();
    settings s = {0};
    uint64_t seen;
    int first = parse_options(options, argc, argv, &s, &seen);
    if (first < 0)
        return EXIT_USAGE;
    const command *c = first < argc ? find_command(argv[first]) : NULL;
    if (first < argc && !c)
        return usage_error("unknown command \"%s\"", argv[first]);
    if (s.help)
        return finish(print_help(c));
    if (s.version)
        return finish(printf("%s %s\n", program_name, bough_version()) < 0);
    if (c)
        return finish(run_command(c, &s, seen, argv + first + 1));
    /* The protocols take no options, so any option means that a person wants to play. */
    bool plays = seen || (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO));
    return finish(run_command(plays ? commands : protocol, &s, seen, argv + first));
}
