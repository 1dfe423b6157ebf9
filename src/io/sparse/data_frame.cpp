#include "io/sparse/data_frame.hpp"

#include <algorithm>
#include <cmath>

#include "io/compression/decode.hpp"
#include "io/data_error.hpp"
#include "io/side_files/read_trait.hpp"

namespace gclust::io {
namespace {

using hdf5::Node;

Fields format_numbers(const std::vector<double>& numbers) {
    Fields texts;
    texts.reserve(numbers.size());
    for (const double number : numbers) texts.push_back(std::isnan(number) ? "" : fmt::format("{}", number));
    return texts;
}

/// The values of a plain or a nullable array.
Node get_values_node(const Node& array) { return array.is_group() ? array / "values" : array; }

template <class Value>
std::vector<Value> apply_mask(const Node& array, std::vector<Value> values, const Value& fill_value) {
    if (!array.is_group()) return values;
    const std::vector<double> mask = (array / "mask").read_numbers();
    if (mask.size() != values.size()) array.throw_corruption_error();
    for (std::size_t i = 0; i < mask.size(); ++i) {
        if (mask[i] != 0) values[i] = fill_value;
    }
    return values;
}

Fields get_boolean_levels() { return {"False", "True"}; }

Fields read_array_strings(const Node& array) {
    const Node values = get_values_node(array);
    if (!values.has_numbers())
        return apply_mask<std::string>(array, require_utf8(values.read_strings(), array.get_name()), "");
    Fields texts = format_numbers(apply_mask(array, values.read_numbers(), missing));
    if (values.get_type_class() == H5T_ENUM) {
        for (std::string& text : texts) text = text.empty() ? "" : get_boolean_levels()[text == "0" ? 0 : 1];
    }
    return texts;
}

}  // namespace

DataFrame::DataFrame(Node file, Node frame) : file_(std::move(file)), frame_(std::move(frame)) {
    column_names_ = frame_.is_group() ? frame_.read_string_attribute("column-order") : frame_.list_members();
    const Fields index = frame_.is_group() ? frame_.read_string_attribute("_index") : column_names_;
    if (index.empty() || index[0].empty())
        throw_data_error("{} is not a data frame as anndata writes it; save the file again", frame_.get_name());
    index_name_ = index[0];
    std::erase(column_names_, index_name_);
    column_names_ = require_utf8(std::move(column_names_), frame_.get_name());
    const Node names = frame_ / index_name_;
    row_count_ = (names.is_group() && names.find("codes") ? names / "codes" : get_values_node(names)).get_length();
}

std::optional<Node> DataFrame::find_legacy_categories(const std::string& column_name) const {
    const auto group = frame_.is_group() ? frame_.find("__categories") : file_.find("uns");
    return group ? group->find(frame_.is_group() ? column_name : column_name + "_categories") : std::nullopt;
}

DataFrame::ColumnData DataFrame::read_column(const std::string& column_name) const {
    const Node column = frame_ / column_name;
    const std::optional<Node> categories =
        column.is_group() ? column.find("categories") : find_legacy_categories(column_name);
    const Node values = categories && column.is_group() ? column / "codes" : get_values_node(column);
    if (values.get_length() != row_count_)
        throw_data_error("{} has {} values for {} rows; save the file again", column.get_name(), values.get_length(),
                         row_count_);
    if (!values.has_numbers()) return {{}, read_array_strings(column)};
    if (!categories && values.get_type_class() != H5T_ENUM) {
        return {apply_mask(column, values.read_numbers(), missing),
                {},
                values.get_type_class() == H5T_INTEGER ? TraitType::integer : TraitType::inferred};
    }
    std::vector<double> codes = categories ? values.read_numbers() : apply_mask(column, values.read_numbers(), missing);
    Fields levels = categories ? read_array_strings(*categories) : get_boolean_levels();
    for (double& code : codes) {
        // R's writers store a missing boolean as a third value.
        if (code < 0 || (!categories && code > 1)) code = missing;
        if (code >= static_cast<double>(levels.size())) column.throw_corruption_error();
    }
    if (!categories) return {std::move(codes), std::move(levels), TraitType::boolean};
    // Before anndata 0.8 the attribute was on the categories.
    const bool is_ordered =
        (column.is_group() ? column : *categories).read_number_attribute("ordered") == std::vector{1.0};
    return {std::move(codes), std::move(levels), is_ordered ? TraitType::ordered : TraitType::categorical};
}

Fields DataFrame::read_strings(const std::string& column_name) const {
    auto [numbers, texts, type] = read_column(column_name);
    if (!numbers) return std::move(texts).value_or(Fields());
    if (!texts) return format_numbers(*numbers);
    Fields labels;
    for (const double code : *numbers)
        labels.push_back(std::isnan(code) ? "" : (*texts)[static_cast<std::size_t>(code)]);
    return labels;
}

Trait DataFrame::read_trait(const std::string& column_name) const {
    auto [numbers, texts, type] = read_column(column_name);
    if (!numbers) return make_label_trait(column_name, std::move(texts).value_or(Fields()));
    if (texts) return normalize_levels({column_name, std::move(*numbers), std::move(*texts), type});
    std::ranges::replace_if(*numbers, [](double number) { return std::isinf(number); }, missing);
    return {column_name, std::move(*numbers), {}, type};
}

}  // namespace gclust::io
