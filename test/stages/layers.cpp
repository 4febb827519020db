// Each folder includes only what docs/architecture.md allows.
#include "test/support/scripts.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <functional>
#include <sstream>

namespace sasl::test {
namespace {

namespace fs = std::filesystem;
using Folders = std::vector<std::string>;

// Calls `check` with each line of each file, in the folder and below it.
void for_each_line(const std::string& folder,
                   const std::function<void(const fs::path&, const std::string&)>& check) {
    for (const auto& entry : fs::recursive_directory_iterator(source_directory() / folder)) {
        if (!entry.is_regular_file()) continue;
        std::istringstream lines(read_file(entry.path()));
        for (std::string line; std::getline(lines, line);) check(entry.path(), line);
    }
}

// An allowed folder takes in those below it, but "sasl" means only the installed headers.
void require_only(const std::string& folder, Folders allowed) {
    allowed.push_back(folder);
    std::size_t includes = 0;
    for_each_line(folder, [&](const fs::path& file, const std::string& line) {
        if (!line.starts_with("#include \"")) return;
        ++includes;
        const std::string included = fs::path(line.substr(line.find('"') + 1)).parent_path();
        const auto has_it = [&](const std::string& other) {
            return included == other || (other != "sasl" && included.starts_with(other + '/'));
        };
        BOOST_TEST((included.empty() || std::ranges::any_of(allowed, has_it)),
                   file << ": " << line);
    });
    BOOST_TEST(includes > 0U, folder);
}

} // namespace

BOOST_AUTO_TEST_CASE(stages_include_only_what_is_below_them) {
    require_only("source", {});
    require_only("vm", {});
    require_only("lexer", {"source"});
    require_only("grammar", {"lexer", "source"});
    require_only("semantic", {"grammar", "lexer", "source", "vm"});
    require_only("codegen", {"semantic", "grammar", "lexer", "source", "vm"});
    require_only("codegen/llvm", {"vm"});
}

BOOST_AUTO_TEST_CASE(the_library_s_layers_include_only_earlier_ones) {
    // What `sasl build` links into its programs has no parser, checker or code generator.
    Folders below{"sasl", "source", "lexer", "vm"};
    for (const char* layer : {"toml", "program", "inputs", "running", "standalone"}) {
        require_only(std::string("sasl/") + layer, below);
        below.push_back(std::string("sasl/") + layer);
    }
    below.insert(below.end(), {"grammar", "semantic", "codegen"});
    require_only("sasl/compiling", below);
    below.emplace_back("sasl/compiling");
    require_only("sasl/session", below);
    require_only("sasl/c", below);
}

BOOST_AUTO_TEST_CASE(tools_use_only_what_a_host_may) {
    require_only("tools", {"sasl"});
    // The installed headers must declare these, for their own templates.
    for_each_line("tools", [](const fs::path& file, const std::string& line) {
        for (const char* word : {" detail::", "(detail::", "internal::", "vm::", "state()"})
            BOOST_TEST(line.find(word) == std::string::npos, file << ": " << line);
    });
}

} // namespace sasl::test
