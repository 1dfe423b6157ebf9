#pragma once

#include "bindings/value.hpp"
#include "commands/destination.hpp"
#include "commands/run.hpp"

namespace gclust::bindings {

/// Keeps one output as a record with one member: `bytes`, `columns`, or `matrix` with `rows`, `columns` and `values`.
/// A sparse table is not kept, since the caller has it.
class MemoryOutput : public commands::Receiver {
public:
    void take(std::string_view bytes) override;
    void take(const std::vector<Column>& columns) override;
    void take(const TableView& table) override;

    std::string name;  // of its argument
    ResultValue::Members members;
};

/// The list of modules in a clustering's summary, as `columns`.
ResultValue::Members tabulate_modules(const commands::Json& modules);

}  // namespace gclust::bindings
