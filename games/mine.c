/* The gold mine as one unit. */
#include "common/one_unit.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
/* clang-format off */
#include "mine/distances.c"
#include "mine/generate.c"
#include "mine/improve.c"
#include "mine/legs.c"
#include "mine/mine.c"
#include "mine/optimal.c"
#include "mine/prove.c"
#include "mine/read.c"
#include "mine/route.c"
#include "mine/spanning.c"
#include "mine/walker.c"
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-include) */
