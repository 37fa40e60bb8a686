#include "cli/terminal.h"

#include <algorithm>
#include <cstdio>
#include <string>

#include "lib/os/terminal.h"

namespace n64opt::cli {
namespace {

constexpr std::size_t kLongestStatus = 78;

void put(std::FILE* stream, std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; }, '?');
    std::fputs(text.c_str(), stream);
    std::fflush(stream);
}

}  // namespace

void showStatus(std::string_view text) {
    static const bool kOnTerminal = os::standardErrorIsTerminal();
    if (!kOnTerminal) return;
    std::fputs("\r\033[K", stderr);
    put(stderr, std::string(text.substr(0, kLongestStatus)));
}

void printText(std::string_view text) {
    showStatus("");
    put(stdout, std::string(text));
}

void printMessage(std::string_view kind, std::string_view text) {
    showStatus("");
    put(stderr, std::string(kind).append(": ").append(text).append("\n"));
}

}  // namespace n64opt::cli
