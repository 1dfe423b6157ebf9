#pragma once

#include <string>
#include <utility>
#include <vector>

#include "commands/data_source.hpp"
#include "io/module_table.hpp"
#include "io/open_table.hpp"
#include "io/read_gene_names.hpp"
#include "io/read_gene_sets.hpp"
#include "io/read_similarity.hpp"
#include "io/read_text.hpp"
#include "io/tables/read_file.hpp"

namespace gclust::commands {

/// Reads one input. This class reads the file `name`; the bindings override it to convert an object in memory.
class InputReader {
public:
    using Texts = std::vector<std::string>;

    explicit InputReader(std::string name) : name_(std::move(name)) {}
    virtual ~InputReader() = default;

    const std::string& get_name() const { return name_; }

    virtual io::TableSource get_table_source() const { return {name_}; }
    virtual LoadedTable read_matrix(const ReadOptions& options) const { return read_similarity(name_, options); }
    virtual LoadedModules read_modules(const ReadOptions& options) const { return read_module_table(name_, options); }
    virtual TextTable read_sheet(const ReadOptions& options) const { return read_text_table(name_, options); }
    /// The sheet's columns whose type declares them categorical.
    virtual Texts list_factor_columns() const { return {}; }
    virtual Texts read_genes(const ReadOptions& options) const { return read_list(name_, options); }
    virtual GeneSets read_sets(const Texts& genes, const ReadOptions& options) const {
        return read_gene_sets(name_, genes, options);
    }
    virtual GeneNames read_symbols(const Texts& genes, const ReadOptions& options) const {
        return read_gene_names(name_, genes, options);
    }

private:
    std::string name_;
};

/// Opens expression tables as `open_tables` does.
std::vector<OpenedTable> open_input_tables(const Inputs& inputs, const ReadOptions& options);

}  // namespace gclust::commands
