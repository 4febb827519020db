// The grammar of types and declarations. rules.hpp says how to read it.
#include "grammar/rules.hpp"

namespace sasl::grammar {
namespace {

Node* as_function(Node* specifiers) {
    specifiers->kind = NodeKind::function;
    return specifiers;
}

bool declares_struct(const Node* specifiers) {
    return (*specifiers)[0].kind == NodeKind::struct_type;
}

// `[` that opens a list type, rather than a size in the wrong place.
auto list_brackets() {
    return primitive([](Cursor& cursor, ParseState&) {
        if (cursor[0].kind != "["_token || cursor[1].kind != "]"_token) return false;
        cursor += 2;
        return true;
    });
}

auto struct_definition_ahead() {
    return primitive([](Cursor& cursor, ParseState&) {
        return cursor[0].kind == "struct"_token
               && cursor[cursor[1].kind == "name"_token ? 2 : 1].kind == "{"_token;
    });
}

auto c_integer() {
    return primitive(
        [](Cursor& cursor, ParseState& state) { return state.take_c_integer(cursor); });
}

} // namespace

// clang-format off
void define_declarations(Rules& r) {
    using namespace actions;
    using qi::_pass;
    const qi::_r2_type specifiers;

    const auto note_type_names = call<&ParseState::note_type_names>(state, _val);
    const auto qualify = call<&ParseState::qualify>(state, _val, _1);

    r.type =
        (r.struct_type(state)[keep] | r.named_type(state)[keep])
        >> *list_brackets()[wrap(NodeKind::list_type)];

    r.named_type =
          ahead(&ParseState::starts_c_integer) >> c_integer()[keep]
        | token("type")[leaf(NodeKind::type_name)]
        | -token("struct") >> token("name")[leaf(NodeKind::type_name)]
        | fail("a type");

    r.struct_type =
        struct_definition_ahead()
        >> token("struct")[start(NodeKind::struct_type)] >> -token("name")[name]
        >> token("{") >> *(!ahead("}") >> r.declaration(state)[add]) >> token("}")[cover]
        >> here()[note_type_names];

    r.declaration =
        r.specifiers(state)[keep]
        >> (r.function(state, _val) | r.variables(state, _val));

    r.specifiers =
        here()[start(NodeKind::declaration)]
        >> *(ahead(&ParseState::starts_qualifier) >> any_token()[qualify])
        >> r.type(state)[add] >> -token("const")[qualify];

    r.variables =
        here()[_val = specifiers]
        >> (  ahead(";")[_pass = call<&declares_struct>(_val)]
            | r.declarator(state)[add] % token(","))
        >> expect(";")[note_type_names];

    r.function =
        ahead(&ParseState::starts_function)[_val = call<&as_function>(specifiers)]
        >> token("name")[name]
        >> token("(") >> (ahead(")") | r.parameter(state)[add] % token(",")) >> expect(")")
        >> -r.annotation(state)
        >> (token(";") | r.block(state)[add] | fail("'{' to start the function's body"));

    // A prototype need not name its parameters, and `(void)` names none.
    r.parameter =
        r.specifiers(state)[keep] >> (ahead(",") | ahead(")") | r.declarator(state)[add]);

    r.declarator =
        expect("name")[leaf(NodeKind::declarator)]
        >> *r.dimension(state)[add] >> -r.annotation(state)
        >> -(token("=") >> r.value(state)[add]);

    r.dimension =
        token("[")[start(NodeKind::dimension)]
        >> (ahead("]") | r.value(state)[add]) >> expect("]")[cover];

    // HLSL's `: POSITION` and `: TEXCOORD(0)`, which mean nothing here.
    r.annotation =
        token(":") >> expect("name")
        >> -(token("(") >> (token("name") | expect("integer")) >> expect(")"));
}
// clang-format on

} // namespace sasl::grammar
