#include "tests/support/prop_scene.h"

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "formats/read/model.h"
#include "formats/write/embedded.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/console.h"
#include "tests/support/f3dex.h"
#include "tests/support/mips_level.h"

namespace n64opt::test {
namespace {

constexpr std::uint32_t kProps = 300;

std::string floatsOf(const float* first, std::size_t count) {
    return fmt::format("{{{:a}}}", fmt::join(std::span(first, count), ","));
}

std::string byteArray(const std::string& name, ByteView bytes) {
    return fmt::format("static unsigned char {}[] __attribute__((aligned(8))) = {{{}}};\n", name,
                       fmt::join(bytes, ","));
}

}  // namespace

PropScene::PropScene() {
    pipeline::Settings settings;
    settings.lod.impostorPixels = 16;
    for (const char* name : {"crate.glb", "palm.glb", "lighthouse.glb"}) {
        assets_.push_back(
            pipeline::buildAsset(formats::readModel(sourceDir() / "sample_data" / name).source, settings));
        offsets_.push_back(static_cast<std::uint32_t>(memory_.size()));
        const Bytes binary = binaryOf(assets_.back());
        memory_.insert(memory_.end(), binary.begin(), binary.end());
        memory_.resize(roundUp(memory_.size(), 64));
    }
    offsets_.push_back(static_cast<std::uint32_t>(memory_.size()));
    const glm::dmat4 toStage = f3dex::modelViewOf({camera});
    for (std::uint32_t i = 0; i < kProps; ++i) {
        // Evenly over a wedge of ground that is a little wider than the view.
        const auto turn = static_cast<float>(i);
        const float distance = 1500 + 20000 * std::pow((turn + 0.5F) / kProps, 0.8F);
        const glm::vec3 place(distance * 1.4F * (std::fmod(turn * 0.618034F, 1.0F) - 0.5F), 0, -distance);
        const Prop& prop =
            props_.emplace_back(Prop{i % 30 == 7 ? 2 : i % 2, glm::rotate(glm::translate(glm::mat4(1), place),
                                                                          turn * 2.4F, {0, 1, 0})});
        gbi::Matrix::from(toStage * glm::dmat4(prop.transform)).appendTo(memory_);
    }
}

std::uint32_t PropScene::matrixAddress(std::size_t prop) const {
    return f3dex::Frame::kAssetAddress + offsets_.back() +
           static_cast<std::uint32_t>(prop) * gbi::Matrix::kBytes;
}

N64optAsset PropScene::runtimeAsset(std::size_t asset) const {
    const targets::RuntimeOffsets tables =
        assets_[asset].artifact->layout().runtime.value_or(targets::RuntimeOffsets{});
    return {&memory_[offsets_[asset] + tables.table], &memory_[offsets_[asset] + tables.calls],
            f3dex::Frame::kAssetAddress + offsets_[asset]};
}

PropScene::Drawn PropScene::draw(bool lods) const {
    const std::array assets{runtimeAsset(0), runtimeAsset(1), runtimeAsset(2)};
    std::vector<N64optInstance> instances(kProps);
    for (std::size_t i = 0; i < kProps; ++i) {
        instances[i] = {
            &assets[props_[i].asset], {}, matrixAddress(i), static_cast<std::uint8_t>(lods ? 0 : 1), 0, 0};
        for (int cell = 0; cell < 16; ++cell)
            instances[i].transform[cell / 4][cell % 4] = props_[i].transform[cell / 4][cell % 4];
    }
    const N64optCamera seenFrom = f3dex::runtimeCamera(camera);
    std::vector<N64optScratch> scratch(kProps);
    Drawn drawn{Bytes(std::size_t{8} * N64OPT_MOST_COMMANDS(kProps)), {}};
    drawn.result = n64opt_draw(&seenFrom, instances.data(), kProps, scratch.data(), drawn.list.data(),
                               N64OPT_MOST_COMMANDS(kProps));
    drawn.list.resize(drawn.result.bytes);
    return drawn;
}

rdp::Result PropScene::simulate(bool lods) const {
    Bytes memory = memory_;
    const Bytes list = draw(lods).list;
    memory.insert(memory.end(), list.begin(), list.end());
    const f3dex::Frame frame({memory, &gbi::kF3dex2}, {camera}, static_cast<std::uint32_t>(memory_.size()));
    f3dex::Task task = frame.task();
    task.measured = {};
    return f3dex::simulate(task);
}

std::vector<std::string> PropScene::writeSources(const Workspace& workspace, bool asBinaries) const {
    std::vector<std::string> files{"scene.c", "n64opt_runtime.c"};
    for (const auto& [name, source] : formats::runtimeSources()) workspace.write(name, source);
    std::string text = "#include <ultra64.h>\n#include \"n64opt_runtime.h\"\n";
    text += asBinaries ? byteArray("memory", memory_)
                       : byteArray("matrices", ByteView(memory_).subspan(offsets_.back()));
    for (std::size_t i = 0; i < assets_.size(); ++i) {
        const N64optAsset asset = runtimeAsset(i);
        const auto offsetOf = [&](const void* pointer) {
            return static_cast<const std::uint8_t*>(pointer) - memory_.data();
        };
        if (asBinaries) {
            text += fmt::format("static N64optAsset asset{} = {{memory + {}, memory + {}, {}}};\n", i,
                                offsetOf(asset.table), offsetOf(asset.calls), asset.segment);
        } else {
            writeC(workspace, fmt::format("prop{}", i), assets_[i]);
            files.push_back(fmt::format("prop{}.c", i));
            text += fmt::format(
                "#include \"prop{0}.h\"\nstatic N64optAsset asset{0} = {{prop{0}_lod_table, "
                "prop{0}_lod_calls, 0}};\n",
                i);
        }
    }
    text += "static N64optInstance props[] = {\n";
    for (std::size_t i = 0; i < kProps; ++i) {
        const auto row = [&](int index) { return floatsOf(glm::value_ptr(props_[i].transform[index]), 4); };
        text += fmt::format(
            "{{&asset{}, {{{}, {}, {}, {}}}, {}, 0, 0}},\n", props_[i].asset, row(0), row(1), row(2), row(3),
            asBinaries ? std::to_string(matrixAddress(i)) : fmt::format("(u32)(matrices + {})", 64 * i));
    }
    text += fmt::format(R"(}};
static const N64optCamera camera = {};
unsigned scene_bytes;
const Gfx* scene(void) {{
    static Gfx list[N64OPT_MOST_COMMANDS(300)];
    static N64optScratch scratch[300];
    scene_bytes = n64opt_draw(&camera, props, 300, scratch, list, N64OPT_MOST_COMMANDS(300)).bytes;
    return list;
}}
)",
                        cameraInC(camera));
    workspace.write("scene.c", text);
    return files;
}

}  // namespace n64opt::test
