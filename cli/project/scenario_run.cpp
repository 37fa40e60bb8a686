#include "cli/project/scenario_run.h"

#include "cli/project/asset_cache.h"
#include "formats/manifest/manifest.h"
#include "formats/settings/schema.h"
#include "lib/base/error.h"

namespace n64opt::project {
namespace {

using namespace pipeline;

/// Gathers a scene's assets, and a description of them all to know it by in the cache.
class StageBuilder {
public:
    StageBuilder(const Project& project, const std::vector<formats::Files>& files)
        : project_(project), files_(files) {}

    std::string recipe;

    Placement place(const SceneSpec::Group& group, bool asLevel) {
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
        if (entry->second.world.has_value() != asLevel)
            throw Error(input->key + (asLevel ? " is not a level; give it \"level\": true."
                                              : " is a level, not a model."));
        for (const auto& [name, contents] : files) recipe += digestOf(contents);
        const Settings& settings = input->options.settings;
        Placement placed{input->name(), &entry->second, group.count,
                         group.metres * settings.scale.value_or(kModelScale),
                         settings.lod.camera.fieldOfView};
        recipe += formats::Value{placed.count, placed.distance, placed.fieldOfView}.dump();
        return placed;
    }

private:
    const Project& project_;
    const std::vector<formats::Files>& files_;
    std::map<const Input*, judge::Drawable> assets_;
};

SceneBudget budgetOfScene(const SceneSpec& scene, const Project& project,
                          const std::vector<formats::Files>& files, const AssetCache& cache) {
    StageBuilder builder(project, files);
    Stage stage;
    if (!scene.level.empty()) stage.level = builder.place({scene.level}, true);
    for (const SceneSpec::Group& group : scene.groups) stage.models.push_back(builder.place(group, false));
    const AssetCache::Place place = cache.placeOf(builder.recipe + project.settings.gameRecipe());
    if (const auto kept = cache.get<SceneBudget>(place, "scene")) return *kept;
    SceneBudget budget = budgetOf(stage, project.settings.game());
    cache.put(place, "scene", budget);
    return budget;
}

}  // namespace

std::vector<SceneReview> reviewScenes(const Project& project, const ProjectRequest& request,
                                      const std::vector<formats::Files>& files) {
    std::vector<SceneReview> reviews;
    if (project.settings.scenes().empty()) return reviews;
    const AssetCache cache(request);
    for (const SceneSpec& scene : project.settings.scenes()) {
        SceneReview& review =
            reviews.emplace_back(SceneReview{scene.name, project.settingsPath->generic_string()});
        try {
            review.budget = budgetOfScene(scene, project, files, cache);
            review.findings = sceneFindings(*review.budget, project.settings.game());
        } catch (const Error& error) {
            review.findings = {{Finding::Kind::Input, Severity::Fail, "", 0, 0, error.what()}};
        }
    }
    return reviews;
}

}  // namespace n64opt::project
