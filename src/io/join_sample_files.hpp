#pragma once

#include <string>
#include <vector>

#include "gclust/io/read_table.hpp"

namespace gclust {

/// Makes a table of files that each hold one sample, as kallisto, salmon, RSEM, HTSeq, STAR and the GDC write them.
/// A sample is named after its file, or after its folder where the files' names are alike. Genes come in the order that
/// the files first name them, and are missing in a sample whose file lacks them.
LoadedTable join_sample_files(const std::vector<std::string>& paths, const ReadOptions& options = {});

}  // namespace gclust
