// OpenArena's maps, from its archives to simulated frames.
#include <gmock/gmock.h>

#include "formats/json.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using formats::Json;

class RealMaps : public testing::TestWithParam<const char*>, public Workspace {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(kOpenArena)) GTEST_SKIP() << "needs OpenArena's data";
    }

    /// Over the views from the spawn points. `simulate` fails if any frame breaks a rule of the hardware.
    [[nodiscard]] double meanFrameMs(const std::string& preset) const {
        const std::string map = GetParam();
        mustRun({programPath(), "build", "maps/" + map + ".bsp", "--game-dir", kOpenArena, "--preset", preset,
                 "-o", preset});
        const Ran ran = n64opt({"simulate", preset + "/" + map + ".json", "--json"});
        EXPECT_EQ(ran.exitCode, 0) << ran.err;

        const Json views = Json::parse(ran.out).at("views");
        double total = 0;
        for (const Json& view : views) total += view.at("frame_ms").get<double>();
        return total / static_cast<double>(views.size());
    }
};

TEST_P(RealMaps, AreLegalAndFasterThanAPlainConversion) {
    // The three gain from 1.4 to 1.7 times.
    EXPECT_LT(1.3 * meanFrameMs("default"), meanFrameMs("plain"));
}

// Three of the smaller maps, which build in seconds.
INSTANTIATE_TEST_SUITE_P(OpenArena, RealMaps, testing::Values("aggressor", "am_lavactf", "oa_bases3"),
                         [](const auto& info) { return std::string(info.param); });

}  // namespace
}  // namespace n64opt::test
