#include "cli/project/inputs.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "formats/read/model.h"
#include "formats/write/c_source.h"

namespace n64opt::project {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> modelsIn(const fs::path& folder) {
    std::vector<fs::path> models;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        // Hidden files include the "._" companions that macOS leaves beside each real one.
        if (!entry.is_directory() && formats::looksLikeModel(entry.path()) &&
            !entry.path().filename().string().starts_with('.'))
            models.push_back(entry.path());
    }
    std::ranges::sort(models);
    return models;
}

}  // namespace

std::vector<Input> findInputs(std::span<const std::string> arguments) {
    std::vector<Input> inputs;
    std::set<fs::path> seen;
    for (const fs::path argument : arguments) {
        std::error_code ignored;
        const std::vector<fs::path> paths =
            fs::is_directory(argument, ignored) ? modelsIn(argument) : std::vector{argument};
        if (paths.empty()) inputs.push_back({argument, "", "is a folder with no models in it"});
        for (const fs::path& path : paths) {
            if (seen.insert(fs::absolute(path, ignored).lexically_normal()).second)
                inputs.push_back({path, path.stem().string(), ""});
        }
    }
    // Letter case does not tell files apart on every system that a team may use.
    std::map<std::string, Input*> owners;
    for (Input& input : inputs) {
        if (!input.problem.empty()) continue;
        const auto [entry, added] = owners.try_emplace(lowerCase(formats::symbolPrefix(input.name)), &input);
        if (added) continue;
        const auto clash = [](const Input& other) {
            return fmt::format("would make the same files or symbols as {}; rename one of them",
                               other.path.string());
        };
        input.problem = clash(*entry->second);
        entry->second->problem = clash(input);
    }
    return inputs;
}

}  // namespace n64opt::project
