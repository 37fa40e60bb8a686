#include <gmock/gmock.h>

#include "formats/write/png.h"
#include "lib/base/error.h"
#include "lib/scene/geometry.h"
#include "tests/support/assets.h"
#include "tests/support/fuzz_targets.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using testing::HasSubstr;

TEST(Md3, IsTurnedUprightAndFindsItsImageOrItsShaderInItsGame) {
    const Workspace game;
    const Path model = game.write("models/props/sign.md3", smallMd3("Models\\Props\\Paint.tga"));
    EXPECT_THAT([&] { static_cast<void>(formats::readModel(model)); },
                testing::ThrowsMessage<Error>(HasSubstr("models/props/paint.tga")));

    game.write("models/props/paint.png", formats::encodePng(quadrants(4, 4)->image));
    Mesh mesh = formats::readModel(model).source.mesh;
    ASSERT_EQ(mesh.faces.size(), 1U);
    EXPECT_EQ(boundsOf(mesh).low, glm::vec3(0, 0, -2));
    EXPECT_EQ(normalOf(mesh.faces[0]), glm::vec3(0, 1, 0));
    EXPECT_GT(mesh.faces[0].corners[0].normal.y, 0.99F);
    EXPECT_TRUE(mesh.materials[0].lit() && mesh.materials[0].image && !mesh.faces[0].twoSided);

    game.write("models/props/sign_default.skin", "tag_head,\r\nBody,glow\r\n");
    game.write("scripts/a.shader", "glow { cull none { map /models/props/paint.png } }");
    mesh = formats::readModel(model).source.mesh;
    EXPECT_TRUE(!mesh.materials[0].lit() && mesh.faces[0].twoSided);
    EXPECT_THAT(formats::readModel(model).diagnostics.warnings, testing::IsEmpty());
}

TEST(Md3, APlayersThreeFilesAreJoinedAtTheirTags) {
    const Workspace folder;
    for (const char* part : {"lower.md3", "upper.md3", "head.md3"}) folder.write(part, smallMd3(""));
    const Mesh mesh = formats::readModel(folder / "head.md3").source.mesh;
    ASSERT_EQ(mesh.faces.size(), 3U);
    EXPECT_EQ(boundsOf(mesh.faces[1]).low, glm::vec3(0, 1, -2));
}

TEST(Md3, APlayerInOpenArenasArchivesStands) {
    if (!std::filesystem::exists(kOpenArena)) GTEST_SKIP() << "needs OpenArena";
    const Source scene = formats::readModel("models/players/tony/head.md3", std::array{kOpenArena}).source;
    const glm::vec3 size = boundsOf(scene.mesh).size();
    EXPECT_GT(size.y, 1.3F * std::max(size.x, size.z));
    EXPECT_EQ(describe(pipeline::buildAsset(scene, settingsFor(pipeline::Preset::Plain)).cost.problems), "");
}

}  // namespace
}  // namespace n64opt::test
