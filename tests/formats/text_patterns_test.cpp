#include "formats/settings/text_patterns.h"

#include <gmock/gmock.h>
#include <regex.h>

namespace n64opt::test {
namespace {

using namespace formats;

TEST(TextPatterns, AcceptJustWhatTheirRegularExpressionsDo) {
    for (const TextPattern& pattern : {kHexColorPattern, kSymbolPrefixPattern, kHeaderNamePattern}) {
        regex_t regex;
        ASSERT_EQ(regcomp(&regex, std::string(pattern.regex).c_str(), REG_EXTENDED | REG_NOSUB), 0);
        for (const char* text :
             {"", "9Cc4e4", "9CC4E", "9CC4E44", "9CC4EG", "my_game_", "my-game", "caf\u00E9", "<", ">", "<>",
              "<PR/gbi.h>", "<gbi.h", "a b+c.h", "a.h\"", "a.h\nb"}) {
            EXPECT_EQ(pattern.matches(text), regexec(&regex, text, 0, nullptr, 0) == 0)
                << pattern.regex << " against " << text;
        }
        regfree(&regex);
    }
}

}  // namespace
}  // namespace n64opt::test
