#include "tests/support/workspace.h"

#include <cstdlib>
#include <stdexcept>

#include <sys/wait.h>

#include "cli/project/output_files.h"

namespace n64opt::test {
namespace {

namespace fs = std::filesystem;

std::string quoted(const std::string& word) {
    std::string text = "'";
    for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return text + "'";
}

}  // namespace

Path sourceDir() {
    return N64OPT_SOURCE_DIR;
}

Path programPath() {
    return N64OPT_PROGRAM;
}

Path sharedDir() {
    const char* given = std::getenv("N64OPT_SHARED");
    return given != nullptr ? Path(given) : sourceDir().parent_path() / "shared";
}

bool hasShared() {
    return fs::exists(sharedDir() / "reference");
}

Workspace::Workspace() {
    std::string pattern = fs::temp_directory_path() / "n64opt-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
    folder_ = pattern;
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

Path Workspace::write(const Path& name, std::string_view contents) const {
    project::writeFile(folder_ / name, contents);
    return folder_ / name;
}

std::string Workspace::text(const Path& name) const {
    return std::string(formats::asText(formats::readFile(folder_ / name)));
}

Ran Workspace::run(const std::vector<std::string>& command) const {
    std::string line = "cd " + quoted(folder_.string()) + " && N64OPT_CACHE_DIR=\"$PWD/.cache\"";
    for (const std::string& word : command) line += " " + quoted(word);
    // NOLINTNEXTLINE(bugprone-command-processor): each word is quoted, and the shell does the redirection.
    const int status = std::system((line + " >.stdout 2>.stderr </dev/null").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, text(".stdout"), text(".stderr")};
}

Ran Workspace::n64opt(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), N64OPT_PROGRAM);
    return run(arguments);
}

void Workspace::mustRun(const std::vector<std::string>& command) const {
    if (const Ran ran = run(command); ran.exitCode != 0)
        throw std::runtime_error(command[0] + " failed:\n" + ran.out + ran.err);
}

bool isInstalled(const std::string& program) {
    return Workspace().run({"sh", "-c", "PATH=$PATH:/usr/games command -v \"$0\"", program}).exitCode == 0;
}

}  // namespace n64opt::test
