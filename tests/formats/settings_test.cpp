#include <gmock/gmock.h>

#include "formats/settings/options.h"
#include "formats/settings/settings_file.h"
#include "lib/base/error.h"
#include "lib/base/glob.h"
#include "tests/support/workspace.h"

namespace n64opt::test {
namespace {

using formats::Value;
using testing::HasSubstr;

formats::SettingsFile parse(const std::string& text) {
    return {Bytes(text.begin(), text.end()), "game"};
}

formats::AssetOptions optionsOf(const formats::SettingsFile& file, const std::string& path,
                                const Value& flags = Value::object()) {
    return formats::optionsFrom(file.valuesFor(path, flags), path);
}

std::string faultIn(const std::string& text) {
    try {
        static_cast<void>(parse(text));
    } catch (const Error& error) {
        return error.what();
    }
    return "none";
}

std::string faultInRule(const std::string& members) {
    return faultIn(R"({"format": 1, "assets": [{"match": "**", )" + members + "}]}");
}

TEST(Globs, MatchAsInAnIgnoreFileAndInAnyCase) {
    for (const char* glob : {"**", "*.glb", "art/**", "art", "props", "art/*/crate.???", "ART\\Props\\*.GLB",
                             "./art/**/crate.glb", "**/art/props/"})
        EXPECT_TRUE(pathMatches(glob, "art/props/crate.glb")) << glob;
    for (const char* glob : {"*.obj", "art/*.glb", "props/*", "./crate.glb", "ar", "art/props/crate.glb/x"})
        EXPECT_FALSE(pathMatches(glob, "art/props/crate.glb")) << glob;
    EXPECT_TRUE(pathMatches("crate [old].glb", "art/Crate [old].glb"));
}

TEST(Settings, FlagsOverrideLaterRulesWhichOverrideEarlierOnesAndTheirTarget) {
    const formats::SettingsFile file = parse(R"({"format": 1, // A comment
        "targets": {"hack": {"profile": "hackersm64", "prefix": "a_", "scale": 7}},
        "assets": [{"match": "**", "preset": "exact", "budget": {"triangles": 800, "bytes": 9}, "materials": [{"match": "*", "lit": false}]},
                   {"match": ["boss/**", "hero.*"], "scale": 50, "game_dirs": ["base\\q3"], "materials": [{"match": "eyes", "texture_segment": 8}],
                    "budget": {"triangles": {"warn": 1500}, "bytes": null}}]})");
    const formats::AssetOptions crate = optionsOf(file, "crate.glb");
    EXPECT_EQ(crate.settings.scale, 7);
    EXPECT_EQ(crate.settings.target, "f3dzex2");
    EXPECT_EQ(crate.packaging.symbolPrefix(), "a_crate_");
    EXPECT_EQ(crate.budget.limits.size(), 2U);

    const formats::AssetOptions hero = optionsOf(file, "art/hero.glb", {{"preset", "plain"}});
    EXPECT_EQ(hero.settings.scale, 50);
    EXPECT_EQ(hero.settings.preset, pipeline::Preset::Plain);
    EXPECT_EQ(hero.settings.materials.size(), 2U);
    EXPECT_THAT(hero.gameFolders, testing::ElementsAre("game/base/q3"));
    ASSERT_EQ(hero.budget.limits.size(), 1U);
    EXPECT_EQ(hero.budget.limits[0].severity, budget::Severity::Warn);

    EXPECT_EQ(optionsOf(file, "crate.glb", {{"target", "oot"}}).settings.scale, 10);
    EXPECT_EQ(optionsOf(file, "a.bsp", {{"target", "oot"}}).settings.scale, std::nullopt);
}

TEST(Settings, AFaultIsPlacedAndAMisspellingCorrected) {
    EXPECT_EQ(faultInRule(R"("budget": {"triangels": 5})"),
              R"(assets[0].budget: unknown key "triangels"; did you mean "triangles"?)");
    EXPECT_THAT(faultInRule(R"("lodBytes": 5)"), HasSubstr(R"(did you mean "lod_bytes"?)"));
    EXPECT_THAT(faultInRule(R"("preset": "Exact")"), HasSubstr(R"(did you mean "exact"?)"));
    EXPECT_THAT(faultInRule(R"("segment": 1.5)"),
                HasSubstr("segment: expected a whole number from 1 to 15, and found 1.5"));
    EXPECT_THAT(faultInRule(R"("includes": ["a.h>\n#define x"])"), HasSubstr("a header's name"));
    EXPECT_THAT(faultInRule(R"("target": "sm46")"), HasSubstr(R"(did you mean "sm64"?)"));
    EXPECT_THAT(faultInRule(R"("materials": [{}])"), HasSubstr(R"("match" is missing)"));
    EXPECT_THAT(faultIn(R"({"format": 2, "new": 1})"), HasSubstr("newer"));
    EXPECT_THAT(faultIn("{\n\"format\": 1,}"), HasSubstr("line 2"));
    EXPECT_THAT(
        faultIn(R"({"format": 1, "inputs": )" + std::string(200000, '[') + std::string(200000, ']') + "}"),
        HasSubstr("inputs[0]"));
    EXPECT_EQ(faultIn("\xEF\xBB\xBF{\r\n\"format\": 1\r\n}\r\n"), "none");
}

TEST(Settings, OfFormatOneAreReadWhole) {
    const formats::SettingsFile file =
        parse(Workspace().text(sourceDir() / "tests/formats/settings-format-1.json"));
    const formats::AssetOptions options = optionsOf(file, "a.glb");
    EXPECT_EQ(options.packaging.modelSegment, 4U);
    EXPECT_EQ(options.settings.host.lights, OwnLights::Colors);
    EXPECT_EQ(options.settings.lod.tolerance, 0.05);
    EXPECT_EQ(options.settings.materials.at(0).swapped->texels, 0x08000000U);
    EXPECT_EQ(options.budget.limits.size(), 11U);
    EXPECT_TRUE(options.budget.fit);
    EXPECT_EQ(file.game().audio.heapBytes, 100000);
    EXPECT_EQ(file.scenarios().at(0).groups.at(0).metres, 12);
}

TEST(Settings, TheShippedSchemaIsTheParsersOwn) {
    const Workspace workspace;
    EXPECT_EQ(workspace.text(sourceDir() / "docs/n64opt.schema.json"),
              formats::toText(formats::settingsSchema()))
        << "run n64opt init in an empty folder, and copy the schema to docs/";
    if (workspace.run({"/usr/bin/python3", "-c", "import jsonschema"}).exitCode != 0)
        GTEST_SKIP() << "needs python3-jsonschema";
    const auto accepts = [&](const Path& settings) {
        return workspace
                   .run({"/usr/bin/python3", "-m", "jsonschema", "-i", settings,
                         sourceDir() / "docs/n64opt.schema.json"})
                   .exitCode == 0;
    };
    EXPECT_TRUE(accepts(sourceDir() / "examples/game/n64opt.json"));
    EXPECT_FALSE(
        accepts(workspace.write("bad.json", R"({"format": 1, "assets": [{"match": "*", "scale": "big"}]})")));
}

TEST(Settings, TheManualNamesEveryOption) {
    const std::string manual = Workspace().text(sourceDir() / "docs/settings.md");
    for (const formats::Option& option : formats::optionTable())
        EXPECT_THAT(manual, HasSubstr("`" + std::string(option.key) + "`")) << option.key;
}

}  // namespace
}  // namespace n64opt::test
