#include <gmock/gmock.h>

#include "lib/report/advice/model_advice.h"
#include "tests/support/assets.h"
#include "tests/support/game.h"

namespace n64opt::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

TEST(Report, WorksInABrowserWithNoErrorAndNoRequest) {
    const GameFolder game;
    if (!isInstalled("chromedriver") || game.run({"/usr/bin/python3", "-c", "import selenium"}).exitCode != 0)
        GTEST_SKIP() << "needs chromium-driver and python3-selenium";
    const std::string oddName = "<img src=x onerror=alert(1)> café #1+";
    game.write("art/" + oddName + ".obj",
               "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl </script><b>paint\nf 1 2 3\n");
    game.write("art/a.mtl", "newmtl </script><b>paint\nKd 1 0 0\n");
    game.write("art/broken.glb", "glTF");
    game.addBall("ball", 3000);
    fs::copy(sourceDir() / "sample_data/fish.glb", game / "art");
    fs::copy(sourceDir() / "sample_data/game", game / "art/game", fs::copy_options::recursive);
    game.write("base.json", R"({"format": 1, "assets": {"art/fish.glb": {"triangles": 12}}})");
    game.write(
        "n64opt.json",
        R"({"format": 1, "inputs": ["art"], "scenes": [{"name": "yard", "level": "courtyard", "assets": [{"asset": "fish"}]}],
        "assets": [{"match": "*.glb", "budget": {"triangles": 500}}, {"match": ["*.bsp", "ball.*"], "preset": "plain"}]})");
    const Ran ran = game.n64opt({"report", "-o", "report.html", "--baseline", "base.json"});
    ASSERT_EQ(ran.exitCode, 3) << ran.err;
    EXPECT_LT(game.text("report.html").size(), 2'000'000U);
    game.mustRun(
        {"/usr/bin/python3", sourceDir() / "tests/report/drive_page.py", game / "report.html", oddName});
}

std::string adviceFor(const Mesh& mesh) {
    const pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
    std::string text;
    double last = 1;
    for (const report::Advice& advice :
         report::adviceForModel(build(mesh, settings), settings, judge::kQuotedPixels)) {
        EXPECT_LE(advice.ofTime ? advice.share : 0, std::exchange(last, advice.share));
        text += advice.text + "\n";
    }
    return text;
}

TEST(Advice, IsGivenOnlyWhereItHelpsAndTheLargestSavingFirst) {
    Mesh few = emptyMesh();
    addSphere(few, 1, 10);
    for (Face& face : few.faces) face.twoSided = true;
    const std::string forFill = adviceFor(few);
    EXPECT_THAT(forFill, testing::AllOf(testing::StartsWith("Make material"), HasSubstr("anti-aliasing"),
                                        Not(HasSubstr("polygons"))));

    Mesh many = emptyMesh();
    addSphere(many, 1, 64);
    EXPECT_THAT(adviceFor(many),
                testing::AllOf(testing::StartsWith("Model it with half"), Not(HasSubstr("anti-aliasing"))));
}

}  // namespace
}  // namespace n64opt::test
