// examples/game, as a team would use it.
#include <sstream>

#include <gmock/gmock.h>

#include "tests/support/assets.h"
#include "tests/support/game.h"

namespace n64opt::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class Example : public testing::Test, public GameFolder {
protected:
    void SetUp() override {
        for (const char* program : {"make", "ninja", "git", "mips-linux-gnu-gcc"}) {
            if (!isInstalled(program)) GTEST_SKIP() << "needs " << program;
        }
        fs::copy(sourceDir() / "examples/game", *this / "", fs::copy_options::recursive);
        addSign("sign");
        addSign("crate");
        mustRun({"cmake", "--install", programPath().parent_path(), "--prefix", ".installed"});
    }

    [[nodiscard]] Ran shell(const std::string& line) const {
        return run({"sh", "-ec", "PATH=$PWD/.installed/bin:$PATH; " + line});
    }

    void expectBuildsOnlyWhatChanged(const std::string& command) const {
        const auto build = [&] {
            const Ran ran = shell(command);
            EXPECT_EQ(ran.exitCode, 0) << ran.out << ran.err;
            return ran.out;
        };
        EXPECT_EQ(countOf(build(), "n64opt build"), 2);
        EXPECT_THAT(build(), Not(HasSubstr("art/")));

        paint("art/sign.png", 200);
        const std::string repainted = build();
        EXPECT_THAT(repainted, HasSubstr("sign.c"));
        EXPECT_THAT(repainted, Not(testing::AnyOf(HasSubstr("crate.obj"), HasSubstr("crate.c\n"),
                                                  HasSubstr("draw.c\n"), HasSubstr("draw.c -o"))));

        // Saving a file again converts it, to the same bytes, so nothing is compiled.
        mustRun({"touch", "art/crate.mtl"});
        const std::string touched = build();
        EXPECT_EQ(countOf(touched, "n64opt build"), 1);
        EXPECT_THAT(touched, Not(HasSubstr("-gcc ")));
        EXPECT_THAT(build(), Not(HasSubstr("art/")));
    }

    const std::string flags =
        "'-ffreestanding -Wall -Werror -DF3DEX_GBI_2 -I" + (sourceDir() / "tests/console").string() + "'";
};

TEST_F(Example, MakeRebuildsOnlyWhatChanged) {
    expectBuildsOnlyWhatChanged("make -j4 CC=mips-linux-gnu-gcc CFLAGS=" + flags);
}

TEST_F(Example, CMakeAndNinjaRebuildOnlyWhatChanged) {
    const Ran configured = shell(
        "cmake -B build -G Ninja -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=mips-linux-gnu-gcc "
        "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_PREFIX_PATH=$PWD/.installed "
        "-DCMAKE_C_FLAGS=" +
        flags);
    ASSERT_EQ(configured.exitCode, 0) << configured.err;
    expectBuildsOnlyWhatChanged("ninja -v -C build");
}

TEST_F(Example, TheWorkflowFailsACommitThatIsOverBudget) {
    const std::string commit = "git add art *.json; git -c user.name=test -c user.email=test commit -qm art";
    ASSERT_EQ(shell("git init -q; n64opt check --write-baseline n64opt-baseline.json; " + commit).exitCode,
              0);
    const auto runWorkflow = [&] {
        Ran all = shell("rm -rf ci summary.md; git clone -q . ci");
        std::istringstream lines(text(".github/workflows/art.yml"));
        for (std::string line; std::getline(lines, line);) {
            const std::size_t at = line.find("run: n64opt");
            if (at == std::string::npos) continue;
            const Ran step = shell("cd ci; GITHUB_STEP_SUMMARY=../summary.md; " + line.substr(at + 5));
            all = {std::max(all.exitCode, step.exitCode), all.out + step.out, all.err + step.err};
        }
        return all;
    };
    EXPECT_EQ(runWorkflow().exitCode, 0);

    addBall("boulder", 900);
    ASSERT_EQ(shell(commit).exitCode, 0);
    const Ran ran = runWorkflow();
    EXPECT_EQ(ran.exitCode, 1) << ran.err;
    EXPECT_THAT(
        ran.out,
        HasSubstr("::error file=art/boulder.glb,title=n64opt budget for triangles::art/boulder.glb: "
                  "960 triangles, 20%25 over the budget of 800. Remove about 160 of its 960 triangles."));
    EXPECT_THAT(text("summary.md"), HasSubstr("| art/boulder.glb (new) | 960 |"));
}

TEST(Workflow, PassesActionlint) {
    const Path own = programPath().parent_path() / "actionlint/bin/actionlint";
    if (!fs::exists(own) && !isInstalled("actionlint")) GTEST_SKIP() << "needs actionlint";
    const Ran ran = Workspace().run(
        {fs::exists(own) ? own : "actionlint", sourceDir() / "examples/game/.github/workflows/art.yml"});
    EXPECT_EQ(ran.exitCode, 0) << ran.out << ran.err;
}

}  // namespace
}  // namespace n64opt::test
