#include "io/layout/headings.hpp"

#include <algorithm>

#include "core/fields.hpp"
#include "io/composed.hpp"
#include "io/delimited/field_text.hpp"

namespace gclust::io {
namespace {

using Names = std::vector<std::string_view>;

// HTSeq's, STAR's, and those of PCL and CDT.
const Names counter_rows{"__no_feature", "__ambiguous",    "__too_low_aQual", "__not_aligned", "__alignment_not_unique",
                         "N_unmapped",   "N_multimapping", "N_noFeature",     "N_ambiguous",   "EWEIGHT",
                         "EORDER"};
// What describes a sample, and is no gene.
const Names design_words{"label", "class", "group",  "condition",      "treatment", "batch",   "replicate", "day",
                         "days",  "week",  "weeks",  "hour",           "hours",     "time",    "timepoint", "dose",
                         "age",   "sex",   "gender", "genotype",       "phenotype", "subject", "patient",   "donor",
                         "plate", "bmi",   "weight", "injectionorder", "runorder"};
const Names totals{"total", "totals", "grandtotal", "sum", "mean", "average"};
const Names statistics{"pvalue", "pval",   "padj",       "qvalue",  "qval",     "fdr",
                       "logfc",  "log2fc", "foldchange", "aveexpr", "basemean", "gccontent"};
// With a number beside it, such a word may well be part of a sample's name: `score 7`.
const Names loose_statistics{"mean", "average", "avg", "median", "score", "stdev", "variance"};
constexpr std::string_view word_separators = " _.-/()[]";
// A heading of ids is made of these words, and has one of the first kind. Longer words come before their own starts.
const Names id_words{"gene",       "probe",      "symbol",   "name",      "sample",  "feature", "transcript",
                     "protein",    "metabolite", "compound", "accession", "ensembl", "entrez",  "locus",
                     "identifier", "id",         "orf",      "yorf",      "mz",      "ppm",     "time"};
const Names id_qualifiers{"set",    "stable",   "s",   "ref",  "uniq", "row",      "otu",
                          "target", "tracking", "tag", "hgnc", "ncbi", "external", "clade"};

bool contains_name(const Names& names, std::string_view name) { return std::ranges::find(names, name) != names.end(); }

}  // namespace

std::string normalize_heading(std::string_view name) {
    std::string letters = to_lower_case(normalize_unicode(name));
    std::erase_if(letters,
                  [](char letter) { return std::string_view(" _.-/():").find(letter) != std::string_view::npos; });
    return letters;
}

std::string get_name_stem(std::string_view name) {
    const std::size_t digit = name.find_first_of("0123456789");
    if (digit != std::string_view::npos) return to_lower_case(name.substr(0, digit)) + '#';
    // Replicates may be lettered instead.
    const bool lettered =
        name.size() == 1 || (name.size() > 2 && normalize_heading(name.substr(name.size() - 2, 1)).empty());
    return lettered ? to_lower_case(name.substr(0, name.size() - 1)) + '#' : to_lower_case(name);
}

bool is_id_heading(std::string_view name) {
    const std::string letters = normalize_heading(name);
    std::string_view rest = letters;
    const auto consume_word = [&](const Names& words) {
        const auto word = std::ranges::find_if(words, [&](std::string_view start) { return rest.starts_with(start); });
        if (word != words.end()) rest.remove_prefix(word->size());
        return word != words.end();
    };
    bool names_ids = false;
    while (!rest.empty()) {
        if (consume_word(id_words)) {
            names_ids = true;
        } else if (!consume_word(id_qualifiers)) {
            return false;
        }
    }
    return names_ids;
}

bool is_summary_name(std::string_view name) { return contains_name(totals, normalize_heading(name)); }

bool is_statistic_name(std::string_view name) {
    const std::vector<std::string_view> words = split_nonempty(name, word_separators);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string word = to_lower_case(words[i]);
        if (contains_name(loose_statistics, word) && name.find_first_of("0123456789") == std::string_view::npos)
            return true;
        if (contains_name(statistics, word) || (i > 0 && contains_name(statistics, to_lower_case(words[i - 1]) + word)))
            return true;
    }
    return is_summary_name(name);
}

bool is_lineage(std::string_view id) { return id.size() > 3 && id.substr(1, 2) == "__"; }

bool is_counter_row(std::string_view id) { return contains_name(counter_rows, id); }

bool may_start_counter_row(char initial) {
    const auto starts = [&](std::string_view id) { return id[0] == initial; };
    return initial == '"' || initial == ' ' || std::ranges::any_of(counter_rows, starts);
}

bool is_label_row(std::string_view id) { return contains_name(design_words, normalize_heading(id)); }

bool is_design_heading(std::string_view name) {
    const std::vector<std::string_view> words = split_nonempty(name, word_separators);
    return is_label_row(name) || (!words.empty() && (is_label_row(words.front()) || is_label_row(words.back())));
}

}  // namespace gclust::io
