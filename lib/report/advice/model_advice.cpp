#include "lib/report/advice/model_advice.h"

#include <fmt/core.h>

#include "lib/budget/reductions.h"
#include "lib/report/texture_stories.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::report {
namespace {

constexpr std::size_t kMaterialsTried = 4;
/// Moving its corners this far towards its middle halves a face: one less the root of a half.
constexpr float kShrinkToHalf = 0.293F;

void smoothNormals(Mesh& mesh) {
    const Welded<glm::vec3> welded = weldPositions(mesh.faces);
    std::vector<glm::vec3> sums(welded.vertices.size());
    for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
        for (const std::uint32_t vertex : welded.triangles[face])
            sums[vertex] += areaVector(mesh.faces[face]);
    }
    for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
        for (std::size_t i = 0; i < 3; ++i)
            mesh.faces[face].corners[i].normal = unitOr(sums[welded.triangles[face][i]], {0, 1, 0});
    }
}

class Adviser {
public:
    Adviser(const pipeline::Asset& asset, const pipeline::Settings& settings, double pixels)
        : asset_(asset),
          model_(*asset.model()),
          settings_(settings),
          pixels_(pixels),
          lod_(model_.lodAt(pixels)),
          mesh_(model_.meshAt(lod_)),
          cost_(costOf(mesh_)) {}

    std::vector<Advice> run() {
        // Where fill takes far longer than geometry, a change to the geometry cannot help.
        if (cost_.rsp > 0.8 * cost_.rdp) tryGeometry();
        if (mesh_.plan.antialiasing == Antialiasing::Full) {
            attempt(
                "Use reduced anti-aliasing (the setting \"antialiasing\"). Its outline stays smooth, and "
                "edges within it get a little rougher.",
                [](Mesh& mesh) { mesh.plan.antialiasing = Antialiasing::Reduced; });
        }
        tryMaterials();
        tryTextures();
        return ranked(std::move(advice_));
    }

private:
    [[nodiscard]] judge::Cost costOf(const Mesh& mesh) const {
        return judge::turntableOf(*asset_.target, mesh, model_.bounds).cost(pixels_);
    }

    void attempt(std::string text, const auto& change, double bytes = 0) {
        Mesh changed = mesh_;
        change(changed);
        const double saved = std::max(cost_.larger - costOf(changed).larger, 0.0);
        const bool ofTime = saved >= kWorthwhileShare * cost_.larger;
        advice_.push_back(
            {std::move(text), saved / kCyclesPerMillisecond, bytes,
             ofTime ? saved / cost_.larger : bytes / static_cast<double>(asset_.artifact->size().binary),
             ofTime});
    }

    void tryGeometry() {
        const std::size_t triangles = asset_.artifact->contents().lods[lod_].triangles;
        if (Model coarse = model_;
            budget::Coarsener(asset_, settings_).coarsen(coarse, lod_, triangles / 2)) {
            attempt(fmt::format("Model it with half the polygons: about {} triangles at this size, not {}.",
                                triangles / 2, triangles),
                    [&](Mesh& mesh) { mesh = coarse.meshAt(lod_); });
        }
        if (std::ranges::none_of(mesh_.materials, &Material::lit)) return;
        attempt("Shade it smooth. Each hard edge makes the console work out its corners twice.",
                smoothNormals);
        if (model_.motion) return;
        attempt(
            "If it never moves, bake its light (the setting \"lighting\"), so that the console need not "
            "light it.",
            [](Mesh& mesh) {
                for (Material& material : mesh.materials) material.shading = Shading::Unlit;
                // Baked colours differ wherever the normals did.
                for (Face& face : mesh.faces) {
                    for (Corner& corner : face.corners)
                        corner.color *= glm::vec4(0.75F + corner.normal / 4.0F, 1);
                }
            });
    }

    void tryMaterials() {
        std::map<std::string, float> areas;
        for (const Face& face : mesh_.faces) areas[mesh_.materials[face.material].name] += areaOf(face);
        std::vector<std::pair<std::string, float>> largest(areas.begin(), areas.end());
        std::ranges::stable_sort(largest, std::greater{}, [](const auto& one) { return one.second; });
        largest.resize(std::min(largest.size(), kMaterialsTried));
        for (const auto& entry : largest) tryMaterial(entry.first);
    }

    void tryMaterial(const std::string& name) {
        const auto isOwn = [&](const Face& face) { return mesh_.materials[face.material].name == name; };
        // A LOD may have merged materials under a name that the artist never gave.
        const bool known = std::ranges::count(model_.mesh.materials, name, &Material::name) != 0;
        const std::string called = known ? fmt::format("material \"{}\"", name) : "its plain materials";
        if (std::ranges::any_of(mesh_.faces,
                                [&](const Face& face) { return isOwn(face) && face.twoSided; })) {
            attempt(fmt::format("Make {} one-sided (Backface Culling in Blender), and model a back only "
                                "where one must show.",
                                called),
                    [&](Mesh& mesh) {
                        for (Face& face : mesh.faces) face.twoSided = face.twoSided && !isOwn(face);
                    });
        }
        if (std::ranges::find(mesh_.materials, name, &Material::name)->layer == Layer::Opaque) return;
        attempt(fmt::format("Cover half as much with {}. Its see-through parts cost nearly as much as solid "
                            "ones, so trim its polygons to what shows, and overlap them less.",
                            called),
                [&](Mesh& mesh) {
                    for (Face& face : mesh.faces) {
                        const glm::vec3 middle = cornerAt(face, glm::vec3(1.0F / 3)).position;
                        for (Corner& corner : face.corners)
                            corner.position =
                                glm::mix(corner.position, middle, isOwn(face) ? kShrinkToHalf : 0.0F);
                    }
                });
    }

    void tryTextures() {
        const std::vector<TextureUse> uses = textureUses(model_.mesh);
        for (const TextureUse& use : uses) {
            const Texture& texture = *use.texture;
            const glm::ivec2 size(texture.width(), texture.height());
            if (use.texelsPerUnit * model_.bounds.diagonal() < 1.5 * pixels_ || std::min(size.x, size.y) < 8)
                continue;
            const auto smaller =
                budget::remade(model_.mesh, use.texture, size / 2, std::array{texture.format});
            attempt(
                fmt::format("Halve texture \"{}\" each way. It has more detail than the screen can show at "
                            "this size.",
                            texture.name),
                [&](Mesh& mesh) {
                    for (Material& material : mesh.materials)
                        material.texture = material.texture == use.texture ? smaller : material.texture;
                },
                texture.bytes() - smaller->bytes());
        }
        if (texturesOf(mesh_).size() < 2) return;
        attempt("Use one texture for all of it. Each other one must be loaded every time that it is drawn.",
                [](Mesh& mesh) {
                    const Material first = *std::ranges::find_if(
                        mesh.materials, [](const Material& one) { return one.texture != nullptr; });
                    for (Material& material : mesh.materials) {
                        if (material.texture && material.layer == first.layer) material = first;
                    }
                });
    }

    const pipeline::Asset& asset_;
    const Model& model_;
    const pipeline::Settings& settings_;
    double pixels_;
    std::size_t lod_;
    const Mesh& mesh_;
    judge::Cost cost_;
    std::vector<Advice> advice_;
};

}  // namespace

std::vector<Advice> adviceForModel(const pipeline::Asset& asset, const pipeline::Settings& settings,
                                   double pixels) {
    return Adviser(asset, settings, pixels).run();
}

}  // namespace n64opt::report
