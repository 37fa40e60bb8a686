// Random meshes and materials through each pass: the picture holds and the list is legal.
#include "tests/support/property.h"

#include <glm/ext/matrix_transform.hpp>

#include "lib/passes/mesh/legalize.h"
#include "lib/pipeline/mesh_passes.h"
#include "lib/scene/cut_edges.h"
#include "lib/scene/geometry.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"

namespace n64opt::test {
namespace {

float anyShare() {
    return static_cast<float>(anyIn(0, 100)) / 100;
}
glm::vec4 anyColor() {
    return {anyShare(), anyShare(), anyShare(), 1};
}

Material anyMaterial() {
    Material material;
    material.shading = anyIn(0, 1) == 0 ? Shading::Lit : Shading::Unlit;
    material.layer = std::array{Layer::Opaque, Layer::Opaque, Layer::Opaque, Layer::Cutout,
                                Layer::Translucent}[anyIn(0, 4)];
    material.wraps = {static_cast<Wrap>(anyIn(0, 2)), static_cast<Wrap>(anyIn(0, 2))};
    const int kind = anyIn(0, 3);
    if (kind == 0) return material;
    const std::array colors{anyColor(), anyColor(), anyColor() * glm::vec4(1, 1, 1, anyIn(0, 1))};
    material.image = paintImage("any", anyIn(4, 140), anyIn(4, 140), [&](glm::vec2 uv) {
        const glm::vec4 swatch = colors[kind == 1 ? 0 : static_cast<std::size_t>(uv.x * 3)];
        return kind == 3 ? swatch * glm::vec4(glm::vec3(1 - uv.y / 2), 1) : swatch;
    });
    return material;
}

/// Boxes, balls and sheets that sink into each other, some of them repeated.
Mesh anyMesh() {
    Mesh mesh;
    for (int shape = anyIn(1, 5); shape > 0; --shape) {
        Mesh piece = emptyMesh();
        const glm::vec2 low(anyShare(), anyShare());
        const UvBox uv{low, low + glm::vec2(anyShare(), anyShare()) * (anyIn(0, 2) == 0 ? 2.0F : 0.3F)};
        const int kind = anyIn(0, 2);
        if (kind == 0) addBox(piece, {glm::vec3(-1), glm::vec3(anyShare(), anyShare(), anyShare())}, uv);
        if (kind == 1) addSphere(piece, 0.5F + anyShare(), anyIn(4, 20));
        if (kind == 2) addQuad(piece, {{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}}, uv);
        if (anyIn(0, 2) == 0)
            cutEdges(piece.faces, [](const Face&, const Corner&, const Corner&) { return 0.5F; });
        if (anyIn(0, 3) == 0) piece.faces.push_back(piece.faces[0]);

        if (mesh.materials.empty() || anyIn(0, 2) != 0) mesh.materials.push_back(anyMaterial());

        const bool translucent = mesh.materials.back().layer == Layer::Translucent;
        setColor(piece.faces,
                 (anyIn(0, 1) == 0 ? kWhite : anyColor()) * glm::vec4(1, 1, 1, translucent ? 0.6F : 1));
        const bool twoSided = anyIn(0, 2) == 0 && !translucent;
        for (int copy = anyIn(1, translucent ? 1 : 2); copy > 0; --copy) {
            const glm::dmat4 placement =
                glm::rotate(glm::translate(glm::dmat4(1), glm::dvec3(anyColor()) * 2.0), anyShare() * 6.0,
                            glm::dvec3(anyColor()) + 0.1);
            mesh.parts.push_back({"part", shape, placement, {}});
            for (Face face : piece.faces) {
                face = {face.corners, static_cast<std::uint32_t>(mesh.materials.size() - 1),
                        static_cast<std::uint32_t>(mesh.parts.size() - 1), twoSided};
                transformFaces({&mesh.faces.emplace_back(face), 1}, placement);
            }
        }
        // Translucent shapes that cut through each other have no right order, and so no picture to hold.
        if (translucent) mesh.materials.emplace_back();
        if (std::ranges::count(mesh.materials, Layer::Translucent, &Material::layer) > 1)
            mesh.materials[mesh.materials.size() - 2].layer = Layer::Opaque;
    }
    return mesh;
}

/// Balls inside each other, which do have a right order, in any order.
Mesh anyNestedGlass() {
    Mesh mesh = emptyMesh();
    mesh.materials[0].layer = Layer::Translucent;
    const std::array radii{0.4F, 0.7F, 1.0F};
    const int first = anyIn(0, 2);
    for (int ball = 0; ball < 3; ++ball) {
        const std::size_t before = mesh.faces.size();
        addSphere(mesh, radii[(first + ball) % 3], anyIn(6, 12));
        setColor(std::span(mesh.faces).subspan(before), anyColor() * glm::vec4(1, 1, 1, 0.6F));
    }
    return mesh;
}

/// Chance alone seldom gives these two passes anything to do.
Mesh anyMeshFor(std::string_view pass) {
    if (pass == "order-translucent") return anyNestedGlass();
    Mesh mesh = anyMesh();
    if (pass == "share-images" && mesh.materials[0].image) {
        for (Material& material : mesh.materials)
            material.image = std::make_shared<SourceImage>(*mesh.materials[0].image);
    }
    return mesh;
}

constexpr double kSlack = 0.01;

class EachPass : public testing::TestWithParam<std::size_t> {};

TEST_P(EachPass, KeepsThePictureAndALegalListWhetherOrNotItPays) {
    int changes = 0;
    checkProperty(20, [&] {
        const auto& pass = pipeline::meshPasses()[GetParam()];
        const Mesh source = anyMeshFor(pass.name);
        pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
        settings.target = anyIn(0, 2) == 0 ? "f3dex3" : "f3dex2";
        pipeline::Asset asset = build(source, settings);
        const double before = distanceFromSource(asset, source);

        settings.instances = true;
        settings.textureBytes = 16384;
        Mesh& mesh = sceneOf(asset).mesh;
        mesh.plan.scheduleVertices = pass.name != "schedule-vertices" && anyIn(0, 1) == 0;
        pipeline::compileAndPrice(asset);
        const Image picture = asset.turntable().picture(100, {30, 20}, 1);
        pipeline::MeshWork work{.mesh = mesh,
                                .use = pipeline::MeshUse::StillModel,
                                .bounds = asset.scene().bounds,
                                .metre = pipeline::kModelScale};
        const pipeline::Progress progress = [](const pipeline::Step&) {};
        const Bytes unchanged = binaryOf(asset);
        const bool claimed = pass.run(work, {settings, *asset.target, asset.diagnostics, asset.explanation,
                                             progress, anyIn(0, pass.variants - 1)});
        // Only a mesh that shows nothing may lose all its faces, which the runner then does not keep.
        if (mesh.faces.empty()) {
            RC_ASSERT(judge::compare(picture, Image(picture.width, picture.height, judge::kBackground),
                                     judge::kBackground)
                          .covered == 0);
            return;
        }
        passes::legalize(mesh, {});
        pipeline::compileAndPrice(asset);

        RC_ASSERT(describe(asset.turntable().cost(100).problems).empty());
        RC_ASSERT(distanceFromSource(asset, source) <= before + kSlack);
        const bool changed = binaryOf(asset) != unchanged;
        RC_ASSERT(claimed || !changed);
        changes += changed ? 1 : 0;
    });
    EXPECT_GT(changes, 0) << "the pass never did anything";
}

INSTANTIATE_TEST_SUITE_P(Passes, EachPass, testing::Range(std::size_t{0}, pipeline::meshPasses().size()),
                         [](const auto& info) {
                             return identifierOf(pipeline::meshPasses()[info.param].name);
                         });

TEST(AllPasses, KeepThePictureAndNeverCostMoreThanPlain) {
    checkProperty(25, [] {
        const Mesh source = anyMesh();
        const pipeline::Asset plain = build(source);
        const pipeline::Asset exact = build(source, settingsFor(pipeline::Preset::Exact));
        RC_ASSERT(describe(exact.cost.problems).empty());
        RC_ASSERT(distanceFromSource(exact, source) <= distanceFromSource(plain, source) + kSlack);
        RC_ASSERT(exact.cost.rsp <= plain.cost.rsp * 1.01);
        RC_ASSERT(exact.cost.rdp <= plain.cost.rdp * 1.01);
    });
}

}  // namespace
}  // namespace n64opt::test
