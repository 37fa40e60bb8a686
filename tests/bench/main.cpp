// n64opt-bench [SECTION...]
#include <algorithm>
#include <iostream>

#include "formats/read/model.h"
#include "tests/bench/bench.h"

namespace n64opt::bench {

pipeline::Asset buildFile(const test::Path& path, const pipeline::Settings& settings) {
    return pipeline::buildAsset(formats::readModel(path).source, settings);
}

}  // namespace n64opt::bench

int main(int argc, char** argv) {
    using namespace n64opt::bench;
    if (n64opt::formats::serveAsReadWorker(argc, argv)) return 0;
    struct Section {
        std::string_view name;
        void (*print)();
    };
    constexpr std::array kSections{Section{"vertices", printVertexLoads},
                                   Section{"accuracy", printAccuracy},
                                   Section{"exact", printExact},
                                   Section{"passes", printPasses},
                                   Section{"lods", printLods},
                                   Section{"props", printProps},
                                   Section{"animation", printAnimation},
                                   Section{"speed", printSpeed},
                                   Section{"scenes", printScenes},
                                   Section{"maps", printMaps}};
    try {
        if (!n64opt::test::hasShared())
            throw std::runtime_error("the reference data is not at " + n64opt::test::sharedDir().string() +
                                     "; set N64OPT_SHARED");
        for (const Section& section : kSections) {
            if (argc > 1 && std::count(argv + 1, argv + argc, section.name) == 0) continue;
            std::cout << "## " << section.name << "\n\n" << std::flush;
            section.print();
            std::cout << std::endl;
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
