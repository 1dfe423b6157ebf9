#include "io/hdf5/subprocess.hpp"

#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <span>
#include <utility>

#include "io/data_error.hpp"
#include "io/hdf5/library.hpp"

namespace gclust::io::hdf5 {
namespace {

struct MessageHeader {
    std::size_t body_size = 0;
    double timeout_seconds = 0;  // of a request
    std::uint64_t is_error = 0;  // of a reply, whose body is then the message
};

/// Repeats `transfer`, which is `send` or `recv`, until `size` bytes are done. Returns false once the peer has closed.
template <class Byte, class Transfer>
bool transfer_all(int socket, Byte* bytes, std::size_t size, Transfer transfer) {
    while (size > 0) {
        const ssize_t count = transfer(socket, bytes, size, MSG_NOSIGNAL);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return false;
        bytes += count;
        size -= count;
    }
    return true;
}

bool send_message(int socket, MessageHeader header, std::string_view body) {
    header.body_size = body.size();
    return transfer_all(socket, reinterpret_cast<const char*>(&header), sizeof header, send) &&
           transfer_all(socket, body.data(), body.size(), send);
}

bool receive_message(int socket, MessageHeader& header, std::string& body) {
    if (!transfer_all(socket, reinterpret_cast<char*>(&header), sizeof header, recv)) return false;
    body.resize(header.body_size);
    return transfer_all(socket, body.data(), body.size(), recv);
}

/// Keeps the signal handlers of the host (the program, Python or R) from running, and a crash from leaving output.
void restrict_subprocess(double max_allocated_bytes) {
    sigset_t blocked_signals;
    sigfillset(&blocked_signals);
    for (const int fatal_signal : {SIGPROF, SIGABRT}) {
        std::signal(fatal_signal, SIG_DFL);
        sigdelset(&blocked_signals, fatal_signal);
    }
    sigprocmask(SIG_SETMASK, &blocked_signals, nullptr);
    close(STDERR_FILENO);
    rlimit limit{};
    setrlimit(RLIMIT_CORE, &limit);
    std::size_t mapped_pages = 0;
    if (!(std::ifstream("/proc/self/statm") >> mapped_pages) || getrlimit(RLIMIT_AS, &limit) != 0) return;
    limit.rlim_cur = std::min(limit.rlim_cur, mapped_pages * getpagesize() + static_cast<rlim_t>(max_allocated_bytes));
    setrlimit(RLIMIT_AS, &limit);
}

void serve_requests(int socket, const Subprocess::Handler& handler) {
    MessageHeader header;
    for (std::string body; receive_message(socket, header, body);) {
        const itimerval timer{{}, {static_cast<time_t>(std::ceil(header.timeout_seconds)), 0}};
        setitimer(ITIMER_PROF, &timer, nullptr);
        try {
            send_message(socket, {}, handler(body));
        } catch (const DataError& error) {
            send_message(socket, {.is_error = 1}, error.what());
        }
    }
}

}  // namespace

Subprocess::Subprocess(const Handler& handler, double max_allocated_bytes) {
    std::array sockets{-1, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) == 0) {
        process_id_ = fork_with_library_locked([&] {
            close(sockets[0]);
            restrict_subprocess(max_allocated_bytes);
            serve_requests(sockets[1], handler);
        });
    }
    const int error_number = errno;
    close(sockets[1]);
    socket_ = sockets[0];
    if (process_id_ > 0) return;
    close(socket_);
    throw_data_error("cannot start the process that reads HDF5: {}; raise the limit on processes or open files",
                     std::strerror(error_number));
}

Subprocess::~Subprocess() {
    // Unlike `close`, this reaches the subprocess even while later forks hold copies of the descriptor.
    shutdown(socket_, SHUT_RDWR);
    close(socket_);
    while (waitpid(process_id_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::optional<std::string> Subprocess::send_request(std::string_view request, double timeout_seconds) const {
    MessageHeader header{.timeout_seconds = timeout_seconds};
    std::string reply;
    if (!send_message(socket_, header, request) || !receive_message(socket_, header, reply)) return {};
    if (header.is_error != 0) throw DataError(reply);
    return reply;
}

}  // namespace gclust::io::hdf5
