#include <gmock/gmock.h>
#include <zip.h>

#include "formats/read/quake/game_files.h"
#include "formats/write/png.h"
#include "lib/base/error.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"
#include "tests/support/assets.h"
#include "tests/support/levels.h"
#include "tests/support/property.h"

namespace n64opt::test {
namespace {

using testing::HasSubstr;

class Quake : public testing::Test, public Workspace {
protected:
    void writeArchive(const std::string& name,
                      const std::vector<std::pair<std::string, std::string>>& files) const {
        zip_t* archive = zip_open((*this / name).c_str(), ZIP_CREATE, nullptr);
        for (const auto& [entry, text] : files) {
            const zip_int64_t index = zip_file_add(
                archive, entry.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
            zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
        }
        ASSERT_EQ(zip_close(archive), 0);
    }

    static std::string pngOf(Rgba color) {
        return std::string(formats::asText(formats::encodePng(Image(4, 4, color))));
    }

    /// The room, with one more face that has the shader `textures/test`.
    formats::Reading readWithFace() {
        MapBuilder map = smallRoom();
        map.addQuad("textures/test", {{{300, 300, 0}, {300, 200, 0}, {300, 200, 100}, {300, 300, 100}}},
                    true);
        return readMap(*this, map.compile());
    }

    struct Shown {
        Material material;
        Face face;
        glm::vec4 color;
    };
    static std::optional<Shown> shownIn(const Mesh& mesh, glm::vec3 at = glm::vec3(1.0F / 3)) {
        for (const Face& face : mesh.faces) {
            const Material& material = mesh.materials[face.material];
            if (material.name == "textures/test")
                return Shown{material, face, colorAt(material, cornerAt(face, at))};
        }
        return std::nullopt;
    }
    Shown shownWith(const std::string& body) {
        write("scripts/test.shader", "textures/test\n{\n" + body + "\n}\n");
        return shownIn(readWithFace().source.mesh).value_or(Shown{});
    }

    std::string errorFor(const Bsp& bsp) {
        try {
            (void)readMap(*this, bsp);
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    }
};

void expectNear(glm::vec4 color, glm::vec4 expected) {
    EXPECT_LT(glm::distance(color, expected), 0.02F)
        << color.r << ' ' << color.g << ' ' << color.b << ' ' << color.a;
}

TEST_F(Quake, ARoomFacesInwardsWithYUp) {
    const Source scene = readMap(*this, smallRoom().compile()).source;
    EXPECT_EQ(boundsOf(scene.mesh).low, glm::vec3(0, 0, -512));
    EXPECT_EQ(boundsOf(scene.mesh).high, glm::vec3(512, 128, 0));
    for (const Face& face : scene.mesh.faces)
        EXPECT_GT(glm::dot(areaVector(face), glm::vec3(256, 64, -256) - face.corners[0].position), 0);
    ASSERT_EQ(scene.map->viewpoints.size(), 1U);
    EXPECT_EQ(scene.map->viewpoints[0].eye, glm::vec3(64, 50, -256));
}

TEST_F(Quake, LaterArchivesOverrideInAnyCaseAndLooseFilesOverrideThem) {
    writeArchive("a.pk3", {{"one", "a"}, {"Dir/Two", "a"}, {"three", "a"}});
    writeArchive("B.PK3", {{"dir\\two", "b"}, {"three", "b"}});
    write("THREE", "loose");
    formats::quake::GameFiles files(std::array{*this / ""});
    EXPECT_EQ(formats::asText(files.read("ONE")), "a");
    EXPECT_EQ(formats::asText(files.read("dir/two")), "b");
    EXPECT_EQ(formats::asText(files.read("three")), "loose");
}

TEST_F(Quake, ADamagedEntryNamesItsArchive) {
    writeArchive("a.pk3", {{"one", "the contents"}});
    std::string bytes = text("a.pk3");
    write("a.pk3", bytes.replace(bytes.find("contents"), 1, "k"));
    formats::quake::GameFiles files(std::array{*this / ""});
    EXPECT_THAT([&] { (void)files.read("one"); },
                testing::ThrowsMessage<Error>(HasSubstr("a.pk3: one is damaged")));
}

TEST_F(Quake, TheScriptThatTheEngineListsLastWinsAndWithinItTheFirstShader) {
    const auto grey = [](const char* level) {
        return std::string("textures/test\n{\n{\nmap $whiteimage\nrgbGen const ( ") + level +
               " 0 0 )\n}\n}\n";
    };
    writeArchive("pak0.pk3",
                 {{"scripts/low.shader", grey("0.2") + grey("0.4")}, {"scripts/same.shader", grey("0.6")}});
    writeArchive("pak1.pk3", {{"scripts/high.shader", grey("0.8")}, {"scripts/same.shader", ""}});
    expectNear(shownIn(readWithFace().source.mesh).value_or(Shown{}).color, {0.2, 0, 0, 1});
}

TEST_F(Quake, StagesAreFlattenedIntoOneImageAndOneMode) {
    write("red.png", pngOf({255, 0, 0, 255}));
    write("haze.png", pngOf({0, 0, 255, 64}));
    write("dim.png", pngOf({0, 128, 0, 255}));
    const Shown layered = shownWith(
        "{\nmap red.tga\n}\n{\nmap haze\nblendFunc blend\n}\n{\nmap dim\nblendFunc filter\ndetail\n}");
    EXPECT_EQ(layered.material.layer, Layer::Opaque);
    expectNear(layered.color, {0.75, 0, 0.25, 1});

    const Shown blended =
        shownWith("cull none\n{\nmap haze\nblendFunc GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA\n}");
    EXPECT_EQ(blended.material.layer, Layer::Translucent);
    EXPECT_TRUE(blended.face.twoSided);
    expectNear(blended.color, {0, 0, 1, 0.25});
    expectNear(shownWith("{\nmap dim\nblendFunc add\n}").color, {0, 1, 0, 0.5});

    EXPECT_EQ(shownWith("{\nmap textures/grate\nalphaFunc GE128\n}").material.layer, Layer::Cutout);
    EXPECT_EQ(shownWith("skyParms - 512 -").material.role, Role::SkyWindow);
    EXPECT_EQ(shownWith("surfaceparm nodraw\n{\nmap red\n}").material.name, "");
    EXPECT_EQ(shownWith("surfaceparm fog").material.name, "");
}

TEST_F(Quake, AScriptAsWindowsSavesItReadsTheSame) {
    write("Art Café/Red.PNG", pngOf({255, 0, 0, 255}));
    write("Scripts/Test.SHADER",
          "\xEF\xBB\xBFTextures\\Test.tga // a comment\r\n{\r\n\t/* } */ {\r\n\t\tMAP \"art "
          "café\\red.jpg\"\r\n\t}\r\n}\r\n");
    const formats::Reading model = readWithFace();
    expectNear(shownIn(model.source.mesh).value_or(Shown{}).color, kRed);
    EXPECT_THAT(model.diagnostics.warnings, testing::IsEmpty());
}

TEST_F(Quake, ABrokenScriptAndAMissingImageAreWarningsWithAPlaceholder) {
    write("scripts/test.shader", "textures/test\n{\n{\nmap textures/brick\n}\n");
    const formats::Reading model = readWithFace();
    EXPECT_THAT(model.diagnostics.warnings,
                testing::ElementsAre(HasSubstr("scripts/test.shader was skipped"),
                                     HasSubstr("\"textures/test\" was not found")));
    const auto image = shownIn(model.source.mesh).value_or(Shown{}).material.image;
    ASSERT_TRUE(image);
    EXPECT_THAT(image->image.pixels, testing::Contains(Rgba{255, 0, 255, 255}));
}

TEST_F(Quake, ATgaIsReadFromTheBottomUpWhateverItsHeaderSays) {
    write("textures/test.tga",
          Bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0x20, 0, 0, 255, 255, 0, 0});
    const auto image = shownIn(readWithFace().source.mesh).value_or(Shown{}).material.image;
    ASSERT_TRUE(image);
    EXPECT_EQ(image->image.at(0, 0), (Rgba{0, 0, 255, 255}));
}

TEST_F(Quake, LightComesFromAnExternalPageOrElseFromTheVertices) {
    Bsp bsp = smallRoom().compile();
    bsp.lightmaps.clear();
    for (Bsp::Vertex& vertex : bsp.vertices) vertex.color = {128, 64, 0, 255};
    const Source vertexLit = readMap(*this, bsp).source;
    EXPECT_THAT(mapOf(vertexLit).light.faces, testing::IsEmpty());
    expectNear(vertexLit.mesh.faces[0].corners[0].color, {1, 0.5, 0, 1});

    write("maps/test/lm_0000.png", pngOf({16, 32, 48, 255}));
    const Source external = readMap(*this, bsp).source;
    const Mesh& light = mapOf(external).light;
    expectNear(colorAt(light.materials.at(0), light.faces.at(0).corners[0]), {0.25, 0.5, 0.75, 1});
}

TEST_F(Quake, TheNoDrawFlagHidesAFaceOfAnOrdinaryShader) {
    Bsp bsp = smallRoom().compile();
    bsp.shaders[bsp.surfaces[0].shader].flags = Bsp::Shader::kNoDraw;
    EXPECT_EQ(readMap(*this, bsp).source.mesh.faces.size(), 4U);
}

TEST_F(Quake, PatchesAreCutWhereTheyCurveAndAlikeWhereTheyMeet) {
    const auto arch = [](std::vector<glm::vec3>& points, float y, float rise) {
        points.insert(points.end(), {{100, y, 10}, {200, y, 10 + rise}, {300, y, 10}});
    };
    std::vector<glm::vec3> gentle;
    std::vector<glm::vec3> steep;
    for (const float y : {100.0F, 150.0F, 200.0F}) arch(gentle, y, 20);
    for (const float y : {200.0F, 250.0F, 300.0F}) arch(steep, y, 20 + (y - 200) * 2);
    std::ranges::reverse(steep);
    MapBuilder map = smallRoom();
    map.addPatch("textures/stone", gentle, 3);
    EXPECT_EQ(readMap(*this, map.compile()).source.mesh.faces.size(), 12U + 4);
    map.addPatch("textures/stone", steep, 3);

    std::map<std::uint32_t, std::set<std::pair<float, float>>> seams;
    for (const Face& face : readMap(*this, map.compile()).source.mesh.faces) {
        for (const Corner& corner : face.corners) {
            if (corner.position.z == -200) seams[face.part].emplace(corner.position.x, corner.position.y);
        }
    }
    ASSERT_EQ(seams.size(), 2U);
    EXPECT_GT(seams.begin()->second.size(), 4U);
    EXPECT_EQ(seams.begin()->second, seams.rbegin()->second);
}

TEST_F(Quake, ADoorIsAMoverAndAStaticModelIsPartOfTheWorld) {
    MapBuilder map = smallRoom();
    for (const char* kind : {"func_door", "func_static", "trigger_push"})
        map.addMover(kind, "textures/stone", {{8, 8, 8}, {16, 16, 16}});
    map.entities.replace(map.entities.find("\"model\""), 0, "\"origin\" \"1000 0 0\"\n");
    const Source scene = readMap(*this, map.compile()).source;
    std::map<int, int> faces;
    for (const Face& face : scene.mesh.faces) ++faces[scene.mesh.parts[face.part].mover];
    EXPECT_EQ(faces, (std::map<int, int>{{0, 24}, {1, 12}}));
    EXPECT_EQ(boundsOf(scene.mesh).high.x, 1016);
}

TEST_F(Quake, DamageIsNamed) {
    const Bsp whole = smallRoom().compile();
    const auto after = [&](const auto& damage) {
        Bsp bsp = whole;
        damage(bsp);
        return errorFor(bsp);
    };
    EXPECT_THAT(after([](Bsp& bsp) { bsp.indices[1] = 4; }),
                HasSubstr("test.bsp: is damaged: face 0 uses a vertex"));
    EXPECT_THAT(after([](Bsp& bsp) { bsp.surfaces[2].type = Bsp::Surface::kPatch; }),
                HasSubstr("face 2 is a patch"));
    EXPECT_THAT(after([](Bsp& bsp) { bsp.nodes[1].children[0] = 0; }), HasSubstr("node 1 has a child"));
    EXPECT_THAT(after([](Bsp& bsp) { bsp.vertices[3].position.x = NAN; }), HasSubstr("vertex 3"));
    EXPECT_THAT(after([](Bsp& bsp) { bsp.visibility[4] = 9; }), HasSubstr("visibility"));
    EXPECT_THAT(after([](Bsp& bsp) { bsp.entities.resize(20); }), HasSubstr("entity 0"));
}

TEST_F(Quake, AMapWithAnyBytesChangedBuildsOrIsRefused) {
    Bsp bsp = smallRoom().compile();
    bsp.lightmaps.clear();
    const Bytes whole = writeBsp(bsp);
    checkProperty(150, [&] {
        Bytes bytes = whole;
        for (int i = anyIn(1, 6); i > 0; --i)
            bytes[anyIn(0, static_cast<int>(bytes.size()) - 1)] = static_cast<std::uint8_t>(anyIn(0, 255));
        try {
            const pipeline::Asset asset = pipeline::buildAsset(
                formats::readModel(write("any.bsp", bytes)).source, settingsFor(pipeline::Preset::Plain));
            RC_ASSERT(describe(asset.cost.problems).empty());
        } catch (const Error& error) {
            RC_ASSERT(*error.what() != '\0');
        }
    });
}

}  // namespace
}  // namespace n64opt::test
