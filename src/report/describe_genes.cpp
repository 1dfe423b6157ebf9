#include <algorithm>
#include <cmath>
#include <map>

#include "core/fields.hpp"
#include "core/parallel.hpp"
#include "gclust/correlation/coherence.hpp"
#include "io/delimited/field_text.hpp"
#include "io/module_table.hpp"
#include "report/page_data.hpp"

namespace gclust::page {
namespace {

/// A module table that was read has text columns only, and those of numbers should sort as numbers.
Json to_json_values(const std::vector<std::string>& fields) {
    Json numbers = Json::array();
    for (const std::string& field : fields) {
        const std::optional<double> number = is_missing(field) ? missing : parse_number(field);
        // 007 and 1E5 are more likely ids than numbers.
        const bool is_id =
            field.find('E') != std::string::npos || (field.starts_with('0') && field.size() > 1 && field[1] != '.');
        if (!number || is_id) return fields;
        numbers.push_back(*number);
    }
    return numbers;
}

template <class Number>
Json to_json_values(const std::vector<Number>& fields) {
    if constexpr (!std::is_same_v<Number, float>) return fields;
    Json numbers = Json::array();
    for (Number field : fields) numbers.push_back(round_to_float_digits(field));
    return numbers;
}

/// For each gene, the module other than its own whose eigengene it follows best.
std::vector<Column> make_next_module_columns(const ModuleView& view, bool is_signed) {
    const std::size_t genes = view.modules.genes.size();
    std::vector<std::string> names(genes, "0");
    std::vector<float> best(genes, static_cast<float>(missing));
    const auto update_next_module = [&](Index gene, auto r) {
        for (Index module = 1; module <= r.size(); ++module) {
            const float score = get_strength(std::clamp(static_cast<float>(r[module - 1]), -1.0F, 1.0F), is_signed);
            if (module == view.modules.partition.module[gene] || std::isnan(score) || score <= best[gene]) continue;
            names[gene] = view.names[module];
            best[gene] = score;
        }
    };
    for_each_block(view.scores.all_memberships, [&](Index first, Matrix& block) {
        for (Index row = 0; row < block.get_row_count(); ++row) update_next_module(first + row, block.get_row(row));
    });
    return {{"next_module", std::move(names)}, {"next_membership", std::move(best)}};
}

/// Returns the TSV field of each of `texts` that needs quotes, by its index.
Json list_quoted_fields(const std::vector<std::string>& texts) {
    Json quoted = Json::object();
    for (std::size_t i = 0; i < texts.size(); ++i) {
        std::string field;
        io::append_field(field, texts[i]);
        if (field != texts[i]) quoted[std::to_string(i)] = field;
    }
    return quoted;
}

}  // namespace

Json describe_genes(const ModuleView& view, bool is_signed) {
    Json columns = Json::array();
    const auto add_column = [&](const Column& column) {
        columns.push_back(
            {{"name", column.name},
             {"values", std::visit([](const auto& fields) { return to_json_values(fields); }, column.values)}});
    };
    // The page has its own signed membership and symbols, the modules' evidence and the reasons.
    for (const Column& column : view.modules.columns) {
        if (is_extra_column(column) && (column.name != "symbol" || view.modules.symbols.empty())) add_column(column);
    }
    if (view.expression != nullptr && view.get_module_count() > 1 &&
        std::ranges::count(view.modules.columns, "next_module", &Column::name) == 0)
        std::ranges::for_each(make_next_module_columns(view, is_signed), add_column);
    return {{"names", view.modules.genes},
            {"symbols", view.modules.symbols},
            {"quoted", list_quoted_fields(view.modules.genes)},
            {"quotedSymbols", list_quoted_fields(view.modules.symbols)},
            {"membership", to_json_values(std::vector<float>(view.membership.begin(), view.membership.end()))},
            {"columns", std::move(columns)}};
}

Json describe_unassigned_genes(const ModuleView& view) {
    const std::vector<std::string>& given = view.modules.reasons;
    std::map<std::string_view, std::vector<Index>> by_reason;
    for (Index gene : view.members[0]) {
        std::string_view reason = describe_exclusion(view.source.get_exclusions()[gene]);
        if (!given.empty() && !given[gene].empty()) reason = given[gene];
        by_reason[reason.empty() ? "no reason is given in the module table" : reason].push_back(gene);
    }
    std::vector<std::pair<std::string_view, std::vector<Index>>> groups(by_reason.begin(), by_reason.end());
    std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.second.size(); });
    Json reasons = Json::array();
    for (const auto& [reason, genes] : groups) reasons.push_back({{"reason", reason}, {"genes", genes}});
    return reasons;
}

Json describe_graph(const Graph& graph) {
    const NetworkLayout& layout = graph.layout;
    Json x = Json::array(), y = Json::array(), positive = Json::array(), negative = Json::array(),
         discs = Json::array();
    for (const Point& point : layout.genes) {
        x.push_back(round_to_decimals(point.x, 1));
        y.push_back(round_to_decimals(point.y, 1));
    }
    for (const NetworkEdge& edge : graph.edges)
        (edge.r < 0 ? negative : positive).push_back({edge.source, edge.target});
    for (const Disc& disc : layout.discs) {
        discs.push_back({{"x", round_to_decimals(disc.centre.x, 2)},
                         {"y", round_to_decimals(disc.centre.y, 2)},
                         {"radius", round_to_decimals(disc.radius, 2)},
                         {"gap", round_to_decimals(disc.gap, 2)}});
    }
    Json module_links = Json::array();
    for (const auto& [source, target, r] : graph.module_links)
        module_links.push_back({{"source", source}, {"target", target}, {"r", round_to_decimals(r, 2)}});
    return {{"x", std::move(x)},
            {"moduleLinks", std::move(module_links)},
            {"y", std::move(y)},
            {"positive", std::move(positive)},
            {"negative", std::move(negative)},
            {"discs", std::move(discs)},
            {"width", round_to_decimals(layout.width, 2)},
            {"height", round_to_decimals(layout.height, 2)}};
}

}  // namespace gclust::page
