#include "test/property/generator.hpp"

#include <algorithm>

namespace sasl::test {
namespace {

using vm::Scalar;
using Kind = vm::Type::Kind;

std::string cast(const vm::Type* type, const std::string& value) {
    return "((" + name_of(*type) + ")(" + value + "))";
}

} // namespace

// Puts an expression of each type in the place of a #.
std::string Generator::fill(std::string pattern, const std::vector<Type>& types, int depth) {
    for (const Type type : types)
        pattern.replace(pattern.find('#'), 1, expression(type, depth - 1));
    return pattern;
}

Scalar Generator::scalar() {
    if (one_in(2)) return any_of<Scalar>({Scalar::int32, Scalar::float32, Scalar::float64});
    return static_cast<Scalar>(below(vm::language_scalars));
}

Generator::Type Generator::numeric_type() {
    const Scalar lane = scalar();
    if (!one_in(3)) return &vm::numeric_type(lane);
    const auto columns = static_cast<unsigned>(2 + below(3));
    return &vm::numeric_type(lane, one_in(6) ? 2 : 1, columns);
}

Generator::Type Generator::any_type() {
    if (favours_sharing_ && one_in(2))
        while (true)
            if (const Type type = any_of(compound_types_); type->holds_references) return type;
    return one_in(3) ? any_of(compound_types_) : numeric_type();
}

std::string Generator::constant(Type type) {
    static const std::vector<std::string> small{"0",  "1",  "2",  "3",  "5",  "7",
                                                "-1", "-2", "10", "31", "100"};
    static const std::vector<std::string> whole_edges{"32",
                                                      "64",
                                                      "2147483647",
                                                      "-2147483648",
                                                      "4294967295",
                                                      "9223372036854775807",
                                                      "-9223372036854775808",
                                                      "16777217"};
    static const std::vector<std::string> real_edges{
        "-0.0",   "0.1",       "0.5",        "-2.5",      "1e30",        "1e300",
        "1e-310", "1.0 / 0.0", "-1.0 / 0.0", "0.0 / 0.0", "2147483648.0"};
    std::string lanes;
    for (unsigned lane = 0; lane < type->lanes(); ++lane)
        lanes += (lane == 0 ? "" : ", ")
                 + cast(&vm::numeric_type(type->scalar),
                        word(!one_in(3)                  ? small
                             : is_floating(type->scalar) ? real_edges
                                                         : whole_edges));
    const std::string name = fresh("k");
    program_.constants.push_back(name_of(*type) + ' ' + name + " = " + name_of(*type) + '(' + lanes
                                 + ");");
    return name;
}

// `zero` is never const, or an index out of range would be a compile error only when folded.
std::string Generator::index(const std::string& length, int depth) {
    const Type type = &vm::numeric_type(
        any_of<Scalar>({Scalar::int32, Scalar::int32, Scalar::uint32, Scalar::int64}));
    const std::string any = expression(type, depth - 1);
    return '[' + (one_in(60) ? any + " + zero" : cast(type, "(uint)" + any + " % (uint)" + length))
           + ']';
}

// Empty if the walk into the variable does not come upon the type.
std::string Generator::path_to(Type wanted, std::string path, Type type, int depth) {
    if (type == wanted) return path;
    if (type->kind == Kind::structure) {
        const vm::Field& field = type->fields[below(type->fields.size())];
        return path_to(wanted, path + '.' + field.name, field.type, depth);
    }
    if (type->element != nullptr) {
        if (path_to(wanted, "x", type->element, -1).empty()) return "";
        const std::string length = type->count != 0 ? std::to_string(type->count) : "2";
        path +=
            depth < 0 || one_in(3) ? "[" + std::to_string(below(2)) + "]" : index(length, depth);
        return path_to(wanted, path, type->element, depth);
    }
    if (!wanted->is_numeric() || wanted->is_matrix() || wanted->scalar != type->scalar
        || wanted->columns > type->columns)
        return "";
    if (type->is_matrix())
        return path_to(wanted, path + "[1]", &vm::numeric_type(type->scalar, 1, type->columns),
                       depth);
    if (wanted->is_scalar() && depth > 0 && one_in(3))
        return path + index(std::to_string(type->columns), depth);
    std::string letters = std::string("xyzw").substr(0, type->columns);
    std::ranges::rotate(letters,
                        letters.begin() + static_cast<std::ptrdiff_t>(below(letters.size())));
    return path + '.' + letters.substr(0, wanted->columns);
}

std::string Generator::place(Type type, bool to_write, int depth) {
    constexpr int attempts = 12;
    std::string found;
    for (int attempt = 0; attempt < attempts && !variables_.empty(); ++attempt) {
        const Variable variable = any_of(variables_);
        if (to_write && !variable.is_writable) continue;
        const std::string path = path_to(type, variable.name, variable.type, depth);
        if (path.empty()) continue;
        found = path;
        // An element is more easily lost than a variable.
        if (!favours_sharing_ || variable.type != type || one_in(2)) break;
    }
    return found;
}

std::string Generator::expression(Type type, int depth) {
    std::string made;
    if (depth <= 0 || one_in(4))
        made = place(type, false, depth);
    else if (one_in(6))
        made = effect(type, depth);
    else if (one_in(5))
        made = call(type, depth);
    else if (one_in(8))
        made = fill("(# ? # : #)", {bool_type, type, type}, depth);
    if (!made.empty()) return made;
    if (type->is_numeric()) return depth <= 0 ? constant(type) : number(type, depth);
    if (type->kind == Kind::string) return text(depth);
    made = one_in(3) ? "" : place(type, false, depth);
    return made.empty() ? "((" + spelling_of(type) + ')' + braces(type, depth) + ')' : made;
}

std::string Generator::number(Type type, int depth) {
    if (one_in(6)) return cast(type, expression(&with_scalar(*type, scalar()), depth - 1));
    if (type->is_vector() && one_in(4)) {
        const Type lane = &vm::numeric_type(type->scalar);
        if (one_in(2)) return cast(type, expression(lane, depth - 1));
        return fill(name_of(*type) + "(#, #)",
                    {lane, &vm::numeric_type(type->scalar, 1, type->columns - 1)}, depth);
    }
    if (type->scalar != Scalar::boolean)
        return one_in(4) ? builtin(type, depth) : arithmetic(type, depth);

    if (one_in(2)) return fill("(!# " + word({"&&", "||", "^", "=="}) + " #)", {type, type}, depth);
    if (type->is_scalar() && one_in(6))
        return fill(word({"any(#)", "all(#)"}), {&vm::numeric_type(Scalar::boolean, 1, 3)}, depth);
    const Type operand = type->is_scalar() && !is_pure_ && one_in(8)
                             ? &vm::string_type()
                             : &with_scalar(*type, scalar());
    return fill("(# " + word({"<", "<=", ">", ">=", "==", "!="}) + " #)", {operand, operand},
                depth);
}

std::string Generator::arithmetic(Type type, int depth) {
    const Type right = one_in(3) ? &vm::numeric_type(type->scalar) : type;
    if (one_in(8))
        return fill(is_integer(type->scalar) && one_in(2) ? "(~#)" : "(-#)", {type}, depth);
    if (one_in(6)) {
        const std::string symbol = word({"/", "%"});
        // The cast says that a quotient is meant to be whole, wherever it goes.
        return cast(type, fill("# " + symbol
                                   + (is_floating(type->scalar) || one_in(30) ? " #" : " (# | 1)"),
                               {type, right}, depth));
    }
    const std::string symbol = is_integer(type->scalar) && one_in(3)
                                   ? word({"&", "|", "^", "<<", ">>"})
                                   : word({"+", "-", "*"});
    return fill("(# " + symbol + " #)", {type, right}, depth);
}

std::string Generator::builtin(Type type, int depth) {
    std::vector<std::string> forms{
        "abs(#)",       "min(#, #)", "max(#, #)",          "clamp(#, #, #)",
        "mad(#, #, #)", "sign(#)",   "select(# > #, #, #)"};
    if (!type->is_matrix()) forms.emplace_back("dot(#, #)");
    if (type->is_matrix()) forms.emplace_back("transpose(transpose(#))");
    if (is_integer(type->scalar))
        forms.insert(forms.end(),
                     {"countbits(#)", "reversebits(#)", "firstbitlow(#)", "firstbithigh(#)"});
    else
        forms.insert(forms.end(),
                     {"sqrt(#)", "floor(#)", "ceil(#)", "round(#)", "trunc(#)", "frac(#)",
                      "saturate(#)", "lerp(#, #, #)", "step(#, #)", "smoothstep(#, #, #)"});
    if (is_floating(type->scalar) && !is_pure_)
        forms.insert(forms.end(),
                     {"sin(#)", "exp2(#)", "log(#)", "pow(#, #)", "atan2(#, #)", "tanh(#)"});
    if (type == int_type && !is_pure_ && one_in(2)) {
        const Type string = &vm::string_type();
        return one_in(2) ? fill("find(#, #)", {string, string}, depth)
                         : fill("(# + \"z\")[0]", {string}, depth);
    }
    const std::string form = word(forms);
    return cast(
        type, fill(form, std::vector(static_cast<std::size_t>(std::ranges::count(form, '#')), type),
                   depth));
}

std::string Generator::text(int depth) {
    const Type string = &vm::string_type();
    if (depth <= 0 || one_in(3))
        return word({"\"\"", "\"a\"", "\"bc\"", "\"longer than the room in an object\""});
    if (one_in(3)) return fill("substr(str(#), 0, 40)", {any_type()}, depth);
    return fill("substr(# + #, 0, 50)", {string, string}, depth);
}

std::string Generator::braces(Type type, int depth) {
    std::vector<Type> parts(type->kind == Kind::list ? 2 + below(2) : type->count, type->element);
    for (const vm::Field& field : type->fields) parts.push_back(field.type);
    constexpr std::size_t most_worth_listing = 8;
    if (parts.size() > most_worth_listing) return "{}";
    std::string pattern = "{";
    for (std::size_t part = 0; part < parts.size(); ++part) pattern += "#, ";
    return fill(pattern + '}', parts, depth);
}

std::string Generator::effect(Type type, int depth) {
    const std::string target = place(type, true, depth);
    if (target.empty()) return "";
    std::vector<std::string> forms{"(@ = #)", "(@ = #)"};
    if (type->kind == Kind::string) forms.emplace_back("(@ += substr(#, 0, 3))");
    if (type->is_numeric() && type->scalar != Scalar::boolean)
        forms.insert(forms.end(), {"(@ += #)", "(@ -= #)", "(@ *= #)", "(@++)", "(--@)"});
    std::string form = word(forms);
    form.replace(form.find('@'), 1, target);
    return form.find('#') == std::string::npos ? form : fill(form, {type}, depth);
}

// Without a type, any result will do.
std::string Generator::call(Type type, int depth) {
    if (functions_.empty()) return "";
    const Function callee = any_of(functions_);
    if (type == nullptr) type = callee.result;
    const bool can_cast = type != callee.result && type->is_numeric() && callee.result->is_numeric()
                          && (type->is_scalar() || callee.result->is_scalar());
    if (callee.result != type && !can_cast) return "";
    std::string arguments;
    for (const auto& [direction, parameter] : callee.parameters) {
        const std::string argument = direction.ends_with("out ") ? place(parameter, true, depth - 1)
                                                                 : expression(parameter, depth - 1);
        if (argument.empty()) return "";
        arguments += (arguments.empty() ? "" : ", ") + argument;
    }
    const std::string made = callee.name + '(' + arguments + ')';
    return can_cast ? cast(type, made) : made;
}

} // namespace sasl::test
