// The VM by itself, on opcodes written by hand.
#include "vm/interpreter/threaded_code.hpp"
#include "vm/number_text.hpp"
#include "vm/operations.hpp"
#include "vm/verifier.hpp"

#include <boost/test/unit_test.hpp>

namespace sasl::vm {
namespace {

constexpr Scalar int32 = Scalar::int32;

Instruction constant(std::int32_t value) {
    return {.opcode = "constant"_opcode, .scalar = int32, .value = to_bits(value)};
}

const Instruction add{"operate"_opcode, int32, 1, "add"_op};
const Instruction load_x{"load"_opcode, int32};
const Instruction store_x{"store"_opcode, int32};
const Instruction leave{"return"_opcode};

// `int script() { int x; ... }`
Module module_of(const std::vector<Instruction>& code) {
    Module module;
    Function& function = module.functions.emplace_back(Function{{"script", &numeric_type(int32)}});
    function.convention = function.signature.convention();
    function.locals.push_back({"x", &numeric_type(int32)});
    function.owners_offset = function.locals_size = sizeof(Bits);
    function.code = code;
    return module;
}

std::int32_t result_of(const std::vector<Instruction>& code) {
    const Module module = module_of(code);
    const interpreter::ThreadedCode threaded(module);
    Context context(module, {}, threaded.stack_needed());
    const Entry entry = threaded.entry(0);
    BOOST_REQUIRE(entry.run(entry.code, context, context.stack_top));
    return load<std::int32_t>(context.stack_top + Context::frame_header);
}

bool is_refused(const std::vector<Instruction>& code, std::string_view why) try {
    verify(module_of(code));
    return false;
} catch (const InvalidCode& error) {
    return std::string_view(error.what()).ends_with(why);
}

} // namespace

BOOST_AUTO_TEST_SUITE(machine)

BOOST_AUTO_TEST_CASE(adds_two_numbers) {
    BOOST_TEST(result_of({constant(55), constant(38), add, leave}) == 93);
}

BOOST_AUTO_TEST_CASE(a_load_keeps_the_value_from_before_a_later_store) {
    BOOST_TEST(result_of({constant(1), store_x, load_x, constant(10), store_x, load_x, add, leave})
               == 11);
}

BOOST_AUTO_TEST_CASE(so_does_one_deep_in_the_stack) {
    constexpr int loads = 200;
    std::vector code{constant(1), store_x};
    code.insert(code.end(), loads, load_x);
    code.insert(code.end(), {constant(0), store_x});
    code.insert(code.end(), loads - 1, add);
    code.push_back(leave);
    BOOST_TEST(result_of(code) == loads);
}

BOOST_AUTO_TEST_CASE(the_verifier_refuses_bad_code) {
    const Instruction block{"block"_opcode};
    const Instruction end{"end"_opcode};
    BOOST_TEST(is_refused({constant(1), add, leave}, "too few values"));
    BOOST_TEST(is_refused({{"constant"_opcode, Scalar::float32}, leave}, "wrong type"));
    BOOST_TEST(is_refused({constant(1), constant(2), leave}, "left on the stack"));
    BOOST_TEST(is_refused({constant(1)}, "does not end with a return"));
    BOOST_TEST(is_refused({block, constant(1), leave}, "left open"));
    BOOST_TEST(is_refused({end}, "outside its construct"));
    BOOST_TEST(is_refused({constant(1), block, store_x, end}, "too few values"));
    BOOST_TEST(is_refused({block, {"repeat"_opcode}, end}, "only a loop can be repeated"));
    BOOST_TEST(is_refused({{"break"_opcode}}, "out of range"));
    BOOST_TEST(is_refused({{.opcode = "call"_opcode, .index = 1}}, "out of range"));
    BOOST_TEST(
        is_refused({{.opcode = "load"_opcode, .scalar = int32, .index = 1}}, "no such variable"));
    BOOST_TEST(is_refused({{.opcode = "load"_opcode, .scalar = int32, .offset = 2}},
                          "outside the variable"));
    BOOST_TEST(is_refused({constant(1), {"operate"_opcode, int32, 1, "sqrt"_op}},
                          "no such operation on this type"));
}

BOOST_AUTO_TEST_CASE(operations_give_their_result_types) {
    BOOST_TEST((info_of("add"_op).result_for(Scalar::uint64) == Scalar::uint64));
    BOOST_TEST((info_of("less"_op).result_for(Scalar::float32) == Scalar::boolean));
    BOOST_TEST((info_of("to_double"_op).result_for(int32) == Scalar::float64));
    BOOST_TEST(!evaluate("divide"_op, int32, 1, 0));
    BOOST_TEST(evaluate("divide"_op, int32, to_bits(-7), 2).value_or(0) == to_bits(-3));
}

BOOST_AUTO_TEST_CASE(numbers_are_read_whole_or_not_at_all) {
    BOOST_TEST(parse_scalar("1e3", int32).value_or(0) == 1000U);
    BOOST_TEST(parse_scalar("-0x80000000", int32).value_or(0) == 0x80000000U);
    for (const char* text : {"", "-", "+-1", "1.5", "1 ", "2147483648", "0x", "nan", "inf"})
        BOOST_TEST(!parse_scalar(text, int32), text);
    BOOST_TEST(!parse_scalar("9007199254740993.0", Scalar::int64));
}

BOOST_AUTO_TEST_CASE(the_heap_frees_what_is_shared_once_and_keeps_to_its_limit) {
    constexpr std::size_t limit = 4096;
    TypeTable types;
    const Type& inner = types.list_of(string_type());
    Heap heap(limit);
    std::array<Object*, 2> owners{};
    Object& list = heap.create(static_cast<void*>(owners.data()), &inner);
    heap.resize(list, 10);
    heap.assign(static_cast<void*>(&owners[1]), &list);
    BOOST_CHECK_THROW(heap.resize(list, 200), Fault);
    BOOST_TEST(heap.used() <= limit);

    heap.assign(static_cast<void*>(owners.data()), nullptr);
    BOOST_TEST(heap.used() > 0U);
    heap.assign(static_cast<void*>(&owners[1]), nullptr);
    BOOST_TEST(heap.used() == 0U);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace sasl::vm
