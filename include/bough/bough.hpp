// Bough for C++17: a class is a game, objects free themselves, and errors are exceptions. It covers
// the engine, learning and grids. For the rest, call the C functions with get(). See doc/cpp.md.
#ifndef BOUGH_HPP
#define BOUGH_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "bough.hpp needs C++17: compile with -std=c++17, or in CMake set CMAKE_CXX_STANDARD to 17."
#endif

#include <bough/bough.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace bough
{

using Move = bough_move; ///< A move, in the game's own encoding.
using Cell = bough_cell; ///< A cell of a grid.

/// What a failed call throws. An exception from a game's own member is thrown again as it is.
struct Error : std::runtime_error {
    /// Takes the status and the message.
    explicit Error(const bough_error &e) : std::runtime_error(e.message), status(e.status)
    {
    }
    bough_status status; ///< Such as BOUGH_ERROR_ILLEGAL_MOVE.
};

/// A C struct that begins zeroed, with its `size` set.
template <class T> struct Sized : T {
    Sized() : T{}
    {
        this->size = sizeof(T);
    }
};
using Search = Sized<bough_search>;                ///< The limits of one search.
using Line = Sized<bough_line>;                    ///< What a search found.
using Outcome = Sized<bough_outcome>;              ///< How a game ended.
using EngineOptions = Sized<bough_engine_options>; ///< An engine's threads and memory.
using Learning = Sized<bough_learning>;            ///< The options of learn().
using Query = Sized<bough_grid_query>;             ///< A question to a Finder.
using Path = Sized<bough_grid_path>;               ///< Its answer, valid until the next.

/// What a game's `moves` adds the legal moves to.
class MoveList
{
  public:
    /// Writes to `out`, and only counts the moves that do not fit.
    MoveList(Move *out, int capacity) : out_(out), capacity_(capacity)
    {
    }
    /// Adds a move.
    void push_back(Move move)
    {
        if (count_ < capacity_)
            out_[count_] = move;
        count_++;
    }
    /// How many moves have been added.
    int size() const
    {
        return count_;
    }
    /// Whether none has.
    bool empty() const
    {
        return count_ == 0;
    }

  private:
    Move *out_;
    int capacity_, count_ = 0;
};

/// \cond
namespace detail
{

// Carries the first exception that a callback throws, on any thread, past the C library.
struct Courier {
    std::atomic<bool> is_laden{false};
    std::exception_ptr exception;

    // Returns the status of a C call, unless that is an error.
    template <class Call> bough_status check(Call call)
    {
        bough_error error;
        bough_status status = call(&error);
        if (is_laden.exchange(false))
            std::rethrow_exception(exception);
        if (status != BOUGH_OK && status != BOUGH_END)
            throw Error(error);
        return status;
    }
};

template <class T> T whole(T number)
{
    static_assert(!std::is_floating_point_v<T>,
                  "Scores and weights are whole numbers, and a fraction would be lost. Multiply "
                  "it, by 100 or so, and return an int.");
    return number;
}

// A callback that cannot fail leaves that to the next one that can.
template <class Body> int32_t guard(void *user, Body body) noexcept
{
    auto *courier = static_cast<Courier *>(user);
    try {
        if (!courier->is_laden.load(std::memory_order_relaxed)) {
            if constexpr (std::is_void_v<decltype(body())>)
                return body(), 0;
            else
                return static_cast<int32_t>(whole(body()));
        }
    } catch (...) {
        if (!courier->is_laden.exchange(true))
            courier->exception = std::current_exception();
    }
    return BOUGH_CALLBACK_FAILED;
}

// Members are found by name alone, so that one with the wrong signature does not compile.
template <class G, class Find> constexpr bool has_method(Find)
{
    if constexpr (std::is_invocable_v<Find, G *>)
        return std::is_member_function_pointer_v<std::invoke_result_t<Find, G *>>;
    return false;
}

template <class G, class Find> constexpr bool has_constant(Find)
{
    if constexpr (std::is_invocable_v<Find, G *>)
        return std::is_pointer_v<std::invoke_result_t<Find, G *>>;
    return false;
}

#define BOUGH_FIND(name) \
    [](auto *g) -> decltype(&std::remove_pointer_t<decltype(g)>::name) { return nullptr; }
#define BOUGH_CONSTANT(name)                         \
    if constexpr (has_constant<G>(BOUGH_FIND(name))) \
    game.name = G::name
#define BOUGH_METHOD(name)                         \
    if constexpr (has_method<G>(BOUGH_FIND(name))) \
    game.name = Callbacks<G>::name

template <class G> struct Callbacks {
    static const G &at(const void *state)
    {
        return *static_cast<const G *>(state);
    }
    static G &at(void *state)
    {
        return *static_cast<G *>(state);
    }

    // clang-format off
    static int moves(void *u, const void *s, Move *out, int capacity) {
        return guard(u, [&] {
            MoveList list(out, capacity);
            if constexpr (std::is_invocable_v<decltype(&G::moves), const G &>)
                for (auto move : at(s).moves())
                    list.push_back(static_cast<Move>(move));
            else
                at(s).moves(list);
            return list.size();
        });
    }
    static int noisy_moves(void *u, const void *s, Move *out, int capacity) {
        return guard(u, [&] { MoveList list(out, capacity); at(s).noisy_moves(list); return list.size(); });
    }
    static int play(void *u, void *s, Move m) { return guard(u, [&] { at(s).play(m); }); }
    static int player(void *u, const void *s) { return guard(u, [&] { return at(s).player(); }); }
    static bough_score result(void *u, const void *s, int p) { return guard(u, [&] { return at(s).result(p); }); }
    static bough_score evaluate(void *u, const void *s, int p) { return guard(u, [&] { return at(s).evaluate(p); }); }
    static bough_score exchange(void *u, const void *s, Move m) { return guard(u, [&] { return at(s).exchange(m); }); }
    static int over(void *u, const void *s) { return guard(u, [&] { return at(s).over(); }); }
    static int reversible_plies(void *u, const void *s) { return guard(u, [&] { return at(s).reversible_plies(); }); }
    static int forced(void *u, const void *s) { return guard(u, [&] { return at(s).forced(); }); }
    static int pass(void *u, void *s) { return guard(u, [&] { return at(s).pass(); }); }
    static int secret_plies(void *u, const void *s) { return guard(u, [&] { return at(s).secret_plies(); }); }
    static int deal(void *u, void *s, uint64_t seed) { return guard(u, [&] { at(s).deal(seed); }); }
    static int redeal(void *u, void *s, int viewer, uint64_t seed) { return guard(u, [&] { at(s).redeal(viewer, seed); }); }
    static int features(void *u, const void *s, int p, uint16_t *out, int capacity) {
        return guard(u, [&] { return at(s).features(p, out, capacity); });
    }
    static uint64_t key(void *u, const void *s) {
        uint64_t found = 0;
        guard(u, [&] { found = at(s).key(); });
        return found;
    }
    // NOLINTNEXTLINE(readability-non-const-parameter): the game writes to them
    static void bounds(void *u, const void *s, int p, bough_score *low, bough_score *high) {
        guard(u, [&] { at(s).bounds(p, *low, *high); });
    }
    static void cells(void *u, const void *s, int p, uint8_t *out) {
        if (guard(u, [&] { at(s).cells(p, out); }))
            std::fill_n(out, G::board_width * G::board_height, 0);
    }
    static void hints(void *u, const void *s, const Move *m, int count, bough_hint *out) {
        if (guard(u, [&] { for (int i = 0; i < count; i++) out[i] = at(s).hints(m[i]); }))
            std::fill_n(out, count, bough_hint{});
    }
    static void chances(void *u, const void *s, const Move *m, int count, uint32_t *out) {
        if (guard(u, [&] { for (int i = 0; i < count; i++) out[i] = whole(at(s).chances(m[i])); }))
            std::fill_n(out, count, 1);
    }
    static void priors(void *u, const void *s, const Move *m, int count, uint32_t *out) {
        if (guard(u, [&] { for (int i = 0; i < count; i++) out[i] = whole(at(s).priors(m[i])); }))
            std::fill_n(out, count, 1);
    }
    // clang-format on
};

template <class G> bough_game describe(Courier *courier)
{
    static_assert(std::is_trivially_copyable_v<G>,
                  "Bough copies a game's state as plain bytes. Replace each std::vector, "
                  "std::string or smart pointer with a std::array, and remove virtual functions.");
    constexpr bool has_key = has_method<G>(BOUGH_FIND(key));
    static_assert(has_key || !std::is_trivially_copyable_v<G> ||
                      std::has_unique_object_representations_v<G>,
                  "This state has padding or floating-point members, so equal states may differ in "
                  "their bytes. Widen a member or add a filler, so that they leave no gaps, or "
                  "give it a member `uint64_t key() const`.");
    static_assert(!std::is_same_v<decltype(std::declval<const G &>().result(0)), bool>,
                  "result() returns an int, which is negative for a loss and 0 for a draw.");
    static_assert(alignof(G) <= 16, "A state is aligned to at most 16 bytes: remove its alignas.");
    bough_game game = Sized<bough_game>();
    game.state_size = sizeof(G);
    game.user = courier;
    game.moves = Callbacks<G>::moves;
    game.play = Callbacks<G>::play;
    game.player = Callbacks<G>::player;
    game.result = Callbacks<G>::result;
    // clang-format off
    BOUGH_METHOD(evaluate); BOUGH_METHOD(key); BOUGH_METHOD(over); BOUGH_METHOD(reversible_plies);
    BOUGH_METHOD(noisy_moves); BOUGH_METHOD(forced); BOUGH_METHOD(hints); BOUGH_METHOD(exchange);
    BOUGH_METHOD(pass); BOUGH_METHOD(bounds); BOUGH_METHOD(chances); BOUGH_METHOD(redeal);
    BOUGH_METHOD(deal); BOUGH_METHOD(secret_plies); BOUGH_METHOD(priors); BOUGH_METHOD(cells);
    BOUGH_METHOD(features);
    BOUGH_CONSTANT(name); BOUGH_CONSTANT(players); BOUGH_CONSTANT(max_moves); BOUGH_CONSTANT(flags);
    BOUGH_CONSTANT(scale); BOUGH_CONSTANT(repetitions); BOUGH_CONSTANT(claim_plies);
    BOUGH_CONSTANT(hint_slots); BOUGH_CONSTANT(board_width); BOUGH_CONSTANT(board_height);
    BOUGH_CONSTANT(cell_kinds); BOUGH_CONSTANT(feature_count);
    // clang-format on
    if (game.chances)
        game.flags |= BOUGH_HAS_CHANCE;
    return game;
}
#undef BOUGH_FIND
#undef BOUGH_CONSTANT
#undef BOUGH_METHOD

// Owns a C object, which `make` creates.
template <class T> class Owner
{
  public:
    T *get() const
    {
        return handle_.get();
    }

  protected:
    Owner(Owner &&) noexcept = default;
    // The old object goes before what it needs.
    Owner &operator=(Owner &&other) noexcept
    {
        handle_ = std::move(other.handle_);
        courier_ = std::move(other.courier_);
        needed_ = std::move(other.needed_);
        return *this;
    }

    template <class Make>
    Owner(void (*destroy)(T *), Make make, std::shared_ptr<const void> needed = nullptr)
        : needed_(std::move(needed)), handle_(nullptr, destroy)
    {
        T *made = nullptr;
        courier_->check([&](bough_error *e) {
            bough_status status = make(courier_.get(), &made, e);
            handle_.reset(made);
            return status;
        });
    }

    // Calls a C function whose first argument is the object, and whose last is the error.
    template <class F, class... Arguments> bough_status call(F function, Arguments... all) const
    {
        return courier_->check([&](bough_error *e) { return function(get(), all..., e); });
    }

  private:
    std::unique_ptr<Courier> courier_ = std::make_unique<Courier>();
    std::shared_ptr<const void> needed_; // by the object, such as a finder's grid
    std::unique_ptr<T, void (*)(T *)> handle_;
};

} // namespace detail
/// \endcond

/// A game's bough_game, for the C functions that this header does not cover.
template <class G> class Game
{
  public:
    /// Valid while this object lives.
    const bough_game *get() const
    {
        return &game_;
    }
    /// Runs `call(game, error)`, and throws what it or the game's members failed with.
    template <class Call> void call(Call call) const
    {
        courier_->check([&](bough_error *e) { return call(get(), e); });
    }

  private:
    std::unique_ptr<detail::Courier> courier_ = std::make_unique<detail::Courier>();
    bough_game game_ = detail::describe<G>(courier_.get());
};

/// Finds a move in about this time, as bough_best_move does.
template <class G> Move best_move(const G &state, uint32_t milliseconds)
{
    Move move = 0;
    Game<G>().call(
        [&](auto *g, auto *e) { return bough_best_move(g, &state, milliseconds, &move, e); });
    return move;
}

/// Throws if the game's members break their contracts, as bough_check_game finds.
template <class G> void check_game(const G &start)
{
    Game<G>().call([&](auto *g, auto *e) { return bough_check_game(g, &start, nullptr, e); });
}

/// Teaches the game, and leaves `folder`/best.network, as bough_learn does.
template <class G>
void learn(const G &start, const std::string &folder, double seconds, Learning options = {})
{
    options.folder = folder.c_str();
    options.seconds = seconds;
    Game<G>().call([&](auto *g, auto *e) { return bough_learn(g, &start, &options, e); });
}

/// A game in progress. Each member is the bough_record function of its name.
template <class G> class Record : public detail::Owner<bough_record>
{
  public:
    /// Begins a game.
    explicit Record(const G &start = {})
        : Owner(bough_record_destroy, [&](auto *courier, auto *made, auto *e) {
              bough_game game = detail::describe<G>(courier);
              return bough_record_create(&game, &start, nullptr, made, e);
          })
    {
    }
    /// The current state, valid until the record changes.
    const G &state() const
    {
        return *static_cast<const G *>(bough_record_state(get()));
    }
    /// Plays a legal move.
    void play(Move move)
    {
        call(bough_record_play, move);
    }
    /// Takes the last move back.
    void undo()
    {
        call(bough_record_undo);
    }
    /// Plays chance's moves, if it is to move.
    void roll(uint64_t &seed)
    {
        call(bough_record_roll, &seed);
    }
    /// Deals a new game.
    void deal(uint64_t seed)
    {
        call(bough_record_deal, seed);
    }
    /// Whether the game has ended, and how.
    Outcome outcome() const
    {
        Outcome outcome;
        call(bough_record_outcome, &outcome);
        return outcome;
    }
};

/// A network that learn() has made. Copies share it.
template <class G> class Network
{
  public:
    /// Loads a file, such as "folder/best.network".
    explicit Network(const std::string &path)
    {
        bough_network *made = nullptr;
        Game<G>().call([&](auto *g, auto *e) {
            return bough_network_from_file(g, path.c_str(), nullptr, &made, e);
        });
        handle_.reset(made, bough_network_destroy);
    }
    /// The C object.
    const bough_network *get() const
    {
        return handle_.get();
    }

  private:
    template <class> friend class Engine;
    std::shared_ptr<bough_network> handle_;
};

/// An engine. Each member is the bough_engine function of its name.
template <class G> class Engine : public detail::Owner<bough_engine>
{
  public:
    /// Makes an engine that searches with the game's own `evaluate`, if it has one.
    explicit Engine(const EngineOptions &options = {}) : Engine(options, nullptr)
    {
    }
    /// Makes an engine that searches with a network, and keeps that alive.
    explicit Engine(const Network<G> &network, const EngineOptions &options = {})
        : Engine(options, network.handle_)
    {
    }
    /// Searches on this thread, and returns the best line.
    Line search(const Record<G> &record, const Search &limits)
    {
        Line best;
        call(bough_engine_search, record.get(), &limits, &best);
        return best;
    }
    /// Begins a search in steps.
    void begin(const Record<G> &record, const Search &limits)
    {
        call(bough_engine_begin, record.get(), &limits);
    }
    /// Searches for about this long. Returns the best line once the search has ended.
    std::optional<Line> step(uint32_t microseconds)
    {
        Line best;
        return call(bough_engine_step, microseconds, &best) == BOUGH_END ? std::optional(best)
                                                                         : std::nullopt;
    }
    /// Ends the search as soon as it can. Any thread may call it.
    void stop()
    {
        bough_engine_stop(get());
    }
    /// Forgets what earlier searches learned.
    void clear()
    {
        call(bough_engine_clear);
    }

  private:
    Engine(EngineOptions options, const std::shared_ptr<bough_network> &network)
        : Owner(
              bough_engine_destroy,
              [&](auto *courier, auto *made, auto *e) {
                  bough_game game = detail::describe<G>(courier);
                  options.network = network ? network.get() : options.network;
                  return bough_engine_create(&game, &options, made, e);
              },
              network)
    {
    }
};

/// A tile map. Copies, and its finders, share it. Each member is the bough_grid function of its
/// name.
class Grid
{
  public:
    /// Makes a grid whose cells all cost 1.
    Grid(uint32_t width, uint32_t height, uint32_t moves = BOUGH_GRID_EIGHT)
    {
        bough_grid_options options = {sizeof options, moves, width, height, nullptr};
        bough_grid *made = nullptr;
        detail::Courier().check([&](auto *e) { return bough_grid_create(&options, &made, e); });
        handle_.reset(made, bough_grid_destroy);
    }
    /// The C object.
    bough_grid *get() const
    {
        return handle_.get();
    }
    /// What it costs to enter a cell.
    double cost(Cell cell) const
    {
        return bough_grid_cost(get(), cell);
    }
    /// Sets a cell's cost, which may be BOUGH_WALL.
    void set(Cell cell, double cost)
    {
        fill(cell, cell, cost);
    }
    /// Sets the cost of a rectangle, including both corners.
    void fill(Cell corner, Cell opposite, double cost)
    {
        detail::Courier().check(
            [&](auto *e) { return bough_grid_fill(get(), corner, opposite, cost, e); });
    }
    /// Sets a cell's terrain.
    void set_terrain(Cell cell, uint32_t terrain)
    {
        detail::Courier().check(
            [&](auto *e) { return bough_grid_set_terrain(get(), cell, terrain, e); });
    }

  private:
    friend class Finder;
    std::shared_ptr<bough_grid> handle_;
};

/// One search on a grid. Each member is the bough_grid function of its name.
class Finder : public detail::Owner<bough_grid_finder>
{
  public:
    /// Makes a finder, which keeps its grid alive.
    explicit Finder(const Grid &grid)
        : Owner(
              bough_grid_finder_destroy,
              [&](auto *, auto *made, auto *e) {
                  return bough_grid_finder_create(grid.get(), made, e);
              },
              grid.handle_)
    {
    }
    /// Finds a cheapest path.
    Path find(const Query &query)
    {
        return ask(bough_grid_find, &query);
    }
    /// Makes a flow field.
    Path flow(const Query &query)
    {
        return ask(bough_grid_flow, &query);
    }
    /// Lists the cells within the query's `max_cost`.
    Path range(const Query &query)
    {
        return ask(bough_grid_range, &query);
    }
    /// Goes on after a pause, or repairs a flow field, as bough_grid_continue does.
    Path resume()
    {
        return ask(bough_grid_continue);
    }
    /// A cell's cost in a flow field or a range, and the next step from it.
    double look_up(Cell cell, Cell *next = nullptr) const
    {
        return bough_grid_look_up(get(), cell, next);
    }

  private:
    template <class F, class... Arguments> Path ask(F function, Arguments... all)
    {
        Path path;
        call(function, all..., &path);
        return path;
    }
};

} // namespace bough

#endif
