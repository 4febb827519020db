// Chapter 1: a whole compiler for arithmetic, made with Boost.Spirit alone.
#include <boost/phoenix/bind/bind_function.hpp>
#include <boost/phoenix/operator/self.hpp>
#include <boost/spirit/include/lex_lexertl.hpp>
#include <boost/spirit/include/qi_core.hpp>
#include <boost/spirit/include/qi_operator.hpp>

#include <iostream>

namespace lex = boost::spirit::lex;
namespace qi = boost::spirit::qi;

using Token = lex::lexertl::token<const char*>;
using Text = boost::iterator_range<const char*>;

std::string quoted(Text text) {
    return '"' + std::string(text.begin(), text.end()) + '"';
}

struct Lexer : lex::lexer<lex::lexertl::lexer<Token>> {
    Lexer() {
        self = number | '+' | '-' | '*' | '/' | '(' | ')';
        self("SKIPPED") = space | comment;
    }
    lex::token_def<> number{"[0-9]+", 'n'};
    lex::token_def<> space{R"([ \t\n]+)", 's'};
    lex::token_def<> comment{R"(\/\*[^*]*\*\/)", 'c'};
};

std::vector<Token> tokenize(const Lexer& lexer, const char* next, const char* end) {
    std::vector<Token> tokens;
    while (next != end) {
        const char* state = "SKIPPED";
        Token token = *lexer.begin(next, end, state);
        if (!token.is_valid()) token = *lexer.begin(next, end, state = "INITIAL");
        if (!token.is_valid()) throw std::runtime_error(std::string("no token starts at ") + next);
        std::cout << "  " << state << ' ' << char(token.id()) << ' ' << quoted(token.value())
                  << '\n';
        if (token.state() == 0) tokens.push_back(token);
    }
    return tokens;
}

struct Node {
    char kind = 'n'; // a number, or else an operator
    double number = 0;
    std::vector<Node> children;
};

Node leaf(Text digits) {
    return {'n', std::stod(std::string(digits.begin(), digits.end())), {}};
}

Node join(char kind, const Node& left, const Node& right) {
    return {kind, 0, {left, right}};
}

// Qi asks an iterator over tokens what the tokens were made from.
struct Cursor : std::vector<Token>::const_iterator {
    using base_iterator_type = const char*;
};

Node parse(const Lexer& lexer, const std::vector<Token>& tokens) {
    using boost::phoenix::bind, qi::_1, qi::_val;
    const auto joined = [](char kind) { return _val = bind(&join, kind, _val, _1); };

    qi::rule<Cursor, Node()> sum, product, operand;
    sum = product[_val = _1] >> *('+' >> product[joined('+')] | '-' >> product[joined('-')]);
    product = operand[_val = _1] >> *('*' >> operand[joined('*')] | '/' >> operand[joined('/')]);
    operand = lexer.number[_val = bind(&leaf, _1)] | '(' >> sum[_val = _1] >> ')';

    Node tree;
    Cursor next{tokens.begin()};
    if (!qi::parse(next, Cursor{tokens.end()}, sum, tree) || next != tokens.end())
        throw std::runtime_error("this is not a sum");
    return tree;
}

struct Opcode {
    char kind; // 'n' pushes the number; an operator pops two values and pushes one
    double number;
};

void generate(const Node& node, std::vector<Opcode>& code) {
    for (const Node& child : node.children) generate(child, code);
    code.push_back({node.kind, node.number});
}

double run(const std::vector<Opcode>& code) {
    std::vector<double> stack;
    for (const auto [kind, number] : code) {
        const double top = kind == 'n' ? 0 : stack.back();
        if (kind != 'n') stack.pop_back();
        switch (kind) {
        case 'n': stack.push_back(number); break;
        case '+': stack.back() += top; break;
        case '-': stack.back() -= top; break;
        case '*': stack.back() *= top; break;
        case '/': stack.back() /= top; break;
        }
        std::cout << "  " << kind << "  leaves";
        for (const double value : stack) std::cout << ' ' << value;
        std::cout << '\n';
    }
    return stack.back();
}

// Spirit's own way to skip, which has a trap: shows the tokens that a grammar would be given.
void show_skipper(Lexer& lexer, const char* next, const char* end) {
    const auto show = [](Text text) { std::cout << quoted(text) << '\n'; };
    lex::tokenize_and_phrase_parse(next, end, lexer, *qi::token(1, 127)[show],
                                   qi::in_state("SKIPPED")[lexer.self]);
}

int main(int count, char** arguments) try {
    if (count < 2) throw std::runtime_error("usage: sum [--skipper] TEXT");
    const std::string_view text = arguments[count - 1];
    Lexer lexer;
    if (arguments[1] == std::string_view("--skipper")) {
        show_skipper(lexer, text.data(), text.data() + text.size());
        return 0;
    }
    std::cout << "tokens\n";
    const Node tree = parse(lexer, tokenize(lexer, text.data(), text.data() + text.size()));
    std::vector<Opcode> code;
    generate(tree, code);
    std::cout << "opcodes\n";
    const double result = run(code);
    std::cout << result << '\n';
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
