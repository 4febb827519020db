// Every kind of value, from the host to a script and back.
#include "test/api/hosting.hpp"

#include <limits>
#include <numeric>

namespace {

enum class Team : std::int32_t { red, blue }; // NOLINT(*-enum-size): as wide as a script's int

struct Point {
    float east, north, up;
    bool operator==(const Point&) const = default;
};

struct Ball {
    bool is_moving = false;
    double mass = 0;
    Point at{};
    int unseen = 0;
    bool operator==(const Ball&) const = default;
};

struct Player {
    std::string name;
    Team team{};
    std::vector<Ball> balls;
    std::array<std::string, 2> hands;
    bool operator==(const Player&) const = default;
};

struct Label {
    std::string_view text;
};

} // namespace

template <>
inline constexpr auto sasl::describe<Team> = sasl::SameAs<int>{};
template <>
inline constexpr auto sasl::describe<Point> = sasl::SameAs<sasl::float3>{};
template <>
inline constexpr auto sasl::describe<Ball> =
    sasl::structure("Ball", sasl::field("is_moving", &Ball::is_moving),
                    sasl::field("at", &Ball::at), sasl::field("mass", &Ball::mass));
template <>
inline constexpr auto sasl::describe<Player> =
    sasl::structure("Player", sasl::field("name", &Player::name),
                    sasl::field("team", &Player::team), sasl::field("balls", &Player::balls),
                    sasl::field("hands", &Player::hands));
template <>
inline constexpr auto sasl::describe<Label> =
    sasl::structure("Label", sasl::field("text", &Label::text));

// Or a result of this type would point into memory that the script has freed.
static_assert(sasl::detail::is_view<std::vector<Label>> && !sasl::detail::is_view<Player>);

using namespace sasl;
using namespace sasl::test;

namespace {

// The value goes through every way in and out. `text` is how the script must see it.
template <class T>
void check_passing(const Options& options, const T& value, const std::string& text) {
    const Type type = type_of<T>();
    BOOST_TEST_INFO_SCOPE(type.name());
    Compiler compiler;
    compiler.define("echo", [](bool, const T& given, int) { return given; });
    compiler.define("assign", [](T& target, T given) { target = std::move(given); });
    const std::string alias =
        type.kind() == Type::Kind::array
            ? type.element().name() + " T[" + std::to_string(type.count()) + "]"
            : type.name() + " T";
    Instance script(compiler.compile("typedef " + alias + R"(;
        T kept;
        string show() { return str(kept); }
        T through(bool before, T value, int after) { return echo(before, value, after); }
        void change(inout T target) { assign(target, kept); })"),
                    options);
    script.set("kept", value);
    const std::size_t memory = script.memory_used();
    BOOST_TEST(script.function<std::string()>("show")() == text);
    BOOST_CHECK(script.get<T>("kept") == value);
    BOOST_CHECK(script.function<T(bool, T, int)>("through")(true, value, -1) == value);
    T changed{};
    script.function<void(T&)>("change")(changed);
    BOOST_CHECK(changed == value);
    BOOST_TEST(script.memory_used() == memory);
}

} // namespace

SASL_ENGINE_TEST(scalars_pass_both_ways) {
    check_passing(options, true, "true");
    check_passing(options, -7, "-7");
    check_passing(options, 4'000'000'000U, "4000000000");
    check_passing(options, std::numeric_limits<std::int64_t>::min(), "-9223372036854775808");
    check_passing(options, std::numeric_limits<std::uint64_t>::max(), "18446744073709551615");
    check_passing(options, 0.1F, "0.1");
    check_passing(options, 1e300, "1e+300");
}

SASL_ENGINE_TEST(vectors_and_matrices_pass_both_ways) {
    check_passing(options, float3{1, 2, 3}, "float3(1, 2, 3)");
    check_passing(options, Vector<bool, 3>{true, false, true}, "bool3(true, false, true)");
    check_passing(options, Matrix<double, 2, 3>{{{{1, 2, 3}, {4, 5, 6}}}},
                  "double2x3(1, 2, 3, 4, 5, 6)");
}

SASL_ENGINE_TEST(strings_lists_and_arrays_pass_both_ways) {
    const std::string text = std::string(100, 'x') + '\0' + "é";
    check_passing(options, text, text);
    check_passing(options, std::vector{true, false}, "{true, false}");
    check_passing(options, std::vector<std::vector<std::string>>{{"a", ""}, {}},
                  R"({{"a", ""}, {}})");
    std::array<int, 100> large{}; // more than a call keeps on the stack
    large.back() = 9;
    check_passing(options, large, "{" + repeat("0, ", 99) + "9}");
}

SASL_ENGINE_TEST(the_hosts_own_types_pass_both_ways) {
    check_passing(options, Team::blue, "1");
    check_passing(options, Player{"Ada", Team::blue, {{true, 2.5, {1, 2, 3}}}, {"cup", "key"}},
                  R"({"Ada", 1, {{true, float3(1, 2, 3), 2.5}}, {"cup", "key"}})");
}

SASL_ENGINE_TEST(a_narrow_result_is_not_mixed_with_the_argument_it_replaces) {
    Compiler compiler;
    compiler.define("never", [](std::int64_t) { return false; });
    compiler.define("one", [](std::int64_t) { return 1U; });
    BOOST_TEST(compiler.eval<std::int64_t>("(never(-1) ? 10 : 0) + int(never(-1)) + long(one(-1))",
                                           {}, options)
               == 1);
}

SASL_ENGINE_TEST(inout_leaves_alone_the_members_that_are_not_described) {
    const Instance script(
        Compiler().define<Ball>().compile("void grow(inout Ball ball) { ball.mass *= 2; }"),
        options);
    Ball ball{.mass = 2, .unseen = 7};
    script.function<void(Ball&)>("grow")(ball);
    BOOST_CHECK((ball == Ball{.mass = 4, .unseen = 7}));
}

SASL_ENGINE_TEST(a_reference_suits_an_out_parameter) {
    const Instance script(
        Compiler().compile(R"(void fill(out int n, out string s) { n += 1; s += "new"; })"),
        options);
    int number = 5;
    std::string text = "old";
    script.function<void(int&, std::string&)>("fill")(number, text);
    BOOST_TEST(number == 1);
    BOOST_TEST(text == "new");
}

SASL_ENGINE_TEST(a_span_sees_the_scripts_own_list) {
    Compiler compiler;
    compiler.define("count_up",
                    [](std::span<int> items) { std::iota(items.begin(), items.end(), 1); });
    compiler.define("tail", [](std::span<const int> items) { return items.subspan(1); });
    compiler.define("tail", [](std::string_view text) { return text.substr(1); });
    const Instance script(compiler.compile(R"(
        string work(int[] items, string text) {
            count_up(items);
            items = tail(items);
            text += "!";
            text = tail(text);
            return str(items) + text;
        })"),
                          options);
    const auto work = script.function<std::string(std::span<const int>, std::string_view)>("work");
    BOOST_TEST(work(std::vector<int>(9), "abc") == "{2, 3, 4, 5, 6, 7, 8, 9}bc!");
}

SASL_ENGINE_TEST(views_stay_valid_whatever_a_callback_does) {
    std::optional<Instance> script;
    std::string callback;
    Compiler compiler;
    compiler.define("look", [&](std::span<const int> seen, std::string_view text) {
        script->function<void()>(callback)();
        return std::to_string(std::accumulate(seen.begin(), seen.end(), 0)) + std::string(text);
    });
    script.emplace(compiler.compile(R"(
        int[] items;
        string text;
        void grow() { for (int i = 0; i < 1000; ++i) push(items, i); }
        void append() { for (int i = 0; i < 1000; ++i) text += "?"; }
        void replace() { items = {}; text = ""; int[] reuse = {9, 9, 9, 9, 9, 9, 9, 9}; }
        string start() {
            items = {1, 1, 1, 1, 1, 1, 1, 1};
            text = format("{:x>40}", "");
            return look(items, text);
        })"),
                   options);
    const auto start = script->function<std::string()>("start");
    for (const char* harmless : {"append", "replace"}) {
        callback = harmless;
        BOOST_TEST(start() == "8" + std::string(40, 'x'));
    }
    callback = "grow";
    BOOST_TEST(message_of<RuntimeError>(start)
               == "a list cannot grow while a host function is using it");
    BOOST_CHECK_NO_THROW(script->function<void()>("grow")());
}

SASL_ENGINE_TEST(shared_parts_cannot_make_the_hosts_copy_larger_than_the_limit) {
    using Strings = std::vector<std::string>;
    Compiler compiler;
    compiler.define("take", [](const Strings& strings) { return strings.size(); });
    const Instance script(compiler.compile(R"(
        string[] many;
        string text = format("{:10000}", "");
        for (int i = 0; i < 1000; ++i) push(many, text);
        string[] give() { return many; }
        void fill(out string[] strings) { strings = many; }
        void pass() { take(many); })"),
                          {.engine = options.engine, .max_memory = 1 << 20});
    Strings strings;
    BOOST_CHECK(cause_of([&] { strings = script.get<Strings>("many"); }) == Cause::memory_limit);
    BOOST_CHECK(cause_of(script.function<Strings()>("give")) == Cause::memory_limit);
    BOOST_CHECK(cause_of([&] { script.function<void(Strings&)>("fill")(strings); })
                == Cause::memory_limit);
    BOOST_CHECK(cause_of(script.function<void()>("pass")) == Cause::memory_limit);
    BOOST_TEST(script.get<std::string>("text").size() == 10'000U);
}

BOOST_AUTO_TEST_CASE(a_struct_binds_only_to_one_with_the_same_fields) {
    const Instance script(Compiler().compile(R"(
        struct Ball { bool is_moving; float3 at; float mass; };
        Ball ball;)"));
    BOOST_CHECK_THROW(static_cast<void>(script.get<Ball>("ball")), BindError);
    const Instance same(Compiler().compile(R"(
        struct Ball { bool is_moving; float3 at; double mass; };
        Ball ball = {true, float3(0, 0, 0), 3};)"));
    BOOST_TEST(same.get<Ball>("ball").mass == 3);
}
