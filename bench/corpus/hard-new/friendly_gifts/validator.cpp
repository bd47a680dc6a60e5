#include <set>

#include "../strict.h"

int main() {
    int n = readIntSpace(2, 50000, "n");
    int m = readIntSpace(1, 50000, "m");
    int q = readIntNewline(1, 50000, "q");
    std::set<std::pair<int, int>> seen;
    while (m--) {
        int u = readIntSpace(1, n, "u");
        int v = readIntNewline(1, n, "v");
        require(seen.insert({u, v}).second && seen.insert({v, u}).second, "loop or repeated pair");
    }
    while (q--) {
        readIntSpace(1, n, "v");
        readIntNewline(1, 1000, "x");
    }
    readEnd();
}
