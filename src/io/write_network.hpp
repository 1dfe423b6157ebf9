#pragma once

#include <span>
#include <vector>

#include "gclust/annotate/network.hpp"
#include "io/write_table.hpp"

namespace gclust {

struct Network {
    std::vector<std::string> genes;
    std::vector<Column> columns;  // each with a cell for every gene
    std::vector<Index> nodes;     // the genes to write, in order
    std::vector<NetworkEdge> edges;
};

/// Nodes have the gene as their id and `name`. A column that holds only numbers becomes a numeric attribute, except for
/// `module`.
void write_graphml(Output& output, const Network& network);

/// One row an edge, with each column twice: as source_<name> and as target_<name>.
void write_edge_table(Output& output, const Network& network);

}  // namespace gclust
