#pragma once

// Later versions change the arguments of some calls, unless asked for those of 1.10.
#define H5_USE_110_API
#include <hdf5.h>
#include <sys/types.h>

#include <functional>
#include <memory>
#include <mutex>
#include <string>

namespace gclust::io::hdf5 {

/// The highest ratio that deflate can reach, rounded up. LZF's is lower.
inline constexpr double max_compression_ratio = 1100;

/// Must be held for every libhdf5 call, since the library is not thread-safe. Also disables its error printing.
class Lock {
public:
    Lock();
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

private:
    std::scoped_lock<std::recursive_mutex> lock_;
    H5E_auto2_t printer_ = nullptr;
    void* printer_data_ = nullptr;
};

/// A reference-counted HDF5 identifier.
class Handle {
public:
    Handle() = default;
    explicit Handle(hid_t id);

    operator hid_t() const { return id_ ? *id_ : H5I_INVALID_HID; }  // NOLINT(google-explicit-constructor)
    bool is_open() const { return id_ != nullptr; }

private:
    std::shared_ptr<const hid_t> id_;
};

/// Throws a DataError if `path` is not a valid HDF5 file.
Handle open_file_for_reading(const std::string& path);

/// `object_path` is empty for the root group.
[[noreturn]] void throw_corruption_error(const std::string& object_path);

/// Forks while no other thread is inside libhdf5. The child calls `run_child` and exits. Returns as `fork` does.
pid_t fork_with_library_locked(const std::function<void()>& run_child);

}  // namespace gclust::io::hdf5
