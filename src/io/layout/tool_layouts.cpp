#include "io/layout/tool_layouts.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/fields.hpp"
#include "io/layout/headings.hpp"

namespace gclust::io {
namespace {

using Keys = std::vector<std::string_view>;

using Patterns = std::vector<std::string>;

/// Keys are headings after `normalize_heading`. Patterns are globs, compared by `matches_heading`.
struct ToolLayout {
    std::string_view program;
    Keys signature;          // the columns that identify the layout; empty if it applies to any table
    Keys annotation = {};    // in addition to the signature
    Keys span = {};          // the columns between these two are annotation too
    Keys ids = {};           // the first of these that is present
    Keys fallback_ids = {};  // likewise, if the first column is annotation
    std::string_view symbols = {};
    Patterns samples = {};         // the first of these that matches any column
    Patterns other_measures = {};  // not samples, even if `samples` matches them
    std::vector<std::pair<std::string_view, std::string>> excluded_rows = {};  // a key, and a glob for its field
    bool zero_is_missing = false;
    bool is_one_sample = false;
    bool sums_repeated_ids = false;
};

/// FragPipe writes these beside each sample's razor intensity and spectral count.
const Patterns fragpipe_measures{"* Unique Intensity",     "* Unique Spectral Count",  "* Total Intensity",
                                 "* Total Spectral Count", "Combined *Spectral Count", "Summarized *"};
const decltype(ToolLayout::excluded_rows) fragpipe_contaminants{
    {"protein", "contam_*"}, {"protein", "rev_*"}, {"index", "contam_*"}};

ToolLayout make_fragpipe_layout(Keys signature, Keys ids) {
    return {.program = "FragPipe",
            .signature = std::move(signature),
            .ids = std::move(ids),
            .samples = {"* MaxLFQ Intensity", "* Razor Intensity", "* Intensity"},
            .other_measures = fragpipe_measures,
            .excluded_rows = fragpipe_contaminants,
            .zero_is_missing = true};
}

const Keys range_ids{"geneid", "phenotypeid", "pid", "gene", "name", "id", "peakid", "gid"};

/// Every layout whose signature is present applies. The first with matching `samples` selects the value columns.
const std::vector<ToolLayout> tool_layouts{
    {.program = "any",
     .signature = {},
     .annotation = {"chr",           "chrom",           "chromosome", "chromosomename", "length",
                    "genelength",    "effectivelength", "efflength",  "genestart",      "geneend",
                    "description",   "entrez",          "entrezid",   "entrezgene",     "entrezgeneid",
                    "geneid",        "ncbigeneid",      "genename",   "genesymbol",     "locuslinkid",
                    "detectionpval", "ncbitaxid",       "cladetaxid"}},
    {.program = "BED or featureCounts",
     .signature = {"start", "end"},
     .annotation = {"strand", "width", "seqnames", "score"},
     .fallback_ids = range_ids},
    {.program = "BED",
     .signature = {"chromstart", "chromend"},
     .annotation = {"strand", "score"},
     .fallback_ids = range_ids},
    {.program = "PCL or CDT", .signature = {"gweight"}, .annotation = {"gid", "name", "gorder"}},
    {.program = "GEO", .signature = {"idref", "identifier"}, .samples = {"GSM*"}},
    {.program = "MZmine",
     .signature = {},
     .annotation = {"rowid", "rowmz", "rowretentiontime", "rowionmobility", "rowccs", "retentiontime", "mz"}},
    {.program = "MZmine", .signature = {"mz"}, .annotation = {"rt", "rtmin", "mass"}},
    {.program = "XCMS",
     .signature = {"mzmin", "mzmax"},
     .annotation = {"mzmed", "rt", "rtmed", "rtmin", "rtmax", "npeaks", "peakidx", "mslevel"},
     .span = {"npeaks", "mslevel"}},
    {.program = "DESeq2",
     .signature = {"log2foldchange"},
     .annotation = {"basemean", "lfcse", "stat", "pvalue", "padj"}},
    {.program = "edgeR or limma",
     .signature = {"logfc"},
     .annotation = {"logcpm", "lr", "f", "aveexpr", "t", "b", "pvalue", "adjpval", "fdr"}},
    {.program = "MaxQuant",
     .signature = {"majorityproteinids"},
     .ids = {"proteinids"},
     .samples = {"LFQ intensity *", "Reporter intensity corrected [0-9]* *", "Reporter intensity corrected *",
                 "Ratio H/L normalized *", "Intensity *"},
     // Spreadsheets parse a lone + as a formula, and users then delete it, so the id prefixes count too.
     .excluded_rows = {{"reverse", "+"},
                       {"potentialcontaminant", "+"},
                       {"contaminant", "+"},
                       {"onlyidentifiedbysite", "+"},
                       {"proteinids", "REV__*"},
                       {"proteinids", "CON__*"}},
     .zero_is_missing = true},
    {.program = "FragPipe",
     .signature = {"proteinid", "razorintensity"},
     .ids = {"proteinid"},
     .samples = {"Razor Intensity"},
     .excluded_rows = fragpipe_contaminants,
     .zero_is_missing = true,
     .is_one_sample = true},
    make_fragpipe_layout({"proteinid", "entryname", "proteinprobability"}, {"proteinid"}),
    make_fragpipe_layout({"proteinid", "peptidesequence"}, {"modifiedsequence", "peptidesequence"}),
    make_fragpipe_layout({"proteinid", "bestlocalizationprobability"}, {"index"}),
    {.program = "FragPipe",
     .signature = {"proteinid", "entryname", "proteinprobability"},
     .samples = {"* Spectral Count"},
     .other_measures = fragpipe_measures},
    {.program = "TMT-Integrator",
     .signature = {"referenceintensity"},
     .annotation = {"numberpsm", "maxpepprob"},
     .span = {"index", "referenceintensity"},
     .ids = {"index"},
     .other_measures = {"RefInt *", "RefDInt *"},
     .excluded_rows = fragpipe_contaminants},
    {.program = "Olink",
     .signature = {"olinkid", "assay"},
     .symbols = "assay",
     .excluded_rows = {{"sampletype", "*_CONTROL"}, {"assaytype", "*_ctrl"}}},
    {.program = "MetaPhlAn",
     .signature = {"cladename", "relativeabundance"},
     .samples = {"relative_abundance"},
     .is_one_sample = true},
    {.program = "DIA-NN", .signature = {}, .annotation = {"nsequences", "nproteotypicsequences"}},
    {.program = "DIA-NN", .signature = {"precursorcharge", "proteotypic"}, .ids = {"precursorid"}},
    {.program = "kallisto", .signature = {"estcounts", "tpm"}, .samples = {"est_counts"}, .is_one_sample = true},
    {.program = "salmon", .signature = {"numreads", "tpm"}, .samples = {"NumReads"}, .is_one_sample = true},
    {.program = "RSEM",
     .signature = {"expectedcount", "tpm"},
     .ids = {"transcriptid", "geneid"},
     .samples = {"expected_count"},
     .is_one_sample = true},
    // StringTie writes a row for each cluster of overlapping transcripts, in no fixed order.
    {.program = "StringTie",
     .signature = {"coverage", "fpkm", "tpm"},
     .samples = {"TPM"},
     .is_one_sample = true,
     .sums_repeated_ids = true},
    {.program = "STAR or the GDC",
     .signature = {"unstranded", "strandedfirst"},
     .ids = {"geneid"},
     .samples = {"unstranded"},
     .is_one_sample = true},
};

/// Ignores letter case, and the punctuation that R and other programs substitute for spaces.
bool matches_heading(const std::string& heading, const std::string& pattern) {
    const auto fold = [](const std::string& text) {
        std::string folded = to_lower_case(text);
        std::ranges::replace_if(
            folded, [](char character) { return std::string_view("._/").contains(character); }, ' ');
        return folded;
    };
    return matches_glob(fold(heading), fold(pattern));
}

void choose_samples(const ToolLayout& layout, std::span<const std::string> headings, ColumnRoles& roles) {
    const auto is_value = [&](Index column, const std::string& pattern) {
        return roles.of_column[column] == ColumnRole::value && matches_heading(headings[column], pattern);
    };
    const auto columns = std::views::iota(std::size_t{0}, headings.size());
    for (const std::string& pattern : layout.other_measures) {
        for (const Index column : columns) {
            if (is_value(column, pattern)) roles.of_column[column] = ColumnRole::other_measure;
        }
    }
    for (const std::string& pattern : layout.samples) {
        if (std::ranges::none_of(columns, [&](Index column) { return is_value(column, pattern); })) continue;
        for (const Index column : columns) {
            if (roles.of_column[column] == ColumnRole::value && !is_value(column, pattern))
                roles.of_column[column] = ColumnRole::other_measure;
        }
        roles.program = layout.program;
        roles.has_explicit_samples = true;
        roles.zero_is_missing = layout.zero_is_missing;
        roles.is_one_sample = layout.is_one_sample;
        roles.sums_repeated_ids = layout.sums_repeated_ids;
        return;
    }
}

}  // namespace

bool matches_glob(const std::string& name, const std::string& pattern) {
    // Windows paths are common among samples' names, so a backslash is only itself.
    return name == pattern || fnmatch(pattern.c_str(), name.c_str(), FNM_NOESCAPE) == 0;
}

ColumnRoles find_column_roles(std::span<const std::string> headings) {
    std::vector<std::string> keys(headings.size());
    std::ranges::transform(headings, keys.begin(), normalize_heading);
    const auto find_key_index = [&](std::string_view key) -> std::size_t {
        return std::ranges::find(keys, key) - keys.begin();
    };
    const auto has_key = [&](std::string_view key) { return find_key_index(key) < keys.size(); };
    ColumnRoles roles{std::vector<ColumnRole>(keys.size())};
    for (const ToolLayout& layout : tool_layouts) {
        if (!std::ranges::all_of(layout.signature, has_key)) continue;
        if (!layout.span.empty() && std::ranges::all_of(layout.span, has_key)) {
            const auto [first, last] = std::minmax({find_key_index(layout.span[0]), find_key_index(layout.span[1])});
            std::fill_n(roles.of_column.begin() + first, last - first, ColumnRole::annotation);
        }
        for (Index column = 0; column < keys.size(); ++column) {
            const auto is_listed = [&](const Keys& list) { return std::ranges::contains(list, keys[column]); };
            if (is_listed(layout.annotation) || (layout.samples.empty() && is_listed(layout.signature)))
                roles.of_column[column] = ColumnRole::annotation;
        }
        for (const auto& [key, pattern] : layout.excluded_rows) {
            if (has_key(key)) roles.row_filters.push_back({find_key_index(key), pattern});
        }
        if (!layout.symbols.empty()) roles.symbols = find_key_index(layout.symbols);
        const bool starts_without_ids =
            !keys.empty() && roles.of_column[0] == ColumnRole::annotation && !is_id_heading(keys[0]);
        const Keys& ids = layout.ids.empty() && starts_without_ids ? layout.fallback_ids : layout.ids;
        if (const auto found = std::ranges::find_if(ids, has_key); found != ids.end())
            roles.ids = find_key_index(*found);
        if (!roles.has_explicit_samples) choose_samples(layout, headings, roles);
    }
    return roles;
}

}  // namespace gclust::io
