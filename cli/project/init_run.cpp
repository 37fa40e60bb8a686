#include "cli/project/init_run.h"

#include <cmath>

#include "cli/project/inputs.h"
#include "cli/project/output_files.h"
#include "cli/project/usage_error.h"
#include "formats/json.h"
#include "formats/read/model.h"
#include "formats/settings/profiles.h"
#include "lib/base/parallel.h"

namespace n64opt::project {
namespace {

namespace fs = std::filesystem;
using formats::Json;

constexpr std::string_view kSchemaName = "n64opt.schema.json";
/// Folders of what a build or a package manager makes.
constexpr std::array<std::string_view, 4> kGenerated{"build", "out", "node_modules", "tools"};

// What suits a character or a large prop, of which a frame has a dozen.
constexpr double kTriangles = 1000;
constexpr int kBytes = 64 << 10;

struct Found {
    Path path;
    std::size_t triangles = 0;
    std::string error = {};
};

std::vector<Found> findArt() {
    std::vector<Found> art;
    for (const Path& found : modelsIn(".")) {
        const Path path = found.lexically_normal();
        if (std::ranges::count(kGenerated, path.begin()->string()) == 0) art.push_back({path});
    }
    parallelFor(art.size(), [&](std::size_t i) {
        try {
            if (formats::extensionOf(art[i].path) != ".bsp")
                art[i].triangles = formats::readModel(art[i].path).source.mesh.faces.size();
        } catch (const std::exception& error) {
            art[i].error = error.what();
        }
    });
    return art;
}

std::string_view profileHere() {
    std::string_view name;
    for (const formats::Profile& profile : formats::profiles()) {
        if (std::ranges::all_of(profile.marks, [](const Path& mark) { return fs::exists(mark); }))
            name = profile.name;
    }
    return name;
}

/// With room to grow, in two digits.
long limitAbove(std::size_t triangles) {
    const double roomy = 1.25 * static_cast<double>(triangles);
    const double unit = std::pow(10, std::floor(std::log10(roomy)) - 1);
    return std::lround(std::ceil(roomy / unit) * unit);
}

std::string globFor(const Path& path) {
    std::string glob = path.has_parent_path() ? "" : "./";
    for (const char c : path.generic_string())
        glob += c == '*' || c == '?' || c == '[' ? std::string{'[', c, ']'} : std::string{c};
    return glob;
}

}  // namespace

Started startProject() {
    if (fs::exists(formats::kSettingsName))
        throw UsageError("there is an n64opt.json here already; delete it to start again");
    Started started{std::string(profileHere()), 0, 0, {}};
    const auto limits = [](auto warn, auto fail) { return Json{{"warn", warn}, {"fail", fail}}; };
    Json rules{{{"match", "**"},
                {"budget",
                 {{"triangles", limits(std::lround(kTriangles), std::lround(2 * kTriangles))},
                  {"bytes", {{"warn", kBytes}}},
                  {"rsp_ms", {{"warn", 4}}},
                  {"rdp_ms", {{"warn", 3}}}}}}};
    std::set<std::string> inputs;
    for (const auto& [path, triangles, error] : findArt()) {
        inputs.insert(path.begin()->string());
        ++(formats::extensionOf(path) == ".bsp" ? started.maps : started.models);
        if (!error.empty()) started.unreadable.push_back(error);
        // What is heavier already starts with a warning, and fails if it grows.
        if (static_cast<double>(triangles) > 1.6 * kTriangles)
            rules.push_back(
                {{"match", globFor(path)},
                 {"budget", {{"triangles", limits(std::lround(kTriangles), limitAbove(triangles))}}}});
    }
    if (started.maps > 0) {
        rules.push_back({{"match", "*.bsp"},
                         {"budget",
                          {{"triangles", nullptr},
                           {"bytes", limits(3 << 19, 3 << 20)},
                           {"frame_ms", limits(16.7, 33.4)}}}});
    }
    OutputFiles files;
    files.add(kSchemaName, formats::toText(formats::settingsSchema()));
    files.add(formats::kSettingsName,
              formats::toText({{"$schema", kSchemaName},
                               {"format", 1},
                               {"inputs", inputs.empty() ? std::set<std::string>{"art"} : inputs},
                               {"targets", {{"game", {{"profile", started.profile}}}}},
                               {"assets", rules}}));
    files.commit();
    return started;
}

}  // namespace n64opt::project
