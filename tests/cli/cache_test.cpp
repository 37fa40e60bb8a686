#include "cli/project/cache.h"

#include <gmock/gmock.h>

#include "tests/support/game.h"

namespace n64opt::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class Cached : public testing::Test, public GameFolder {
protected:
    void SetUp() override {
        addSign("left");
        addSign("right");
        ASSERT_THAT(build(), Not(HasSubstr("cache")));
    }

    [[nodiscard]] std::string build(std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {"build", "art", "-o", "out", "--preset", "plain"});
        const Ran ran = n64opt(flags);
        EXPECT_EQ(ran.exitCode, 0) << ran.err;
        return ran.out;
    }

    void expectAsAfresh() const {
        ASSERT_EQ(n64opt({"build", "art", "-o", "fresh", "--preset", "plain", "--no-cache"}).exitCode, 0);
        EXPECT_EQ(run({"diff", "-r", "out", "fresh"}).exitCode, 0);
    }
};

TEST_F(Cached, OnlyWhatChangedIsBuiltAndAnEarlierVersionIsRemembered) {
    paint("art/left.png", 200);
    EXPECT_THAT(build(), HasSubstr("1 built, and 1 taken"));
    expectAsAfresh();
    paint("art/left.png", 0);
    EXPECT_THAT(build(), HasSubstr("0 built, and 2 taken"));
    expectAsAfresh();
    EXPECT_THAT(build({"--scale", "3"}), Not(HasSubstr("cache")));
    EXPECT_THAT(build({"--no-cache"}), Not(HasSubstr("cache")));
}

TEST_F(Cached, ANewFileThatIsFoundFirstCounts) {
    fs::create_directory(*this / "art/textures");
    fs::rename(*this / "art/left.png", *this / "art/textures/left.png");
    EXPECT_THAT(build({"--depfile", "out.d"}), HasSubstr("0 built"));
    EXPECT_THAT(text("out.d"), HasSubstr("art/textures/left.png"));
    paint("art/left.png", 99);
    EXPECT_THAT(build(), HasSubstr("1 built"));
    expectAsAfresh();
}

TEST_F(Cached, AnotherFolderAndANewLimitUseIt) {
    write("n64opt.json", R"({"format": 1, "assets": [{"match": "**", "budget": {"triangles": 0}}]})");
    fs::rename(*this / "art", *this / "moved");
    const Ran ran = n64opt({"build", "moved", "-o", "other", "--preset", "plain"});
    EXPECT_THAT(ran.out, HasSubstr("0 built"));
    EXPECT_THAT(ran.err, HasSubstr("over the budget of 0"));
    EXPECT_EQ(run({"diff", "-r", "out", "other"}).exitCode, 0);
}

TEST_F(Cached, DamageOrNoRoomOnlyCostsTime) {
    int count = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(*this / ".cache")) {
        if (entry.path().extension() != ".files") continue;
        std::string bytes = text(entry.path());
        bytes[bytes.size() / 2] ^= 1;
        write(entry.path(), count++ == 0 ? bytes : "");
    }
    ASSERT_EQ(count, 2);
    EXPECT_THAT(build(), Not(HasSubstr("cache")));
    EXPECT_THAT(build({"--cache-dir", "art/left.png/cache"}), Not(HasSubstr("cache")));
    expectAsAfresh();
}

TEST_F(Cached, AMapIsBuiltAgainForANewScript) {
    fs::copy(sourceDir() / "sample_data/game", *this / "art/game", fs::copy_options::recursive);
    EXPECT_THAT(build(), HasSubstr("1 built"));
    write("art/game/readme.txt", "Nothing reads this.");
    EXPECT_THAT(build(), HasSubstr("0 built"));
    write("art/game/scripts/more.shader", "textures/other\n{\n}\n");
    EXPECT_THAT(build(), HasSubstr("1 built"));
}

TEST_F(Cached, AnotherVersionOfALibraryBuildsAgainAndIsNamed) {
    const std::string preload = "LD_PRELOAD=" + (*this / "libextra.so").string();
    const auto buildWith = [&](const std::string& source, const std::string& buildId) {
        write("extra.c", source);
        mustRun({"cc", "-shared", "extra.c", "-o", "libextra.so", "-Wl,--build-id=" + buildId});
        return run({"env", preload, programPath(), "build", "art", "-o", "out", "--preset", "plain"}).out;
    };
    for (const char* buildId : {"sha1", "none"}) {
        EXPECT_THAT(buildWith("int extra = 1;", buildId), Not(HasSubstr("cache")));
        EXPECT_THAT(buildWith("int extra = 1;", buildId), HasSubstr("0 built"));
        EXPECT_THAT(buildWith("int extra = 2;", buildId), Not(HasSubstr("cache")));
    }
    EXPECT_THAT(run({"env", preload, programPath(), "--version"}).out,
                testing::AllOf(HasSubstr("/libextra.so"), HasSubstr("/libembree"), HasSubstr("/libassimp")));
}

TEST_F(Cached, TheNumberOfThreadsDoesNotCount) {
    EXPECT_THAT(build({"-j", "1"}), HasSubstr("0 built"));
}

TEST(Cache, ForgetsWhatWasUsedLongestAgo) {
    const Workspace workspace;
    const project::Cache cache(workspace / "cache", std::uintmax_t{16} * 2500);
    const auto key = [](char last) { return std::string(31, 'a') + last + ".files"; };
    const Path stranger = workspace.write("cache/a/notes.txt", std::string(5000, 'x'));
    for (const char last : {'1', '2'}) {
        cache.put(key(last), std::string(1000, 'x'));
        fs::last_write_time(workspace / "cache/a" / key(last),
                            fs::file_time_type::clock::now() - std::chrono::hours('9' - last));
    }
    EXPECT_EQ(cache.get(key('1')), std::string(1000, 'x'));
    cache.put(key('3'), std::string(1000, 'y'));
    EXPECT_TRUE(cache.get(key('1')) && !cache.get(key('2')) && cache.get(key('3')) && fs::exists(stranger));
}

}  // namespace
}  // namespace n64opt::test
