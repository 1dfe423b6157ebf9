#include "io/hdf5/library.hpp"

#include <unistd.h>

#include <cstdlib>

#include "io/data_error.hpp"

namespace gclust::io::hdf5 {
namespace {

std::recursive_mutex library_mutex;

}  // namespace

// A thread-safe libhdf5 has one error handler per thread, so it cannot be disabled once globally.
Lock::Lock() : lock_(library_mutex) {
    // The atexit handler of libhdf5 crashes on a file that failed to close on a full disk.
    [[maybe_unused]] static const herr_t once = H5dont_atexit();
    H5Eget_auto2(H5E_DEFAULT, &printer_, &printer_data_);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Lock::~Lock() { H5Eset_auto2(H5E_DEFAULT, printer_, printer_data_); }

Handle::Handle(hid_t id) {
    if (id < 0) return;
    id_.reset(new hid_t(id), [](const hid_t* open) {
        const Lock lock;
        H5Idec_ref(*open);
        delete open;
    });
}

Handle open_file_for_reading(const std::string& path) {
    const Lock lock;
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    // libhdf5 shares one state among all opens of a file by one driver, and rejects differing flags. The log driver
    // without logging is the default driver under another identity, so h5py or rhdf5 may have the file open too.
    H5Pset_fapl_log(access, nullptr, 0, 0);
    // Many clusters' file systems have no locks, and a notebook may hold the file open.
    H5Pset_file_locking(access, false, true);
    Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
    if (!file.is_open()) throw_data_error("is an HDF5 file that is cut short or damaged; download or copy it again");
    return file;
}

void throw_corruption_error(const std::string& object_path) {
    throw_data_error("{} is damaged; download or copy the file again",
                     object_path.empty() ? "the root group" : object_path);
}

pid_t fork_with_library_locked(const std::function<void()>& run_child) {
    struct Context {
        const std::function<void()>* run_child;
        pid_t process_id;
    } context{&run_child, -1};
    const auto fork_process = [](hid_t, const char*, void* data) -> herr_t {
        Context& arguments = *static_cast<Context*>(data);
        arguments.process_id = fork();
        if (arguments.process_id != 0) return 1;
        // The mutex records its owner's thread id, which differs in the child.
        std::construct_at(&library_mutex);
        try {
            (*arguments.run_child)();
        } catch (...) {
            _exit(EXIT_FAILURE);
        }
        _exit(EXIT_SUCCESS);
    };
    const Lock lock;
    // A callback runs under libhdf5's own mutex, which excludes the threads of h5py that `Lock` does not.
    H5Piterate(H5P_LINK_ACCESS, nullptr, fork_process, &context);
    return context.process_id;
}

}  // namespace gclust::io::hdf5
