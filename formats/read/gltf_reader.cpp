#include "formats/read/gltf_reader.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include <glm/gtc/type_ptr.hpp>

#include "formats/read/color.h"
#include "formats/read/gltf_clips.h"
#include "formats/read/gltf_materials.h"
#include "lib/scene/geometry.h"

namespace n64opt::formats {
namespace {

using Attributes = std::map<std::string, int>;

Bone boneOf(const tinygltf::Node& node, std::uint32_t parent) {
    if (node.matrix.size() == 16)
        return Bone::at(node.name, static_cast<int>(parent), glm::make_mat4(node.matrix.data()));
    return {node.name,
            static_cast<int>(parent),
            glm::dmat4(1),
            {{vectorOr(node.rotation, {0, 0, 0, 1}), vectorOr(node.translation, {}),
              vectorOr(node.scale, {1, 1, 1, 0})}}};
}

std::vector<Indices> trianglesOf(int mode, const std::vector<std::uint32_t>& indices) {
    std::vector<Indices> triangles;
    if (mode == TINYGLTF_MODE_TRIANGLES && indices.size() % 3 != 0)
        throw Error("has a triangle list whose length is not a multiple of 3");
    for (std::size_t i = 0; i + 2 < indices.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        if (mode == TINYGLTF_MODE_TRIANGLES)
            triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            triangles.push_back({indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            triangles.push_back({indices[i + 1], indices[i + 2], indices[0]});
    }
    return triangles;
}

class GltfReader {
public:
    GltfReader(const GltfDocument& document, SourceBuilder& builder)
        : document_(document),
          model_(document.model),
          builder_(builder),
          materials_(document, builder),
          bones_(model_.nodes.size()) {}

    void run() {
        checkExtensions();
        // Joints may lie outside the scene, so every node is placed before any is drawn.
        std::vector<bool> isChild(model_.nodes.size());
        for (const tinygltf::Node& node : model_.nodes) {
            for (const int child : node.children) {
                static_cast<void>(itemOf(model_.nodes, child, "node"));
                if (isChild[child]) throw Error(fmt::format("node {} has two parents", child));
                isChild[child] = true;
            }
        }
        std::vector<int> roots;
        for (int i = 0; i < std::ssize(model_.nodes); ++i) {
            if (isChild[i]) continue;
            roots.push_back(i);
            place(i, 0, 0);
        }
        if (!model_.scenes.empty())
            roots = itemOf(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes;
        for (const int root : roots) visit(root, 0);
        readGltfClips(document_, bones_, builder_);
    }

private:
    void checkExtensions() const {
        constexpr std::array kKnown{"KHR_mesh_quantization",   "KHR_texture_transform",
                                    "EXT_meshopt_compression", "KHR_meshopt_compression",
                                    "KHR_lights_punctual",     "EXT_mesh_gpu_instancing"};
        for (const std::string& name : model_.extensionsRequired) {
            if (std::ranges::count(kKnown, name) == 0 && !name.starts_with("KHR_materials_")) {
                throw Error(fmt::format(
                    "needs the glTF extension {}, which cannot be read; export it without", name));
            }
        }
    }

    void place(int index, std::uint32_t parent, int depth) {
        builder_.enterNode(depth);
        bones_[index] = builder_.addBone(boneOf(model_.nodes[index], parent));
        for (const int child : model_.nodes[index].children) place(child, bones_[index], depth + 1);
    }

    void visit(int index, int depth) {
        builder_.enterNode(depth);
        const tinygltf::Node& node = itemOf(model_.nodes, index, "node");
        // Fast64 keeps a hidden mesh to hold its presets.
        if (node.mesh >= 0 && !node.name.starts_with("fast64_f3d_material_library")) {
            // A skinned mesh goes where its joints are, whatever its own node says.
            for (const glm::dmat4& instance : instancesOf(node))
                addMesh(node, node.skin >= 0 ? 0 : bones_[index], node.skin >= 0 ? glm::dmat4(1) : instance);
        }
        if (const tinygltf::Value& light =
                memberOf(extensionIn(node.extensions, "KHR_lights_punctual"), "light");
            light.IsNumber()) {
            addLight(itemOf(model_.lights, light.GetNumberAsInt(), "light"), builder_.placeOf(bones_[index]));
        }
        for (const int child : node.children) visit(child, depth + 1);
    }

    [[nodiscard]] std::vector<glm::dmat4> instancesOf(const tinygltf::Node& node) const {
        const tinygltf::Value& named =
            memberOf(extensionIn(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        Attributes attributes;
        for (const std::string& key : named.Keys())
            attributes[key] = static_cast<int>(numberOr(named.Get(key), -1));
        if (attributes.empty()) return {glm::dmat4(1)};
        const std::size_t count = document_.elements(attributes.begin()->second).size();
        const std::array parts{attribute(attributes, "TRANSLATION", count),
                               attribute(attributes, "ROTATION", count),
                               attribute(attributes, "SCALE", count)};
        std::vector<glm::dmat4> instances;
        for (std::size_t i = 0; i < count; ++i) {
            builder_.enterNode(0);
            instances.push_back(
                Joint{{parts[1].at(i, {0, 0, 0, 1}), parts[0].at(i), parts[2].at(i, glm::dvec4(1))}}
                    .matrix());
        }
        return instances;
    }

    /// Where there is no such attribute, its elements have no width, and so take their fallbacks.
    [[nodiscard]] Elements attribute(const Attributes& attributes, const std::string& name,
                                     std::size_t count) const {
        const auto found = attributes.find(name);
        if (found == attributes.end()) return {};
        Elements elements = document_.elements(found->second);
        if (elements.size() != count)
            throw Error(fmt::format("has {} values of {} for {} vertices", elements.size(), name, count));
        return elements;
    }

    void addMesh(const tinygltf::Node& node, std::uint32_t bone, const glm::dmat4& instance) {
        const tinygltf::Mesh& mesh = itemOf(model_.meshes, node.mesh, "mesh");
        const bool deformed = node.skin >= 0 || !node.weights.empty();
        builder_.beginPart({node.name.empty() ? mesh.name : node.name,
                            deformed ? -1 : node.mesh,
                            builder_.placeOf(bone) * instance,
                            {}},
                           bone);
        for (const tinygltf::Primitive& source : mesh.primitives) {
            if (source.mode < TINYGLTF_MODE_TRIANGLES || !source.attributes.contains("POSITION")) {
                builder_.diagnostics.warn("points and lines are left out");
                continue;
            }
            Primitive primitive = readPrimitive(source);
            morph(primitive, source, node.weights.empty() ? mesh.weights : node.weights);
            if (node.skin >= 0) skin(primitive, source, itemOf(model_.skins, node.skin, "skin"));
            builder_.add(primitive);
        }
    }

    Primitive readPrimitive(const tinygltf::Primitive& source) {
        const Elements positions = document_.elements(source.attributes.at("POSITION"));
        if (positions.width != 3) throw Error("has positions that are not three numbers each");
        const std::size_t count = positions.size();
        GltfMaterial material = materials_[source.material];
        const Elements normals = attribute(source.attributes, "NORMAL", count);
        const Elements uvs = attribute(source.attributes, fmt::format("TEXCOORD_{}", material.uvSet), count);
        const Elements colors = attribute(source.attributes, "COLOR_0", count);
        if (material.material.image && uvs.width == 0) {
            builder_.diagnostics.warn(
                fmt::format("material \"{}\" has a texture, on a mesh with no UVs", material.material.name));
        }

        Primitive primitive;
        primitive.twoSided = material.twoSided;
        const glm::vec4 plain = toDisplay(material.factor) * material.tint;
        const bool colored = colors.width != 0 && glm::any(material.usesVertexColor);
        for (std::size_t i = 0; i < count; ++i) {
            primitive.vertices.push_back(
                {positions.at(i), normals.at(i), material.uvTransform * glm::dvec3(glm::dvec2(uvs.at(i)), 1),
                 colored ? glm::mix(plain,
                                    toDisplay(colors.at(i, glm::dvec4(1)) * material.factor) * material.tint,
                                    material.usesVertexColor)
                         : plain});
        }
        material.material.vertexColors = colored;
        primitive.material = materialNumbers_({source.material, int{material.material.vertexColors}});
        if (primitive.material == builder_.source.mesh.materials.size())
            builder_.source.mesh.materials.push_back(material.material);

        std::vector<std::uint32_t> indices(source.indices >= 0 ? 0 : count);
        std::iota(indices.begin(), indices.end(), 0U);
        if (source.indices >= 0) {
            const Elements listed = document_.elements(source.indices);
            for (const double index : listed.numbers)
                indices.push_back(index >= 0 && index < 4e9 ? static_cast<std::uint32_t>(index) : ~0U);
        }
        primitive.triangles = trianglesOf(source.mode, indices);
        for (Indices& triangle : primitive.triangles) {
            if (material.turnedOver) std::swap(triangle[1], triangle[2]);
        }
        return primitive;
    }

    void morph(Primitive& primitive, const tinygltf::Primitive& source,
               const std::vector<double>& weights) const {
        const std::size_t count = primitive.vertices.size();
        for (std::size_t target = 0; target < std::min(weights.size(), source.targets.size()); ++target) {
            if (weights[target] == 0) continue;
            const Elements moves = attribute(source.targets[target], "POSITION", count);
            const Elements turns = attribute(source.targets[target], "NORMAL", count);
            for (std::size_t i = 0; i < count; ++i) {
                primitive.vertices[i].position += glm::vec3(moves.at(i) * weights[target]);
                primitive.vertices[i].normal += glm::vec3(turns.at(i) * weights[target]);
            }
        }
    }

    void skin(Primitive& primitive, const tinygltf::Primitive& source, const tinygltf::Skin& skin) const {
        std::vector<SkinJoint> joints;
        joints.reserve(skin.joints.size());
        for (const int joint : skin.joints) joints.push_back({itemOf(bones_, joint, "node"), glm::dmat4(1)});
        if (skin.inverseBindMatrices >= 0) {
            const Elements binds = document_.elements(skin.inverseBindMatrices);
            if (binds.width != 16 || binds.size() < joints.size())
                throw Error("has a skin with fewer bind matrices than joints");
            for (std::size_t i = 0; i < joints.size(); ++i)
                joints[i].fromMesh = glm::make_mat4(&binds.numbers[i * 16]);
        }
        const std::size_t count = primitive.vertices.size();
        std::vector<SkinWeight> all;
        for (int set = 0; source.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
            const Elements which = attribute(source.attributes, fmt::format("JOINTS_{}", set), count);
            const Elements weights = attribute(source.attributes, fmt::format("WEIGHTS_{}", set), count);
            for (std::size_t i = 0; i < count; ++i) {
                for (int k = 0; k < 4; ++k) {
                    const double joint = which.at(i)[k];
                    all.push_back(
                        {i, joint >= 0 && joint < 1e9 ? static_cast<std::size_t>(joint) : joints.size(),
                         weights.at(i)[k]});
                }
            }
        }
        builder_.skin(primitive, joints, all, {0, glm::dmat4(1)});
    }

    /// glTF's lights are in lux and candela. As in its reference viewer, pi lux make a white surface white.
    void addLight(const tinygltf::Light& source, const glm::dmat4& world) const {
        Light light;
        light.kind = source.type == "directional" ? Light::Kind::Directional
                     : source.type == "spot"      ? Light::Kind::Spot
                                                  : Light::Kind::Point;
        const double strength = std::max(source.intensity, 0.0) / std::numbers::pi;
        const glm::dvec4 color = vectorOr(source.color, glm::dvec4(1));
        light.color =
            toDisplay(color * (light.kind == Light::Kind::Directional ? std::min(strength, 1.0) : 1.0));
        light.reach = static_cast<float>(std::sqrt(strength));
        light.position = world[3];
        light.direction = unitOr(world[2], {0, 1, 0});
        light.innerCosine = static_cast<float>(std::cos(source.spot.innerConeAngle));
        light.outerCosine = static_cast<float>(std::cos(source.spot.outerConeAngle));
        builder_.source.lights.push_back(light);
    }

    const GltfDocument& document_;
    const tinygltf::Model& model_;
    SourceBuilder& builder_;
    GltfMaterials materials_;
    Numbering<std::array<int, 2>> materialNumbers_;
    std::vector<std::uint32_t> bones_;  ///< Of each node.
};

}  // namespace

bool readGltf(const Path& path, ByteView bytes, SourceBuilder& builder) {
    if (!asText(bytes).starts_with("glTF") && extensionOf(path) != ".gltf" && extensionOf(path) != ".glb")
        return false;
    const std::optional<GltfDocument> document = GltfDocument::parse(bytes, builder.finder);
    if (document) GltfReader(*document, builder).run();
    return document.has_value();
}

}  // namespace n64opt::formats
