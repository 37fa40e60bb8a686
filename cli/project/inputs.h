// Finding a project's settings and its assets.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formats/settings/settings_file.h"

namespace n64opt::project {

using formats::Path;

/// An empty object. Requests hold it by a pointer, which keeps the JSON library out of this header.
[[nodiscard]] std::shared_ptr<formats::Value> noOverrides();

/// What the commands that work on many assets are all told.
struct ProjectRequest {
    std::vector<std::string> inputs;  ///< With none, the settings file's.
    std::optional<Path> config;       ///< Otherwise the nearest at or above the working folder.
    std::shared_ptr<formats::Value> overrides = noOverrides();  ///< Options that were given as flags.
    bool withScenarios = false;  ///< The assets that the scenes name are inputs too.
    bool explain = false;
    bool noCache = false;
    std::optional<Path> cacheFolder;
};

struct Input {
    Path path;
    std::string key;  ///< Its path from the project's folder, which rules match and baselines list.
    formats::AssetOptions options = {};
    std::string recipe = {};
    std::string problem = {};  ///< Why it cannot be built, if that is known already.
    bool inScenario = false;

    [[nodiscard]] const std::string& name() const { return options.packaging.name; }
};

struct Project {
    Path folder;  ///< The settings file's, or else the working folder. Absolute.
    std::optional<Path> settingsPath;
    formats::SettingsFile settings;
    /// The files named, and the models in the folders named, each once. Of two that would make the same files
    /// or symbols, both have a problem.
    std::vector<Input> inputs;
    std::vector<Input> others;  ///< The settings' own inputs, if others were named and scenes may need these.
};

[[nodiscard]] Project openProject(const ProjectRequest& request);

/// By its key, its file's name or its own, in any letter case. Null if there is none.
[[nodiscard]] const Input* findInput(std::span<const Input> inputs, std::string name);

/// In order, and without what is hidden.
[[nodiscard]] std::vector<Path> modelsIn(const Path& folder);

}  // namespace n64opt::project
