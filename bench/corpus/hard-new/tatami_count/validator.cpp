#include "../strict.h"

int main() {
    std::string s = readToken();
    require(s.size() <= 1000, "the word is too long");
    require(s.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == s.npos, "unexpected character");
    readNewline();
    readEnd();
}
