#include "tests/support/skin.h"

#include <glm/gtc/type_ptr.hpp>

#include "formats/read/gltf_document.h"
#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"
#include "lib/targets/f3dex/gbi/codec.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "lib/targets/f3dex/simulate/posing.h"
#include "tests/support/f3dex.h"

namespace n64opt::test {
namespace {

/// Straight keys only, which is all that the files tested have.
class PlainGltf {
public:
    explicit PlainGltf(const Path& path) {
        formats::FileFinder finder(path);
        document_ =
            formats::GltfDocument::parse(formats::readFile(path), finder).value_or(formats::GltfDocument{});
        const std::vector<glm::dmat4> rest = worldsAt(nullptr, 0);
        for (int node = 0; node < std::ssize(model().nodes); ++node) {
            if (model().nodes[node].mesh < 0) continue;
            for (const tinygltf::Primitive& primitive : model().meshes[model().nodes[node].mesh].primitives)
                addVertices(node, primitive, rest);
        }
    }

    struct Vertex {
        glm::dvec3 atRest;
        int node;
        glm::dvec4 inNode;
    };
    std::vector<Vertex> vertices;

    [[nodiscard]] const tinygltf::Model& model() const { return document_.model; }

    [[nodiscard]] std::vector<glm::dmat4> worldsAt(const tinygltf::Animation* clip, double seconds) const {
        std::vector<tinygltf::Node> nodes = model().nodes;
        for (std::size_t i = 0; clip != nullptr && i < clip->channels.size(); ++i) {
            const tinygltf::AnimationChannel& channel = clip->channels[i];
            const glm::dvec4 v =
                valueAt(clip->samplers[channel.sampler], seconds, channel.target_path == "rotation");
            tinygltf::Node& node = nodes[channel.target_node];
            (channel.target_path == "rotation" ? node.rotation
             : channel.target_path == "scale"  ? node.scale
                                               : node.translation) = {v.x, v.y, v.z, v.w};
        }
        std::vector<int> parents(nodes.size(), -1);
        for (int i = 0; i < std::ssize(nodes); ++i) {
            for (const int child : nodes[i].children) parents[child] = i;
        }
        std::vector worlds(nodes.size(), glm::dmat4(1));
        for (int i = 0; i < std::ssize(nodes); ++i) {
            for (int at = i; at >= 0; at = parents[at]) worlds[i] = localOf(nodes[at]) * worlds[i];
        }
        return worlds;
    }

private:
    static glm::dmat4 localOf(const tinygltf::Node& node) {
        if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
        const glm::dvec4 q = glm::normalize(formats::vectorOr(node.rotation, {0, 0, 0, 1}));
        glm::dmat4 local = glm::mat4_cast(glm::dquat(q.w, q.x, q.y, q.z));
        for (int axis = 0; axis < 3; ++axis)
            local[axis] *= formats::vectorOr(node.scale, glm::dvec4(1))[axis];
        local[3] = {glm::dvec3(formats::vectorOr(node.translation, {})), 1};
        return local;
    }

    [[nodiscard]] glm::dvec4 valueAt(const tinygltf::AnimationSampler& sampler, double seconds,
                                     bool rotation) const {
        const std::vector<double> times = document_.elements(sampler.input).numbers;
        const formats::Elements values = document_.elements(sampler.output);
        std::size_t key = 0;
        while (key + 1 < times.size() && times[key + 1] <= seconds) ++key;
        if (key + 1 == times.size() || seconds < times[0] || sampler.interpolation == "STEP")
            return values.at(key);
        const double t = (seconds - times[key]) / (times[key + 1] - times[key]);
        const glm::dvec4 a = values.at(key);
        const glm::dvec4 b =
            rotation && glm::dot(a, values.at(key + 1)) < 0 ? -values.at(key + 1) : values.at(key + 1);
        if (!rotation || glm::dot(a, b) > 0.9999) return glm::mix(a, b, t);
        const double angle = std::acos(glm::dot(a, b));
        return a * std::sin((1 - t) * angle) + b * std::sin(t * angle);
    }

    void addVertices(int node, const tinygltf::Primitive& primitive, std::span<const glm::dmat4> rest) {
        const auto attribute = [&](const char* name) {
            return document_.elements(primitive.attributes.at(name));
        };
        const formats::Elements positions = attribute("POSITION");
        if (model().nodes[node].skin < 0) {
            for (std::size_t i = 0; i < positions.size(); ++i)
                vertices.push_back(
                    {rest[node] * positions.at(i, glm::dvec4(1)), node, positions.at(i, glm::dvec4(1))});
            return;
        }
        const tinygltf::Skin& skin = model().skins[model().nodes[node].skin];
        const formats::Elements binds = document_.elements(skin.inverseBindMatrices);
        const formats::Elements joints = attribute("JOINTS_0");
        const formats::Elements weights = attribute("WEIGHTS_0");
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const glm::dvec4 weight = weights.at(i);
            const glm::ivec4 joint = joints.at(i);
            glm::dvec4 place(0);
            for (int k = 0; k < 4; ++k)
                place += rest[skin.joints[joint[k]]] * glm::make_mat4(&binds.numbers[16UL * joint[k]]) *
                         positions.at(i, glm::dvec4(1)) * weight[k];
            place /= place.w;
            for (int k = 0; k < 4; ++k) {
                const int bone = skin.joints[joint[k]];
                if (weight[k] >= std::max({weight.x, weight.y, weight.z, weight.w}))
                    vertices.push_back({place, bone, glm::inverse(rest[bone]) * place});
            }
        }
    }

    formats::GltfDocument document_;
};

/// Each vertex that a list loads, and the offset of the matrix that it is loaded under.
using Loaded = std::vector<std::pair<glm::dvec4, std::uint32_t>>;

void gather(const Bytes& binary, std::uint32_t at, std::uint32_t& matrix, Loaded& loaded) {
    for (; binary[at] != gbi::EndList::kOpcode; at += 8) {
        const auto word = loadBig<std::uint64_t>(&binary[at]);
        const std::uint32_t offset = offsetOf(static_cast<std::uint32_t>(word));
        if (binary[at] == gbi::CallList::kOpcode) gather(binary, offset, matrix, loaded);
        if (binary[at] == gbi::SetMatrix::kOpcode) matrix = offset;
        for (std::uint32_t i = 0;
             binary[at] == gbi::LoadVertices::kOpcode && i < rdp::decodeAs<gbi::LoadVertices>(word).count;
             ++i) {
            const ByteView record =
                ByteView(binary).subspan(offset + i * gbi::Vertex::kBytes, gbi::Vertex::kBytes);
            // A slot that is overwritten before any triangle uses it is left blank.
            if (std::ranges::max(record) == 0) continue;
            const auto [x, y, z] = gbi::Vertex::load(record.data()).position;
            loaded.push_back({{x, y, z, 1}, matrix});
        }
    }
}

}  // namespace

const Motion& motionOf(const pipeline::Asset& asset) {
    return std::get<Model>(asset.content).motion.value();
}

ByteView rigTableOf(const pipeline::Asset& asset) {
    return asF3dex(*asset.artifact).bytes().bytes.subspan(asset.artifact->layout().motion.value().rig);
}

double distanceFromSkin(const pipeline::Asset& asset, const Path& gltf) {
    const PlainGltf source(gltf);
    const glm::dmat4 toSource = glm::inverse(asset.scene().sourceToModel);
    const double diagonal = asset.scene().bounds.diagonal() * toSource[0][0];
    Loaded loaded;
    std::uint32_t matrix = 0;
    gather(binaryOf(asset), asset.artifact->layout().motion.value().entries[0], matrix, loaded);
    std::vector<std::vector<const PlainGltf::Vertex*>> twins(loaded.size());
    const glm::dmat4 atRest = toSource * gridToModel(asset.scene().mesh.grid);
    for (std::size_t i = 0; i < loaded.size(); ++i) {
        const glm::dvec3 place = atRest * loaded[i].first;
        for (const PlainGltf::Vertex& vertex : source.vertices) {
            if (glm::distance(place, vertex.atRest) < diagonal / 1000) twins[i].push_back(&vertex);
        }
    }
    double most = 0;
    const std::vector<PackedClip>& clips = motionOf(asset).clips;
    for (std::size_t moment = 0; moment < 4 * clips.size(); ++moment) {
        const double seconds = clips[moment / 4].seconds * (0.13 + 0.27 * static_cast<double>(moment % 4));
        const std::vector<glm::dmat4> worlds =
            source.worldsAt(&source.model().animations.at(moment / 4), seconds);
        const Bytes matrices =
            f3dex::posedMatrices(rigTableOf(asset), clips[moment / 4].bytes, seconds, glm::dmat4(1));
        for (std::size_t i = 0; i < loaded.size(); ++i) {
            const glm::dvec4 ours =
                toSource * (gbi::Matrix::load(&matrices.at(loaded[i].second)).value() * loaded[i].first);
            double least = HUGE_VAL;
            for (const PlainGltf::Vertex* twin : twins[i])
                least = std::min(least, glm::distance(ours, worlds[twin->node] * twin->inNode));
            most = std::max(most, least / diagonal);
        }
    }
    return most;
}

rdp::Result simulatePosed(const pipeline::Asset& asset, std::size_t clip, double seconds,
                          Direction direction) {
    const targets::FrameSetup setup{orbitCamera(asset.scene().bounds, judge::kQuotedPixels, direction)};
    return asset.artifact->modelFrame({.setup = setup, .lod = 0, .pose = targets::ClipMoment{clip, seconds}})
        ->simulate({});
}

}  // namespace n64opt::test
