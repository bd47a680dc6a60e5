# refute_embed runs this script. It writes INPUT's bytes to OUTPUT as a string literal named SYMBOL.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace refute::embedded {
using namespace std::string_view_literals;
extern const std::string_view ${SYMBOL} = \"${escaped}\"sv;
}
")
