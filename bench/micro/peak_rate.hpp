#pragma once

#include <cstddef>

namespace gclust::bench {

/// Does `steps` rounds of multiply-adds that touch no memory, on the widest vectors. Returns the operations done.
double multiply_add_in_registers(std::size_t steps);

}  // namespace gclust::bench
