// fuzz-write-seeds FOLDER: writes the scripts' dictionary there, and a first corpus for each
// fuzzer.
#include "test/fuzz/words.hpp"
#include "test/support/scripts.hpp"

#include <fstream>
#include <iomanip>

namespace {

using std::filesystem::path;

void write_dictionary(const path& file) {
    const auto& [tokens, operators, types, builtins, numbers] = sasl::fuzz::words();
    std::ofstream dictionary(file);
    for (const auto* list : {&tokens, &types, &builtins, &numbers})
        for (const std::string& word : *list) dictionary << std::quoted(word) << '\n';
}

void write_scripts(const path& folder) {
    create_directories(folder);
    std::size_t count = 0;
    for (const char* place :
         {"test/scripts", "examples", "examples/render", "bench/programs", "docs/language.md"})
        for (const auto& script : sasl::test::scripts_in(sasl::test::source_directory() / place))
            std::ofstream(folder / ("seed-" + std::to_string(++count))) << script.source;
}

void write_toml(const path& folder) {
    create_directories(folder);
    std::ofstream(folder / "seed")
        << sasl::test::read_file(sasl::test::source_directory() / "test/fuzz/inputs.toml");
}

} // namespace

int main(int count, char** arguments) {
    const path folder = count > 1 ? arguments[1] : ".";
    write_scripts(folder / "script");
    write_toml(folder / "toml");
    write_dictionary(folder / "dictionary");
}
