/* The six kinds of checkers as one unit. */
#include "common/one_unit.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
/* clang-format off */
#include "common/between.c"
#include "common/epd.c"
#include "common/replay.c"
#include "common/results.c"
#include "common/tags.c"
#include "common/tokens.c"
#include "common/variations.c"
#include "common/words.c"
#include "common/writer.c"
#include "checkers/checkers.c"
#include "checkers/fen.c"
#include "checkers/notation.c"
#include "checkers/pdn.c"
#include "checkers/routes.c"
#include "checkers/squares.c"

#define VARIANT english
#include "english.network.c"
#include "checkers/game.c"
#undef VARIANT

#define VARIANT international
#include "international.network.c"
#include "checkers/game.c"
#undef VARIANT

#define VARIANT russian
#include "russian.network.c"
#include "checkers/game.c"
#undef VARIANT

#define VARIANT brazilian
#include "brazilian.network.c"
#include "checkers/game.c"
#undef VARIANT

#define VARIANT pool
#include "pool.network.c"
#include "checkers/game.c"
#undef VARIANT

#define VARIANT italian
#include "italian.network.c"
#include "checkers/game.c"
#undef VARIANT
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-include) */
