#include <gmock/gmock.h>

#include "formats/json.h"
#include "formats/manifest/manifest.h"
#include "lib/budget/scenario_budget.h"
#include "lib/budget/scenario_frames.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/assets.h"
#include "tests/support/game.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using namespace budget;
using namespace pipeline;
using formats::Json;
using testing::HasSubstr;

double framesPerSecond(budget::Work work, budget::Buffering buffering) {
    return 1000 / budget::paceOf(work, buffering).interval;
}

TEST(Pacing, SteadyFramesOfTwentyMillisecondsGiveThirtyWithTwoBuffersAndFiftyWithThree) {
    // With two, each frame starts at a sync and misses the next. With three, five frames fill six fields.
    EXPECT_NEAR(framesPerSecond({0, 20}, {2, 2}), 30, 1e-6);
    EXPECT_NEAR(framesPerSecond({0, 20}, {2, 3}), 50, 1e-6);
    EXPECT_NEAR(framesPerSecond({0, 25}, {2, 2, 50}), 25, 1e-6);
    EXPECT_NEAR(framesPerSecond({0, 1000.0 / 60}, {2, 2}), 60, 1e-6);
}

TEST(Pacing, WithOneListTheProcessorsTakeTurns) {
    EXPECT_NEAR(framesPerSecond({10, 15}, {1, 3}), 40, 1e-6);
    EXPECT_NEAR(framesPerSecond({10, 15}, {2, 3}), 60, 1e-6);
    EXPECT_NEAR(framesPerSecond({25, 15}, {2, 3}), 40, 1e-6);
    // The CPU's 10 fit in the 13.3 that the RCP's 20 leave of two fields.
    EXPECT_NEAR(framesPerSecond({10, 20}, {1, 2}), 30, 1e-6);
}

TEST(Pacing, AThirdBufferThatIsNotNeededAddsAFrameOfDelay) {
    EXPECT_NEAR(budget::paceOf({2, 5}, {2, 3}).delay - budget::paceOf({2, 5}, {2, 2}).delay, 1000.0 / 60,
                1e-6);
}

TEST(ScenarioRate, IsOverTheSpreadOfFrameTimes) {
    // One field and two make 25 ms on average; with three buffers, 16.7 and 20 make 18.3.
    const std::array frames{FrameTime{.rcp = 15}, FrameTime{.rcp = 20}};
    Game game;
    EXPECT_NEAR(rateOf(frames, game).rate, 40, 1e-6);
    EXPECT_NEAR(rateOf(frames, game).slowRate, 30, 1e-6);
    game.buffering.frames = 3;
    EXPECT_NEAR(rateOf(frames, game).rate, 600.0 / 11, 1e-6);
}

std::shared_ptr<const targets::Artifact> reloaded(const Asset& asset) {
    return formats::manifestIn("a", formats::assetFiles({"a"}, asset));
}

TEST(Audio, TakesItsShareOfTheRspFromEachFrame) {
    Mesh ball = emptyMesh();
    addSphere(ball, 1, 32);
    const ScenarioFrames frames({std::nullopt, {Placement{"ball", reloaded(build(ball)), 5, 5000}}}, {});
    const auto timeWith = [&](const Audio& audio) {
        Game game;
        game.audio = audio;
        return frames.timesIn(game).at(0);
    };
    const FrameTime silent = timeWith({});
    // By the vendor's rule of 1% for each, 50 voices at 44.1 kHz leave the graphics half of the RSP.
    const FrameTime loud = timeWith({.voices = 50, .sampleRate = 44100});
    EXPECT_NEAR(loud.rsp / silent.rsp, 2, 0.02);
    EXPECT_GT(loud.rcp, 1.5 * silent.rcp);
    EXPECT_EQ(loud.rdp, silent.rdp);
    EXPECT_LT(timeWith({.voices = 50, .sampleRate = 44100, .adpcm = false}).rsp, 0.85 * loud.rsp);
}

TEST(ScenarioFrames, OfALevelAloneAreTheSimulatorsOwn) {
    const auto level = reloaded(buildCourtyard(settingsFor(Preset::Plain)));

    const ScenarioAssets assets{Placement{"level", level}, {}};
    for (const auto& [output, bytes] :
         {std::pair(rdp::Output::Fifo, 65536), {rdp::Output::Fifo, 2048}, {rdp::Output::Xbus, 2048}}) {
        const rdp::Result result =
            judge::frameFrom(*level, level->contents().level->viewpoints[0])
                ->simulate({.output = output, .fifoBytes = static_cast<std::uint32_t>(bytes)});
        Game game;
        game.output = output;
        game.fifoBytes = bytes;
        EXPECT_NEAR(ScenarioFrames(assets, game).timesIn(game)[0].rcp, result.figures.frameMilliseconds(),
                    1e-6);
    }
    Game large;
    large.width = 640;
    large.height = 480;
    EXPECT_NEAR(ScenarioFrames(assets, large).shares()[0].rdp / ScenarioFrames(assets, {}).shares()[0].rdp,
                3.3, 0.7);
}

TEST(ScenarioFrames, PriceOtherAntialiasingAsABuildWithItWould) {
    Settings settings = settingsFor(Preset::Plain);
    const auto built = reloaded(buildCourtyard(settings));
    settings.antialiasing = Antialiasing::Off;
    const auto jagged = reloaded(buildCourtyard(settings));
    const double priced = ScenarioFrames({Placement{"", built}, {}}, {}, Antialiasing::Off).shares()[0].rdp;
    EXPECT_NEAR(priced, ScenarioFrames({Placement{"", jagged}, {}}, {}).shares()[0].rdp, 1e-3);
    EXPECT_GT(ScenarioFrames({Placement{"", built}, {}}, {}, Antialiasing::Full).shares()[0].rdp,
              1.1 * priced);
}

TEST(Scenarios, CheckGivesTheRateItsLimitTheMemoryAndWhatWouldHelp) {
    const GameFolder game;
    game.addBall("ball", 1000);
    game.addSign("sign");
    const auto check = [&](const std::string& members, const std::string& asset, const std::string& format) {
        game.write(
            "n64opt.json",
            R"({"format": 1, "inputs": ["art"], "assets": [{"match": "*", "preset": "plain"}], "game": {)" +
                members +
                R"(}, "scenes": [{"name": "pit", "assets": [{"count": 10, "distance": 30, "asset": ")" +
                asset + "\"}]}]}");
        return game.n64opt({"check", "art/sign.obj", "--format", format});
    };
    const Ran slow = check(R"("frame_rate": 40)", "Ball", "json");
    EXPECT_EQ(slow.exitCode, 1) << slow.err;
    const Json json = Json::parse(slow.out);
    EXPECT_EQ(json["scenes"][0]["frame_rate"], 30);
    EXPECT_EQ(json["scenes"][0]["limited_by"], "RSP");
    EXPECT_EQ(json["scenes"][0]["memory"][1],
              (Json{{"name", "Frame buffers"}, {"bytes", 2 * 320 * 240 * 2}}));
    EXPECT_THAT(json["findings"][0]["advice"], HasSubstr("Frame buffers: three would give"));

    EXPECT_EQ(check(R"("frame_rate": 40, "frame_buffers": 3)", "art\\\\ball.glb", "text").exitCode, 0);
    EXPECT_EQ(
        check(R"("frame_rate": 40, "frame_buffers": 3, "audio": {"voices": 48})", "ball", "junit").exitCode,
        1);
    EXPECT_THAT(check(R"("code_bytes": 4000000)", "ball", "markdown").out, HasSubstr("over the game's 4 MB"));
    EXPECT_THAT(check("", "bal", "text").out, HasSubstr("did you mean \"ball\""));
}

}  // namespace
}  // namespace n64opt::test
