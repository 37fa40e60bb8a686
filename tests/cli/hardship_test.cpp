// Damaged, huge and oddly saved inputs, and a machine that fails.
#include <gmock/gmock.h>

#include "formats/json.h"
#include "formats/write/png.h"
#include "sample_data/generator/glb_writer.h"
#include "tests/support/assets.h"
#include "tests/support/game.h"

namespace n64opt::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Hardship : public testing::Test, public GameFolder {
protected:
    /// `limits` are commands for the shell that it runs in.
    [[nodiscard]] Ran under(const std::string& limits, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"bash", "-c", limits + "; exec \"$0\" \"$@\"", programPath()});
        return run(arguments);
    }

    /// With a gigabyte, and a minute of CPU time.
    void expectRefused(const std::string& input, const std::string& cause) const {
        const Ran ran =
            under(kSanitized ? ":" : "ulimit -v 1000000 -t 60", {"build", input, "-o", "out", "-j", "2"});
        EXPECT_EQ(ran.exitCode, 3) << input;
        EXPECT_THAT(ran.err, testing::AllOf(HasSubstr(input), HasSubstr(cause)));
    }

    [[nodiscard]] std::size_t filesIn(const Path& folder) const {
        return std::distance(fs::directory_iterator(*this / folder), {});
    }
};

TEST_F(Hardship, InputsPastALimitAreRefusedInLittleMemoryAndTime) {
    fs::resize_file(write("huge.obj", ""), std::uintmax_t{5} << 30U);
    expectRefused("huge.obj", "the limit is 1024 MB");

    addSign("sign");
    Bytes png = formats::encodePng(Image(1, 1));
    storeBig(&png[16], 20000);
    storeBig(&png[20], 10000);
    write("art/sign.png", png);
    expectRefused("art/sign.obj", "the limit is 16384");

    write("deep.gltf", R"({"asset": {"version": "2.0"}, "extras": )" + std::string(500000, '[') +
                           std::string(500000, ']') + "}");
    expectRefused("deep.gltf", "nests more than 1000");

    // An accessor with no buffer is all zeros, however long it is.
    write(
        "many.gltf",
        R"({"asset": {"version": "2.0"}, "accessors": [{"componentType": 5126, "count": 2100000000, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}]})");
    expectRefused("many.gltf", "limit");

    write("pointer.glb", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    expectRefused("pointer.glb", "Git LFS pointer");
    write("wide.obj", std::string("\xFF\xFEv\0 \0", 6));
    expectRefused("wide.obj", "UTF-16");
}

TEST_F(Hardship, AnArchiveThatExpandsPastTheLimitIsRefused) {
    if (!isInstalled("python3")) GTEST_SKIP() << "needs Python";
    fs::create_directory(*this / "game");
    mustRun({"python3", "-c",
             "import zipfile; zipfile.ZipFile('game/a.pk3', 'w', 8, compresslevel=1).writestr('maps/a.bsp', "
             "bytes(257 << 20))"});
    const Ran ran = under(kSanitized ? ":" : "ulimit -v 1000000 -t 60",
                          {"build", "maps/a.bsp", "--game-dir", "game", "-o", "out"});
    EXPECT_THAT(ran.err, HasSubstr("the limit is 256 MB"));
}

TEST_F(Hardship, FilesThatAreBrokenOnPurposeDoNotStopTheOthers) {
    const Path broken = "/usr/share/assimp/models/invalid";
    if (!fs::exists(broken) || kSanitized) GTEST_SKIP() << "needs assimp-testmodels, and a limit on memory";
    addSign("sign");
    const Ran ran = n64opt({"build", broken / "OutOfMemory.off", broken / "malformed.obj", broken / "empty.x",
                            "art", "-o", "out", "--preset", "plain"});
    EXPECT_EQ(ran.exitCode, 3);
    EXPECT_EQ(countOf(ran.err, "error: " + broken.string()), 3) << ran.err;
    EXPECT_TRUE(fs::exists(*this / "out/sign.c"));
}

TEST_F(Hardship, AFullDiskOrAFolderThatCannotBeWrittenLeavesEarlierOutputsWhole) {
    addBall("ball", 20);
    const std::vector<std::string> build{"build", "art", "-o", "out", "--preset", "plain", "--no-cache"};
    ASSERT_EQ(n64opt(build).exitCode, 0);
    fs::copy(*this / "out", *this / "before");
    addBall("ball", 1000);
    // The binary fits in this, and the C does not.
    const Ran ran = under("ulimit -f 30", build);
    EXPECT_EQ(ran.exitCode, 3);
    EXPECT_THAT(ran.err, HasSubstr("out/ball.c: cannot be written"));
    EXPECT_EQ(run({"diff", "-r", "out", "before"}).exitCode, 0);
    EXPECT_THAT(n64opt({"build", "art", "-o", "/proc/out", "--preset", "plain"}).err,
                HasSubstr("cannot be written"));
    EXPECT_EQ(under("exec >/dev/full", {"check", "art", "--preset", "plain", "--no-cache"}).exitCode, 3);
}

TEST_F(Hardship, AnInterruptLeavesEachAssetWholeAndNoTemporaryFile) {
    for (int i = 0; i < 60; ++i) addBall("ball" + std::to_string(i), 2000);
    // It is sent as soon as a file has been begun, and again until the program has ended.
    const Ran ran =
        under(R"((until [ -d out ]; do :; done; while kill -TERM $$; do :; done) 2>/dev/null & :)",
              {"build", "art", "-o", "out", "--preset", "plain", "--no-cache"});
    EXPECT_NE(ran.exitCode, 0);
    // Each asset has four files. The one that had been begun is finished, and most are not begun.
    EXPECT_THAT(filesIn("out"), testing::AllOf(testing::Ge(4U), testing::Lt(4U * 60)));
    EXPECT_EQ(filesIn("out") % 4, 0U);
    for (const fs::directory_entry& entry : fs::directory_iterator(*this / "out"))
        EXPECT_NE(entry.path().extension(), ".tmp");
}

TEST_F(Hardship, FilesAsPeopleSaveThemGiveTheSameBinary) {
    addSign("sign");
    write(
        "n64opt.json",
        R"({"format": 1, "inputs": ["art"], "assets": [{"match": "art/sign.*", "scale": 7, "preset": "plain"}]})");
    ASSERT_EQ(n64opt({"build", "-o", "clean"}).exitCode, 0);

    // The files' accents are stored as macOS stores them, and those in the text as Windows does.
    const std::string mark = "\xEF\xBB\xBF";
    fs::create_directory(*this / "Mes E\u0301tudes");
    fs::copy(*this / "art/sign.png", *this / "Mes E\u0301tudes/Cafe\u0301 Wall.PNG");
    write("Mes E\u0301tudes/Cafe\u0301.MTL", mark + "newmtl paint\r\nmap_Kd .\\CAF\u00C9 wall.png\r\n");
    write("Mes E\u0301tudes/SIGN.OBJ", mark +
                                           "mtllib caf\u00E9.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nvt 0 "
                                           "0\r\nvt 1 0\r\nvt 0 1\r\nusemtl paint\r\nf 1/1 2/2 3/3\r\n");
    write("n64opt.json",
          mark +
              "{\"format\": 1,\r\n\"inputs\": [\"mes \u00E9tudes\\\\\"],\r\n\"assets\": [{\"match\": \"mes "
              "\u00E9tudes\\\\sign.*\", \"scale\": 7, \"preset\": \"plain\"}]}\r\n");
    const Ran ran = n64opt({"build", "-o", "odd"});
    ASSERT_EQ(ran.exitCode, 0) << ran.err;
    EXPECT_EQ(text("odd/SIGN.bin"), text("clean/sign.bin"));
}

TEST_F(Hardship, NamesInAModelReachNeitherTheDiskNorTheCode) {
    const std::string name = "../../x*/ int evil; /*\n#define";
    Mesh mesh = square(unlit(std::make_shared<SourceImage>(SourceImage{name, quadrants(4, 4)->image, {}})));
    mesh.materials[0].name = mesh.parts[0].name = name;
    write("art/a.glb", writeGlb(mesh));
    write(
        "n64opt.json",
        R"({"format": 1, "assets": [{"match": "*", "materials": [{"match": "*", "texture_segment": 8}]}]})");
    ASSERT_EQ(n64opt({"build", "art", "-o", "deep/er/out", "--preset", "plain"}).exitCode, 0);
    EXPECT_EQ(filesIn("deep") + filesIn("deep/er") + filesIn("deep/er/out"), 6U);
    EXPECT_THAT(text("deep/er/out/a.c") + text("deep/er/out/a.h"), testing::Not(HasSubstr("evil;")));
}

TEST_F(Hardship, AScanTooLargeForAConsoleIsThinnedOutOnRequest) {
    addBall("scan", 500000);
    EXPECT_THAT(n64opt({"build", "art", "-o", "out", "--preset", "plain"}).err, HasSubstr("--max-pixels"));
    write(
        "n64opt.json",
        R"({"format": 1, "assets": [{"match": "*", "preset": "plain", "fit": true, "budget": {"triangles": 300}}]})");
    ASSERT_EQ(n64opt({"build", "art", "-o", "out"}).exitCode, 0);
    EXPECT_LE(formats::Json::parse(text("out/scan.json"))["lods"][0]["triangles"], 300);
}

TEST_F(Hardship, AnAssetWhoseSymbolClashesKeepsItsEarlierOutputs) {
    // Both have a ball_opaque_dl.
    addBall("ball_opaque", 20);
    const std::vector<std::string> build{"build", "art", "-o", "out", "--preset", "plain"};
    ASSERT_EQ(n64opt(build).exitCode, 0);
    const std::string before = text("out/ball_opaque.c");

    addBall("ball", 20);
    addBall("ball_opaque", 200);
    const Ran ran = n64opt(build);
    EXPECT_EQ(ran.exitCode, 3);
    EXPECT_THAT(ran.err, HasSubstr("ball_opaque.glb: makes the symbol ball_opaque_dl, as art/ball.glb does"));
    EXPECT_TRUE(text("out/ball_opaque.c") == before);
    EXPECT_TRUE(fs::exists(*this / "out/ball.c"));
}

}  // namespace
}  // namespace n64opt::test
