#include "cli/project/inputs.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "cli/project/usage_error.h"
#include "formats/json.h"
#include "formats/read/model.h"
#include "formats/write/embedded.h"
#include "lib/base/error.h"

namespace n64opt::project {
namespace {

namespace fs = std::filesystem;

std::optional<Path> nearestSettings() {
    Path folder;
    for ([[maybe_unused]] const Path& part : fs::current_path()) {
        std::error_code ignored;
        if (fs::is_regular_file(folder / formats::kSettingsName, ignored))
            return folder / formats::kSettingsName;
        folder /= "..";
    }
    return std::nullopt;
}

/// Links among its folders are followed, so that two spellings of one place agree.
Path realPlaceOf(const Path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path).parent_path(), ignored) / path.filename();
}

Input inputAt(const Path& path, const Project& project, const ProjectRequest& request) {
    std::error_code ignored;
    // A map that is in an archive goes by its name there.
    const bool archived = formats::isOfGame(path) && !fs::exists(path, ignored);
    Path key = archived ? path.lexically_normal()
                        : fs::absolute(path).lexically_normal().lexically_relative(project.folder);
    if (!archived && *key.begin() == "..") key = realPlaceOf(path).lexically_relative(project.folder);
    Input input{path, key.generic_string()};
    const formats::Value values = project.settings.valuesFor(input.key, *request.overrides);
    try {
        input.options = formats::optionsFrom(values, path);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
    input.options.settings.explain = request.explain;
    const int megabytes = project.settings.game().megabytes;
    input.options.settings.level.consoleMegabytes = megabytes;
    input.recipe = formats::recipeOf(values, input.options.budget) + std::to_string(megabytes);
    return input;
}

std::vector<Input> inputsIn(std::span<const Path> arguments, const Project& project,
                            const ProjectRequest& request) {
    std::vector<Input> inputs;
    std::set<std::string> seen;
    for (const Path& argument : arguments) {
        std::error_code ignored;
        const bool folder = fs::is_directory(argument, ignored);
        const std::vector<Path> paths = folder ? modelsIn(argument) : std::vector{argument};
        if (paths.empty())
            inputs.push_back(
                {.path = argument, .key = argument.string(), .problem = "is a folder with no models in it"});
        for (const Path& path : paths) {
            Input input = inputAt(path, project, request);
            if (!(folder && input.options.skip) && seen.insert(input.key).second)
                inputs.push_back(std::move(input));
        }
    }
    return inputs;
}

/// A name that is not among the inputs may be among the settings' own, or be a path.
void addScenarioAssets(Project& project, const ProjectRequest& request) {
    std::vector<std::string> names;
    for (const budget::Scenario& scene : project.settings.scenarios()) {
        if (!scene.level.empty()) names.push_back(scene.level);
        for (const budget::Scenario::Group& group : scene.groups) names.push_back(group.asset);
    }
    if (!names.empty() && !request.inputs.empty())
        project.others = inputsIn(project.settings.inputs(), project, request);
    for (const std::string& name : names) {
        if (findInput(project.inputs, name) == nullptr) {
            std::error_code ignored;
            const Path path = formats::pathIn(name, project.settingsPath->parent_path());
            if (const Input* own = findInput(project.others, name)) {
                project.inputs.push_back(*own);
            } else if (const bool loose = fs::is_regular_file(path, ignored);
                       loose || formats::isOfGame(path)) {
                project.inputs.push_back(inputAt(loose ? path : Path(name), project, request));
            }
        }
        if (const Input* input = findInput(project.inputs, name))
            project.inputs[input - project.inputs.data()].inScenario = true;
    }
}

void markClashes(std::vector<Input>& inputs) {
    // Letter case does not tell files apart on every system that a team may use.
    std::map<std::string, Input*> owners;
    for (Input& input : inputs) {
        if (!input.problem.empty()) continue;
        const std::string& name = input.name();
        if (std::ranges::count(formats::runtimeSources(), folded(name) + ".c", &formats::SourceFile::name) !=
            0)
            input.problem = "has the name of one of the runtime's files; rename it";
        for (const std::string& claim :
             {input.options.packaging.symbolPrefix(), name + ".c", name + ".clips.c", name + ".geo.inc.c"}) {
            Input* owner = owners.try_emplace(folded(claim), &input).first->second;
            if (owner == &input) continue;
            const auto clash = [](const Input& other) {
                return fmt::format("would make the same files or symbols as {}; rename one of them",
                                   other.path.string());
            };
            input.problem = clash(*owner);
            owner->problem = clash(input);
        }
    }
}

void readSettings(Project& project, const ProjectRequest& request) {
    project.folder = fs::current_path();
    project.settingsPath = request.config ? request.config : nearestSettings();
    if (const std::optional<Path>& path = project.settingsPath) {
        project.folder = realPlaceOf(*path).parent_path();
        try {
            project.settings = {formats::readFile(*path), path->parent_path()};
        } catch (const Error& error) {
            throw error.in(path->string());
        }
    }
    try {
        if (request.overrides->contains("target"))
            project.settings.checkTarget(request.overrides->at("target"));
    } catch (const Error& error) {
        throw UsageError(fmt::format("--target: {}", error.what()));
    }
}

}  // namespace

std::vector<Path> modelsIn(const Path& folder) {
    std::vector<Path> models;
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
        std::error_code ignored;
        // Hidden files include the "._" companions that macOS leaves beside each real one.
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (formats::looksLikeModel(entry->path()) && !entry->is_directory(ignored)) {
            models.push_back(entry->path());
        }
    }
    std::ranges::sort(models);
    return models;
}

const Input* findInput(std::span<const Input> inputs, std::string name) {
    std::ranges::replace(name, '\\', '/');
    name = folded(Path(name).lexically_normal().string());
    const auto found = std::ranges::find_if(inputs, [&](const Input& input) {
        return folded(input.key) == name || folded(input.path.filename().string()) == name ||
               folded(input.name()) == name;
    });
    return found == inputs.end() ? nullptr : &*found;
}

std::shared_ptr<formats::Value> noOverrides() {
    return std::make_shared<formats::Value>(formats::Value::object());
}

Project openProject(const ProjectRequest& request) {
    Project project;
    readSettings(project, request);
    const std::vector<Path> arguments = request.inputs.empty()
                                            ? project.settings.inputs()
                                            : std::vector<Path>(request.inputs.begin(), request.inputs.end());
    if (arguments.empty()) throw UsageError("name an input, or list \"inputs\" in n64opt.json");
    project.inputs = inputsIn(arguments, project, request);
    if (request.withScenarios) addScenarioAssets(project, request);
    markClashes(project.inputs);
    return project;
}

}  // namespace n64opt::project
