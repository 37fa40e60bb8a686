#include "cli/project/check_run.h"

#include "cli/project/output_files.h"
#include "cli/project/scenario_run.h"
#include "formats/check/baseline.h"
#include "formats/read/model.h"
#include "formats/report/asset_page.h"
#include "formats/report/report_html.h"
#include "formats/write/escape.h"
#include "lib/report/advice/remedies.h"

namespace n64opt::project {
namespace {

namespace fs = std::filesystem;
using namespace budget;

/// As a baseline spells it.
std::string storedKey(const std::string& key) {
    return formats::onOneLine(key);
}

/// Takes out the entries whose sources are gone. A map's may be in an archive.
Baseline takeRemoved(Baseline& baseline, const Project& project) {
    Baseline removed;
    for (auto entry = baseline.begin(); entry != baseline.end();) {
        std::error_code ignored;
        const bool there =
            formats::isOfGame(entry->first) || fs::exists(project.folder / entry->first, ignored);
        if (there) {
            ++entry;
        } else {
            removed.insert(baseline.extract(entry++));
        }
    }
    return removed;
}

AssetReview reviewOf(const Input& input, Outcome outcome, Baseline& baseline) {
    const Path file = input.path.is_absolute() ? input.path.lexically_proximate(fs::current_path())
                                               : input.path.lexically_normal();
    AssetReview review{storedKey(input.key), file.generic_string(), std::nullopt, input.options.budget};
    if (auto before = baseline.extract(review.path)) review.before = before.mapped();
    if (!outcome.error.empty()) {
        const std::string own = input.path.string() + ": ";
        review.findings.push_back({Finding::Kind::Input, Severity::Fail, "", 0, 0,
                                   outcome.error.substr(outcome.error.starts_with(own) ? own.size() : 0)});
        return review;
    }
    const Summary& summary = review.summary.emplace(std::move(outcome.record.summary));
    review.findings = budgetFindings(summary, review.budget);
    if (review.before)
        std::ranges::move(baselineFindings(summary, *review.before, input.options.baselineTolerance),
                          std::back_inserter(review.findings));
    review.findings = report::withRemedies(std::move(review.findings), summary);
    for (const std::string& problem : summary.problems)
        review.findings.push_back({Finding::Kind::Illegal, Severity::Fail, "", 0, 0,
                                   "Its list is not legal on a console: " + problem});
    return review;
}

}  // namespace

Review reviewProject(const Project& project, const ProjectRequest& request,
                     const std::optional<Path>& baselinePath, const Listener& listener,
                     std::vector<Product> products) {
    Baseline baseline = baselinePath ? formats::readBaseline(*baselinePath) : Baseline{};
    // The files are made even if no scene wants them, to find their faults, and for a build to find in the
    // cache.
    std::vector<formats::Files> files(project.inputs.size());
    products.push_back(gameFiles([](const Input& input) { return input.inScenario; },
                                 [&](std::size_t index, const Outcome& /*outcome*/, formats::Files made) {
                                     files[index] = std::move(made);
                                 }));
    std::vector<Outcome> outcomes = runAssets(project, request, products, listener);
    Review review{{}, baselinePath.has_value()};
    for (std::size_t i = 0; i < outcomes.size(); ++i)
        review.assets.push_back(reviewOf(project.inputs[i], std::move(outcomes[i]), baseline));
    review.removed = takeRemoved(baseline, project);
    review.game = project.settings.game();
    review.scenarios = reviewScenarios(project, request, files);
    return review;
}

Review writeReport(const Path& page, const Project& project, const ProjectRequest& request,
                   const std::optional<Path>& baseline, const Listener& listener) {
    std::vector<formats::Files> pages(project.inputs.size());
    const Product pictures{"pictures", [](const Input&) { return true; },
                           [](const Input& input, const pipeline::Asset& asset, const Mesh& source) {
                               return formats::assetPage(asset, source, input.options.settings,
                                                         input.options.budget.pixels);
                           },
                           [&](std::size_t index, const Outcome& /*outcome*/, formats::Files made) {
                               pages[index] = std::move(made);
                           },
                           true};
    Review review = reviewProject(project, request, baseline, listener, {pictures});
    writeFile(page, formats::reportAsHtml(review, pages));
    return review;
}

void saveBaseline(const Path& path, const Project& project, const Review& review) {
    std::error_code ignored;
    Baseline baseline =
        fs::is_regular_file(path, ignored) && !fs::is_empty(path) ? formats::readBaseline(path) : Baseline{};
    takeRemoved(baseline, project);
    for (const AssetReview& asset : review.assets) {
        if (asset.summary) baseline[asset.path] = recordOf(*asset.summary);
    }
    writeFile(path, formats::writeBaseline(baseline));
}

}  // namespace n64opt::project
