// Writes vm/interpreter/pair_list.inc: the families of actions that are most worth pairing.
//
// This defines `pair_handler`, so the linker leaves out the interpreter's own. In the place of a
// handler for two steps, it gives one that counts, and then does just the first.
#include "vm/interpreter/pair_families.hpp"

#include <fmt/core.h>
#include <sasl/sasl.hpp>

#include <fstream>
#include <map>
#include <sstream>

namespace sasl::vm::interpreter {
namespace {

// More would slow the build, and crowd the processor's cache.
constexpr std::size_t most_handlers = 2700;
constexpr std::size_t most_counters = 1024;

using Pair = std::pair<Handler, Handler>;
using Profile = std::map<Pair, double>;

struct Counter {
    Pair pair;
    std::uint64_t runs = 0;
    std::uint64_t jumps = 0; // of those, the times that the first step did not go on to the second
};

struct Counts {
    std::vector<Counter> counters;
    std::optional<std::size_t> latest;
};

Counts& counts() {
    static Counts all;
    return all;
}

void count(std::size_t index) {
    auto& [counters, latest] = counts();
    ++counters[index].runs;
    if (latest && counters[*latest].pair.second != counters[index].pair.first)
        ++counters[*latest].jumps;
    latest = index;
}

template <std::size_t index>
Stop counting(const Word* ip, std::byte* frame, Saved* saved, Bits integer, std::int64_t fuel,
              float single, double real) {
    count(index);
    SASL_TAIL_CALL return counts().counters[index].pair.first(ip, frame, saved, integer, fuel,
                                                              single, real);
}

// A function's last step has no counter, so going on to it looks like a jump.
bool may_be_last(Handler step) {
    using namespace pairs;
    return is_in(
        (returning<Int> + returning<float> + returning<double> + other_returns + finishing).alone,
        step);
}

// Every program weighs the same, however long it runs.
void add_to(Profile& profile, const auto& run) {
    counts() = {};
    run();
    double total = 0;
    for (const Counter& counter : counts().counters) total += static_cast<double>(counter.runs);
    for (const auto& [pair, runs, jumps] : counts().counters)
        profile[pair] +=
            static_cast<double>(may_be_last(pair.second) ? runs : runs - jumps) / total;
}

void add_script(Profile& profile, const std::string& path, const Inputs& inputs = {}) {
    std::ostringstream source;
    source << std::ifstream(path).rdbuf();
    if (path.starts_with("examples/render/"))
        source << "for (int i = 0; i < 256; ++i) pixel(int2(i % 16, i >> 4) / 16.0);";
    add_to(profile, [&] {
        Instance instance(Compiler().compile(source.str(), path, {inputs}));
        instance.on_print([](std::string_view /*line*/) {});
        instance.run_as_command();
    });
}

// The benchmarks that are called untuned stay out of it.
Profile measure() {
    Profile profile;
    const std::map<std::string, int> sizes{{"fib", 24},
                                           {"nbody", 2000},
                                           {"spectral_norm", 60},
                                           {"fannkuch", 20'000},
                                           {"mandelbrot", 80},
                                           {"sieve", 4},
                                           {"matrix_product", 60},
                                           {"quicksort", 20'000},
                                           {"particles", 50},
                                           {"string_building", 50},
                                           {"short_lists", 10'000}};
    for (const auto& [name, size] : sizes)
        add_script(profile, "bench/programs/" + name + ".sasl", {{"size", size}});
    for (const std::string name :
         {"loan", "nbody", "quicksort", "sphere_tracing", "value_noise", "word_count"})
        add_script(profile, "examples/" + name + ".sasl");
    for (const std::string name : {"julia", "spheres"})
        add_script(profile, "examples/render/" + name + ".sasl",
                   {{"resolution", sasl::Value(sasl::Value::Array{16, 16})}});
    add_to(profile, [] {
        for (const char* source :
             {"a * b / 2", "(a + b) * (a - c) / (b * b + 1) + 3 * c", "sqrt(a * a + b * b) * c",
              "a * b * (1 + c)", "a / (b + c) - 1", "a * b", "(a - b) / b"})
            formula<double(double, double, double)>(source, {"a", "b", "c"})(1, 2, 3);
    });
    return profile;
}

using Members = Family<std::span<const Handler>>;

struct Choice {
    const Members* first = nullptr;
    const Members* second = nullptr;
    double gain = 0;

    [[nodiscard]] std::size_t handlers() const {
        return first->actions.size() * second->actions.size();
    }
    [[nodiscard]] bool covers(Pair pair) const {
        return std::ranges::count(first->actions, pair.first) != 0
               && std::ranges::count(second->actions, pair.second) != 0;
    }
    // A group costs something to look up, however small it is.
    [[nodiscard]] double merit() const {
        return gain == 0 ? 0 : gain / static_cast<double>(handlers() + 16);
    }
};

Choice best_for(const Profile& profile, std::span<const Members> families, std::size_t room) {
    Choice best;
    for (const Members& first : families) {
        for (const Members& second : families) {
            Choice choice{&first, &second};
            for (const auto& [pair, share] : profile)
                choice.gain += choice.covers(pair) ? share : 0;
            if (choice.handlers() <= room && choice.merit() > best.merit()) best = choice;
        }
    }
    return best;
}

void write_list() {
    const auto families = std::apply(
        [](const auto&... each) { return std::array{Members{each.name, each.actions.alone}...}; },
        pairs::families);
    Profile profile = measure();
    double total = 0;
    for (const auto& [pair, share] : profile) total += share;

    fmt::print("// Written by `./dev pairs`. Each has its share of all going on from one step to "
               "the next.\n");
    std::size_t room = most_handlers;
    for (std::size_t group = 0; group < PairTable::max_groups; ++group) {
        const Choice choice = best_for(profile, families, room);
        if (choice.gain == 0) break;
        fmt::print("pair_up<{:?}_family, {:?}_family>(table); // {:.2f}%\n", choice.first->name,
                   choice.second->name, 100 * choice.gain / total);
        room -= choice.handlers();
        std::erase_if(profile, [&](const auto& entry) { return choice.covers(entry.first); });
    }
}

} // namespace

Handler pair_handler(Handler first, Handler second) {
    static constexpr auto handlers = []<std::size_t... index>(std::index_sequence<index...>) {
        return std::array<Handler, most_counters>{&counting<index>...};
    }(std::make_index_sequence<most_counters>());
    const Pair pair{first, second};
    std::vector<Counter>& counters = counts().counters;
    const auto index = static_cast<std::size_t>(std::ranges::find(counters, pair, &Counter::pair)
                                                - counters.begin());
    if (index == counters.size()) counters.push_back({pair});
    return handlers.at(index);
}

} // namespace sasl::vm::interpreter

int main() {
    sasl::vm::interpreter::write_list();
}
