#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace gclust::io::hdf5 {

/// A forked process that answers requests. libhdf5 trusts the sizes and addresses in a file, so corrupt metadata can
/// crash it or loop forever; here that ends only the subprocess. Not thread-safe.
class Subprocess {
public:
    using Handler = std::function<std::string(std::string_view request)>;

    /// `handler` runs in the subprocess, which may allocate up to `max_allocated_bytes`.
    Subprocess(const Handler& handler, double max_allocated_bytes);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    /// Returns the handler's reply, or rethrows its DataError. Returns nothing if the subprocess has crashed, run out
    /// of memory or exceeded `timeout_seconds` of CPU time.
    std::optional<std::string> send_request(std::string_view request, double timeout_seconds) const;

private:
    pid_t process_id_ = -1;
    int socket_ = -1;
};

}  // namespace gclust::io::hdf5
