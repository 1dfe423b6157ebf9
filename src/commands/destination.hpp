#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "gclust/core/module_table.hpp"
#include "gclust/core/table.hpp"
#include "io/output.hpp"

namespace gclust::commands {

/// Receives a result in memory.
class Receiver {
public:
    virtual ~Receiver() = default;
    virtual void take(std::string_view bytes) = 0;
    virtual void take(const std::vector<Column>& columns) = 0;
    /// The view may not outlive the call.
    virtual void take(const TableView& table) = 0;
};

/// Where one result of a command goes. It has a file or a receiver.
struct Destination {
    Output* file = nullptr;
    Receiver* receiver = nullptr;

    void write(std::string_view bytes) const;
    /// For the writers that support only files.
    operator Output&() const;  // NOLINT(google-explicit-constructor)
};

void write_columns(Destination destination, const std::vector<Column>& columns);
void write_table(Destination destination, const TableView& table);
/// A file gets the genes at `rows`, in that order. A receiver gets them in input order.
void write_module_table(Destination destination, const ModuleTable& modules, std::span<const Index> rows);

}  // namespace gclust::commands
