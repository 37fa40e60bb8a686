// The passes that keep the picture, each on the smallest mesh that shows what it does.
#include <glm/ext/matrix_transform.hpp>
#include <gmock/gmock.h>

#include "lib/pipeline/mesh_passes.h"
#include "lib/scene/cut_edges.h"
#include "lib/scene/geometry.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"

namespace n64opt::test {
namespace {

using pipeline::Asset;
using pipeline::Preset;
using testing::HasSubstr;
using testing::Not;

/// Builds with only these passes, and checks that the picture held.
Asset buildWith(const Mesh& mesh, const std::set<std::string_view>& passes,
                pipeline::Settings settings = {}) {
    settings.preset = Preset::Exact;
    for (const auto& pass : pipeline::meshPasses()) {
        if (!passes.contains(pass.name)) settings.disabledPasses.emplace(pass.name);
    }
    Asset asset = build(mesh, settings);
    EXPECT_EQ(describe(asset.cost.problems), "");
    EXPECT_LT(distanceFromSource(asset, mesh), distanceFromSource(build(mesh), mesh) + 0.002);
    return asset;
}

std::size_t triangles(const Asset& asset) {
    return asset.artifact->contents().lods[0].triangles;
}

std::span<Face> turnInsideOut(std::span<Face> faces) {
    for (Face& face : faces) {
        std::swap(face.corners[1], face.corners[2]);
        for (Corner& corner : face.corners) corner.normal = -corner.normal;
    }
    return faces;
}

Box cube(float half) {
    return {glm::vec3(-half), glm::vec3(half)};
}

Mesh swatchBoxes(Shading shading) {
    Material material = unlit(quadrants(64, 64));
    material.shading = shading;
    Mesh mesh = emptyMesh(material);
    addBox(mesh, cube(3), {{0.1, 0.1}, {0.4, 0.4}});
    translate(addBox(mesh, cube(3), {{0.6, 0.1}, {0.9, 0.4}}), {8, 0, 0});
    return mesh;
}

TEST(FoldFlatTextures, SwatchesBecomePrimitiveColoursWhenLitAndVertexColoursWhenNot) {
    const std::string lit = listing(buildWith(swatchBoxes(Shading::Lit), {"fold-flat-textures"}));
    EXPECT_THAT(lit,
                testing::AllOf(HasSubstr("gsDPSetPrimColor(0, 0, 255, 0, 0, 255)"),
                               HasSubstr("gsDPSetPrimColor(0, 0, 0, 255, 0, 255)"), Not(HasSubstr("G_ON"))));
    EXPECT_THAT(listing(buildWith(swatchBoxes(Shading::Unlit), {"fold-flat-textures"})),
                Not(testing::AnyOf(HasSubstr("PrimColor"), HasSubstr("G_ON"))));
}

TEST(FoldFlatTextures, ASmallDetailKeepsItsTexture) {
    const auto dot = paintImage(
        "dot", 64, 64, [](glm::vec2 uv) { return glm::distance(uv, {0.3, 0.6}) < 0.02F ? kRed : kWhite; });
    EXPECT_GT(simulate(buildWith(square(unlit(dot)), {"fold-flat-textures"})).figures.rdp.textureLoads, 0);
}

TEST(SwappedTextures, StayWholeAndAreExported) {
    pipeline::Settings settings = settingsFor(Preset::Exact);
    settings.swappedTextures = {"eyes"};
    const Asset asset = build(
        square(unlit(paintImage("Eyes.png", 32, 16, [](glm::vec2) { return kRed; })), {{0, 0}, {0.1, 0.1}}),
        settings);
    const std::vector<gbi::Symbol>& symbols = compiledOf(asset).program.symbols;
    const auto texels = std::ranges::find(symbols, "Eyes_rgba16", &gbi::Symbol::name);
    ASSERT_NE(texels, symbols.end());
    EXPECT_TRUE(texels->exported);
    EXPECT_EQ(std::get<Bytes>(texels->contents).size(), 32U * 16 * 2);
}

std::shared_ptr<SourceImage> checks(int side, float cells, glm::vec4 color = kRed) {
    return paintImage("checks", side, side, [=](glm::vec2 uv) {
        return (static_cast<int>(uv.x * cells) + static_cast<int>(uv.y * cells)) % 2 == 0 ? color : kWhite;
    });
}

TEST(RepackTextures, ASmallPartOfALargeImageKeepsItsDetail) {
    const Mesh mesh = square(unlit(checks(1024, 128)), {{0.5, 0.25}, {0.55, 0.3}});
    EXPECT_GT(distanceFromSource(build(mesh), mesh), 0.3);
    EXPECT_LT(distanceFromSource(buildWith(mesh, {"repack-textures"}), mesh), judge::kDefaultTolerance);
}

TEST(RepackTextures, GradientsOfAPaletteShrinkToAFewTexelsWithoutBleeding) {
    Mesh mesh = emptyMesh(unlit(paintImage("palette", 512, 512, [](glm::vec2 uv) {
        return static_cast<int>(uv.x * 64) % 2 == 0 ? glm::vec4(uv.y, 0, 0, 1) : glm::vec4(0, 1, uv.y, 1);
    })));
    addBox(mesh, cube(3), {{0.002, 0.1}, {0.014, 0.9}});
    translate(addBox(mesh, cube(3), {{0.018, 0.3}, {0.029, 0.5}}), {8, 0, 0});
    const Asset asset = buildWith(mesh, {"repack-textures"});
    EXPECT_LE(asset.scene().mesh.materials[0].texture->bytes(), 512);
    EXPECT_LT(distanceFromSource(asset, mesh), 0.002);
}

Mesh boxPerImage(const std::vector<std::shared_ptr<SourceImage>>& images, const UvBox& uv) {
    Mesh mesh = emptyMesh();
    for (const auto& image : images) {
        mesh.materials.push_back(unlit(image));
        mesh.materials.back().wraps = uv.high.x > 1 ? Wraps{} : Wraps{Wrap::Clamp, Wrap::Clamp};
        translate(addBox(mesh, cube(3), uv), {8 * mesh.materials.size(), 0, 0});
    }
    return mesh;
}

TEST(RepackTextures, SmallTexturesShareOneLoad) {
    const Mesh mesh =
        boxPerImage({checks(8, 2, kRed), checks(8, 4, kGreen), checks(8, 2, kBlue)}, {{0, 0}, {1, 1}});
    EXPECT_EQ(simulate(buildWith(mesh, {"repack-textures"})).figures.rdp.textureLoads, 1);
}

TEST(ShareTextures, IdenticalImagesAndCompatiblePalettesLoadOnce) {
    const Mesh mesh =
        boxPerImage({checks(16, 4, kRed), checks(16, 8, kGreen), checks(16, 4, kRed)}, {{0, 0}, {2, 2}});
    const rdp::RdpFigures figures = simulate(buildWith(mesh, {"share-images", "share-palettes"})).figures.rdp;
    EXPECT_EQ(figures.textureLoads, 2);
    EXPECT_EQ(figures.paletteLoads, 1);
}

TEST(SplitTextures, MoreBytesGiveMoreDetailAndNoSeams) {
    const Mesh mesh = square(unlit(checks(256, 50)));
    pipeline::Settings settings;
    settings.textureBytes = 16 * 4096;
    const Asset asset = buildWith(mesh, {"split-textures"}, settings);
    EXPECT_EQ(simulate(asset).figures.rdp.textureLoads, 16);
    EXPECT_LT(distanceFromSource(asset, mesh), distanceFromSource(build(mesh), mesh) / 4);
    const Image picture = simulate(asset).picture;
    for (int i = 0; i < 130 * 130; ++i) ASSERT_NE(picture.at(95 + i % 130, 55 + i / 130), judge::kBackground);
}

TEST(KeepInstances, CopiesCostAMatrixEachUnlessMirrored) {
    Mesh mesh = emptyMesh();
    mesh.parts.clear();
    for (int i = 0; i < 6; ++i) {
        const glm::dmat4 moved =
            glm::rotate(glm::translate(glm::dmat4(1), {3.0 * i, 0, 0}), 0.4 * i, {0, 0, 1});
        mesh.parts.push_back({"cone", 0, i == 5 ? glm::scale(moved, {-1, 1, 1}) : moved, {}});
        transformFaces(addLathe(mesh, std::array<glm::vec2, 3>{{{0, 0}, {1, 0}, {0, 2}}}, 24, false),
                       mesh.parts.back().placement);
    }
    pipeline::Settings settings;
    settings.instances = true;
    const Asset asset = buildWith(mesh, {"keep-instances", "drop-hidden-faces", "cull-volume"}, settings);
    EXPECT_EQ(asset.scene().mesh.faces.size(), 2U * 48);
    EXPECT_EQ(simulate(asset).figures.trianglesSubmitted, 6 * 48);
    EXPECT_LT(asset.artifact->size().binary, build(mesh).artifact->size().binary / 2);
}

TEST(FewerVertices, AFlatShadedBoxNeedsEightAndATexturedOneChangesThemInPlace) {
    Mesh mesh = emptyMesh();
    addBox(mesh, cube(5));
    EXPECT_EQ(simulate(buildWith(mesh, {"flat-shading"})).figures.verticesLoaded, 8);
    mesh.materials[0] = unlit(quadrants(8, 8));
    const Asset asset = buildWith(mesh, {"schedule-vertices", "modify-vertices"});
    EXPECT_EQ(simulate(asset).figures.verticesLoaded, 8);
    EXPECT_THAT(listing(asset), HasSubstr("G_MWO_POINT_ST"));
}

TEST(DropRedundantFaces, DropsRepeatsAndSliversButNotTheOtherSide) {
    Mesh mesh = square({});
    mesh.faces.insert(mesh.faces.end(), {mesh.faces[0], mesh.faces[1], mesh.faces[1]});
    turnInsideOut({&mesh.faces[3], 1});
    mesh.faces[4].corners[2] = mesh.faces[4].corners[1];
    EXPECT_EQ(triangles(buildWith(mesh, {"drop-redundant-faces"})), 3U);
}

TEST(DropHiddenFaces, WhatIsInsideASolidGoes) {
    Mesh mesh = emptyMesh();
    addBox(mesh, cube(5));
    addSphere(mesh, 2, 12);
    EXPECT_EQ(triangles(buildWith(mesh, {"drop-hidden-faces"})), 12U);
}

TEST(DropHiddenFaces, WhatShowsThroughGlassOrFromBehindAOneSidedWallStays) {
    Mesh mesh = emptyMesh();
    addBox(mesh, cube(0.05F));
    turnInsideOut(addBox(mesh, cube(0.06F)));
    mesh.materials.emplace_back().layer = Layer::Translucent;
    setColor(addBox(mesh, cube(5)), {1, 1, 1, 0.5});
    EXPECT_EQ(triangles(buildWith(mesh, {"drop-hidden-faces"})), 36U);
}

TEST(DropHiddenFaces, AClosedRoomKeepsItsWallsAndFurnitureAndASmallCavityDoesNot) {
    Mesh mesh = emptyMesh();
    addBox(mesh, {{-3, -3, -3}, {90, 3, 3}});
    turnInsideOut(addBox(mesh, cube(1.5F)));
    translate(addBox(mesh, cube(0.3F)), {0.5, -0.5, 0});
    translate(turnInsideOut(addBox(mesh, cube(0.1F))), {10, 0, 0});
    EXPECT_EQ(triangles(buildWith(mesh, {"drop-hidden-faces"})), 36U);
}

TEST(CullUnseenBacks, AClosedShapeBecomesOneSidedAndASheetAndAFurnishedShellDoNot) {
    const auto twoSidedAfter = [](Mesh mesh) {
        for (Face& face : mesh.faces) face.twoSided = true;
        return std::ranges::count_if(buildWith(mesh, {"cull-unseen-backs"}).scene().mesh.faces,
                                     &Face::twoSided);
    };
    Mesh mesh = square({});
    translate(addBox(mesh, cube(2)), {0, 0, 9});
    EXPECT_EQ(twoSidedAfter(mesh), 2);
    translate(addBox(mesh, cube(0.5F)), {1.2, -1.2, 9});
    EXPECT_EQ(twoSidedAfter(mesh), 2 + 12);
}

TEST(MergeCoplanarFaces, AGridBecomesAQuadUnlessSomethingChangesAcrossIt) {
    Mesh mesh = square(unlit(quadrants(16, 16)));
    for (int round = 0; round < 3; ++round)
        cutEdges(mesh.faces, [](const Face&, const Corner&, const Corner&) { return 0.5F; });
    ASSERT_EQ(mesh.faces.size(), 128U);
    EXPECT_EQ(triangles(buildWith(mesh, {"merge-coplanar-faces"})), 2U);
    for (Face& face : mesh.faces) {
        for (Corner& corner : face.corners) corner.color = corner.position == glm::vec3(0) ? kBlue : kWhite;
    }
    EXPECT_THAT(triangles(buildWith(mesh, {"merge-coplanar-faces"})),
                testing::AllOf(testing::Gt(6U), testing::Lt(40U)));
}

TEST(Culling, ALargeAssetGetsAVolumeAndItsPartsTheirsAndATinyOneNone) {
    Mesh mesh = emptyMesh();
    for (int i = 0; i < 6; ++i) {
        mesh.parts.emplace_back();
        translate(addSphere(mesh, 1, 32), {8 * i, 0, 0});
    }
    const Asset asset = buildWith(mesh, {"schedule-vertices", "cull-volume", "cull-parts"});
    EXPECT_EQ(countOf(listing(asset), "gsSPCullDisplayList"), 7);
    EXPECT_LT(asset.turntable().cost(1200, std::array{kFront}).verticesLoaded, asset.cost.verticesLoaded / 2);
    EXPECT_THAT(listing(build(square({}), settingsFor(Preset::Exact))),
                Not(HasSubstr("gsSPCullDisplayList")));
}

TEST(OrderFaces, OuterOpaquePiecesComeFirstAndOuterTranslucentOnesLast) {
    Mesh mesh = emptyMesh(unlit());
    setColor(addBox(mesh, cube(4)), kRed);
    setColor(addBox(mesh, cube(5)), kBlue);
    EXPECT_LT(buildWith(mesh, {"front-to-back"}).cost.rdp, 0.9 * build(mesh).cost.rdp);

    std::ranges::reverse(mesh.faces);
    mesh.materials[0].layer = Layer::Translucent;
    EXPECT_EQ(simulate(buildWith(mesh, {"order-translucent"})).picture.at(150, 100), (Rgba{0, 0, 255, 255}));
}

/// A slab hangs over the middle of a floor, under a light from straight above.
Image bakedFloor(Material floor) {
    Mesh mesh = emptyMesh(std::move(floor));
    addQuad(mesh, {{{-5, 0, 5}, {5, 0, 5}, {5, 0, -5}, {-5, 0, -5}}});
    mesh.materials.emplace_back();
    addBox(mesh, {{-2, 3, -2}, {2, 3.2, 2}});
    pipeline::Settings settings = settingsFor(Preset::Exact);
    settings.lighting = pipeline::Lighting::Baked;
    settings.lights = {{.color = glm::vec3(0.6F), .direction = {0, 1, 0}}};
    settings.ambient = glm::vec3(0.2F);
    const Asset asset = build(mesh, settings);
    EXPECT_TRUE(std::ranges::none_of(asset.scene().mesh.materials, &Material::lit));
    return simulate(asset, {0, 30}).picture;
}

TEST(BakeLighting, ShadowsFallOnALargeFaceThroughItsCornersOrItsTexture) {
    Material textured;
    textured.image = paintImage("white", 16, 16, [](glm::vec2) { return kWhite; });
    for (const Image& picture : {bakedFloor({}), bakedFloor(textured)}) {
        EXPECT_NEAR(picture.at(160, 139)[0], 51, 14);
        EXPECT_NEAR(picture.at(215, 145)[0], 204, 14);
    }
}

TEST(BakeLighting, CreasesAreDarkerThanOpenGround) {
    Mesh mesh = emptyMesh();
    addQuad(mesh, {{{-5, 0, 5}, {5, 0, 5}, {5, 0, -5}, {-5, 0, -5}}});
    addBox(mesh, {{-5, 0, -5}, {5, 6, -4}});
    pipeline::Settings settings = settingsFor(Preset::Plain);
    settings.lighting = pipeline::Lighting::Baked;
    settings.lights = {{.color = glm::vec3(0), .direction = {0, 1, 0}}};
    settings.ambient = glm::vec3(1);
    const pipeline::Asset asset = build(mesh, settings);
    for (const Face& face : asset.scene().mesh.faces) {
        for (const Corner& corner : face.corners) {
            if (normalOf(face).y < 0.9F || corner.position.y > 0) continue;
            EXPECT_TRUE(corner.position.z < 0 || corner.color.r > 0.9F);
            EXPECT_TRUE(corner.position.z > -380 || std::abs(corner.position.x) > 400 ||
                        corner.color.r < 0.85F);
        }
    }
}

}  // namespace
}  // namespace n64opt::test
