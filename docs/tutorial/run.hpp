// The `main` of chapters 3 to 6: runs a script with an extended compiler, or shows its tree.
#pragma once

#include <sasl/sasl.hpp>
#include <sasl/syntax_tree.hpp>

#include <iostream>

inline int run(const sasl::Compiler& compiler, int count, char** arguments) try {
    const std::string_view option = count == 3 ? arguments[1] : "";
    if (count != 2 && option != "--tree" && option != "--dot" && option != "--native")
        throw std::invalid_argument("usage: PROGRAM [--tree | --dot | --native] SCRIPT");
    const std::string_view script = arguments[count - 1];

    if (option == "--tree" || option == "--dot") {
        const sasl::SyntaxTree tree(script, "<script>", compiler);
        std::cout << (option == "--dot" ? draw_tree(tree.root()) : list_tree(tree.root()));
        return 0;
    }
    const sasl::Engine engine = option == "--native" ? sasl::Engine::native : sasl::Engine::vm;
    return sasl::Instance(compiler.compile(script), {.engine = engine}).run_as_command();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
