// Each folder includes only those that docs/architecture.md allows.
#include "test/support/scripts.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <map>
#include <sstream>

namespace sasl::test {

BOOST_AUTO_TEST_CASE(folders_include_only_what_is_below_them) {
    const std::map<std::string, std::vector<std::string>> allowed{
        {"source", {"source/"}},
        {"lexer", {"lexer/", "source/"}},
        {"vm", {"vm/"}},
        {"grammar", {"grammar/", "lexer/", "source/"}},
        {"semantic", {"semantic/", "grammar/", "lexer/", "source/", "vm/"}},
        {"codegen", {"codegen/", "semantic/", "grammar/", "lexer/", "source/", "vm/"}},
        {"codegen/llvm", {"codegen/llvm/", "vm/"}},
        {"sasl", {"sasl/", "codegen/", "semantic/", "grammar/", "lexer/", "source/", "vm/"}},
    };
    std::size_t includes = 0;
    for (const auto& [folder, prefixes] : allowed) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(source_directory() / folder)) {
            if (!entry.is_regular_file()) continue;
            std::istringstream lines(read_file(entry.path()));
            for (std::string line; std::getline(lines, line);) {
                if (!line.starts_with("#include \"")) continue;
                ++includes;
                const auto is_allowed = [&](const std::string& prefix) {
                    return line.starts_with("#include \"" + prefix);
                };
                const bool is_neighbour = line.find('/') == std::string::npos;
                BOOST_TEST((is_neighbour || std::ranges::any_of(prefixes, is_allowed)),
                           entry.path() << ": " << line);
            }
        }
    }
    BOOST_TEST(includes > 0U);
}

} // namespace sasl::test
