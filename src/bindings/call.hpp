#pragma once

#include <memory>

#include "bindings/value.hpp"

namespace gclust::bindings {

/// The version of gclust.
std::string get_version();

/// A JSON object with the name of the `DataKind` of each of a command's arguments.
std::string get_argument_kinds(const std::string& command);

/// One run of a command on a worker thread. The interpreter's thread polls it, and between polls may raise warnings
/// and handle SIGINT. The worker never calls into the interpreter.
class Call {
public:
    /// `function` is the command as the language calls it, for a report to quote. `arguments` is a record by the names
    /// of `get_argument_name`, in which a file's option takes a path, a frame (frames.hpp) or tables (tables.hpp), and
    /// an output's takes a path, or true to have the result in memory.
    Call(std::string command, std::string function, Value arguments);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    /// Whether the run has ended, after waiting for that or for a message, with a short timeout.
    bool wait();
    /// The messages since the last call, in order. Each is a text named "note" or "warning".
    ResultValue take_messages();
    /// Once the run has ended: a record of the outputs by their arguments' names, with the summary's `modules` as
    /// columns and the rest of the `summary` as JSON. After a failure it has only `error` and `kind`, which is "usage",
    /// "data", "memory" or "internal".
    ResultValue take_result();
    /// Cancels the run and joins the worker, which then no longer reads the caller's arrays.
    void stop();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace gclust::bindings
