#include "formats/settings/settings_file.h"

#include <fmt/core.h>

#include "formats/settings/game_fields.h"
#include "formats/settings/options.h"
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
         {"scenes", described(list(scenarioSchema()),
                              "Typical moments, each held to the game's frame rate and memory")}},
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

void checkTargetIn(const Value& json, const std::string& name) {
    std::vector<std::string> known;
    const Value targets = json.value("targets", Value());
    for (const auto& target : targets.items()) known.push_back(target.key());
    for (const Profile& profile : profiles()) known.emplace_back(profile.name);
    if (std::ranges::count(known, name) == 0)
        throw Error(fmt::format("there is no target \"{}\"{}", name, suggestionFor(name, known)));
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

SettingsFile::SettingsFile() : json_(std::make_shared<const Value>(Value::object())) {}

SettingsFile::SettingsFile(ByteView text, const Path& folder) {
    Value json = parseValid(text, settingsSchema());
    for (const Value& input : json["inputs"]) inputs_.push_back(pathIn(input, folder));
    game_ = gameIn(json["game"]);
    for (const Value& scene : json["scenes"]) scenarios_.push_back(scenarioIn(scene));
    for (Value& target : json["targets"]) anchorPaths(target, folder);
    for (Value& rule : json["assets"]) {
        anchorPaths(rule, folder);
        if (rule.contains("target")) checkTargetIn(json, rule["target"]);
    }
    if (json.contains("target"))
        checkTargetIn(json, json["target"]);
    else if (json["targets"].size() == 1)
        json["target"] = json["targets"].begin().key();
    json_ = std::make_shared<const Value>(std::move(json));
}

std::string SettingsFile::gameRecipe() const {
    return json_->value("game", Value()).dump();
}

void SettingsFile::checkTarget(const std::string& name) const {
    checkTargetIn(*json_, name);
}

Value SettingsFile::valuesFor(const std::string& path, const Value& overrides) const {
    const Value& json = *json_;
    Value own = Value::object();
    if (json.contains("target")) own["target"] = json["target"];
    for (std::size_t i = 0; json.contains("assets") && i < json["assets"].size(); ++i) {
        const Value& rule = json["assets"][i];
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
    if (json.contains("targets") && json["targets"].contains(target))
        overlay(values, json["targets"][target]);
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

std::string recipeOf(Value values, const budget::Budget& budget) {
    for (const char* key : {"game_dirs", "baseline_tolerance", "skip"}) values.erase(key);
    if (!budget.fit) values["budget"] = {budget.pixels, budget.limitsTime()};
    std::string recipe;
    Value::to_cbor(values, recipe);
    return recipe;
}

}  // namespace n64opt::formats
