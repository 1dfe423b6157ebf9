#include "bindings/call.hpp"

#include <algorithm>
#include <new>
#include <thread>

#include "bindings/arguments.hpp"
#include "bindings/message_queue.hpp"
#include "bindings/session.hpp"
#include "commands/commands.hpp"
#include "commands/run.hpp"
#include "core/parallel.hpp"
#include "gclust/core/error.hpp"

namespace gclust::bindings {
namespace {

commands::Command find_command(const std::string& name) {
    std::vector<commands::Command> commands = commands::make_all_commands();
    const auto found = std::ranges::find(commands, name, &commands::Command::name);
    if (found == commands.end()) throw UsageError("gclust has no command " + name);
    return std::move(*found);
}

ResultValue run_command(const std::string& name, const std::string& function, const Value& arguments,
                        MessageQueue& queue) {
    const commands::Command command = find_command(name);
    Session session(queue);
    const auto make_error = [&](const char* kind, std::string_view message) {
        return ResultValue{.content = ResultValue::Members{{"error", session.format_message(command, message)},
                                                           {"kind", std::string(kind)}}};
    };
    try {
        const std::string given = set_options(command, arguments, session);
        if (!command.common->quiet) queue.enable_progress();
        commands::Run run(command, fmt::format("{}({})", function, given), session);
        run_with_threads(command.common->threads, [&] { command.run(run); });
        // Throws if the call was cancelled, so that no file is committed.
        run.begin_stage("writing");
        run.commit_outputs();
        ResultValue::Members outputs = session.take_outputs();
        if (run.get_summary().contains("modules") && run.get_summary()["modules"].is_array()) {
            outputs.push_back({"modules", tabulate_modules(run.get_summary()["modules"])});
            run.get_summary().erase("modules");
        }
        outputs.push_back({"summary", commands::format_json(run.get_summary())});
        return {.content = std::move(outputs)};
    } catch (const UsageError& error) {
        return make_error("usage", error.what());
    } catch (const DataError& error) {
        return make_error("data", error.what());
    } catch (const std::bad_alloc&) {
        return make_error("memory", commands::out_of_memory_message);
    } catch (const std::exception& error) {
        return make_error("internal", error.what());
    }
}

}  // namespace

std::string get_version() { return GCLUST_VERSION; }

std::string get_argument_kinds(const std::string& command) {
    commands::Json kinds;
    for (const commands::Command found = find_command(command); const commands::Option& option : found.options)
        kinds[option.get_argument_name()] = commands::get_kind_name(option.kind);
    return kinds.dump();
}

struct Call::State {
    MessageQueue queue;
    ResultValue result;
    std::exception_ptr failure;
    std::thread worker;
};

Call::Call(std::string command, std::string function, Value arguments) : state_(std::make_unique<State>()) {
    state_->worker = std::thread([&state = *state_, name = std::move(command), function_name = std::move(function),
                                  given = std::move(arguments)] {
        try {
            state.result = run_command(name, function_name, given, state.queue);
        } catch (...) {
            state.failure = std::current_exception();
        }
        state.queue.close();
    });
}

Call::~Call() { stop(); }

bool Call::wait() { return state_->queue.wait(); }

ResultValue Call::take_messages() { return {.content = state_->queue.take_messages()}; }

ResultValue Call::take_result() {
    stop();
    if (state_->failure) std::rethrow_exception(state_->failure);
    return std::move(state_->result);
}

void Call::stop() {
    state_->queue.cancel();
    if (state_->worker.joinable()) state_->worker.join();
}

}  // namespace gclust::bindings
