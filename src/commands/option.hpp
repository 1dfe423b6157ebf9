#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "commands/data_source.hpp"
#include "gclust/analysis/ranges.hpp"

namespace gclust::commands {

namespace ranges = analysis::ranges;

enum class Role { value, input, output };

/// What an input or an output holds. The packages choose the accepted types and the conversion by it.
enum class DataKind {
    value,
    // Inputs.
    expression,
    modules,
    sample_sheet,
    gene_sets,
    gene_list,
    gene_names,
    // Outputs. The packages can return a table; a document, such as a figure or a report, needs a path.
    table,
    document,
};

/// The enumerator's name.
std::string_view get_kind_name(DataKind kind);

/// The schema of one option. The parser, the help, the manual, completion, the overwrite guard, the summary and the
/// Python and R signatures are all derived from it.
struct Option {
    using Target = std::variant<bool*, std::string*, double*, std::size_t*, std::optional<double>*,
                                std::optional<std::size_t>*, std::vector<std::string>*, Input*, Inputs*, OutputTarget*>;

    std::string names;  // "-o,--output", or a bare word for a positional argument
    Target target;      // its type decides the role, and its initial value is the default
    std::string help;
    std::string value_name = {};  // the placeholder in the help, if not that of the target's type
    std::vector<std::string> choices = {};
    std::optional<analysis::Range> range = {};
    bool required = false;
    std::vector<std::string> needs = {};
    std::vector<std::string> excludes = {};
    std::string group = "Options";
    std::function<void()> on_parse = {};
    DataKind kind = DataKind::value;
    std::string argument_name = {};  // in the packages, where the long name is a reserved word
    std::string negation = {};  // the flag that `false` sets in the packages, where the default depends on the data
    bool is_in_summary = true;
    bool affects_result = true;                       // if false, a report omits it from the quoted call
    std::vector<std::string_view> formats = {"tsv"};  // of a secondary output: keys in io/registry/format_table.cpp

    /// The long name, or a positional argument's word.
    std::string get_name() const { return names.substr(names.rfind(',') + 1); }
    /// The name without leading dashes, as in the summary and in a message's ‹name›.
    std::string get_key() const { return get_name().substr(is_positional() ? 0 : 2); }
    /// `min_size` for --min-size.
    std::string get_argument_name() const;

    template <class... Types>
    bool has_type() const {
        return (std::holds_alternative<Types*>(target) || ...);
    }
    Role get_role() const {
        return has_type<Input, Inputs>() ? Role::input : has_type<OutputTarget>() ? Role::output : Role::value;
    }
    bool is_positional() const { return !names.starts_with('-'); }
    bool is_flag() const { return has_type<bool>(); }
    bool is_list() const { return has_type<std::vector<std::string>, Inputs>(); }
    bool is_integer() const { return has_type<std::size_t, std::optional<std::size_t>>(); }
    bool is_number() const { return is_integer() || has_type<double, std::optional<double>>(); }

    /// The inputs that it holds; none for another role.
    Inputs get_inputs() const;
    /// The paths of the files that an input or an output names.
    std::vector<std::string> get_paths() const;

    // The front ends set targets through these, which throw a UsageError for a value outside the schema.
    void set_number(double number) const;
    void set_integer(std::size_t integer) const;
    /// Sets text, choices or paths.
    void set_texts(const std::vector<std::string>& texts) const;
    [[noreturn]] void throw_invalid_value(std::string_view expected) const;
};

}  // namespace gclust::commands
