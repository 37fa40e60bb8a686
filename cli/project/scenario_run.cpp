#include "cli/project/scenario_run.h"

#include "cli/project/asset_cache.h"
#include "formats/manifest/manifest.h"
#include "formats/settings/schema.h"
#include "lib/base/error.h"
#include "lib/budget/scenario_frames.h"
#include "lib/report/advice/remedies.h"

namespace n64opt::project {
namespace {

using namespace budget;

/// Gathers a scenario's assets, and a description of them all to know it by in the cache.
class AssetGatherer {
public:
    AssetGatherer(const Project& project, const std::vector<formats::Files>& files)
        : project_(project), files_(files) {}

    std::string recipe;

    Placement place(const Scenario::Group& group, bool asLevel) {
        const Input* input = findInput(project_.inputs, group.asset);
        if (input == nullptr) {
            std::vector<std::string> known;
            for (const Input& other : project_.others.empty() ? project_.inputs : project_.others)
                known.push_back(group.asset.find_first_of("./") == std::string::npos ? other.name()
                                                                                     : other.key);
            throw Error("There is no asset \"" + group.asset + "\"" +
                        formats::suggestionFor(group.asset, known));
        }
        const formats::Files& files = files_[input - project_.inputs.data()];
        if (files.empty()) throw Error(input->key + " could not be built.");
        const auto [entry, added] = assets_.try_emplace(input);
        if (added) entry->second = formats::manifestIn(input->name(), files);
        if (entry->second->contents().level.has_value() != asLevel)
            throw Error(input->key + (asLevel ? " is not a level; give it \"level\": true."
                                              : " is a level, not a model."));
        for (const auto& [name, contents] : files) recipe += digestOf(contents);
        const pipeline::Settings& settings = input->options.settings;
        Placement placed{input->name(), entry->second, group.count,
                         group.metres * settings.scale.value_or(pipeline::kModelScale),
                         settings.lod.camera.fieldOfView};
        recipe += formats::Value{placed.count, placed.distance, placed.fieldOfView}.dump();
        return placed;
    }

private:
    const Project& project_;
    const std::vector<formats::Files>& files_;
    std::map<const Input*, std::shared_ptr<const targets::Artifact>> assets_;
};

ScenarioBudget budgetOfScenario(const Scenario& scenario, const Project& project,
                                const std::vector<formats::Files>& files, const AssetCache& cache) {
    AssetGatherer builder(project, files);
    ScenarioAssets assets;
    if (!scenario.level.empty()) assets.level = builder.place({scenario.level}, true);
    for (const Scenario::Group& group : scenario.groups) assets.models.push_back(builder.place(group, false));
    const AssetCache::Place place = cache.placeOf(builder.recipe + project.settings.gameRecipe());
    if (const auto kept = cache.get<ScenarioBudget>(place, "scene")) return *kept;
    ScenarioBudget budget = budgetOf(assets, project.settings.game());
    cache.put(place, "scene", budget);
    return budget;
}

}  // namespace

std::vector<ScenarioReview> reviewScenarios(const Project& project, const ProjectRequest& request,
                                            const std::vector<formats::Files>& files) {
    std::vector<ScenarioReview> reviews;
    if (project.settings.scenarios().empty()) return reviews;
    const AssetCache cache(request);
    for (const Scenario& scenario : project.settings.scenarios()) {
        ScenarioReview& review =
            reviews.emplace_back(ScenarioReview{scenario.name, project.settingsPath->generic_string()});
        try {
            review.budget = budgetOfScenario(scenario, project, files, cache);
            review.findings = report::withRemedies(scenarioFindings(*review.budget, project.settings.game()),
                                                   *review.budget, project.settings.game());
        } catch (const Error& error) {
            review.findings = {{Finding::Kind::Input, Severity::Fail, "", 0, 0, error.what()}};
        }
    }
    return reviews;
}

}  // namespace n64opt::project
