#include "annotate/numeric_column.hpp"

#include "core/fields.hpp"

namespace gclust {
namespace {

template <class Number>
std::vector<double> convert_to_numbers(const std::vector<Number>& fields) {
    return {fields.begin(), fields.end()};
}

std::vector<double> convert_to_numbers(const std::vector<std::string>& fields) {
    std::vector<double> numbers;
    for (const std::string& field : fields) {
        const std::optional<double> number = parse_number(field);
        if (!number && !is_missing(field)) return {};
        numbers.push_back(number.value_or(missing));
    }
    return numbers;
}

}  // namespace

std::vector<double> parse_numeric_column(const Column& column) {
    return std::visit([](const auto& fields) { return convert_to_numbers(fields); }, column.values);
}

}  // namespace gclust
