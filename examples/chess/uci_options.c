#include "chess/uci_options.h"

#include "chess/syzygy.h"

#include <bough/chess.h>

#include <string.h>
#include <strings.h>

static const struct spin {
    const char *name;
    uint32_t usual, least, most;
} spins[SPINS] = {
    {"Hash", 16, 1, 65536},
    {"Threads", 1, 1, BOUGH_MAX_THREADS},
    {"MultiPV", 1, 1, BOUGH_MAX_LINES},
    {"Move Overhead", 10, 0, 5000},
    {"Skill Level", BOUGH_MAX_LEVEL, 1, BOUGH_MAX_LEVEL},
    {"UCI_Elo", 1400, BOUGH_MIN_ELO, BOUGH_MAX_ELO},
};

static void set_spin(uci *u, int index, const char *value)
{
    const struct spin *s = &spins[index];
    bough_engine_options options = u->driver.options;
    uint64_t amount;
    if (!bough_parse_number(value, s->least, s->most, &amount)) {
        driver_complain(&u->driver, "%s needs a number from %u to %u, not \"%s\"", s->name,
                        s->least, s->most, value);
        return;
    }
    u->values[index] = (uint32_t)amount;
    if (index == HASH)
        options.table_bytes = amount << 20;
    if (index == THREADS)
        options.threads = (uint32_t)amount;
    if (index == HASH || index == THREADS)
        driver_set_options(&u->driver, options);
}

static void use_evaluation(uci *u, uint32_t evaluation, const bough_network *network)
{
    bough_engine_options options = u->driver.options;
    options.evaluation = evaluation;
    options.network = network;
    driver_set_options(&u->driver, options);
}

static void choose_evaluation(uci *u, const char *name)
{
    int choice = bough_find_choice("handwritten|learned", name);
    if (choice < 0)
        driver_complain(&u->driver, "there is no evaluation \"%s\"", name);
    else
        use_evaluation(u, BOUGH_EVALUATION_HANDWRITTEN + (uint32_t)choice, u->network);
}

/* No file means the built-in network. The old network goes only once no engine uses it. */
static void load_network(uci *u, const char *path)
{
    bough_network *network = NULL;
    bough_error error;
    if (*path && strcmp(path, "<empty>") != 0 &&
        bough_network_from_file(bough_chess_game(), path, NULL, &network, &error)) {
        driver_complain(&u->driver, "%s", error.message);
        return;
    }
    use_evaluation(u, u->driver.options.evaluation, network);
    bool in_use = u->driver.options.network == network;
    bough_network_destroy(in_use ? u->network : network);
    u->network = in_use ? network : u->network;
}

static void set_chess960(uci *u, const char *value)
{
    u->chess960 = strcasecmp(value, "true") == 0;
}

static void set_own_book(uci *u, const char *value)
{
    u->uses_book = strcasecmp(value, "true") == 0;
}

static void set_limit_strength(uci *u, const char *value)
{
    u->limits_strength = strcasecmp(value, "true") == 0;
}

static void set_show_wdl(uci *u, const char *value)
{
    u->shows_chances = strcasecmp(value, "true") == 0;
}

static void clear_hash(uci *u, const char *value)
{
    (void)value;
    driver_new_game(&u->driver);
}

static void set_book_file(uci *u, const char *path)
{
    driver_set_path(&u->driver, u->driver.paths.book, path);
}

static void set_database(uci *u, const char *folder)
{
    driver_set_path(&u->driver, u->driver.paths.database, folder);
}

#if HAS_SYZYGY
static void set_syzygy_path(uci *u, const char *value)
{
    char folders[FILENAME_MAX];
    driver_set_path(&u->driver, folders, value);
    int pieces = syzygy_open(folders);
    u->driver.paths.other_tables = pieces ? syzygy_probe : NULL;
    u->driver.paths.prepare_other_tables = syzygy_probe_root;
    if (pieces)
        driver_say(&u->driver, "info string found Syzygy tables of up to %d pieces", pieces);
    else if (*folders)
        driver_complain(&u->driver, "there are no Syzygy tables in %s", folders);
}
#endif

static const struct option {
    const char *name, *type;
    void (*set)(uci *u, const char *value);
} others[] = {
    {"Ponder", "check default false", NULL},
    {"UCI_Chess960", "check default false", set_chess960},
    {"UCI_LimitStrength", "check default false", set_limit_strength},
    {"UCI_ShowWDL", "check default false", set_show_wdl},
    {"Clear Hash", "button", clear_hash},
    {"Evaluation", "combo default learned var handwritten var learned", choose_evaluation},
    {"EvalFile", "string default <empty>", load_network},
    {"OwnBook", "check default false", set_own_book},
    {"BookFile", "string default <empty>", set_book_file},
    {"Database", "string default <empty>", set_database},
#if HAS_SYZYGY
    {"SyzygyPath", "string default <empty>", set_syzygy_path},
#endif
};

void reset_options(uci *u)
{
    for (int i = 0; i < SPINS; i++)
        u->values[i] = spins[i].usual;
}

void list_options(uci *u)
{
    for (const struct spin *s = spins; s < spins + SPINS; s++)
        driver_say(&u->driver, "option name %s type spin default %u min %u max %u", s->name,
                   s->usual, s->least, s->most);
    for (const struct option *o = others; o < others + COUNT_OF(others); o++)
        driver_say(&u->driver, "option name %s type %s", o->name, o->type);
}

void set_option(uci *u, const char *name, const char *value)
{
    for (int i = 0; i < SPINS; i++)
        if (strcasecmp(name, spins[i].name) == 0) {
            set_spin(u, i, value);
            return;
        }
    for (const struct option *o = others; o < others + COUNT_OF(others); o++)
        if (strcasecmp(name, o->name) == 0) {
            if (o->set)
                o->set(u, value);
            return;
        }
    driver_complain(&u->driver, "there is no option \"%s\"", name);
}
