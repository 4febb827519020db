// Runs one function over many rows.
#include "sasl/columns.hpp"

#include "sasl/running/binding.hpp"
#include "sasl/running/lanes.hpp"
#include "vm/operations.hpp"
#include "vm/snapshot.hpp"

namespace sasl::detail {
namespace {

// A row's result must not land on another row's argument.
void require_no_partial_overlap(const vm::Signature& signature, const void* output,
                                std::size_t rows, std::span<const RawColumn> columns) {
    const auto first = std::bit_cast<std::uintptr_t>(output);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const auto start = std::bit_cast<std::uintptr_t>(columns[index].data);
        const std::size_t size = signature.parameters[index].type->size;
        const bool overlaps =
            start < first + rows * signature.result->size && first < start + rows * size;
        if (!columns[index].is_uniform && overlaps
            && (start != first || size != signature.result->size))
            throw BindError(
                "the output may be one of the columns, but cannot overlap a part of one");
    }
}

bool calls_library(const vm::Module& module) {
    using namespace vm::literals;
    for (const vm::Function& function : module.functions)
        for (const vm::Instruction& instruction : function.code)
            if (instruction.opcode == "operate"_opcode
                && info_of(instruction.operation).trait == vm::Trait::library)
                return true;
    return false;
}

vm::Changes changes_to_undo(const Binding& binding, RowOptions options) {
    return options.has_fresh_globals ? binding.instance->module().changes_by_calling(binding.index)
                                     : vm::Changes{};
}

void map_row_by_row(const Binding& binding, std::byte* output, std::size_t begin, std::size_t end,
                    std::span<const RawColumn> columns, RowOptions options) {
    const vm::Signature& signature = binding.function.signature;
    const std::size_t result_size = signature.result->size;
    // The output may be an argument, and after an error a row must be as it was.
    std::vector<vm::Bits> result(result_size / sizeof(vm::Bits) + 1);
    for_each_row(binding, begin, end, options, [&](std::size_t row) {
        const Frame frame = begin_call(binding);
        internal::pass_arguments(
            binding.function, frame.arguments, result.data(), [&](std::size_t index) {
                const std::size_t offset =
                    columns[index].is_uniform ? 0 : row * signature.parameters[index].type->size;
                return static_cast<const std::byte*>(columns[index].data) + offset;
            });
        finish_call(binding);
        std::memcpy(output + row * result_size,
                    signature.returns_in_memory() ? static_cast<void*>(result.data())
                                                  : frame.arguments,
                    result_size);
    });
}

} // namespace

void require_rows(std::span<const RawColumn> columns, std::size_t rows) {
    for (std::size_t index = 0; index < columns.size(); ++index)
        if (!columns[index].is_uniform && columns[index].rows != rows)
            throw BindError("column " + std::to_string(index + 1) + " has "
                            + std::to_string(columns[index].rows) + " rows, but the output has "
                            + std::to_string(rows));
}

void for_each_row(const Binding& binding, std::size_t begin, std::size_t end, RowOptions options,
                  const std::function<void(std::size_t)>& work) {
    internal::InstanceState& instance = *binding.instance;
    const internal::InstanceState::Batch batch(instance);
    const vm::Changes to_undo = changes_to_undo(binding, options);
    const bool undoes = !to_undo.globals.empty() || !to_undo.lists_of.empty();
    vm::Snapshot snapshot(instance.context);
    if (undoes) {
        instance.prepare(binding.index, binding.entry); // which may give the globals their values
        instance.guard(binding.function.position, [&] { snapshot.take(to_undo); });
    }
    std::size_t row = begin;
    try {
        for (; row < end; ++row) {
            instance.throw_if_interrupted(binding.index);
            work(row);
            if (undoes) instance.guard(binding.function.position, [&] { snapshot.restore(); });
        }
    } catch (RuntimeError& error) {
        error.set_row(row);
        throw;
    }
}

void note_row(RuntimeError& error) {
    if (const std::optional<std::size_t> row = error.row())
        error.add_note("in row " + std::to_string(*row) + ", counting from 0");
}

void map_in_place(const Binding& binding, void* output, std::size_t rows,
                  std::span<const RawColumn> columns, RowOptions options) {
    if (rows == 0) return;
    require_no_partial_overlap(binding.function.signature, output, rows, columns);
    auto* results = static_cast<std::byte*>(output);
    const internal::InstanceState::Batch batch(*binding.instance);
    const auto row_by_row = [&](std::size_t begin, std::size_t end) {
        map_row_by_row(binding, results, begin, end, columns, options);
    };
    if (!binding.is_native || (options.is_exact && calls_library(binding.instance->module()))
        || !internal::map_in_lanes(binding, results, rows, columns,
                                   changes_to_undo(binding, options).globals, row_by_row))
        row_by_row(0, rows);
}

} // namespace sasl::detail
