#include <cstdlib>
#include <map>

#include <gmock/gmock.h>

#include "lib/os/cache_folder.h"
#include "lib/os/file_times.h"
#include "tests/support/workspace.h"

namespace n64opt::test {
namespace {

using namespace std::chrono_literals;

/// Gives later tests the environment as it was.
class CacheFolder : public testing::Test {
protected:
    void SetUp() override {
        for (auto& [name, value] : saved_) {
            if (const char* text = std::getenv(name.c_str())) value = text;
        }
    }

    void TearDown() override {
        for (const auto& [name, value] : saved_) {
            unsetenv(name.c_str());
            if (value) setenv(name.c_str(), value->c_str(), 1);
        }
    }

private:
    std::map<std::string, std::optional<std::string>> saved_{
        {"N64OPT_CACHE_DIR", {}}, {"XDG_CACHE_HOME", {}}, {"HOME", {}}};
};

TEST_F(CacheFolder, IsTheFirstOfItsVariablesThatIsNotEmpty) {
    setenv("N64OPT_CACHE_DIR", "/chosen", 1);
    setenv("XDG_CACHE_HOME", "/caches", 1);
    setenv("HOME", "/home/ana", 1);
    EXPECT_EQ(os::cacheFolder(), Path("/chosen"));
    setenv("N64OPT_CACHE_DIR", "", 1);
    EXPECT_EQ(os::cacheFolder(), Path("/caches/n64opt"));
    unsetenv("XDG_CACHE_HOME");
    EXPECT_EQ(os::cacheFolder(), Path("/home/ana/.cache/n64opt"));
    unsetenv("HOME");
    EXPECT_EQ(os::cacheFolder(), std::nullopt);
}

TEST(FileTimes, AChangeShowsEvenIfTheFileIsBackdated) {
    const Workspace workspace;
    const auto now = std::chrono::system_clock::now();
    const Path file = workspace.write("crate.obj", "");
    std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) - 48h);
    EXPECT_TRUE(os::changedSince(file, now - 24h));
    EXPECT_FALSE(os::changedSince(file, now + 24h));
    EXPECT_TRUE(os::changedSince(workspace / "gone.obj", now + 24h));
}

}  // namespace
}  // namespace n64opt::test
