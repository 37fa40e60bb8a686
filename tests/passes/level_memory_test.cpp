#include <gmock/gmock.h>

#include "cli/project/inputs.h"
#include "lib/judge/standard_views.h"
#include "lib/pipeline/extract.h"
#include "lib/pipeline/level_passes.h"
#include "tests/support/game.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using namespace pipeline;

/// The courtyard, built up to its last pass, which fits it to the console's memory.
class LevelMemory : public testing::Test {
protected:
    void SetUp() override {
        runPasses(mapPasses(), work, context);
        runPasses(levelPasses().first(levelPasses().size() - 1), work, context);
    }

    [[nodiscard]] int bytes() const { return static_cast<int>(target->compile(level)->size().binary); }
    [[nodiscard]] double cpu() const {
        return judge::worstCpuOf(*target->compile(level), work.draft.cpuViews);
    }

    /// On a console that has so much besides the game.
    void fitInto(int spare) {
        work.draft.options.consoleBytes = spare + 3 * kMegabyte / 2;
        runPasses(levelPasses().last(1), work, context);
    }

    Settings settings;
    Diagnostics diagnostics;
    Explanation explanation;
    Progress progress = [](const Step&) {};
    std::shared_ptr<const targets::Target> target = targets::makeTarget(settings.target);
    PassContext context{settings, *target, diagnostics, explanation, progress};
    Level level = std::get<Level>(extract(readCourtyard().source, settings, diagnostics));
    LevelWork work{level, *target, settings};
};

TEST_F(LevelMemory, CellsAreJoinedOnlyIfTheConsoleLacksTheRoom) {
    const int whole = bytes();
    fitInto(whole);
    EXPECT_EQ(bytes(), whole);
    fitInto(whole - 5000);
    EXPECT_LE(bytes(), whole - 5000);
    EXPECT_THAT(diagnostics.warnings, testing::IsEmpty());
}

TEST_F(LevelMemory, JoiningCellsDoesNotPutTheCpuOverItsLimit) {
    const double limit = cpu();
    work.draft.options.mostCpuMilliseconds = limit;
    fitInto(1000);
    EXPECT_LE(cpu(), limit);
    EXPECT_THAT(diagnostics.warnings, testing::ElementsAre(testing::HasSubstr("set memory_mb to 8")));
}

TEST(ConsoleMemory, IsTheGamesAndIsPartOfTheCachesKey) {
    const GameFolder game;
    game.addSign("sign");
    const auto inputWith = [&](const std::string& megabytes) {
        project::ProjectRequest request;
        request.config = game.write(
            "n64opt.json", R"({"format": 1, "inputs": ["art"], "game": {"memory_mb": )" + megabytes + "}}");
        return project::openProject(request).inputs.at(0);
    };
    Level level;
    const auto target = targets::makeTarget("f3dex2");
    EXPECT_EQ(LevelWork(level, *target, inputWith("8").options.settings).draft.options.consoleBytes, 8 << 20);
    EXPECT_NE(inputWith("8").recipe, inputWith("4").recipe);
}

}  // namespace

}  // namespace n64opt::test
