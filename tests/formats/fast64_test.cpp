#include <gmock/gmock.h>

#include "formats/json.h"
#include "formats/read/model.h"
#include "formats/write/png.h"
#include "tests/support/assets.h"
#include "tests/support/workspace.h"

namespace n64opt::test {
namespace {

using formats::Json;

class Fast64 : public testing::Test {
protected:
    /// One triangle, with half-red vertex colours.
    [[nodiscard]] formats::Reading read(const std::string& f3d) const {
        const std::array<float, 9> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0};
        workspace.write("data.bin",
                        std::string_view(reinterpret_cast<const char*>(numbers.data()), sizeof numbers));
        workspace.write("Wall.png", formats::encodePng(quadrants(8, 8)->image));
        Json gltf =
            Json::parse(R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "data.bin", "byteLength": 36}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                          {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "nodes": [{"mesh": 0}, {"mesh": 0, "name": "fast64_f3d_material_library_mesh"}]})");
        gltf["materials"] = {{{"name", "wall"}, {"extras", {{"is_f3d", 1}, {"f3d_mat", Json::parse(f3d)}}}}};
        return formats::readModel(workspace.write("model.gltf", gltf.dump()));
    }

    Workspace workspace;
};

TEST_F(Fast64, ATextureKeepsItsFormatItsWrapsAndItsRenderMode) {
    const Mesh mesh =
        read(R"({"tex0": {"tex": {"name": "wall.png.001"}, "tex_format": 5, "S": {"clamp": 1, "high": 7},
                                        "T": {"clamp": 1, "mirror": 1, "high": 15, "shift": -1}},
        "rdp_settings": {"set_rendermode": 1, "rendermode_preset_cycle_1": 4, "g_cull_back": 0, "g_lighting": 0, "g_mdsft_text_filt": 0},
        "combiner1": {"D_alpha": 1}})")
            .source.mesh;
    ASSERT_EQ(mesh.faces.size(), 1U);
    const Material& material = mesh.materials[0];
    EXPECT_EQ(material.image->format, TextureFormat::Ci4);
    EXPECT_EQ(material.wraps, (Wraps{Wrap::Clamp, Wrap::Mirror}));
    EXPECT_EQ(material.layer, Layer::Cutout);
    EXPECT_TRUE(material.nearest && !material.lit() && mesh.faces[0].twoSided);
    EXPECT_EQ(mesh.faces[0].corners[1].uv, glm::vec2(0, 2));
    EXPECT_EQ(mesh.faces[0].corners[1].color, kRed);
}

TEST_F(Fast64, ACombinerOfColoursIsWorkedOut) {
    // The primitive colour alone, on a decal layer.
    const Mesh mesh =
        read(
            R"({"combiner1": {"A": 8, "C": 16, "D": 3, "D_alpha": 3}, "prim_color": [0, 1, 0, 0.5], "draw_layer": {"sm64": 6}})")
            .source.mesh;
    EXPECT_TRUE(mesh.materials[0].decal && !mesh.materials[0].lit() && !mesh.materials[0].image);
    EXPECT_EQ(mesh.faces[0].corners[1].color, glm::vec4(0, 1, 0, 0.5));

    // From the environment's blue to the primitive red, by the texture's intensity.
    const Image image =
        read(R"({"combiner1": {"A": 3, "B": 5, "C": 1, "D": 5}, "prim_color": [1, 0, 0, 1], "set_env": 1,
        "env_color": [0, 0, 1, 1], "tex0": {"tex": {"name": "wall"}, "tex_format": 1}})")
            .source.mesh.materials[0]
            .image->image;
    EXPECT_EQ(image.at(7, 7), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(image.at(0, 0), (Rgba{54, 0, 201, 255}));
}

TEST_F(Fast64, ATextureReferenceIsLeftToTheGame) {
    const pipeline::Asset asset = pipeline::buildAsset(
        read(
            R"({"tex0": {"use_tex_reference": 1, "tex_reference": "0x09000000", "tex_reference_size": [32, 16]}})")
            .source,
        {});
    const Texture& texture = *asset.scene().mesh.materials[0].texture;
    EXPECT_EQ(texture.swapped->texels, 0x09000000U);
    EXPECT_EQ(texture.bytes(), 32 * 16 * 2);
}

TEST(Fast64Corpus, PublishedFilesHaveTheirTexturesAndLegalLists) {
    if (!hasShared()) GTEST_SKIP() << "needs the reference data";
    for (const auto& [file, textures] : {std::pair("plant/as-published/enemyPlant00.glb", 4),
                                         {"catherine/as-published/cath.glb", 3},
                                         {"dungeon_room/as-published/scene.glb", 1}}) {
        const formats::Reading model = formats::readModel(sharedDir() / "corpus/models" / file);
        EXPECT_EQ(std::ranges::count_if(model.source.mesh.materials,
                                        [](const Material& one) { return one.image && one.image->format; }),
                  textures)
            << file;
        EXPECT_EQ(
            describe(pipeline::buildAsset(model.source, settingsFor(pipeline::Preset::Exact)).cost.problems),
            "");
    }
}

}  // namespace
}  // namespace n64opt::test
