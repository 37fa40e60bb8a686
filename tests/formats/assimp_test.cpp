#include <gmock/gmock.h>

#include "formats/read/model.h"
#include "formats/write/png.h"
#include "lib/base/error.h"
#include "lib/scene/geometry.h"
#include "tests/support/assets.h"
#include "tests/support/workspace.h"

namespace n64opt::test {
namespace {

using testing::HasSubstr;

class Obj : public testing::Test {
protected:
    formats::Reading read(const std::string& material, const std::string& start = "mtllib model.mtl\n") {
        workspace.write("art/model.mtl", material);
        return formats::readModel(workspace.write(
            "art/model.obj",
            start + "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl wall\nf 1/1 2/2 3/3\n"));
    }
    void addImage(const Path& path, const Image& image = quadrants(4, 4)->image) {
        workspace.write(path, formats::encodePng(image));
    }

    Workspace workspace;
};

TEST_F(Obj, ATextureIsFoundHoweverItsAuthorSpeltIt) {
    addImage("art/Textures/Old Wall.PNG");
    for (const std::string name : {"Textures/Old Wall.PNG", "textures\\old wall.png",
                                   "C:\\Users\\art\\Textures\\Old Wall.PNG", "/home/art/old wall.png"}) {
        const formats::Reading model = read("newmtl wall\nKd 0.6 0.6 0.6\nmap_Kd " + name + "\n");
        ASSERT_NE(model.source.mesh.materials[0].image, nullptr) << name;
        EXPECT_EQ(model.lookups.size(), 2U);
        EXPECT_EQ(model.source.mesh.faces[0].corners[0].uv, glm::vec2(0, 1));
        EXPECT_EQ(model.source.mesh.faces[0].corners[0].color, kWhite);
    }
}

TEST_F(Obj, NamesThatDifferOnlyInCaseAreNotGuessedBetween) {
    addImage("art/Wall.png");
    addImage("art/WALL.png");
    EXPECT_THAT([&] { read("newmtl wall\nmap_Kd wall.png\n"); },
                testing::ThrowsMessage<Error>(HasSubstr("differ only in letter case")));
}

TEST_F(Obj, ByteOrderMarksLineEndsAndLetterCaseChangeNothing) {
    const formats::Reading model =
        read("\xEF\xBB\xBFnewmtl wall\r\nKd 1 0 0\r\nd 0.5\r\n", "\xEF\xBB\xBFmtllib MODEL.MTL\r\n");
    EXPECT_EQ(model.source.mesh.faces[0].corners[0].color, glm::vec4(1, 0, 0, 0.5));
    EXPECT_EQ(model.source.mesh.materials[0].layer, Layer::Translucent);
}

TEST_F(Obj, ATexturesAlphaDecidesItsLayer) {
    const auto layerWith = [&](float alpha) {
        addImage("art/wall.png", paintImage("", 4, 4, [&](glm::vec2 uv) {
                                     return glm::vec4(1, 1, 1, uv.x < 0.5F ? 1 : alpha);
                                 })->image);
        return read("newmtl wall\nmap_Kd wall.png\n").source.mesh.materials[0].layer;
    };
    EXPECT_EQ(layerWith(1), Layer::Opaque);
    EXPECT_EQ(layerWith(0), Layer::Cutout);
    EXPECT_EQ(layerWith(0.5F), Layer::Translucent);
}

TEST_F(Obj, AMissingMaterialLibraryIsNamed) {
    const Path path = workspace.write("lone.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_THAT(formats::readModel(path).diagnostics.warnings, testing::ElementsAre(HasSubstr("gone.mtl")));
}

TEST(Collada, ItsUnitAndUpAxisAreApplied) {
    const Workspace workspace;
    const Source scene = formats::readModel(workspace.write("post.dae", R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 100 0 0 0 0 300</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)"))
                             .source;
    EXPECT_LT(glm::distance(boundsOf(scene.mesh).high, {1, 3, 0}), 1e-5);
    EXPECT_LT(glm::distance(scene.sourceToModel * glm::dvec4(0, 0, 300, 1), {0, 3, 0, 1}), 1e-5);
}

TEST(Fbx, ItsUnitAndUpAxisAreApplied) {
    const Workspace workspace;
    const Source scene = formats::readModel(workspace.write("post.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
FBXVersion: 7400
}
GlobalSettings: {
Properties70: {
P: "UpAxis", "int", "Integer", "",2
P: "FrontAxis", "int", "Integer", "",1
P: "FrontAxisSign", "int", "Integer", "",-1
P: "CoordAxis", "int", "Integer", "",0
P: "UnitScaleFactor", "double", "Number", "",10
}
}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *9 {
a: 0,0,0,10,0,0,0,-20,30
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
}
Model: 2, "Model::post", "Mesh" {
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
}
)"))
                             .source;
    EXPECT_LT(glm::distance(boundsOf(scene.mesh).high, {1, 3, 2}), 1e-5);
}

}  // namespace
}  // namespace n64opt::test
