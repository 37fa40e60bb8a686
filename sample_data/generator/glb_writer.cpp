#include "sample_data/generator/glb_writer.h"

#include <map>
#include <sstream>

#include <glm/gtc/color_space.hpp>
#include <tiny_gltf.h>

#include "formats/write/png.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::samples {
namespace {

class GlbWriter {
public:
    GlbWriter(const Mesh& mesh, const Rig* rig) : mesh_(mesh), rig_(rig) {
        model_.asset.version = "2.0";
        model_.asset.generator = "n64opt make-samples";
        model_.buffers.resize(1);
        model_.scenes.resize(1);
        for (const Material& material : mesh.materials) addMaterial(material);
        if (rig != nullptr) addRig(*rig);
    }

    Bytes run() {
        std::map<std::uint32_t, std::map<std::uint32_t, std::vector<Face>>> parts;
        for (const Face& face : mesh_.faces) parts[face.part][face.material].push_back(face);
        for (const auto& [part, materials] : parts) {
            model_.scenes[0].nodes.push_back(static_cast<int>(model_.nodes.size()));
            model_.nodes.emplace_back().name = mesh_.parts[part].name;
            model_.nodes.back().mesh = static_cast<int>(model_.meshes.size());
            if (rig_ != nullptr) model_.nodes.back().skin = 0;
            model_.meshes.emplace_back();
            for (const auto& faces : materials) addPrimitive(faces.second);
        }
        std::ostringstream stream;
        tinygltf::TinyGLTF writer;
        writer.SetImageWriter(nullptr, nullptr);
        writer.WriteGltfSceneToStream(&model_, stream, false, true);
        const std::string text = stream.str();
        return {text.begin(), text.end()};
    }

private:
    template <class T>
    int addView(const std::vector<T>& items) {
        Bytes& data = model_.buffers[0].data;
        tinygltf::BufferView& view = model_.bufferViews.emplace_back();
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = items.size() * sizeof(T);
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(items.data());
        data.insert(data.end(), bytes, bytes + view.byteLength);
        data.resize(roundUp(data.size(), 4));
        return static_cast<int>(model_.bufferViews.size() - 1);
    }

    int addAccessor(int view, std::size_t count, int type, int componentType) {
        tinygltf::Accessor& accessor = model_.accessors.emplace_back();
        accessor.bufferView = view;
        accessor.count = count;
        accessor.type = type;
        accessor.componentType = componentType;
        return static_cast<int>(model_.accessors.size() - 1);
    }

    template <class Get>
    int addAttribute(const std::vector<Corner>& vertices, Get get) {
        std::vector<decltype(get(vertices[0]))> values;
        values.reserve(vertices.size());
        for (const Corner& vertex : vertices) values.push_back(get(vertex));
        return addAccessor(addView(values), values.size(), values[0].length(), TINYGLTF_COMPONENT_TYPE_FLOAT);
    }

    void addPrimitive(const std::vector<Face>& faces) {
        const auto welded = weld(faces, [](const Face& /*face*/, const Corner& corner) { return corner; });
        const std::vector<Corner>& vertices = welded.vertices.keys();
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = static_cast<int>(faces[0].material);
        model_.materials[primitive.material].doubleSided = faces[0].twoSided;
        primitive.indices = addAccessor(addView(welded.triangles), faces.size() * 3, TINYGLTF_TYPE_SCALAR,
                                        TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        primitive.attributes["POSITION"] = addAttribute(vertices, [](const Corner& v) { return v.position; });
        Box box;
        for (const Corner& vertex : vertices) box.add(vertex.position);
        model_.accessors.back().minValues = {box.low.x, box.low.y, box.low.z};
        model_.accessors.back().maxValues = {box.high.x, box.high.y, box.high.z};
        primitive.attributes["NORMAL"] = addAttribute(vertices, [](const Corner& v) { return v.normal; });
        const Material& material = mesh_.materials[faces[0].material];
        if (material.image)
            primitive.attributes["TEXCOORD_0"] = addAttribute(vertices, [](const Corner& v) { return v.uv; });
        if (material.vertexColors)
            primitive.attributes["COLOR_0"] =
                addAttribute(vertices, [](const Corner& v) { return glm::convertSRGBToLinear(v.color); });
        if (rig_ != nullptr) {
            std::vector<glm::u8vec4> joints;
            joints.reserve(vertices.size());
            for (const Corner& vertex : vertices) joints.emplace_back(vertex.bone, 0, 0, 0);
            primitive.attributes["JOINTS_0"] = addAccessor(addView(joints), joints.size(), TINYGLTF_TYPE_VEC4,
                                                           TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE);
            primitive.attributes["WEIGHTS_0"] =
                addAttribute(vertices, [](const Corner& /*v*/) { return glm::vec4(1, 0, 0, 0); });
        }
        model_.meshes.back().primitives.push_back(primitive);
    }

    int addFloats(const auto& items, int type) {
        return addAccessor(addView(items), items.size(), type, TINYGLTF_COMPONENT_TYPE_FLOAT);
    }

    /// Its bones are the first nodes. At rest they are only moved, not turned or scaled.
    void addRig(const Rig& rig) {
        tinygltf::Skin& skin = model_.skins.emplace_back();
        std::vector<glm::mat4> binds;
        for (const glm::dmat4& place : rig.placesOf(rig.poseAt())) binds.emplace_back(glm::inverse(place));
        skin.inverseBindMatrices = addFloats(binds, TINYGLTF_TYPE_MAT4);
        for (const Bone& bone : rig.bones) {
            const int node = skin.joints.emplace_back(static_cast<int>(model_.nodes.size()));
            (bone.parent < 0 ? model_.scenes[0].nodes : model_.nodes[bone.parent].children).push_back(node);
            const glm::dvec4 place = bone.rest[Channel::Translation];
            model_.nodes.emplace_back().name = bone.name;
            model_.nodes.back().translation = {place.x, place.y, place.z};
        }
        for (const Clip& clip : rig.clips) {
            model_.animations.emplace_back().name = clip.name;
            for (const Track& track : clip.tracks) addTrack(track, model_.animations.back());
        }
    }

    void addTrack(const Track& track, tinygltf::Animation& animation) {
        std::vector<float> times;
        std::vector<glm::vec4> values;
        for (const Key& key : track.keys) {
            times.push_back(static_cast<float>(key.seconds));
            values.emplace_back(key.value);
        }
        tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
        channel.sampler = static_cast<int>(animation.samplers.size());
        channel.target_node = static_cast<int>(track.bone);
        channel.target_path = kChannelNames[track.channel];
        tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
        sampler.input = addFloats(times, TINYGLTF_TYPE_SCALAR);
        model_.accessors.back().minValues = {times.front()};
        model_.accessors.back().maxValues = {times.back()};
        sampler.output =
            track.channel == Channel::Rotation
                ? addFloats(values, TINYGLTF_TYPE_VEC4)
                : addFloats(std::vector<glm::vec3>(values.begin(), values.end()), TINYGLTF_TYPE_VEC3);
    }

    void addMaterial(const Material& material) {
        constexpr std::array kAlphaModes{"OPAQUE", "MASK", "BLEND"};
        constexpr std::array kWraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT,
                                    TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE};
        tinygltf::Material& written = model_.materials.emplace_back();
        written.name = material.name;
        written.alphaMode = kAlphaModes[static_cast<std::size_t>(material.layer)];
        written.pbrMetallicRoughness.metallicFactor = 0;
        if (!material.lit()) {
            written.extensions["KHR_materials_unlit"] = tinygltf::Value(tinygltf::Value::Object());
            model_.extensionsUsed = {"KHR_materials_unlit"};
        }
        if (!material.image) return;
        const auto index = static_cast<int>(model_.textures.size());
        written.pbrMetallicRoughness.baseColorTexture.index = index;
        model_.textures.emplace_back().source = index;
        model_.textures.back().sampler = index;
        model_.samplers.emplace_back().wrapS = kWraps[static_cast<std::size_t>(material.wraps[0])];
        model_.samplers.back().wrapT = kWraps[static_cast<std::size_t>(material.wraps[1])];
        tinygltf::Image& image = model_.images.emplace_back();
        image.name = material.image->name;
        image.mimeType = "image/png";
        image.bufferView = addView(formats::encodePng(material.image->image));
    }

    const Mesh& mesh_;
    const Rig* rig_;
    tinygltf::Model model_;
};

}  // namespace

Bytes writeGlb(const Mesh& mesh, const Rig* rig) {
    return GlbWriter(mesh, rig).run();
}

}  // namespace n64opt::samples
