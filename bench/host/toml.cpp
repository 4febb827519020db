// Times SASL's TOML reader beside toml++, on the same documents, and prints a Markdown table.
#include <sasl/toml.hpp>

#include <toml++/toml.h>

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace {

using sasl::Value;

// A scene: some settings, then its bodies. It keeps to TOML 1.0, which is what toml++ reads.
std::string scene(int bodies) {
    std::ostringstream text;
    text << "# A scene for the simulator\ntitle = \"Orbits \\u00e9tude\"\nsteps = 10_000\n"
            "started = 2030-01-31\n\n[camera]\nlens.angle = 62.5\nlens.near = 1e-3\n"
            "output = 'C:\\frames'\nnotes = \"\"\"\nSeen from above,\nat dusk.\"\"\"\n";
    for (int body = 0; body < bodies; ++body)
        text << "\n[[bodies]]\nname = \"body number " << body << "\"\nid = " << body
             << "\nmass = " << 0.37 * body + 0.005 << " # in tonnes\nposition = ["
             << body % 97 + 0.25 << ", " << -0.125 - body % 13 << ", " << body % 31 + 0.5
             << "]\nis_fixed = " << (body % 7 == 0 ? "true" : "false")
             << "\ntags = [\"rock\", \"ice\"]\nsurface = { colour = 0x80C0FF, roughness = 0.35 }\n";
    return text.str();
}

bool same(const Value& ours, const toml::node& theirs) {
    if (const auto* table = theirs.as_table()) {
        const auto& members = std::get<Value::Table>(ours.content);
        return members.size() == table->size()
               && std::ranges::all_of(members, [&](const Value::Member& member) {
                      return same(member.value, table->at(member.name));
                  });
    }
    if (const auto* array = theirs.as_array()) {
        const auto& items = std::get<Value::Array>(ours.content);
        return std::equal(items.begin(), items.end(), array->begin(), array->end(), same);
    }
    if (const auto* date = theirs.as_date())
        return (std::ostringstream() << *date).str() == std::get<std::string>(ours.content);
    if (const auto* text = theirs.as_string()) return *text == std::get<std::string>(ours.content);
    if (const auto* whole = theirs.as_integer())
        return *whole == std::get<std::int64_t>(ours.content);
    if (const auto* real = theirs.as_floating_point())
        return real->get() == std::get<double>(ours.content);
    return theirs.value<bool>() == std::get<bool>(ours.content);
}

// Freeing the result is a part of the cost.
double milliseconds_for(const auto& read) {
    const auto start = std::chrono::steady_clock::now();
    static_cast<void>(read());
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

bool compare(std::string_view name, const std::string& text, int rounds) {
    const auto read_ours = [&] { return sasl::read_toml(text); };
    const auto read_theirs = [&] { return toml::parse(text); };
    if (!same(read_ours(), read_theirs())) {
        std::cerr << "the readers disagree about the " << name << " document\n";
        return false;
    }
    // They take turns, so that a busy moment slows both.
    double ours = milliseconds_for(read_ours);
    double theirs = milliseconds_for(read_theirs);
    for (int round = 1; round < rounds; ++round) {
        ours = std::min(ours, milliseconds_for(read_ours));
        theirs = std::min(theirs, milliseconds_for(read_theirs));
    }
    std::cout << std::fixed << std::setprecision(3) << "| " << name << " | " << text.size() << " | "
              << ours << " | " << theirs << " | " << std::setprecision(2) << theirs / ours
              << " |\n";
    return true;
}

} // namespace

int main() {
    std::cout << "| TOML document | Bytes | SASL (ms) | toml++ (ms) | toml++ / SASL |\n"
                 "|---|--:|--:|--:|--:|\n";
    return compare("small", scene(5), 2000) && compare("large", scene(30'000), 7) ? 0 : 1;
}
