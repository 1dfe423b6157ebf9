#pragma once

#include <memory>
#include <string>
#include <vector>

namespace gclust::commands {

class InputReader;
class Receiver;

/// The value of an input option: a file, or an object in the caller's memory.
struct Input {
    std::string path = {};                           // "-" is standard input; empty for an object
    std::shared_ptr<const InputReader> object = {};  // null for a file
    std::string cohort_name = {};                    // empty to derive it from `path`

    bool empty() const { return path.empty() && !object; }
    bool is_standard_input() const { return path == "-"; }
    /// The name of the input in messages.
    std::string get_name() const;
    /// `object`, or a reader of the file at `path`. See input_reader.hpp.
    std::shared_ptr<const InputReader> get_reader() const;
};

using Inputs = std::vector<Input>;

/// The value of an output option: a file, or a receiver in the caller's memory.
struct OutputTarget {
    std::string path = {};  // "-" is standard output; empty for a receiver
    Receiver* receiver = nullptr;

    bool empty() const { return path.empty() && receiver == nullptr; }
};

}  // namespace gclust::commands
