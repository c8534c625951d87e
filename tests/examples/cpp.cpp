// bough.hpp. Each BAD_... macro makes a game that must not compile.
#include <bough/bough.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define EXPECT(condition) \
    ((condition) ? void() : std::exit(std::printf("line %d: %s\n", __LINE__, #condition) > 0))

namespace
{

struct Surprise {
};
enum Trap { NOWHERE, IN_PLAY, IN_KEY, IN_PRIORS };
Trap trap = NOWHERE;

struct Nim {
    static constexpr const char *name = "nim";
    static constexpr uint32_t max_moves = 3;
    int stones = 10, turn = 0;

    std::vector<int> moves() const
    {
        std::vector<int> takes = {1, 2, 3};
        takes.resize(static_cast<size_t>(std::min(stones, 3)));
        return takes;
    }
    void play(bough::Move take)
    {
        spring(IN_PLAY);
        stones -= static_cast<int>(take);
        turn ^= 1;
    }
    int player() const
    {
        return turn;
    }
    int result(int player) const
    {
        return player == turn ? -1 : 1;
    }
    uint64_t key() const
    {
        return spring(IN_KEY), static_cast<uint64_t>(stones) * 2 + (turn == 1);
    }
    uint32_t priors(bough::Move) const
    {
        return spring(IN_PRIORS), 1;
    }
    void spring(Trap here) const
    {
        if (trap == here && stones < 9990)
            throw Surprise();
    }
};

// A loaded coin pays 10 one time in four, and the safe choice pays 3.
struct Wager {
    static constexpr uint32_t players = 1;
    int stage = 0, prize = 0;
    int scale = 0; // no constant, so it is none of Bough's business

    void moves(bough::MoveList &out) const
    {
        for (bough::Move move = 0; move < 2 && stage < 2; move++)
            out.push_back(move);
    }
    void play(bough::Move move)
    {
        prize = stage == 0 ? 3 : 10 * static_cast<int>(move);
        stage = stage == 0 && move == 1 ? 1 : 2;
    }
    int player() const
    {
        return stage == 1 ? BOUGH_CHANCE : 0;
    }
    int result(int) const
    {
        return prize;
    }
    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): a game has only members
    uint32_t chances(bough::Move outcome) const
    {
        return outcome ? 1 : 3;
    }
#if defined(BAD_VECTOR)
    std::vector<int> history;
#elif defined(BAD_PADDING)
    char flag = 0;
#elif defined(BAD_FRACTION)
    float evaluate(int) const
    {
        return 0.5F;
    }
#elif defined(BAD_SIGNATURE)
    int evaluate() const
    {
        return 0;
    }
#endif
};

template <class Thrown, class Call> bool throws(Call call)
{
    try {
        call();
    } catch (const Thrown &) {
        return true;
    }
    return false;
}

void games_are_played()
{
    bough::check_game(Nim());
    EXPECT(bough::best_move(Nim(), 1000) == 2);
    bough::Search exact;
    exact.algorithm = BOUGH_SOLVE;
    bough::Line best = bough::Engine<Wager>().search(bough::Record<Wager>(), exact);
    EXPECT(best.move == 0 && best.expected == 3 && best.proven);
    bough::Record<Nim> record;
    EXPECT(throws<bough::Error>([&] { record.play(4); }));
    record = bough::Record<Nim>({3, 0});
    record.play(3);
    EXPECT(record.outcome().winner == 0 && record.state().stones == 0);
}

void exceptions_cross_the_library()
{
    bough::EngineOptions two;
    two.threads = 2;
    bough::Engine<Nim> engine(two);
    bough::Search search;
    search.algorithm = BOUGH_MONTE_CARLO;
    search.nodes = 100000;
    for (Trap where : {IN_PLAY, IN_KEY, IN_PRIORS}) {
        bough::Record<Nim> record({9999, 0});
        trap = where;
        EXPECT(throws<Surprise>([&] { engine.search(record, search); }));
        EXPECT(throws<Surprise>([&] {
            for (engine.begin(record, search); !engine.step(100);)
                continue;
        }));
        trap = NOWHERE;
        EXPECT(engine.search(bough::Record<Nim>({7, 0}), search).move == 3);
    }
}

void objects_keep_what_they_need()
{
    bough::Learning briefly;
    briefly.nodes = 50000;
    bough::learn(Nim(), "lessons", 0, briefly);
    bough::EngineOptions learned;
    learned.evaluation = BOUGH_EVALUATION_LEARNED;
    bough::Engine<Nim> engine(bough::Network<Nim>("lessons/best.network"), learned);
    EXPECT(engine.search(bough::Record<Nim>(), {}).move == 2);
    EXPECT(throws<bough::Error>([] { bough::Network<Nim>("nowhere"); }));

    bough::Finder finder(bough::Grid(1, 1));
    finder = bough::Finder(bough::Grid(9, 1));
    bough::Query across;
    across.goal = {8, 0};
    EXPECT(finder.find(across).cost == 8);
    EXPECT(throws<bough::Error>([] { bough::Grid(3, 3).set({3, 3}, 1); }));
}

} // namespace

int main() // NOLINT(bugprone-exception-escape)
{
    games_are_played();
    exceptions_cross_the_library();
    objects_keep_what_they_need();
    std::puts("ok");
}
