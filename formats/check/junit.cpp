#include <fmt/core.h>

#include "formats/check/check_formats.h"
#include "formats/write/escape.h"

namespace n64opt::formats {
namespace {

using namespace budget;

class Suite {
public:
    /// `passing` names the cases that it has even with no finding.
    void add(const std::string& subject, const std::vector<std::string>& passing,
             const std::vector<Finding>& findings) {
        std::map<std::string, std::vector<Finding>> cases;
        for (const std::string& name : passing) cases[name];
        for (const Finding& finding : findings)
            cases[finding.metric.empty()                    ? "builds"
                  : finding.kind == Finding::Kind::Baseline ? "baseline"
                                                            : finding.metric]
                .push_back(finding);
        for (const auto& [name, own] : cases) addCase(subject, name, own);
    }

    [[nodiscard]] std::string text() const {
        return fmt::format(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"n64opt\" "
            "tests=\"{}\" "
            "failures=\"{}\" errors=\"0\">\n{}  </testsuite>\n</testsuites>\n",
            count_, failures_, cases_);
    }

private:
    void addCase(const std::string& subject, const std::string& name, const std::vector<Finding>& findings) {
        ++count_;
        cases_ += fmt::format("    <testcase classname=\"{}\" name=\"{}\"", inMarkup(subject), name);
        std::string said;
        for (const Finding& finding : findings) said += inMarkup(finding.text()) + "\n";
        if (worstOf(findings) == Severity::Fail) {
            ++failures_;
            cases_ += fmt::format("><failure message=\"{}\">{}</failure></testcase>\n",
                                  inMarkup(findings[0].message), said);
        } else {
            cases_ +=
                findings.empty() ? "/>\n" : fmt::format("><system-out>{}</system-out></testcase>\n", said);
        }
    }

    std::string cases_;
    int count_ = 0;
    int failures_ = 0;
};

}  // namespace

std::string reviewAsJunit(const Review& review) {
    Suite suite;
    for (const AssetReview& asset : review.assets) {
        std::vector<std::string> cases{"builds"};
        if (asset.summary && asset.before) cases.emplace_back("baseline");
        for (const Limit& limit : asset.budget.limits) {
            if (asset.summary && valueOf(*asset.summary, limit)) cases.emplace_back(infoOf(limit.metric).key);
        }
        suite.add(asset.path, cases, asset.findings);
    }
    for (const ScenarioReview& scenario : review.scenarios)
        suite.add(
            "scene " + scenario.name,
            scenario.budget ? std::vector<std::string>{"frame_rate", "memory"} : std::vector<std::string>{},
            scenario.findings);
    return suite.text();
}

}  // namespace n64opt::formats
