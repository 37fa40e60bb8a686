#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include "formats/json.h"
#include "formats/read/model.h"
#include "formats/write/png.h"
#include "lib/base/error.h"
#include "lib/scene/geometry.h"
#include "tests/support/assets.h"
#include "tests/support/workspace.h"

namespace n64opt::test {
namespace {

using formats::Json;
using testing::HasSubstr;

constexpr int kUnsignedByte = 5121, kShort = 5122, kUnsignedShort = 5123, kFloat = 5126;

/// Starts as one triangle, facing +Z, with one material.
class Gltf : public testing::Test {
protected:
    Gltf() {
        attribute("POSITION") = accessor(std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0}, kFloat, "VEC3");
    }

    template <class T>
    int view(const std::vector<T>& items) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(items.data());
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", items.size() * sizeof(T)}});
        buffer.insert(buffer.end(), bytes, bytes + items.size() * sizeof(T));
        buffer.resize(roundUp(buffer.size(), 4));
        return static_cast<int>(json["bufferViews"].size() - 1);
    }
    template <class T>
    int accessor(const std::vector<T>& items, int component, const char* type,
                 const Json& more = Json::object()) {
        Json item{{"bufferView", view(items)}, {"componentType", component}, {"type", type}, {"count", 3}};
        item.update(more);
        json["accessors"].push_back(item);
        return static_cast<int>(json["accessors"].size() - 1);
    }
    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& attribute(const char* name) { return primitive()["attributes"][name]; }
    void addTexture(const std::string& uri) {
        json["images"] = {{{"uri", uri}}};
        json["textures"] = {{{"source", 0}}};
        json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", 0}};
        attribute("TEXCOORD_0") = accessor(std::vector<std::uint16_t>{0, 0, 65535, 0, 0, 65535},
                                           kUnsignedShort, "VEC2", {{"normalized", true}});
    }

    Mesh read() {
        json["buffers"][0] = {{"uri", "data.bin"}, {"byteLength", buffer.size()}};
        workspace.write("data.bin", buffer);
        return formats::readModel(workspace.write("model.gltf", json.dump())).source.mesh;
    }
    void expectRefused(const std::string& cause) {
        EXPECT_THAT([&] { read(); },
                    testing::ThrowsMessage<Error>(testing::AllOf(HasSubstr("model.gltf"), HasSubstr(cause))));
    }

    Workspace workspace;
    Bytes buffer;
    Json json =
        Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                                "meshes": [{"primitives": [{"material": 0}]}], "materials": [{}]})");
};

TEST_F(Gltf, MissingNormalsAreTheFaces) {
    EXPECT_EQ(read().faces.at(0).corners[1].normal, glm::vec3(0, 0, 1));
}

TEST_F(Gltf, NodesNestAndAMirrorKeepsTheFrontInFront) {
    json["nodes"] =
        Json::parse(R"([{"translation": [10, 0, 0], "children": [1]}, {"mesh": 0, "scale": [-2, 1, 1]}])");
    const Mesh mesh = read();
    EXPECT_EQ(boundsOf(mesh).low, glm::vec3(8, 0, 0));
    EXPECT_EQ(normalOf(mesh.faces[0]), glm::vec3(0, 0, 1));
}

TEST_F(Gltf, InterleavedQuantisedAndSparseAccessors) {
    attribute("POSITION") =
        accessor(std::vector<std::int16_t>{0, 0, 0, 99, -32767, 0, 0, 99, 0, 32767, 0, 99}, kShort, "VEC3",
                 {{"normalized", true}});
    json["bufferViews"].back()["byteStride"] = 8;
    EXPECT_EQ(read().faces[0].corners[1].position, glm::vec3(-1, 0, 0));

    json["accessors"].back()["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", view(Bytes{2})}, {"componentType", kUnsignedByte}}},
        {"values", {{"bufferView", view(std::vector<std::int16_t>{0, 0, 32767})}}}};
    EXPECT_EQ(read().faces[0].corners[2].position, glm::vec3(0, 0, 1));
}

TEST_F(Gltf, MeshoptCompression) {
    const std::vector<float> positions{0, 0, 0, 7, 0, 0, 0, 7, 0};
    Bytes packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), positions.data(), 3, 12));
    Json source = json["bufferViews"][view(packed)];
    source.update({{"byteStride", 12}, {"count", 3}, {"mode", "ATTRIBUTES"}});
    json["bufferViews"][0] = {
        {"buffer", 1}, {"byteLength", 36}, {"extensions", {{"EXT_meshopt_compression", source}}}};
    json["buffers"][1] = {{"byteLength", 36},
                          {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}};
    json["extensionsRequired"] = {"EXT_meshopt_compression"};
    EXPECT_EQ(read().faces[0].corners[1].position, glm::vec3(7, 0, 0));
}

TEST_F(Gltf, StripsAlternateTheirWinding) {
    attribute("POSITION") =
        accessor(std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, kFloat, "VEC3", {{"count", 4}});
    primitive()["mode"] = 5;
    EXPECT_EQ(normalOf(read().faces.at(1)), glm::vec3(0, 0, 1));
}

TEST_F(Gltf, LinearColoursBecomeDisplayColoursAndRgbIsOpaque) {
    json["materials"][0] = Json::parse(
        R"({"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 0.5]}, "alphaMode": "BLEND", "doubleSided": true,
                                           "extensions": {"KHR_materials_unlit": {}}})");
    attribute("COLOR_0") = accessor(std::vector<float>{1, 0.2, 0, 1, 1, 1, 1, 1, 1}, kFloat, "VEC3");
    const Mesh mesh = read();
    EXPECT_EQ(roundColor(mesh.faces[0].corners[0].color * 255.0F), (Rgba{188, 124, 0, 128}));
    EXPECT_TRUE(mesh.faces[0].twoSided);
    EXPECT_EQ(mesh.materials[0].layer, Layer::Translucent);
    EXPECT_EQ(mesh.materials[0].shading, Shading::Unlit);
}

TEST_F(Gltf, TextureTransformSamplerAndFormatSuffix) {
    workspace.write("my wall.ci4.png", formats::encodePng(quadrants(4, 4)->image));
    addTexture("my%20wall.ci4.png");
    json["samplers"] = {{{"wrapS", 33648}, {"wrapT", 33071}, {"magFilter", 9728}}};
    json["textures"][0]["sampler"] = 0;
    json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"] =
        {{"offset", {0, 1}}, {"rotation", 1.57079632679}, {"scale", {0.5, 0.5}}};
    const Mesh mesh = read();
    EXPECT_LT(glm::distance(mesh.faces[0].corners[1].uv, {0, 0.5}), 1e-6);
    EXPECT_LT(glm::distance(mesh.faces[0].corners[2].uv, {0.5, 1}), 1e-6);
    EXPECT_EQ(mesh.materials[0].wraps, (Wraps{Wrap::Mirror, Wrap::Clamp}));
    EXPECT_TRUE(mesh.materials[0].nearest);
    EXPECT_EQ(mesh.materials[0].image->format, TextureFormat::Ci4);
}

TEST_F(Gltf, ASkinComesInItsRestPoseWhateverItsNodeSays) {
    json["nodes"] = Json::parse(
        R"([{"mesh": 0, "skin": 0, "translation": [100, 0, 0]}, {"translation": [0, 0, 2]}, {"translation": [0, 0, 4]}])");
    json["skins"] = {{{"joints", {1, 2}}}};
    attribute("JOINTS_0") = accessor(Bytes{0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}, kUnsignedByte, "VEC4");
    attribute("WEIGHTS_0") =
        accessor(std::vector<float>{0.5, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, kFloat, "VEC4");
    EXPECT_EQ(read().faces[0].corners[0].position, glm::vec3(0, 0, 3));
}

TEST_F(Gltf, AMissingTextureIsNamedWithWhereItWasSought) {
    addTexture("art/wall.png");
    expectRefused("texture \"art/wall.png\" was not found");
    expectRefused("textures/wall.png");
}

TEST_F(Gltf, WhatCannotBeReadRightlyIsRefused) {
    const Json sound = json;
    const auto expectRefusedWith = [&](const char* pointer, const Json& value, const std::string& cause) {
        json[Json::json_pointer(pointer)] = value;
        expectRefused(cause);
        json = sound;
    };
    expectRefusedWith("/extensionsRequired", {"KHR_texture_basisu"}, "KHR_texture_basisu");
    expectRefusedWith("/accessors/0/count", 30, "beyond the end of a buffer");
    expectRefusedWith("/accessors/0/count", 4e9, "");
    expectRefusedWith("/accessors/0/count", 4'000'000'000, "the limit is");
    expectRefusedWith("/nodes/0/children", {0}, "loop");
    expectRefusedWith("/nodes/0/mesh", 5, "mesh 5");
    expectRefusedWith("/meshes/0/primitives/0/mode", 1, "no triangles");
    primitive()["indices"] = accessor(Bytes{0, 1, 9}, kUnsignedByte, "SCALAR");
    expectRefused("uses vertex 9");
    json = sound;
    attribute("POSITION") = accessor(std::vector<float>(9, std::nanf("")), kFloat, "VEC3");
    expectRefused("not a finite number");
}

}  // namespace
}  // namespace n64opt::test
