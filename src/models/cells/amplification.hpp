#pragma once

#include <span>
#include <vector>

#include "models/cells/cell_store.hpp"

// Without UMIs each molecule yields many reads, and their number differs from cell to cell. A cell then has two depths,
// of reads and of molecules. These functions convert reads to estimated molecules.
namespace gclust {

/// Whether the values are reads or TPM: a gene that most cells lack has several of them where it is detected.
bool is_amplified(const CellStore& store);

/// Each cell's reads per molecule. Its molecule count is the library size at which Poisson sampling from the mean
/// expression profile would detect as many genes as the cell has.
std::vector<double> estimate_amplification(const CellStore& store);

/// Converts one cell's log(1 + reads) to log(1 + estimated molecules). A cell of UMI counts is unchanged.
void convert_to_log_molecules(double reads_per_molecule, std::span<float> log_counts);

}  // namespace gclust
