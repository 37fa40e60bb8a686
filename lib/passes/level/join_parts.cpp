#include "lib/passes/level/join_parts.h"

#include <map>
#include <tuple>

namespace n64opt::passes {

void joinParts(Mesh& mesh, Mesh& light) {
    std::map<std::tuple<std::string, int, bool>, std::uint32_t> firsts;
    std::vector<std::uint32_t> joined;
    joined.reserve(mesh.parts.size());
    for (const Part& part : mesh.parts)
        joined.push_back(
            firsts.try_emplace({part.name, part.mover, part.lightmap >= 0}, joined.size()).first->second);
    for (Face& face : mesh.faces) face.part = joined[face.part];
    for (Face& face : light.faces) face.part = joined[face.part];
}

}  // namespace n64opt::passes
