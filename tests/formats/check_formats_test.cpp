#include "formats/check/check_formats.h"

#include <gmock/gmock.h>

#include "formats/check/baseline.h"
#include "formats/json.h"
#include "lib/budget/summarize.h"
#include "lib/report/advice/remedies.h"
#include "tests/support/assets.h"
#include "tests/support/workspace.h"

namespace n64opt::test {
namespace {

using namespace budget;
using testing::HasSubstr;
using testing::Not;

const std::string kName = "a|b <i>@me *x*,:%\n::error::\xFF.glb";

/// A square, which had one triangle, against a budget of one.
Review review() {
    const Budget budget{{{Metric::Triangles, Severity::Fail, 1},
                         {Metric::Bytes, Severity::Warn, 8},
                         {Metric::Bones, Severity::Fail, 1}}};
    const Summary summary = summarize(build(square(unlit())), budget);
    Record before = recordOf(summary);
    before.metrics[Metric::Triangles] = 1;
    return {{{kName, kName, summary, budget, before,
              report::withRemedies(budgetFindings(summary, budget), summary)}},
            true};
}

TEST(CheckFormats, MarkdownShowsBeforeAndAfterAndKeepsNamesAsText) {
    const std::string text = formats::reviewAsMarkdown(review());
    EXPECT_THAT(text, HasSubstr("| 1 → 2 (+100%) |"));
    EXPECT_THAT(text, HasSubstr("| a\\|b &#60;i&#62;@&#8288;me \\*x\\*"));
    EXPECT_THAT(text, Not(HasSubstr("\n::")));
}

TEST(CheckFormats, AnAnnotationIsOneLineAndFailuresComeFirst) {
    const std::string text = formats::reviewAsAnnotations(review());
    EXPECT_THAT(text, testing::StartsWith("::error file=a|b <i>@me *x*%2C%3A%25%0A%3A%3Aerror%3A%3A"));
    EXPECT_EQ(countOf(text, "\n::"), 1);
    EXPECT_THAT(text, HasSubstr("\n::warning "));
}

TEST(CheckFormats, JunitIsWellFormedWithACaseForEachBudget) {
    if (!isInstalled("python3")) GTEST_SKIP() << "needs Python";
    const Workspace workspace;
    workspace.write("report.xml", formats::reviewAsJunit(review()));
    const Ran ran = workspace.run(
        {"python3", "-c",
         "import xml.etree.ElementTree as x\n"
         "for c in x.parse('report.xml').iter('testcase'): print(c.get('name'), *[e.tag for e in c])"});
    EXPECT_EQ(ran.out, "baseline\nbones\nbuilds\nbytes system-out\ntriangles failure\n") << ran.err;
}

TEST(CheckFormats, JsonNamesTheAssetTheFigureTheLimitAndAChange) {
    const formats::Json json = formats::Json::parse(formats::reviewAsJson(review()));
    EXPECT_EQ(json["passed"], false);
    EXPECT_EQ(json["findings"][0]["figure"], "triangles");
    EXPECT_EQ(json["findings"][0]["value"], 2);
    EXPECT_EQ(json["findings"][0]["limit"], 1);
    EXPECT_EQ(json["findings"][0]["advice"], "Remove about 1 of its 2 triangles.");
}

TEST(Baseline, OfFormatOneIsReadWholeAndWrittenTheSame) {
    const std::string text = R"({
  "format": 1,
  "assets": {
    "art/caf\"é.glb": {"triangles": 204, "vertices": 300, "bones": 0, "materials": 2, "texture_bytes": 512, "bytes": 8000000, "rsp_ms": 0.431, "rdp_ms": 1, "pixels": 50},
    "maps/a.bsp": {"triangles": 9000, "frame_ms": 16.25}
  }
}
)";
    EXPECT_EQ(formats::writeBaseline(formats::readBaseline(Workspace().write("b.json", text))), text);
}

}  // namespace
}  // namespace n64opt::test
