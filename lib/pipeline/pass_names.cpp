#include "lib/pipeline/pass_names.h"

#include <algorithm>

#include "lib/pipeline/level_passes.h"
#include "lib/pipeline/lod_passes.h"
#include "lib/pipeline/mesh_passes.h"

namespace n64opt::pipeline {

std::vector<std::string_view> optionalPasses() {
    std::vector<std::string_view> names;
    const auto add = [&](const auto& table) {
        for (const auto& pass : table) {
            if (!pass.required && std::ranges::count(names, pass.name) == 0) names.push_back(pass.name);
        }
    };
    add(lookPasses());
    add(meshPasses());
    add(generatedLodPasses());
    add(lodPasses());
    add(mapPasses());
    add(levelPasses());
    return names;
}

}  // namespace n64opt::pipeline
