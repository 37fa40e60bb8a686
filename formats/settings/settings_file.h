// n64opt.json
#pragma once

#include <memory>

#include "formats/json_fwd.h"
#include "formats/settings/asset_options.h"
#include "lib/budget/game.h"

namespace n64opt::formats {

inline constexpr std::string_view kSettingsName = "n64opt.json";

[[nodiscard]] const Json& settingsSchema();

/// A path as a settings file in `folder` may spell it.
[[nodiscard]] Path pathIn(std::string written, const Path& folder);

class SettingsFile {
public:
    /// One that says nothing.
    SettingsFile();
    /// The paths in it are from `folder`. Throws if it is not valid.
    SettingsFile(ByteView text, const Path& folder);

    /// What to build when no input is named.
    [[nodiscard]] const std::vector<Path>& inputs() const { return inputs_; }

    [[nodiscard]] const budget::Game& game() const { return game_; }
    [[nodiscard]] std::string gameRecipe() const;
    [[nodiscard]] const std::vector<budget::Scenario>& scenarios() const { return scenarios_; }

    /// Throws unless it names one of the file's targets, or a profile.
    void checkTarget(const std::string& name) const;

    /// The options of the asset at this path from the file's folder: those of its target, then of each rule
    /// that matches it, then `overrides`.
    [[nodiscard]] Value valuesFor(const std::string& path, const Value& overrides) const;

private:
    std::shared_ptr<const Value> json_;
    std::vector<Path> inputs_;
    budget::Game game_;
    std::vector<budget::Scenario> scenarios_;
};

/// Throws if they contradict each other.
[[nodiscard]] AssetOptions optionsFrom(const Value& values, const Path& input);

/// As much of the values as can change what is built, or measured.
[[nodiscard]] std::string recipeOf(Value values, const budget::Budget& budget);

}  // namespace n64opt::formats
