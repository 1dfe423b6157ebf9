#include "commands/input_reader.hpp"

#include "io/input_name.hpp"

namespace gclust::commands {

std::string Input::get_name() const { return object ? object->get_name() : get_input_name(path); }

std::shared_ptr<const InputReader> Input::get_reader() const {
    return object ? object : std::make_shared<const InputReader>(path);
}

std::vector<OpenedTable> open_input_tables(const Inputs& inputs, const ReadOptions& options) {
    std::vector<io::TableSource> sources;
    for (const Input& input : inputs) sources.push_back(input.get_reader()->get_table_source());
    return io::open_table_sources(sources, options);
}

}  // namespace gclust::commands
