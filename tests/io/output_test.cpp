#include "io/output.hpp"

#include "io/reading.hpp"

namespace gclust::test {
namespace {

namespace fs = std::filesystem;

void save_file(const std::string& path, const std::string& bytes) {
    Output output(path);
    output.write(bytes);
    output.commit();
}

TEST(Output, AppearsOnlyWhenCommitted) {
    const Scratch scratch;
    scratch.write("old", "before");
    for (const char* name : {"old", "new"}) {
        Output output(scratch.get_path(name));
        output.write(std::string(1 << 20, 'x'));
        output.close();
    }
    EXPECT_EQ(scratch.run("ls -A; cat old").out, "old\nbefore");
    save_file(scratch.get_path("old"), "after");
    EXPECT_EQ(scratch.run("ls -A; cat old").out, "old\nafter");
}

TEST(Output, KeepsPermissions) {
    const Scratch scratch;
    const std::string path = scratch.write("private", "before");
    const fs::perms rights = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(path, rights);
    save_file(path, "after");
    EXPECT_EQ(fs::status(path).permissions(), rights);
}

TEST(Output, WritesThroughLinks) {
    const Scratch scratch;
    scratch.run("mkdir d; ln -s d/second first; ln -s ../file d/second; ln -s loop loop");
    save_file(scratch.get_path("first"), "text");
    EXPECT_EQ(scratch.read("file"), "text");
    EXPECT_TRUE(fs::is_symlink(scratch.get_path("first")));
    EXPECT_THAT(capture_error([&] { save_file(scratch.get_path("loop"), ""); }), HasSubstr("symbolic links"));
}

TEST(Output, CompressesByName) {
    const Scratch scratch;
    const std::string large(100'000, 'x');
    Output output(scratch.get_path("out.gz"));
    output.write(large);
    output.write("end");
    output.commit();
    EXPECT_TRUE(scratch.run("gzip -dc out.gz").out == large + "end");
}

TEST(Output, SaysWhyItCannotWrite) {
    const Scratch scratch;
    EXPECT_THAT(capture_error([&] { save_file(scratch.get_path("absent/out"), ""); }),
                HasSubstr("absent/out: No such file or directory; create its directory"));
    EXPECT_THAT(capture_error([&] { save_file(scratch.get_path(""), ""); }), HasSubstr("Is a directory"));
}

TEST(Output, ReportsAFullDevice) {
    if (!fs::exists("/dev/full")) GTEST_SKIP() << "/dev/full does not exist";
    EXPECT_THAT(capture_error([] { save_file("/dev/full", "x"); }),
                HasSubstr("No space left on device; free some space"));
}

TEST(Output, UnfinishedFilesCanBeRemovedAtAnyTime) {
    const Scratch scratch;
    save_file(scratch.get_path("done"), "");
    const Output output(scratch.get_path("out"));
    EXPECT_NE(scratch.run("ls -A").out, "done\n");
    remove_unfinished_outputs();
    EXPECT_EQ(scratch.run("ls -A").out, "done\n");
}

}  // namespace
}  // namespace gclust::test
