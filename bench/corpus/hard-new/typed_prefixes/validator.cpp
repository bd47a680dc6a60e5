#include "../strict.h"

int main() {
    int n = readIntNewline(1, 100000, "n");
    size_t total = 0;
    while (n--) {
        std::string s = readToken();
        require(s.size() <= 20, "the word is too long");
        require(s.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == s.npos, "unexpected character");
        readNewline();
        total += s.size();
    }
    require(total <= 500000, "too many letters");
    readEnd();
}
