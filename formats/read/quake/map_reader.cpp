#include "formats/read/quake/map_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <glm/gtx/component_wise.hpp>

#include "formats/read/quake/entities.h"
#include "formats/read/quake/shader_look.h"
#include "formats/read/quake/sky.h"
#include "formats/read/quake/space.h"
#include "formats/read/quake/surfaces.h"
#include "lib/base/error.h"
#include "lib/scene/geometry.h"

namespace n64opt::formats::quake {
namespace {

/// The engine's own default.
constexpr float kPatchError = 4;
/// The RDP's decal mode needs faces in one plane, which a map's decals seldom are. So they are lifted
/// instead.
constexpr float kDecalLift = 0.5F;
/// A texture that repeats more often than this on one triangle is a fault of the map's compiler.
constexpr float kMostRepeats = 1024;

/// Light is stored at a quarter of what the screen shows. What would be too bright keeps its hue.
glm::vec3 brightened(glm::vec3 stored) {
    const glm::vec3 light = stored * (4.0F / 255);
    return light / std::max(glm::compMax(light), 1.0F);
}

class MapReader {
public:
    MapReader(const Bsp& bsp, std::string name, GameFiles& files, Reading& model)
        : bsp_(bsp),
          name_(std::move(name)),
          diagnostics_(model.diagnostics),
          library_(files, model.diagnostics),
          mesh_(model.source.mesh),
          level_(model.source.map.emplace()),
          map_(level_.data) {}

    void run() {
        level_.metre = kUnitsPerMetre;
        level_.entities = parseEntities({bsp_.entities.data(), bsp_.entities.size()});
        map_.clusters = clustersOf(bsp_);
        map_.solid = solidBrushesOf(bsp_);
        std::vector<Triangles> triangles = triangulate(bsp_, kPatchError);
        addModel(0, {}, triangles);
        if (mesh_.faces.empty()) throw Error("has nothing to draw");
        for (Entity& entity : level_.entities) addEntity(entity, triangles);
        map_.light.parts = mesh_.parts;
        if (!skyAreas_.empty()) {
            const auto largest =
                std::ranges::max_element(skyAreas_, {}, [](const auto& sky) { return sky.second; });
            level_.sky = paintSky(library_.shader(largest->first), library_);
        }
    }

private:
    struct ShaderUse {
        Shader shader;
        std::optional<Look> look;
        std::uint32_t material = 0;
    };

    void addEntity(Entity& entity, std::vector<Triangles>& triangles) {
        const int model = std::exchange(entity.mover, 0);
        if (model > 0 && model < std::ssize(bsp_.models) && !entity.className.starts_with("trigger_")) {
            const std::size_t before = mesh_.faces.size();
            Entity placed = entity;
            placed.mover = entity.className == "func_static" ? 0 : model;
            addModel(model, placed, triangles);
            if (mesh_.faces.size() > before) entity.mover = placed.mover;
        }
        const glm::vec3 eye = entity.origin + glm::vec3(0, kEyeHeight, 0);
        if (entity.spawn) level_.viewpoints.push_back({eye, entity.angle});
        if (isReachable(entity) && !isInSolidBrush(bsp_, eye)) map_.reachable.push_back(eye);
    }

    /// Takes the model's triangles, so that no surface is added twice.
    void addModel(int model, const Entity& owner, std::vector<Triangles>& triangles) {
        const Bsp::Range range = bsp_.models[model].surfaces;
        for (std::uint32_t i = range.first; i - range.first < range.count; ++i) {
            const Triangles own = std::exchange(triangles[i], {});
            const Bsp::Shader& shader = bsp_.shaders[bsp_.surfaces[i].shader];
            if (!own.empty() && (shader.flags & Bsp::Shader::kNoDraw) == 0)
                addSurface(bsp_.surfaces[i], own, owner,
                           model == 0 && (shader.contents & Bsp::Shader::kSolid) != 0);
        }
    }

    const ShaderUse& useOf(const Bsp::Shader& stored) {
        const std::string name = plainName({stored.name.begin(), std::ranges::find(stored.name, '\0')});
        const auto [entry, added] = uses_.try_emplace(name);
        ShaderUse& use = entry->second;
        if (!added) return use;
        use.shader = library_.shader(name);
        use.shader.sky = use.shader.sky || (stored.flags & Bsp::Shader::kSky) != 0;
        use.look = lookOf(use.shader, name, library_);
        use.material = static_cast<std::uint32_t>(mesh_.materials.size());
        if (use.look) mesh_.materials.push_back(use.look->material);
        return use;
    }

    /// The material of `MapData::light` that shows a surface's lightmap, or -1.
    int lightmapOf(const Bsp::Surface& surface, const Look& look) {
        const bool named = !look.lightmapImage.empty();
        if (look.light != Look::Light::Lightmap || (!named && surface.lightmap < 0)) return -1;
        const bool inside = !named && surface.lightmap < std::ssize(bsp_.lightmaps);
        const std::string file =
            named ? look.lightmapImage : fmt::format("maps/{}/lm_{:04}", name_, surface.lightmap);
        const auto [entry, added] = lightmaps_.try_emplace(file, -1);
        if (!added || (!inside && !library_.findImage(file))) return entry->second;

        Image page = inside ? Image(kLightmapSide, kLightmapSide) : library_.image(file);
        for (std::size_t i = 0; i < page.pixels.size(); ++i) {
            if (inside) std::ranges::copy(bsp_.lightmaps[surface.lightmap][i], page.pixels[i].begin());
            page.pixels[i] = roundColor(glm::vec4(brightened(toVector(page.pixels[i])), 1) * 255.0F);
        }
        Material& material = map_.light.materials.emplace_back();
        material.image = std::make_shared<SourceImage>(SourceImage{file, std::move(page), std::nullopt});
        material.wraps = {Wrap::Clamp, Wrap::Clamp};
        return entry->second = static_cast<int>(map_.light.materials.size() - 1);
    }

    static Corner cornerOf(const Bsp::Vertex& vertex, const Look& look, bool lightmapped) {
        Corner corner{withYUp(vertex.position), unitOr(withYUp(vertex.normal), {0, 1, 0}), {}, look.color};
        if (look.material.image) corner.uv = look.uvTransform * glm::vec3(vertex.uv, 1);
        if (look.light != Look::Light::None && !lightmapped)
            corner.color *= glm::vec4(brightened(toVector(vertex.color)), 1);
        if (look.vertexAlpha) corner.color.a *= static_cast<float>(vertex.color[3]) / 255;
        return corner;
    }

    void repairUvs(Face& face) {
        const bool finite = std::ranges::all_of(face.corners, [](const Corner& c) { return isFinite(c.uv); });
        const UvBox box = uvBoundsOf(face);
        if (finite && glm::compMax(box.size()) <= kMostRepeats && glm::length(box.center()) < 1e6F) return;
        for (Corner& corner : face.corners) corner.uv = {};
        if (areaOf(face) > 1) {
            diagnostics_.warn(
                fmt::format("a face of \"{}\" has absurd texture coordinates, and was given one texel",
                            mesh_.materials[face.material].name));
        }
    }

    void addSurface(const Bsp::Surface& surface, const Triangles& triangles, const Entity& owner,
                    bool solid) {
        const auto& [shader, found, material] = useOf(bsp_.shaders[surface.shader]);
        if (!found) return;
        const Look& look = *found;
        const bool hasLightUvs = std::ranges::all_of(
            triangles, [](const Bsp::Vertex& vertex) { return glm::length(vertex.lightUv) < kMostRepeats; });
        Part& part = mesh_.parts.emplace_back();
        part.name = look.material.name;
        part.mover = owner.mover;
        part.lightmap = hasLightUvs ? lightmapOf(surface, look) : -1;

        for (std::size_t first = 0; first < triangles.size(); first += 3) {
            Face face{{}, material, static_cast<std::uint32_t>(mesh_.parts.size() - 1), shader.twoSided};
            Face light{{}, static_cast<std::uint32_t>(part.lightmap), face.part};
            for (std::size_t i = 0; i < 3; ++i) {
                const Bsp::Vertex& vertex = triangles[first + (shader.insideOut ? i : 2 - i)];
                Corner& corner = face.corners[i] = cornerOf(vertex, look, part.lightmap >= 0);
                corner.position += owner.origin + corner.normal * (shader.decal ? kDecalLift : 0);
                light.corners[i] = {corner.position, corner.normal, vertex.lightUv};
            }
            repairUvs(face);
            mesh_.faces.push_back(face);
            if (part.lightmap >= 0) map_.light.faces.push_back(light);
            if (solid && surface.type == Bsp::Surface::kPatch) map_.solid.faces.push_back({face.corners});
            if (shader.sky) skyAreas_[look.material.name] += areaOf(face);
        }
    }

    const Bsp& bsp_;
    std::string name_;
    Diagnostics& diagnostics_;
    ShaderLibrary library_;
    Mesh& mesh_;
    MapSource& level_;
    MapData& map_;
    std::map<std::string, ShaderUse> uses_;
    std::map<std::string, int> lightmaps_;
    std::map<std::string, float> skyAreas_;
};

}  // namespace

Reading readMap(ByteView bytes, const std::string& name, GameFiles& files) {
    Reading model;
    MapReader(parseBsp(bytes), Path(name).stem().string(), files, model).run();
    return model;
}

}  // namespace n64opt::formats::quake
