// make-samples DIR: writes the sample models and the sample map.
#include <iostream>

#include "cli/project/output_files.h"
#include "sample_data/generator/courtyard.h"
#include "sample_data/generator/fish.h"
#include "sample_data/generator/glb_writer.h"
#include "sample_data/generator/samples.h"

int main(int argc, char** argv) {
    using namespace n64opt;
    if (argc != 2) {
        std::cerr << "usage: make-samples DIR\n";
        return 2;
    }
    try {
        for (const auto& [name, mesh] : samples::all())
            project::writeFile(project::Path(argv[1]) / (name + ".glb"), samples::writeGlb(mesh));
        const samples::RiggedMesh fish = samples::fish();
        project::writeFile(project::Path(argv[1]) / "fish.glb", samples::writeGlb(fish.mesh, &fish.rig));
        for (const auto& [name, bytes] : samples::courtyardFiles())
            project::writeFile(project::Path(argv[1]) / "game" / name, bytes);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
