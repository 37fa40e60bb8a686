#include "formats/write/depfile.h"

#include "lib/base/error.h"

namespace n64opt::formats {
namespace {

std::string escaped(const Path& path) {
    if (path.string().find_first_of("\n\r\t;=|%\\") != std::string::npos) {
        throw Error(path.string(),
                    "cannot be named in a depfile, since Make has no way to quote a line break, a tab or any "
                    "of ; = | % \\");
    }
    std::string text;
    for (const char c : path.string()) {
        if (c == ' ' || c == '#' || c == ':') text += '\\';
        if (c == '$') text += '$';
        text += c;
    }
    return text;
}

}  // namespace

std::string depfileRule(std::span<const Path> outputs, std::span<const Path> inputs) {
    std::string rule;
    for (const Path& output : outputs) rule += (rule.empty() ? "" : " ") + escaped(output);
    rule += ":";
    std::string emptyRules;
    for (const Path& input : inputs) {
        rule += " \\\n  " + escaped(input);
        emptyRules += escaped(input) + ":\n";
    }
    return rule + "\n" + emptyRules;
}

}  // namespace n64opt::formats
