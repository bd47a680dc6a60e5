#include "../strict.h"

int main() {
    std::string s = readToken();
    require(s.size() <= 60, "the word is too long");
    for (unsigned char c : s) require(c <= '~', "unexpected character");
    readNewline();
    readEnd();
}
