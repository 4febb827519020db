#include "grammar/node_kind.hpp"

namespace sasl::grammar {

std::string_view name_of(NodeKind kind) {
    switch (kind) {
    case NodeKind::script: return "script";
    case NodeKind::name: return "name";
    case NodeKind::integer: return "integer";
    case NodeKind::floating: return "floating";
    case NodeKind::boolean: return "boolean";
    case NodeKind::string: return "string";
    case NodeKind::prefix: return "prefix";
    case NodeKind::postfix: return "postfix";
    case NodeKind::binary: return "binary";
    case NodeKind::assignment: return "assignment";
    case NodeKind::conditional: return "conditional";
    case NodeKind::cast: return "cast";
    case NodeKind::call: return "call";
    case NodeKind::member: return "member";
    case NodeKind::index: return "index";
    case NodeKind::braces: return "braces";
    case NodeKind::type_name: return "type_name";
    case NodeKind::list_type: return "list_type";
    case NodeKind::struct_type: return "struct_type";
    case NodeKind::declaration: return "declaration";
    case NodeKind::declarator: return "declarator";
    case NodeKind::dimension: return "dimension";
    case NodeKind::function: return "function";
    case NodeKind::block: return "block";
    case NodeKind::expression_statement: return "statement";
    case NodeKind::result: return "result";
    case NodeKind::if_statement: return "if";
    case NodeKind::while_loop: return "while";
    case NodeKind::do_loop: return "do";
    case NodeKind::for_loop: return "for";
    case NodeKind::switch_statement: return "switch";
    case NodeKind::case_label: return "case";
    case NodeKind::break_statement: return "break";
    case NodeKind::continue_statement: return "continue";
    case NodeKind::return_statement: return "return";
    case NodeKind::empty: return "empty";
    }
    return "";
}

} // namespace sasl::grammar
