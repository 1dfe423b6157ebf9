#include "gclust/analysis/tree.hpp"

#include <algorithm>
#include <utility>

#include "analysis/job.hpp"

namespace gclust::analysis {
namespace {

/// What the table calls a join, before its number: a word that no module's name starts with.
std::string choose_branch_prefix(const std::vector<std::string>& names) {
    std::string prefix = "branch_";
    while (std::ranges::any_of(names, [&](const std::string& name) { return name.starts_with(prefix); })) prefix += '_';
    return prefix;
}

/// Newick reads a bare underscore as a space, so that needs quotes too.
std::string format_newick_label(const std::string& name) {
    const auto is_plain = [](char letter) {
        return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
               (letter >= 'A' && letter <= 'Z') || letter == '.' || letter == '-';
    };
    if (std::ranges::all_of(name, is_plain)) return name;
    std::string quoted = "'";
    for (char letter : name) quoted.append(letter == '\'' ? 2 : 1, letter);
    return quoted + "'";
}

}  // namespace

TreeResult tree(const ModuleData& data, const TreeRequest& request, const Observer& observer) {
    const std::vector<Index> chosen = choose_modules(data.modules, request.modules);
    if (std::ranges::count(chosen, 0) > 0) throw UsageError("0 is no module, so it has no place in the tree");
    Job job(observer);
    job.begin_stage("comparing modules");
    const ModuleView view = data.make_view();
    TreeResult result;
    result.tree = find_module_tree(view, chosen, request.is_signed);
    const std::vector<Index>& leaves = result.tree.modules;
    result.names = gather_elements(view.names, leaves);
    for (Index module : leaves) result.sizes.push_back(static_cast<Index>(view.members[module].size()));

    std::vector<Index> left_out = chosen;
    std::erase_if(left_out, [&](Index module) { return std::ranges::count(leaves, module) > 0; });
    if (const std::vector<std::string> names = gather_elements(view.names, left_out); !names.empty())
        job.add_warning(Topic::result,
                        "these modules have no usable gene, and are not in the tree: " + format_name_list(names),
                        names);
    job.add_note(Topic::result,
                 fmt::format("joined {} by {} between their eigengenes", format_count(leaves.size(), "module"),
                             request.is_signed ? "1 - r" : "1 - |r|"));
    result.diagnostics = job.get_diagnostics();
    return result;
}

std::vector<Column> make_tree_columns(const TreeResult& result) {
    const std::string prefix = choose_branch_prefix(result.names);
    // By node.
    std::vector<std::string> names = result.names, members = result.names;
    std::vector<Index> genes = result.sizes;
    std::vector<Index> joins, left, right;
    std::vector<float> heights;
    for (const ModuleTree::Join& join : result.tree.joins) {
        joins.push_back(static_cast<Index>(names.size()));
        names.push_back(prefix + std::to_string(joins.size()));
        members.push_back(members[join.left] + ',' + members[join.right]);
        genes.push_back(genes[join.left] + genes[join.right]);
        left.push_back(join.left);
        right.push_back(join.right);
        heights.push_back(static_cast<float>(join.height));
    }
    return {{"branch", gather_elements(names, joins)}, {"left", gather_elements(names, left)},
            {"right", gather_elements(names, right)},  {"height", heights},
            {"genes", gather_elements(genes, joins)},  {"modules", gather_elements(members, joins)}};
}

std::string format_newick(const TreeResult& result) {
    const ModuleTree& tree = result.tree;
    std::vector<std::string> texts;  // by node
    std::ranges::transform(result.names, std::back_inserter(texts), format_newick_label);
    for (const ModuleTree::Join& join : tree.joins) {
        const auto format_child = [&](Index node) {
            const double below = tree.is_leaf(node) ? 0 : tree.get_join(node).height;
            return fmt::format("{}:{}", std::exchange(texts[node], {}), static_cast<float>((join.height - below) / 2));
        };
        texts.push_back(fmt::format("({},{})", format_child(join.left), format_child(join.right)));
    }
    // Readers want a lone leaf in brackets.
    if (texts.size() == 1) return fmt::format("({}:0);\n", texts.back());
    return (texts.empty() ? "" : texts.back()) + ";\n";
}

}  // namespace gclust::analysis
