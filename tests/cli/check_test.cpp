#include <gmock/gmock.h>

#include "formats/json.h"
#include "tests/support/game.h"

namespace n64opt::test {
namespace {

namespace fs = std::filesystem;
using formats::Json;
using testing::HasSubstr;
using testing::Not;

class Check : public testing::Test, public GameFolder {
protected:
    void settle(const std::string& members) const {
        write("n64opt.json",
              R"({"format": 1, "inputs": ["art"], "assets": [{"match": "**", "preset": "plain", )" + members +
                  "}]}");
    }
};

TEST_F(Check, AWarningPassesAFailureDoesNotAndABadFileIsBadInput) {
    addBall("ball", 200);
    settle(R"("budget": {"triangles": {"warn": 100, "fail": 300}})");
    Ran ran = n64opt({"check"});
    EXPECT_EQ(ran.exitCode, 0);
    EXPECT_THAT(ran.out, HasSubstr("warning: art/ball.glb: 224 triangles, 124% over the budget of 100."));

    settle(R"("budget": {"rdp_ms": 0.001, "pixels": 50})");
    ran = n64opt({"check"});
    EXPECT_EQ(ran.exitCode, 1);
    EXPECT_THAT(ran.out, HasSubstr("simulated RDP time at 50 pixels"));

    write("art/broken.glb", "glTF");
    ran = n64opt({"check", "--format", "json"});
    EXPECT_EQ(ran.exitCode, 3);
    EXPECT_EQ(Json::parse(ran.out)["findings"].size(), 2U);
}

TEST_F(Check, GrowthFailsBeyondTheToleranceFromAnyFolder) {
    addBall("ball", 200);
    addSign("sign");
    addSign("old");
    settle(R"("baseline_tolerance": 0)");
    ASSERT_EQ(n64opt({"check", "--write-baseline", "base.json"}).exitCode, 0);
    EXPECT_EQ(n64opt({"check", "--baseline", "base.json"}).exitCode, 0);

    addBall("ball", 300);
    fs::remove(*this / "art/old.obj");
    const Ran ran = run({"env", "-C", "art", programPath(), "check", "ball.glb", "--baseline", "../base.json",
                         "--format", "markdown"});
    EXPECT_EQ(ran.exitCode, 1);
    EXPECT_THAT(ran.out, HasSubstr("| art/ball.glb | 224 → 288 (+29%) |"));
    EXPECT_THAT(ran.out, HasSubstr("art/old.obj (removed)"));
    EXPECT_EQ(n64opt({"check", "--baseline", "base.json", "--baseline-tolerance", "50"}).exitCode, 0);

    // Recording one asset keeps the others.
    ASSERT_EQ(n64opt({"check", "art/ball.glb", "--write-baseline", "base.json"}).exitCode, 0);
    EXPECT_THAT(text("base.json"),
                testing::AllOf(HasSubstr("art/sign.obj"), HasSubstr("288"), Not(HasSubstr("old"))));
    EXPECT_EQ(n64opt({"check", "--write-baseline", "n64opt.json"}).exitCode, 3);
}

TEST_F(Check, BuildFitsOnRequestAndSaysWhatItGaveUp) {
    addBall("ball", 600);
    settle(R"("budget": {"triangles": 200})");
    EXPECT_THAT(n64opt({"build", "-o", "out"}).err, HasSubstr("over the budget of 200"));
    const Ran ran = n64opt({"build", "-o", "out", "--fit"});
    EXPECT_EQ(ran.exitCode, 0);
    EXPECT_THAT(ran.err, HasSubstr("gave up detail, from 624 triangles"));
    EXPECT_LE(Json::parse(text("out/ball.json"))["lods"][0]["triangles"], 200);
    settle(R"("budget": {"materials": 0}, "fit": true)");
    EXPECT_EQ(n64opt({"build", "-o", "out"}).exitCode, 1);
    EXPECT_EQ(n64opt({"build", "-o", "out", "--fit=false"}).exitCode, 0);
}

TEST_F(Check, InitWritesSettingsThatTheArtPassesAndNeverOverwritesThem) {
    addSign("sign");
    addBall("boss [1]", 3000);
    write("build/copy.obj", "not art");
    write("include/sm64.h", "");
    ASSERT_EQ(n64opt({"init"}).exitCode, 0);
    const Json settings = Json::parse(text("n64opt.json"));
    EXPECT_EQ(settings["inputs"], Json::array({"art"}));
    EXPECT_EQ(settings["targets"]["game"]["profile"], "sm64");
    const Ran ran = n64opt({"check", "--preset", "plain"});
    EXPECT_EQ(ran.exitCode, 0) << ran.out;
    EXPECT_THAT(ran.out, HasSubstr("2 assets checked: 0 failed, 1 with warnings"));
    EXPECT_EQ(n64opt({"init"}).exitCode, 2);
}

TEST_F(Check, AnySegmentAndASwappedTextureSimulateAsSegmentSixDoes) {
    addSign("sign");
    const auto pictureWith = [&](const std::string& members) {
        settle(members);
        EXPECT_EQ(n64opt({"build", "-o", "out"}).exitCode, 0);
        EXPECT_EQ(n64opt({"simulate", "out/sign.json", "--pixels", "99", "--png", "sign.png"}).exitCode, 0);
        return text("sign.png");
    };
    const std::string usual = pictureWith(R"("swapped_textures": ["sign"])");
    EXPECT_EQ(
        pictureWith(
            R"("segment": 15, "relocatable": true, "materials": [{"match": "paint", "texture_segment": 6}])"),
        usual);
    EXPECT_THAT(text("out/sign.c"), HasSubstr(", 0x06000000)"));
}

TEST_F(Check, ASymbolOfTwoAssetsIsAnErrorAndSettingsAreNeverOverwritten) {
    addSign("tree");
    addSign("tree_opaque");
    EXPECT_THAT(n64opt({"check", "art"}).out, HasSubstr("makes the symbol tree_opaque_dl"));
    addSign("n64opt");
    settle(R"("scale": 1)");
    EXPECT_THAT(n64opt({"build", "art/n64opt.obj", "-o", "."}).err, HasSubstr("would overwrite"));
}

}  // namespace
}  // namespace n64opt::test
