// Runs one function over many rows.
#include "sasl/columns.hpp"

#include "sasl/internal/binding.hpp"
#include "sasl/internal/lanes.hpp"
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

void map_row_by_row(const Binding& binding, std::byte* output, std::size_t begin, std::size_t end,
                    std::span<const RawColumn> columns, const vm::Changes& to_undo) {
    const vm::Signature& signature = binding.function.signature;
    internal::InstanceState& instance = *binding.instance;
    vm::Snapshot snapshot(instance.context);
    const bool undoes = !to_undo.globals.empty() || !to_undo.lists_of.empty();
    if (undoes) instance.guard(binding.function.position, [&] { snapshot.take(to_undo); });
    const std::size_t result_size = signature.result->size;
    // The output may be an argument, and after an error a row must be as it was.
    std::vector<vm::Bits> result(result_size / sizeof(vm::Bits) + 1);
    for_each_row(binding, begin, end, [&](std::size_t row) {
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
        if (undoes) instance.guard(binding.function.position, [&] { snapshot.restore(); });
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

void for_each_row(const Binding& binding, std::size_t begin, std::size_t end,
                  const std::function<void(std::size_t)>& work) {
    const internal::InstanceState::Batch batch(*binding.instance);
    std::size_t row = begin;
    try {
        for (; row < end; ++row) {
            binding.instance->throw_if_interrupted(binding.index);
            work(row);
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
                  std::span<const RawColumn> columns, Globals globals) {
    if (rows == 0) return;
    require_no_partial_overlap(binding.function.signature, output, rows, columns);
    auto* results = static_cast<std::byte*>(output);
    const internal::InstanceState::Batch batch(*binding.instance);
    const vm::Changes to_undo = globals == Globals::shared
                                    ? vm::Changes{}
                                    : binding.instance->module().changes_by_calling(binding.index);
    const auto row_by_row = [&](std::size_t begin, std::size_t end) {
        map_row_by_row(binding, results, begin, end, columns, to_undo);
    };
    if (!internal::map_in_lanes(binding, results, rows, columns, to_undo.globals, row_by_row))
        row_by_row(0, rows);
}

} // namespace sasl::detail
