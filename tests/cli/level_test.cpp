#include <gmock/gmock.h>

#include "formats/json.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using formats::Json;
using testing::HasSubstr;

class LevelCli : public testing::Test, public Workspace {
protected:
    const std::string game = sourceDir() / "sample_data/game";

    [[nodiscard]] Ran buildInto(const std::string& folder, std::vector<std::string> flags) const {
        flags.insert(flags.begin(), {"build", "maps/Courtyard.BSP", "--game-dir", game, "-o", folder});
        return n64opt(flags);
    }
};

TEST_F(LevelCli, BuildsAMapOfTheGameTheSameOnAnyNumberOfThreads) {
    const Ran ran = buildInto("one", {"-j", "1", "--depfile", "one.d"});
    ASSERT_EQ(ran.exitCode, 0) << ran.err;
    EXPECT_THAT(ran.out, HasSubstr("corners alone are"));
    EXPECT_THAT(ran.err, HasSubstr("reduced anti-aliasing"));
    EXPECT_THAT(text("one.d"), testing::AllOf(HasSubstr("courtyard.bsp"), HasSubstr("courtyard.shader"),
                                              HasSubstr("brick.png")));
    ASSERT_EQ(buildInto("two", {"-j", "4"}).exitCode, 0);
    EXPECT_TRUE(text("one/Courtyard.bin") == text("two/Courtyard.bin"));

    const Json level = Json::parse(text("one/Courtyard.json")).at("level");
    EXPECT_EQ(level.at("spawns").size(), 3U);
    EXPECT_EQ(level.at("entities").at(1).at("classname"), "func_door");
    EXPECT_TRUE(level.at("entities").at(1).contains("entry"));
}

TEST_F(LevelCli, SimulatesWholeFramesFromTheSpawnPointsOrAnyEye) {
    ASSERT_EQ(buildInto("out", {"--preset", "exact"}).exitCode, 0);
    const Json views = Json::parse(n64opt({"simulate", "out/Courtyard.json", "--json"}).out).at("views");
    ASSERT_EQ(views.size(), 12U);
    EXPECT_EQ(views[4].at("eye"), Json({1000, 40, 50}));
    EXPECT_EQ(views[4].at("rdp").at("fill_pixels"), 2 * 320 * 240);

    std::vector<std::string> command{
        "simulate", "out/Courtyard.json", "--eye=1000,40,50", "--target=1100,40,50",
        "--json",   "--write-frame",      "frame.bin"};
    const Json culled = Json::parse(n64opt(command).out);
    const Json frame = Json::parse(n64opt({"simulate", "frame.bin", "--frame", "--json"}).out);
    EXPECT_EQ(frame.at("frame_ms"), culled.at("frame_ms"));
    command.emplace_back("--no-culling");
    EXPECT_GT(Json::parse(n64opt(command).out).at("triangles").at("submitted"),
              2 * culled.at("triangles").at("submitted").get<int>());
    EXPECT_THAT(n64opt({"dump", "out/Courtyard.json"}).out, HasSubstr("Courtyard_mover_1_dl"));
}

TEST_F(LevelCli, RefusesWhatIsNotThereOrIsDamaged) {
    const Ran missing = n64opt({"build", "maps/nowhere.bsp", "--game-dir", game, "-o", "out"});
    EXPECT_EQ(missing.exitCode, 3);
    EXPECT_THAT(missing.err, HasSubstr("maps/nowhere.bsp: is not a file, nor in"));
    EXPECT_THAT(buildInto("out", {"--game-dir", "nowhere"}).err,
                HasSubstr("nowhere: cannot be read as a game folder"));
    EXPECT_EQ(buildInto("out", {"--occluder", "1,2,3"}).exitCode, 2);

    ASSERT_EQ(buildInto("out", {"--preset", "plain"}).exitCode, 0);
    std::string binary = text("out/Courtyard.bin");
    binary.at(Json::parse(text("out/Courtyard.json")).at("level").at("table")) ^= 0x40;
    write("out/Courtyard.bin", binary);
    const Ran damaged = n64opt({"simulate", "out/Courtyard.json"});
    EXPECT_EQ(damaged.exitCode, 3);
    EXPECT_THAT(damaged.err, HasSubstr("build it again"));
}

}  // namespace
}  // namespace n64opt::test
