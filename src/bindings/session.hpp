#pragma once

#include <list>

#include "bindings/message_queue.hpp"
#include "bindings/results.hpp"
#include "commands/front_end.hpp"

namespace gclust::bindings {

/// The packages' front end. It queues the messages, and keeps the outputs that are returned in memory.
class Session : public commands::FrontEnd {
public:
    explicit Session(MessageQueue& queue) : queue_(queue) {}

    commands::Receiver& add_output(const std::string& argument_name);
    /// The outputs that were written, by their arguments' names. A clustering adds its `eigengenes`.
    ResultValue::Members take_outputs();

    std::string format_option(const commands::Option& option, bool is_own) const override;
    void emit_message(const std::string& message, bool is_warning) override {
        queue_.post_message(message, is_warning);
    }
    void show_progress(std::string_view stage, double done) override { queue_.post_progress(stage, done); }
    void observe_modules(const analysis::ModuleData& found) override;

private:
    MessageQueue& queue_;
    std::list<MemoryOutput> outputs_;
};

}  // namespace gclust::bindings
