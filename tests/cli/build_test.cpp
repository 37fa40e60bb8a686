#include <gmock/gmock.h>

#include "formats/json.h"
#include "formats/read/images.h"
#include "formats/read/model.h"
#include "sample_data/generator/samples.h"
#include "tests/support/assets.h"
#include "tests/support/workspace.h"

namespace n64opt::test {
namespace {

namespace fs = std::filesystem;
using formats::Json;
using testing::HasSubstr;

constexpr const char* kTriangleObj = "v 0 0 0\nv 10 0 0\nv 0 10 0\nf 1 2 3\n";

class Cli : public testing::Test, public Workspace {
protected:
    const std::string crate = sourceDir() / "sample_data/crate.glb";

    [[nodiscard]] Json jsonOf(const std::vector<std::string>& arguments, int exitCode = 0) const {
        const Ran ran = n64opt(arguments);
        EXPECT_EQ(ran.exitCode, exitCode) << ran.err;
        return Json::parse(ran.out);
    }
};

TEST_F(Cli, BuildWritesFourFilesAndALine) {
    const Ran ran = n64opt({"build", crate, "-o", "out", "--preset", "plain"});
    ASSERT_EQ(ran.exitCode, 0) << ran.err;
    EXPECT_THAT(ran.out, testing::ContainsRegex("crate +204 "));
    EXPECT_THAT(text("out/crate.h"), HasSubstr("extern Gfx crate_dl[];"));
    EXPECT_THAT(text("out/crate.c"), HasSubstr("gsSP2Triangles("));
    const Json manifest = Json::parse(text("out/crate.json"));
    EXPECT_EQ(manifest["bytes"], text("out/crate.bin").size());
    EXPECT_EQ(manifest["source_to_model"][0], 100);
    EXPECT_EQ(manifest["lods"],
              Json::array({{{"entry", manifest["entry"]}, {"triangles", 204}, {"max_pixels", nullptr}}}));
}

TEST_F(Cli, SimulatePicksLodsAsTheManifestSaysAndTheRuntimeIsWritten) {
    ASSERT_EQ(n64opt({"build", crate, "-o", "out", "--runtime", "--impostor-pixels", "20"}).exitCode, 0);
    EXPECT_EQ(text("out/n64opt_runtime.c"), text(sourceDir() / "lib/runtime/n64opt_runtime.c"));
    EXPECT_THAT(text("out/crate.h"), HasSubstr("extern Gfx crate_lod_dl[];"));
    const Json levels = Json::parse(text("out/crate.json"))["lods"];
    ASSERT_TRUE(levels.back().contains("impostor"));
    const Json standard = jsonOf({"simulate", "out/crate.json", "--json"});
    for (const Json& view : standard["views"]) {
        const auto allowed = [&](const Json& level) {
            return level["max_pixels"].is_null() || level["max_pixels"] >= view["pixels"];
        };
        EXPECT_EQ(view["lod"], std::count_if(levels.begin(), levels.end(), allowed) - 1);
    }
    EXPECT_EQ(jsonOf({"simulate", "out/crate.json", "--json", "--pixels", "12", "--lod", "0"})["lod"], 0);
    EXPECT_EQ(n64opt({"build", crate, "-o", "out", "--camera-near", "50000"}).exitCode, 2);
}

TEST_F(Cli, ABadFileIsNamedTheOthersAreBuiltAndEarlierOutputsStay) {
    write("good.obj", kTriangleObj);
    write("bad.glb", "glTF\2");
    write("lfs.fbx", "version https://git-lfs.github.com/spec/v1\n");
    write("out/bad.c", "earlier");
    const Ran ran = n64opt({"build", "bad.glb", "lfs.fbx", "absent.obj", "good.obj", "-o", "out"});
    EXPECT_EQ(ran.exitCode, 3);
    EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("bad.glb: "), HasSubstr("lfs.fbx: is a Git LFS pointer"),
                                        HasSubstr("absent.obj: cannot be read")));
    EXPECT_TRUE(fs::exists(*this / "out/good.c"));
    EXPECT_EQ(text("out/bad.c"), "earlier");
}

TEST_F(Cli, AnAssetsFilesAreReplacedTogetherOrNotAtAll) {
    write("good.obj", kTriangleObj);
    write("out/good.c", "earlier");
    fs::create_directories(*this / "out/good.json");
    EXPECT_EQ(n64opt({"build", "good.obj", "-o", "out"}).exitCode, 3);
    EXPECT_EQ(text("out/good.c"), "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(*this / "out"), {}), 2);
}

TEST_F(Cli, AnOutputNeverOverwritesAnInput) {
    const std::vector<float> positions{0, 0, 0, 1, 0, 0, 0, 1, 0};
    write("model.bin", ByteView(reinterpret_cast<const std::uint8_t*>(positions.data()), 36));
    write(
        "model.gltf",
        R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "model.bin", "byteLength": 36}]})");
    EXPECT_THAT(n64opt({"build", "model.gltf", "-o", "."}).err,
                HasSubstr("would overwrite a file that it reads"));
    EXPECT_EQ(text("model.bin").size(), 36U);
}

TEST_F(Cli, TwoInputsWithOneSymbolAreAnError) {
    write("art/a-b.obj", kTriangleObj);
    write("art/more/a b.obj", kTriangleObj);
    const Ran ran = n64opt({"build", "art", "-o", "out"});
    EXPECT_EQ(ran.exitCode, 3);
    EXPECT_THAT(ran.err, HasSubstr("same files or symbols"));
}

TEST_F(Cli, TheBytesDoNotDependOnThreadsAndUnchangedFilesKeepTheirTime) {
    const std::string samples = sourceDir() / "sample_data";
    ASSERT_EQ(n64opt({"build", samples, "-o", "out", "-j", "1"}).exitCode, 0);
    const auto longAgo = fs::last_write_time(*this / "out/palm.c") - std::chrono::hours(1);
    for (const fs::directory_entry& entry : fs::directory_iterator(*this / "out"))
        fs::last_write_time(entry, longAgo);
    ASSERT_EQ(n64opt({"build", samples, "-o", "out", "-j", "4"}).exitCode, 0);
    for (const fs::directory_entry& entry : fs::directory_iterator(*this / "out"))
        EXPECT_EQ(fs::last_write_time(entry), longAgo) << entry.path();
}

TEST_F(Cli, ADepfileListsWhatWasReadInMakesSpelling) {
    write("my $#.obj", std::string("mtllib paint.mtl\nusemtl red\n") + kTriangleObj);
    write("paint.mtl", "newmtl red\nKd 1 0 0\n");
    ASSERT_EQ(n64opt({"build", "my $#.obj", "-o", "out", "--depfile", "out/deps.d"}).exitCode, 0);
    EXPECT_THAT(text("out/deps.d"),
                testing::AllOf(testing::StartsWith("out/my\\ $$\\#.bin "), HasSubstr("\n  paint.mtl\n"),
                               HasSubstr("\npaint.mtl:\n")));
}

TEST_F(Cli, BadUsageIsExitTwo) {
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{},
                                               {"build", crate},
                                               {"build", crate, "-o", "out", "--preset", "best"},
                                               {"build", crate, "-o", "out", "--scale", "nan"},
                                               {"simulate", "x.bin"},
                                               {"simulate", "x.json", "--eye", "1,2,3"},
                                               {"simulate", "x.bin", "--frame", "--pixels", "9"}}) {
        EXPECT_EQ(n64opt(arguments).exitCode, 2) << testing::PrintToString(arguments);
    }
    EXPECT_THAT(n64opt({"--version"}).out, HasSubstr("meshoptimizer"));
}

TEST_F(Cli, AManifestAnEntryAndAWrittenFrameAreTheSameDrawing) {
    ASSERT_EQ(n64opt({"build", crate, "-o", ".", "--preset", "plain"}).exitCode, 0);
    const Json own = jsonOf({"simulate", "crate.json", "--pixels", "150", "--yaw", "-40", "--json", "--png",
                             "own.png", "--write-frame", "frame.bin"});
    const Json entry =
        jsonOf({"simulate", "crate.bin", "--entry", Json::parse(text("crate.json"))["entry"].dump(),
                "--pixels", "150", "--yaw", "-40", "--json"});
    const Json frame = jsonOf({"simulate", "frame.bin", "--frame", "--json", "--png", "frame.png"});

    EXPECT_EQ(own["pixels"], 150);
    EXPECT_EQ(own["triangles"]["submitted"], 204);
    EXPECT_EQ(own["materials"].size(), 2U);
    EXPECT_EQ(own["rsp"]["cycles"], entry["rsp"]["cycles"]);
    EXPECT_EQ(own["rdp"]["pixels"], frame["rdp"]["pixels"]);
    EXPECT_GT(frame["rdp"]["cycles"].get<int>(), own["rdp"]["cycles"].get<int>() + 38400);  // The two clears.
    EXPECT_EQ(text("own.png"), text("frame.png"));
    EXPECT_EQ(jsonOf({"simulate", "crate.json", "--json"})["views"].size(), 40U);
    EXPECT_EQ(n64opt({"simulate", "crate.json", "--lod", "9"}).exitCode, 2);
}

TEST_F(Cli, AnEyeIsInTheSourcesUnitsAndAMagentaModelGetsAnotherBackground) {
    write("paint.mtl", "newmtl loud\nKd 1 0 1\n");
    write("sail.obj", std::string("mtllib paint.mtl\nusemtl loud\n") + kTriangleObj);
    ASSERT_EQ(n64opt({"build", "sail.obj", "-o", ".", "--lighting", "none"}).exitCode, 0);
    ASSERT_EQ(n64opt({"simulate", "sail.json", "--eye", "0,0,20", "--target", "0,0,0", "--fov", "90", "--png",
                      "eye.png", "--supersample", "2"})
                  .exitCode,
              0);
    const Image picture = formats::decodeImage(formats::readFile(*this / "eye.png"), "")->image;
    ASSERT_EQ(picture.width, 320);
    EXPECT_NE(picture.at(0, 0), judge::kBackground);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(picture.pixels, judge::kBackground)), 60.0 * 60 / 2,
                90);
}

TEST_F(Cli, AnIllegalListStillGetsItsFiguresAndPicture) {
    write("list.bin", Bytes{5, 0, 2, 4, 0, 0, 0, 0, 0xDF, 0, 0, 0, 0, 0, 0, 0});
    const Json result =
        jsonOf({"simulate", "list.bin", "--entry", "0", "--pixels", "100", "--json", "--png", "list.png"}, 1);
    EXPECT_EQ(result["problems"][0]["command"], "gsSP1Triangle(0, 1, 2, 0)");
    EXPECT_TRUE(fs::exists(*this / "list.png"));
}

TEST_F(Cli, DumpPrintsTheSameCommandsWithOrWithoutAManifest) {
    ASSERT_EQ(n64opt({"build", crate, "-o", ".", "--preset", "plain"}).exitCode, 0);
    const std::string named = n64opt({"dump", "crate.json"}).out;
    EXPECT_THAT(named, testing::StartsWith("crate_dl:\n"));
    EXPECT_EQ(countOf(named, "gsSP2Triangles"), countOf(text("crate.c"), "gsSP2Triangles"));
    EXPECT_THAT(n64opt({"dump", "crate.bin"}).out, HasSubstr(named.substr(named.find('\n'))));
}

TEST(SampleData, IsWhatItsGeneratorMakes) {
    for (const auto& [name, mesh] : samples::all()) {
        const Mesh stored = formats::readModel(sourceDir() / "sample_data" / (name + ".glb")).source.mesh;
        EXPECT_LT(difference(build(stored).turntable(), build(mesh).turntable(), 100).share(), 0.001) << name;
    }
}

}  // namespace
}  // namespace n64opt::test
