// A class as a game, and a search that takes a millisecond of each frame. Two engines play
// Breakthrough on a small board: pawns step or capture forwards, and the first to cross wins.
#include <bough/bough.hpp>

#include <array>
#include <cstdio>

struct Breakthrough {
    static constexpr int side = 5, squares = side * side;

    std::array<int8_t, squares> board{}; // 0 for empty, or the player plus 1
    int8_t turn = 0, winner = -1;

    Breakthrough()
    {
        for (int file = 0; file < side; file++)
            at(file) = 1, at(squares - 1 - file) = 2;
    }

    int8_t &at(int square)
    {
        return board[static_cast<size_t>(square)];
    }
    int at(int square) const
    {
        return board[static_cast<size_t>(square)];
    }

    void moves(bough::MoveList &out) const
    {
        for (int from = 0; from < squares && winner < 0; from++)
            for (int aside = -1; aside <= 1 && at(from) == turn + 1; aside++) {
                int to = from + (turn ? -side : side) + aside, file = from % side + aside;
                if (file >= 0 && file < side && (aside ? at(to) != turn + 1 : !at(to)))
                    out.push_back(static_cast<unsigned>(from * squares + to));
            }
    }

    void play(bough::Move move)
    {
        int from = static_cast<int>(move) / squares, to = static_cast<int>(move) % squares;
        at(to) = at(from);
        at(from) = 0;
        if (to < side || to >= squares - side)
            winner = turn;
        turn = turn ? 0 : 1;
    }

    int player() const
    {
        return turn;
    }

    // Whoever has no move has lost.
    int result(int player) const
    {
        return player == turn ? -1 : 1;
    }
};

int main()
try {
    bough::check_game(Breakthrough());
    bough::Record<Breakthrough> game;
    bough::Engine<Breakthrough> engine;
    bough::Search search;
    search.milliseconds = 20;
    engine.begin(game, search);
    for (int frame = 1;; frame++) {
        // A real game would draw its frame here.
        std::optional<bough::Line> best = engine.step(1000);
        if (!best)
            continue;
        std::printf("Frame %d: from %d to %d\n", frame,
                    static_cast<int>(best->move) / Breakthrough::squares,
                    static_cast<int>(best->move) % Breakthrough::squares);
        game.play(best->move);
        if (game.outcome().ending)
            return std::printf("Player %d wins.\n", game.outcome().winner) < 0;
        engine.begin(game, search);
    }
} catch (const std::exception &error) {
    std::fprintf(stderr, "frames: %s\n", error.what());
    return 1;
}
