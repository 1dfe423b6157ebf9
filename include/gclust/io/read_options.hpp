#pragma once

#include <string>
#include <vector>

namespace gclust {

struct ReadOptions {
    std::string encoding = {};              // empty means UTF-8, unless a byte-order mark says otherwise
    std::vector<std::string> missing = {};  // further spellings of a missing value
    char decimal = 0;                       // '.' or ','; 0 detects it

    // The rest applies to expression tables only.
    bool transpose = false;
    std::string sheet = {};       // of a workbook; empty means the first with a table
    std::string layer = {};       // of an .h5ad, such as X, raw or counts; empty prefers raw counts
    std::size_t header_line = 0;  // from 1; 0 looks for it
    bool no_header = false;
    std::string id_column = {};                    // a name, or a number from 1
    std::vector<std::string> skip_columns = {};    // likewise
    std::vector<std::string> sample_columns = {};  // names, or patterns with *, ? and [...]; empty finds them
    bool genes_in_rows = false;                    // even if the rows look like samples
    bool one_sample = false;                       // the file is one of several that are being joined
    std::size_t min_genes = 2;
    std::size_t min_samples = 3;
    std::vector<std::string> long_columns = {};  // the gene, sample and value columns of a long table

    /// For a table of gene sets: the column of sets, by name or by number from 1. Empty detects it.
    std::string set_column = {};
};

}  // namespace gclust
