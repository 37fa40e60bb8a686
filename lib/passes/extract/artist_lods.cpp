#include "lib/passes/extract/artist_lods.h"

#include <cctype>
#include <set>

#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

/// Blender adds `.001` to a copy's name, so anything but another digit or a letter may follow.
std::optional<int> lodInName(const std::string& name) {
    const std::string lower = lowerCase(name) + "  ";
    const std::size_t at = lower.rfind("_lod");
    if (at == std::string::npos) return std::nullopt;
    const auto digit = static_cast<unsigned char>(lower[at + 4]);
    if (std::isdigit(digit) == 0 || std::isalnum(static_cast<unsigned char>(lower[at + 5])) != 0)
        return std::nullopt;
    return digit - '0';
}

}  // namespace

std::vector<Mesh> takeArtistLods(Mesh& mesh) {
    std::vector<std::optional<int>> lodOfPart;
    lodOfPart.reserve(mesh.parts.size());
    for (const Part& part : mesh.parts) lodOfPart.push_back(lodInName(part.name));
    std::set<int> numbers;
    for (const Face& face : mesh.faces) {
        if (const std::optional<int> lod = lodOfPart[face.part]) numbers.insert(*lod);
    }
    if (numbers.size() < 2) return {};

    std::vector<Mesh> lods;
    for (const int number : numbers) {
        Mesh& lod = lods.emplace_back(mesh);
        std::erase_if(lod.faces,
                      [&](const Face& face) { return lodOfPart[face.part].value_or(number) != number; });
        dropUnusedMaterials(lod);
    }
    mesh = std::move(lods.front());
    lods.erase(lods.begin());
    return lods;
}

}  // namespace n64opt::passes
