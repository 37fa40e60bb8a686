#include "formats/read/assimp_reader.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include "formats/read/assimp_fbx.h"
#include "formats/read/assimp_files.h"
#include "formats/read/assimp_materials.h"
#include "formats/read/color.h"
#include "lib/base/error.h"
#include "lib/scene/geometry.h"

namespace n64opt::formats {
namespace {

glm::vec3 toGlm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}
glm::dmat4 toGlm(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

glm::dvec4 toVector(const aiVector3D& v) {
    return {v.x, v.y, v.z, 0};
}
glm::dvec4 toVector(const aiQuaternion& q) {
    return {q.x, q.y, q.z, q.w};
}

template <class T>
T metadata(const aiScene& scene, const char* key, T fallback) {
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, fallback);
    return fallback;
}

/// FBX names its three axes, and gives its unit in centimetres.
glm::dmat4 fbxToMetresYUp(const aiScene& scene) {
    const double unit =
        metadata(scene, "UnitScaleFactor", static_cast<double>(metadata(scene, "UnitScaleFactor", 1.0F))) /
        100;
    glm::dmat4 matrix(0);
    matrix[3][3] = 1;
    int row = 0;
    for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        matrix[std::clamp(metadata(scene, axis.c_str(), row), 0, 2)][row] =
            metadata(scene, (axis + "Sign").c_str(), 1) < 0 ? -unit : unit;
        ++row;
    }
    if (!(std::abs(glm::determinant(matrix)) > 0)) throw Error("its FBX axes or unit make no sense");
    return matrix;
}

/// Assimp 5.2 misreads COLLADA numbers that have a space after their tag, as Godot's exporter writes them.
Bytes withoutSpaceAfterTags(ByteView bytes) {
    Bytes trimmed;
    for (const std::uint8_t byte : bytes) {
        if (trimmed.empty() || trimmed.back() != '>' || std::isspace(byte) == 0) trimmed.push_back(byte);
    }
    return trimmed;
}

class AssimpReader {
public:
    AssimpReader(const aiScene& scene, const std::string& extension, SourceBuilder& builder)
        : scene_(scene),
          builder_(builder),
          linear_(metadata(scene, "SourceAsset_Format", aiString()) == aiString("glTF2 Importer")),
          materials_(scene, extension, linear_, builder) {
        // Assimp converts Collada and 3DS in the root node, and leaves FBX and Blender files as they are.
        glm::dmat4 conversion(1);
        if (extension == ".fbx") conversion = fbxToMetresYUp(scene);
        if (extension == ".blend") conversion = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1};
        const bool inRoot = extension == ".dae" || extension == ".zae" || extension == ".3ds";
        builder.source.sourceToModel = inRoot ? toGlm(scene.mRootNode->mTransformation) : conversion;
        builder.setRoot(conversion);
        place(*scene.mRootNode, 0, 0);
    }

    void run() {
        for (const auto& [node, bone] : nodes_) {
            if (node->mNumMeshes == 0) continue;
            const std::span meshes(node->mMeshes, node->mNumMeshes);
            const bool skinned =
                std::ranges::any_of(meshes, [&](unsigned index) { return hasSkin(*scene_.mMeshes[index]); });
            builder_.beginPart({node->mName.C_Str(),
                                skinned ? -1 : static_cast<int>(meshes[0]),
                                skinned ? glm::dmat4(1) : builder_.placeOf(bone),
                                {}},
                               bone);
            for (const unsigned index : meshes) {
                Primitive primitive = readMesh(*scene_.mMeshes[index]);
                if (scene_.mMeshes[index]->HasBones() && !hasSkin(*scene_.mMeshes[index]))
                    builder_.diagnostics.warn("a skin names bones that the file lacks, so it does not bend");
                if (skinned) skin(primitive, *scene_.mMeshes[index], bone);
                builder_.add(primitive);
            }
        }
        for (const aiLight* light : std::span(scene_.mLights, scene_.mNumLights)) addLight(*light);
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
            builder_.addClip(animation->mName.C_Str(), [&](Clip& clip) { addTracks(*animation, clip); });
        // The file's unit goes into the bones' lengths, so that what a bone holds keeps its size.
        Bone& root = builder_.rig.bones[0];
        const double unit = glm::length(root.offset[0]);
        root.offset = glm::dmat3(root.offset) / unit;
        builder_.rig.scale(unit);
    }

private:
    void place(const aiNode& node, std::uint32_t parent, int depth) {
        builder_.enterNode(depth);
        const std::uint32_t bone = builder_.addBone(
            Bone::at(node.mName.C_Str(), static_cast<int>(parent), toGlm(node.mTransformation)));
        nodes_.emplace_back(&node, bone);
        bones_.try_emplace(node.mName.C_Str(), bone);
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            place(*child, bone, depth + 1);
    }

    void addTracks(const aiAnimation& animation, Clip& clip) {
        // Assimp's own viewer takes this rate for a file that gives none.
        const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
        if (animation.mNumMorphMeshChannels + animation.mNumMeshChannels > 0) builder_.leaveOutMorphing();
        for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
            const auto bone = bones_.find(channel->mNodeName.C_Str());
            if (bone == bones_.end()) continue;
            const auto add = [&](Channel kind, auto keys) {
                builder_.countKeys(keys.size());
                Track& track = clip.tracks.emplace_back(Track{bone->second, kind, {}});
                for (const auto& key : keys) track.keys.push_back({key.mTime / rate, toVector(key.mValue)});
            };
            add(Channel::Rotation, std::span(channel->mRotationKeys, channel->mNumRotationKeys));
            add(Channel::Translation, std::span(channel->mPositionKeys, channel->mNumPositionKeys));
            add(Channel::Scale, std::span(channel->mScalingKeys, channel->mNumScalingKeys));
        }
    }

    [[nodiscard]] bool hasSkin(const aiMesh& mesh) const {
        return mesh.HasBones() &&
               std::all_of(mesh.mBones, mesh.mBones + mesh.mNumBones,
                           [&](const aiBone* bone) { return bones_.contains(bone->mName.C_Str()); });
    }

    Primitive readMesh(const aiMesh& mesh) {
        const std::uint32_t number = materialNumbers_(
            {mesh.mMaterialIndex, unsigned{hasColors(mesh)}, unsigned{mesh.HasTextureCoords(0)}});
        if (number == read_.size())
            builder_.source.mesh.materials.push_back(read_.emplace_back(materials_.read(mesh)).material);
        const AssimpMaterial& material = read_[number];
        const aiVector3D* uvs =
            mesh.mTextureCoords[mesh.HasTextureCoords(material.uvSet) ? material.uvSet : 0];

        Primitive primitive{{}, {}, number, material.twoSided};
        primitive.vertices.reserve(mesh.mNumVertices);
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            Corner vertex{toGlm(mesh.mVertices[i]),
                          mesh.HasNormals() ? toGlm(mesh.mNormals[i]) : glm::vec3(),
                          {},
                          material.color};
            if (uvs != nullptr) vertex.uv = {uvs[i].x, 1 - uvs[i].y};
            if (material.material.vertexColors) {
                // A vertex's alpha counts only where the material has one: formats without leave it at 0.
                const aiColor4D& c = mesh.mColors[0][i];
                const glm::vec4 color(c.r, c.g, c.b,
                                      material.material.layer == Layer::Translucent && c.a > 0 ? c.a : 1);
                vertex.color *= linear_ ? toDisplay(color) : color;
            }
            primitive.vertices.push_back(vertex);
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) {
                primitive.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
            } else {
                builder_.diagnostics.warn("points and lines are left out");
            }
        }
        return primitive;
    }

    /// Vertices that no bone holds stay with the mesh's node.
    void skin(Primitive& primitive, const aiMesh& mesh, std::uint32_t node) const {
        std::vector<SkinJoint> joints;
        std::vector<SkinWeight> weights;
        for (const aiBone* bone : std::span(mesh.mBones, hasSkin(mesh) ? mesh.mNumBones : 0)) {
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
                weights.push_back({weight.mVertexId, joints.size(), weight.mWeight});
            joints.push_back({bones_.at(bone->mName.C_Str()), toGlm(bone->mOffsetMatrix)});
        }
        builder_.skin(primitive, joints, weights, {node, glm::dmat4(1)});
    }

    /// These formats do not agree on a unit of brightness, so a lamp is taken to light the model's centre
    /// fully.
    void addLight(const aiLight& source) {
        const auto node = bones_.find(source.mName.C_Str());
        if (node == bones_.end() || source.mType == aiLightSource_AMBIENT ||
            source.mType == aiLightSource_UNDEFINED)
            return;
        Light light;
        light.kind = source.mType == aiLightSource_DIRECTIONAL ? Light::Kind::Directional
                     : source.mType == aiLightSource_SPOT      ? Light::Kind::Spot
                                                               : Light::Kind::Point;
        light.color = {source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b};
        light.color /= std::max({light.color.r, light.color.g, light.color.b, 1.0F});
        light.position = builder_.placeOf(node->second) * glm::dvec4(toGlm(source.mPosition), 1);
        light.direction =
            -unitOr(builder_.placeOf(node->second) * glm::dvec4(toGlm(source.mDirection), 0), {0, -1, 0});
        light.innerCosine = std::cos(source.mAngleInnerCone / 2);
        light.outerCosine = std::cos(source.mAngleOuterCone / 2);
        if (!center_) center_ = boundsOf(builder_.source.mesh).center();
        light.reach = glm::distance(light.position, *center_);
        builder_.source.lights.push_back(light);
    }

    const aiScene& scene_;
    SourceBuilder& builder_;
    bool linear_;
    AssimpMaterials materials_;
    Numbering<std::array<unsigned, 3>> materialNumbers_;
    std::vector<AssimpMaterial> read_;
    std::vector<std::pair<const aiNode*, std::uint32_t>> nodes_;
    std::map<std::string, std::uint32_t> bones_;
    std::optional<glm::vec3> center_;
};

}  // namespace

bool readWithAssimp(const Path& path, ByteView bytes, SourceBuilder& builder) {
    const Bytes collada = extensionOf(path) == ".dae" ? withoutSpaceAfterTags(bytes) : Bytes{};
    if (!collada.empty()) bytes = collada;
    Assimp::Importer importer;
    auto* files = new AssimpFiles(path, bytes, builder.finder);
    importer.SetIOHandler(files);  // It takes ownership.
    // Otherwise a file of nothing but a skeleton comes out as a mesh of its bones.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene =
        importer.ReadFile(path.string(), aiProcess_Triangulate | aiProcess_ValidateDataStructure |
                                             aiProcess_GenUVCoords | aiProcess_TransformUVCoords);
    if (scene == nullptr || scene->mRootNode == nullptr)
        throw Error(fmt::format("cannot be read as a model: {}", importer.GetErrorString()));

    if (extensionOf(path) == ".fbx") mendFbx(*scene);

    // Assimp gives an OBJ's faces a default grey when it cannot find their materials.
    const bool foundLibrary = std::ranges::any_of(
        builder.finder.filesRead(), [](const Path& read) { return extensionOf(read) == ".mtl"; });
    if (extensionOf(path) == ".obj" && !files->missing.empty() && !foundLibrary) {
        builder.diagnostics.warn(fmt::format(
            "material library \"{}\" was not found, so the model is plain grey", *files->missing.begin()));
    }
    AssimpReader(*scene, extensionOf(path), builder).run();
    return true;
}

}  // namespace n64opt::formats
