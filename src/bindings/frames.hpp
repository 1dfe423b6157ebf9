#pragma once

#include "bindings/value.hpp"
#include "gclust/annotate/gene_sets.hpp"
#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/gene_names.hpp"
#include "io/module_table.hpp"

namespace gclust::bindings {

/// A column of a data frame: a record of `values`, and for text also of the `levels` that these count from 0.
class FrameColumn {
public:
    explicit FrameColumn(const Value& column);

    const std::string& get_name() const { return column_->name; }
    const Array& get_values() const { return *values_; }
    bool is_text() const { return levels_ != nullptr; }
    /// Only for text.
    const Texts& get_levels() const { return *levels_; }
    /// Its type says that it holds labels, even if they look like numbers.
    bool is_factor() const { return (*column_)["is_factor"].is_true(); }
    /// Formatted as in a file, and empty if it is missing.
    std::string format_field(std::size_t row) const;
    Texts format_fields() const;
    Trait to_trait() const;

private:
    const Value* column_;
    const Array* values_;
    const Texts* levels_;
};

/// A frame is a record of its `columns`, and of its `row_names` unless they only number the rows.
std::vector<FrameColumn> get_frame_columns(const Value& frame);

/// The row names, if any, are the first column.
TextTable to_text_table(const Value& frame, const std::string& row_heading);

/// Modules without their genes, as a bare vector gives them, belong to `table_genes` in order.
LoadedModules to_modules(const Value& frame, const Texts& table_genes, const ReadOptions& options);

/// From a column of sets and one of genes, which are found as in a file unless they are just `set` and `gene`.
GeneSets to_gene_sets(const Value& frame, const Texts& known_genes, const ReadOptions& options);

/// From a column of ids and one of symbols, which are found as in a file.
GeneNames to_gene_names(const Value& frame, const Texts& genes);

}  // namespace gclust::bindings
