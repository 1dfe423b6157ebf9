#include <gclust/io/read_table.hpp>
#include <gclust/mmc/cluster_by_mmc.hpp>
#include <iostream>

int main() {
    const gclust::Table table = gclust::read_table("-").table;
    const gclust::MmcModules found = gclust::cluster_by_mmc(*gclust::correlation_source(table));
    std::cout << found.partition.module_count() << '\n';
}
