#include "lib/passes/texture/repack_textures.h"

#include <algorithm>
#include <list>

#include "lib/image/edit.h"
#include "lib/passes/texture/atlas.h"
#include "lib/passes/texture/plain_alpha.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

/// Images that might share a texture.
struct Sheet {
    std::vector<std::uint32_t> materials;
    std::vector<Chart> charts;
    double area = 0;
    double oldError = 0;  ///< Times the area.
    std::optional<Atlas> atlas;
    int bytes = 0;

    void add(const Sheet& other) {
        materials.insert(materials.end(), other.materials.begin(), other.materials.end());
        charts.insert(charts.end(), other.charts.begin(), other.charts.end());
        area += other.area;
        oldError += other.oldError;
    }
    [[nodiscard]] double error() const { return atlas ? atlas->chosen.error * area : oldError; }

    /// Makes the atlas, unless its error would be noticeably more than `errorToMatch`.
    bool tryAtlas(Layer layer, double errorToMatch) {
        atlas = makeAtlas(charts, layer, kTmemBytes);
        if (atlas && atlas->chosen.error > toleratedError(errorToMatch / area)) atlas.reset();
        if (atlas) bytes = atlas->chosen.texture.bytes();
        return atlas.has_value();
    }
};

Sheet sheetOf(const Material& material, const ImageUsers& users, const Image& plain) {
    Sheet sheet{users.materials,          findCharts(plain, material.wraps, users), 0, 0, std::nullopt,
                material.texture->bytes()};
    std::vector<const Face*> faces;
    for (const Chart& chart : sheet.charts) {
        for (const Chart::Member& member : chart.members) faces.push_back(member.face);
    }
    if (faces.empty()) return sheet;
    SurfaceSamples samples(material.wraps, material.layer);
    sampleCharts(sheet.charts, [&](glm::vec3 weights, std::size_t member, Rgba color, float area) {
        samples.add(cornerAt(*faces[member], weights).uv, color, area);
    });
    sheet.area = samples.area();
    sheet.oldError = samples.errorOf(material.texture->mips[0]) * sheet.area;
    return sheet;
}

void apply(const Sheet& sheet, Mesh& mesh) {
    auto uvs = sheet.atlas->uvs.begin();
    for (const Chart& chart : sheet.charts) {
        for (const Chart::Member& member : chart.members) {
            for (std::size_t i = 0; i < 3; ++i) member.face->corners[i].uv = (*uvs)[i];
            ++uvs;
        }
    }
    const std::string name = mesh.materials[sheet.materials[0]].image->name;
    const auto image = std::make_shared<SourceImage>(SourceImage{name, sheet.atlas->image, std::nullopt});
    const auto texture = std::make_shared<Texture>(sheet.atlas->chosen.texture);
    texture->name = name;
    for (const std::uint32_t index : sheet.materials) {
        Material& material = mesh.materials[index];
        material.image = image;
        material.texture = texture;
        material.wraps = {Wrap::Clamp, Wrap::Clamp};
        material.cutoff = kCutoutEdgeAlpha / 255.0F;
    }
}

/// Puts each sheet with the last one before it of its layer, while both together fit and lose nothing.
void mergeSmall(std::vector<Sheet>& sheets, const Mesh& mesh) {
    constexpr int kMostBytesTogether = kTmemBytes / 2;
    const auto layerOf = [&](const Sheet& sheet) { return mesh.materials[sheet.materials[0]].layer; };
    std::ranges::stable_sort(sheets, {},
                             [&](const Sheet& sheet) { return std::pair(layerOf(sheet), sheet.bytes); });
    std::vector<Sheet> merged;
    for (Sheet& sheet : sheets) {
        if (!merged.empty() && layerOf(merged.back()) == layerOf(sheet) &&
            merged.back().bytes + sheet.bytes <= kMostBytesTogether) {
            Sheet both = merged.back();
            both.add(sheet);
            if (both.tryAtlas(layerOf(sheet), both.oldError)) {
                merged.back() = std::move(both);
                continue;
            }
        }
        merged.push_back(std::move(sheet));
    }
    sheets = std::move(merged);
}

}  // namespace

bool repackTextures(Mesh& mesh) {
    std::list<Image> plainImages;
    std::vector<Sheet> sheets;
    for (const ImageUsers& users : usersOfImages(mesh)) {
        const Material& material = mesh.materials[users.materials[0]];
        // Mip-maps would blend neighbouring charts, and hard texels must stay on their grid.
        if (material.image->format || material.image->swapped || material.nearest ||
            material.texture->mips.size() > 1)
            continue;
        Image& plain = plainImages.emplace_back(withPlainAlpha(material.image->image, material));
        spreadColors(plain, material.wraps);
        Sheet sheet = sheetOf(material, users, plain);
        if (sheet.charts.empty()) continue;
        const int oldBytes = sheet.bytes;
        // An atlas must be closer to the source, or smaller.
        if (sheet.tryAtlas(material.layer, sheet.oldError) &&
            toleratedError(sheet.error() / sheet.area) >= sheet.oldError / sheet.area &&
            sheet.bytes >= oldBytes) {
            sheet.atlas.reset();
            sheet.bytes = oldBytes;
        }
        sheets.push_back(std::move(sheet));
    }
    mergeSmall(sheets, mesh);
    std::erase_if(sheets, [](const Sheet& sheet) { return !sheet.atlas; });
    for (const Sheet& sheet : sheets) apply(sheet, mesh);
    return !sheets.empty();
}

}  // namespace n64opt::passes
