#include "formats/settings/settings_file.h"

#include <fmt/core.h>

#include "formats/settings/game_fields.h"
#include "formats/settings/profiles.h"
#include "lib/base/error.h"
#include "lib/base/glob.h"

namespace n64opt::formats {
namespace {

Json makeSchema() {
    using namespace schema;
    const Json options = propertiesOf(optionTable());
    Json rule{
        {"match", described(either({text(), list(text(), 1)}), "Globs for paths from this file's folder")},
        {"target", described(text(), "The target of these assets")}};
    rule.update(options);
    Json whole{{"$schema", "http://json-schema.org/draft-07/schema#"}};
    whole.update(object(
        {{"$schema", text()},
         {"format", described(integer(1, 1), "The version of this file's format")},
         {"inputs", described(list(text()), "The files and folders to build when a command names none")},
         {"targets", described(named(object(options)), "Named sets of options, for rules to start from")},
         {"target",
          described(text(), "The target, or the profile, to use unless a rule or --target names another")},
         {"assets", described(list(object(rule, {"match"})), "Rules; later ones override earlier ones")},
         {"game", described(gameSchema(), "The game around the assets")},
         {"scenes",
          described(list(sceneSchema()), "Typical moments, each held to the game's frame rate and memory")}},
        {"format"}));
    return whole;
}

void anchorPaths(Value& options, const Path& folder) {
    if (!options.contains("game_dirs")) return;
    for (Value& path : options["game_dirs"]) path = pathIn(path, folder).string();
}

void overlay(Value& values, const Value& more) {
    for (const auto& [key, value] : more.items()) {
        if (key == "budget") {
            values[key].update(value);
        } else if (key == "materials") {
            for (const Value& rule : value) values[key].push_back(rule);
        } else if (key != "match") {
            values[key] = value;
        }
    }
}

}  // namespace

Path pathIn(std::string written, const Path& folder) {
    std::ranges::replace(written, '\\', '/');
    const Path path = (folder / written).lexically_normal();
    return findInAnyCase(path).value_or(path);
}

const Json& settingsSchema() {
    static const Json kSchema = makeSchema();
    return kSchema;
}

SettingsFile::SettingsFile(ByteView text, const Path& folder) : json_(parseValid(text, settingsSchema())) {
    for (const Value& input : json_["inputs"]) inputs_.push_back(pathIn(input, folder));
    game_ = gameIn(json_["game"]);
    for (const Value& scene : json_["scenes"]) scenes_.push_back(sceneIn(scene));
    for (Value& target : json_["targets"]) anchorPaths(target, folder);
    for (Value& rule : json_["assets"]) {
        anchorPaths(rule, folder);
        if (rule.contains("target")) checkTarget(rule["target"]);
    }
    if (json_.contains("target"))
        checkTarget(json_["target"]);
    else if (json_["targets"].size() == 1)
        json_["target"] = json_["targets"].begin().key();
}

void SettingsFile::checkTarget(const std::string& name) const {
    std::vector<std::string> known;
    const Value targets = json_.value("targets", Value());
    for (const auto& target : targets.items()) known.push_back(target.key());
    for (const Profile& profile : profiles()) known.emplace_back(profile.name);
    if (std::ranges::count(known, name) == 0)
        throw Error(fmt::format("there is no target \"{}\"{}", name, suggestionFor(name, known)));
}

Value SettingsFile::valuesFor(const std::string& path, const Value& overrides) const {
    Value own = Value::object();
    if (json_.contains("target")) own["target"] = json_["target"];
    for (std::size_t i = 0; json_.contains("assets") && i < json_["assets"].size(); ++i) {
        const Value& rule = json_["assets"][i];
        if (std::ranges::any_of(textsIn(rule["match"]),
                                [&](const std::string& glob) { return pathMatches(glob, path); }))
            overlay(own, rule);
    }
    overlay(own, overrides);
    if (!own.contains("target")) return own;

    const std::string target = own["target"];
    own.erase("target");
    Value values = Value::object();
    if (std::ranges::count(profiles(), target, &Profile::name) != 0) values["profile"] = target;
    if (json_.contains("targets") && json_["targets"].contains(target))
        overlay(values, json_["targets"][target]);
    overlay(values, own);
    return values;
}

AssetOptions optionsFrom(const Value& values, const Path& input) {
    AssetOptions options = withFields(AssetOptions{}, optionTable(), values);
    options.packaging.name = input.stem().string();
    // A profile's scale is for metres, and a map has units of its own.
    if (extensionOf(input) == ".bsp" && !values.contains("scale")) options.settings.scale.reset();
    if (options.settings.lod.camera.near >= options.settings.lod.camera.far)
        throw Error("--camera-near must be less than --camera-far");
    return options;
}

std::string recipeOf(Value values, const pipeline::Budget& budget) {
    for (const char* key : {"game_dirs", "baseline_tolerance", "skip"}) values.erase(key);
    if (!budget.fit) values["budget"] = {budget.pixels, budget.limitsTime()};
    std::string recipe;
    Value::to_cbor(values, recipe);
    return recipe;
}

}  // namespace n64opt::formats
