#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <fstream>

#include "core/random.hpp"
#include "io/hdf5/lzf.hpp"
#include "io/hdf5/subprocess.hpp"
#include "io/open_table.hpp"
#include "io/reading.hpp"

namespace gclust::test {
namespace {

/// Reads the values, and every column and embedding. Returns the error.
std::string read_whole_file(const std::string& path) {
    return capture_error([&] {
        const OpenedTable opened = open_table(path);
        to_matrix(opened.table.values);
        for (const MetadataColumn& column : opened.details.columns) column.read();
        read_embedding(opened.details);
    });
}

std::string read_with_flipped_bit(const std::string& path, std::size_t offset, unsigned bit) {
    std::string bytes = read_file(get_case_path("hdf5/written_by_0.2.0.h5ad"));
    bytes.at(offset) = static_cast<char>(bytes.at(offset) ^ (1 << bit));
    std::ofstream(path, std::ios::binary) << bytes;
    return read_whole_file(path);
}

TEST(Hdf5Damage, FlipsThatCrashOrHangLibhdf5NameTheFile) {
    const Scratch scratch;
    const std::string path = scratch.get_path("flipped.h5ad");
    // In libhdf5 1.10.8, the last loops forever and the others crash.
    for (const auto& [offset, bit] : {std::pair(8574, 2), {6406, 1}, {8462, 3}, {9117, 6}, {12358, 7}})
        EXPECT_THAT(read_with_flipped_bit(path, offset, bit), testing::StartsWith(path + ": ")) << offset;
}

TEST(Hdf5Damage, RandomFlipsAreReadOrNameTheFile) {
    const Scratch scratch;
    const std::string path = scratch.get_path("flipped.h5ad");
    const std::string original = read_file(get_case_path("hdf5/written_by_0.2.0.h5ad"));
    Random random(1);
    int error_count = 0;
    for (int flip_count = 0; flip_count < 40;) {
        const std::size_t offset = random.draw_below(original.size());
        if (original[offset] == 0) continue;
        ++flip_count;
        const std::string error = read_with_flipped_bit(path, offset, random.draw_below(8));
        if (error == "no error") continue;
        ++error_count;
        EXPECT_THAT(error, testing::StartsWith(path + ": ")) << offset;
    }
    EXPECT_GT(error_count, 0);
}

TEST(Hdf5Damage, DeclaringFarMoreThanIsStoredIsRejected) {
    const std::string path = get_case_path("hdf5/oversized.h5ad");
    EXPECT_THAT(read_whole_file(path), HasSubstr("X declares 27000000 values but stores 0"));
    EXPECT_THAT(capture_error([&] { open_table(path, {.layer = "empty"}); }),
                HasSubstr("obs/_index declares 9000000 values but stores 0"));
}

TEST(Hdf5Damage, ACorruptLzfStreamIsRejected) {
    using namespace std::string_view_literals;
    std::string bytes(8, '\0');
    // Two literals, and then a copy of length 6 at distance 2.
    EXPECT_EQ(io::hdf5::decompress_lzf("\1ab\x80\1"sv, bytes), 8U);
    EXPECT_EQ(bytes, "abababab");
    for (const std::string_view corrupt : {"\1a"sv, "\1ab\x80"sv, "\1ab\x80\2"sv, "\1ab\xa0\1"sv})
        EXPECT_EQ(io::hdf5::decompress_lzf(corrupt, bytes), std::nullopt);
}

TEST(Subprocess, ForwardsRepliesAndErrorsAndContainsACrash) {
    const io::hdf5::Subprocess subprocess(
        [](std::string_view request) {
            if (request == "crash") std::raise(SIGABRT);
            if (request == "throw") throw DataError("the message");
            return std::string(1 << 20, request.at(0));
        },
        1e9);
    EXPECT_EQ(capture_error([&] { subprocess.send_request("throw", 1); }), "the message");
    EXPECT_TRUE(subprocess.send_request("a", 1) == std::string(1 << 20, 'a'));
    EXPECT_EQ(subprocess.send_request("crash", 1), std::nullopt);
    EXPECT_EQ(subprocess.send_request("a", 1), std::nullopt);
}

TEST(Subprocess, IsReapedWithItsTable) {
    EXPECT_EQ(read_whole_file(get_case_path("hdf5/written_by_0.2.0.h5ad")), "no error");
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
    EXPECT_EQ(errno, ECHILD);
}

}  // namespace
}  // namespace gclust::test
