#pragma once

#include "gclust/annotate/sample_sheet.hpp"
#include "io/delimited/grid.hpp"
#include "io/hdf5/node.hpp"

namespace gclust::io {

/// An .h5ad file's obs or var: a group of columns or, before anndata 0.7, a list of records.
class DataFrame {
public:
    DataFrame(hdf5::Node file, hdf5::Node frame);

    const std::string& get_index_name() const { return index_name_; }
    /// Without the index.
    const Fields& get_column_names() const { return column_names_; }
    std::size_t get_row_count() const { return row_count_; }

    /// Empty where a value is missing.
    Fields read_strings(const std::string& column_name) const;
    /// Categories, strings and booleans have levels.
    Trait read_trait(const std::string& column_name) const;

private:
    /// Either member has one entry per row. If both are set, `numbers` are category codes that index `texts`.
    struct ColumnData {
        std::optional<std::vector<double>> numbers;
        std::optional<Fields> texts;
        TraitType type = TraitType::inferred;
    };
    ColumnData read_column(const std::string& column_name) const;
    std::optional<hdf5::Node> find_legacy_categories(const std::string& column_name) const;

    hdf5::Node file_;
    hdf5::Node frame_;
    std::string index_name_;
    Fields column_names_;
    std::size_t row_count_ = 0;
};

}  // namespace gclust::io
