#pragma once

#include <stdexcept>

namespace gclust {

/// The data cannot be used, a write failed, or the job does not fit. The message gives the cause and what to do.
struct DataError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The options contradict each other or are out of range.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace gclust
