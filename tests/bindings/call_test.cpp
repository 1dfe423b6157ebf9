// Runs the bindings' worker thread without an interpreter. .ci/check-threads runs these under ThreadSanitizer.

#include "bindings/call.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <future>

#include "bindings/results.hpp"
#include "support/files.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using bindings::Call;
using bindings::ResultValue;
using bindings::Texts;
using bindings::Value;
using testing::HasSubstr;

/// An `expression` argument that borrows the values of `table`.
Value borrow_table(const Table& table) {
    const std::size_t columns = table.samples.size();
    const bindings::Array array{table.values.values().data(), table.genes.size(), columns,
                                static_cast<std::ptrdiff_t>(columns), 1};
    const Value layer{"", Value::Members{{"rows", table.genes}, {"columns", table.samples}, {"dense", array}}};
    const Value described{"", Value::Members{{"layers", Value::Members{layer}}, {"first_number", 0.0}}};
    return {"expression", Value::Members{{"tables", Value::Members{described}}}};
}

template <class Content = ResultValue::Members>
Content get_member(const ResultValue::Members& members, std::string_view name) {
    const auto found = std::ranges::find(members, name, &ResultValue::name);
    if (found == members.end()) throw std::runtime_error("the result has no member " + std::string(name));
    return std::get<Content>(found->content);
}

struct FinishedCall {
    ResultValue::Members result;
    std::string messages;
};

/// Polls as the packages do.
FinishedCall run_modules_call(Value::Members arguments) {
    arguments.push_back({"output", true});
    Call call("modules", "modules", {"", std::move(arguments)});
    FinishedCall finished;
    for (bool has_ended = false; !has_ended;) {
        has_ended = call.wait();
        const ResultValue messages = call.take_messages();
        for (const ResultValue& message : std::get<ResultValue::Members>(messages.content))
            finished.messages += std::get<std::string>(message.content) + '\n';
    }
    finished.result = std::get<ResultValue::Members>(call.take_result().content);
    return finished;
}

std::vector<int> get_labels(const FinishedCall& call) {
    return get_member<std::vector<int>>(get_member(get_member(call.result, "output"), "columns"), "module");
}

TEST(Call, ConcurrentCallsShareABorrowedArray) {
    const Table table = make_block_table({20, 15}, 0.8, 60, 40);
    const auto start_call = [&](double threads) {
        return std::async(std::launch::async, run_modules_call,
                          Value::Members{borrow_table(table), {"threads", threads}});
    };
    auto serial = start_call(1), parallel = start_call(3);
    const FinishedCall expected = serial.get();
    EXPECT_THAT(expected.messages, HasSubstr("read 95 genes and 40 samples from `expression`"));
    EXPECT_EQ(std::ranges::max(get_labels(expected)), 2);
    EXPECT_EQ(get_labels(parallel.get()), get_labels(expected));
}

TEST(Call, StopJoinsTheWorkerAndLeavesNoFile) {
    const Scratch scratch;
    Table table = make_block_table({20, 15}, 0.8, 60, 40);
    Call call("modules", "modules",
              {"", Value::Members{
                       borrow_table(table), {"resamples", 1e5}, {"output", Texts{scratch.get_path("modules.tsv")}}}});
    while (std::get<ResultValue::Members>(call.take_messages().content).empty()) ASSERT_FALSE(call.wait());
    call.stop();
    // A worker that still read the array would race with this.
    std::ranges::fill(table.values.values(), 0);
    EXPECT_TRUE(call.wait());
    EXPECT_TRUE(std::filesystem::is_empty(scratch.get_path("")));
}

TEST(TabulateModules, AcceptsListsAndNullOrAbsentMembers) {
    const auto modules = commands::Json::parse(R"([{"follows": null, "parts": ["a", 2]}, {"follows": "batch"}])");
    const auto columns = get_member(bindings::tabulate_modules(modules), "columns");
    EXPECT_THAT(get_member<ResultValue::NullableTexts>(columns, "follows"),
                testing::ElementsAre(std::nullopt, "batch"));
    EXPECT_THAT(get_member<ResultValue::NullableTexts>(columns, "parts"), testing::ElementsAre("a,2", std::nullopt));
}

TEST(Call, ErrorsNameArgumentsAndLeaveTheUsersTextAlone) {
    const Table table = make_noise_table(20, 10);
    const auto get_error = [&](const Value& argument) {
        return get_member<std::string>(run_modules_call({borrow_table(table), argument}).result, "error");
    };
    EXPECT_THAT(get_error({"min_size", 2.0}), HasSubstr("`min_size` must be in [3, 1000000000], got 2"));
    EXPECT_THAT(get_error({"method", Texts{"a --seed ‹b›"}}), HasSubstr("got \"a --seed ‹b›\""));
    EXPECT_THAT(get_error({"samples", Texts{"-"}}), HasSubstr("give `samples`"));
}

}  // namespace
}  // namespace gclust::test
