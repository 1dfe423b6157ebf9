#include "commands/destination.hpp"

#include <stdexcept>

#include "io/module_table.hpp"
#include "io/write_table.hpp"

namespace gclust::commands {

void Destination::write(std::string_view bytes) const { file != nullptr ? file->write(bytes) : receiver->take(bytes); }

Destination::operator Output&() const {
    if (file == nullptr) throw std::logic_error("this result can only be written to a file");
    return *file;
}

void write_columns(Destination destination, const std::vector<Column>& columns) {
    if (destination.file == nullptr) return destination.receiver->take(columns);
    gclust::write_columns(*destination.file, columns);
}

void write_table(Destination destination, const TableView& table) {
    if (destination.file == nullptr) return destination.receiver->take(table);
    gclust::write_table(*destination.file, table);
}

void write_module_table(Destination destination, const ModuleTable& modules, std::span<const Index> rows) {
    if (destination.file == nullptr) return destination.receiver->take(get_module_columns(modules));
    gclust::write_module_table(*destination.file, modules, rows);
}

}  // namespace gclust::commands
