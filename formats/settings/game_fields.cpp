#include "formats/settings/game_fields.h"

namespace n64opt::formats {
namespace {

using namespace schema;
using namespace budget;
using V = const Value&;

template <auto Member, class T>
void set(T& into, V value) {
    value.get_to(into.*Member);
}

// clang-format off
const auto& audioFields() {
    static const std::vector<Field<Audio>> kFields{
        {"voices", integer(0, 128), "How many play at once (16)", set<&Audio::voices>},
        {"sample_rate", integer(4000, 96000), "Of the output, in Hz (32000)", set<&Audio::sampleRate>},
        {"adpcm", boolean(), "Samples are compressed (true)", set<&Audio::adpcm>},
        {"resampling", boolean(), "Voices change pitch (true)", set<&Audio::resampling>},
        {"effects", integer(0, 16), "Reverbs and the like (0)", set<&Audio::effects>},
        {"mix_cycles", number(0, 1000), "RSP clocks to mix one voice's sample (an estimate: 4)", set<&Audio::mixCycles>},
        {"resample_cycles", number(0, 1000), "To resample it (an estimate: 6)", set<&Audio::resampleCycles>},
        {"adpcm_cycles", number(0, 1000), "To decode it (an estimate: 4)", set<&Audio::adpcmCycles>},
        {"effect_cycles", number(0, 1000), "For each effect and output sample (an estimate: 30)", set<&Audio::effectCycles>},
        {"setup_cycles", number(0, 1000), "For each output sample, whatever plays (an estimate: 10)", set<&Audio::setupCycles>},
        {"heap_bytes", integer(0, 8 << 20), "Memory for audio (an estimate: 204800)", set<&Audio::heapBytes>},
    };
    return kFields;
}

const auto& gameFields() {
    static const std::vector<Field<Game>> kFields{
        {"frame_rate", number(1, 60), "The frames a second that scenes must reach (30)", set<&Game::frameRate>},
        {"refresh_hz", number(50, 60), "Of the television (60)", [](Game& g, V v) { g.buffering.refreshHz = v; }},
        {"resolution", list(integer(64, 640), 2, 2), "Width and height (320, 240)", [](Game& g, V v) { g.width = v[0]; g.height = v[1]; }},
        {"memory_mb", integer(4, 8), "4, or 8 with the Expansion Pak (4)", set<&Game::megabytes>},
        {"cpu_ms", number(0, 1000), "The game's own CPU time for each frame (an estimate: 8)", set<&Game::cpu>},
        {"code_bytes", integer(0, 8 << 20), "Code, stacks and the game's own data (an estimate: 1048576)", set<&Game::codeBytes>},
        {"display_list_buffers", integer(1, 2), "With two, the CPU and the RCP overlap (2)", [](Game& g, V v) { g.buffering.displayLists = v; }},
        {"display_list_bytes", integer(0, 8 << 20), "Of each, with its matrices (an estimate: 32768)", set<&Game::displayListBytes>},
        {"frame_buffers", integer(2, 3), "With three, drawing need not wait for vertical sync (2)", [](Game& g, V v) { g.buffering.frames = v; }},
        {"output", word(std::span(rdp::kOutputNames.words).first(2)), "How the RSP hands commands to the RDP (fifo)",
         [](Game& g, V v) { g.output = wordIn(v, rdp::kOutputNames); }},
        {"fifo_bytes", integer(0x410, 8 << 20), "The size of the fifo's ring (65536)", set<&Game::fifoBytes>},
        {"audio", object(propertiesOf(audioFields())), "Without this, there is none",
         [](Game& g, V v) { g.audio = withFields(Audio{.voices = 16}, audioFields(), v); }},
    };
    return kFields;
}

const auto& groupFields() {
    static const std::vector<Field<Scenario::Group>> kFields{
        {"asset", text(), "Its path from this file's folder, or its name", set<&Scenario::Group::asset>},
        {"count", integer(1, 2000), "How many are in view (1)", set<&Scenario::Group::count>},
        {"distance", number(0.01, 1e6), "From the camera, in metres (5)", set<&Scenario::Group::metres>},
    };
    return kFields;
}

const auto& scenarioFields() {
    static const std::vector<Field<Scenario>> kFields{
        {"name", text(), "What to call it", set<&Scenario::name>},
        {"level", text(), "A map, or a model that is built as a level", set<&Scenario::level>},
        {"assets", list(object(propertiesOf(groupFields()), {"asset"})), "The models in view",
         [](Scenario& s, V v) { for (V group : v) s.groups.push_back(withFields(Scenario::Group{}, groupFields(), group)); }},
    };
    return kFields;
}
// clang-format on

}  // namespace

Json gameSchema() {
    return object(propertiesOf(gameFields()));
}

Game gameIn(const Value& valid) {
    return withFields(Game{}, gameFields(), valid);
}

Json scenarioSchema() {
    return object(propertiesOf(scenarioFields()), {"name"});
}

Scenario scenarioIn(const Value& valid) {
    return withFields(Scenario{}, scenarioFields(), valid);
}

}  // namespace n64opt::formats
