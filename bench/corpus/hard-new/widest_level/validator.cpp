#include "../strict.h"

int main() {
    int n = readIntNewline(2, 100000, "n");
    Components parts(n + 1);
    for (int i = 1; i < n; i++) {
        int u = readIntSpace(1, n, "u");
        int v = readIntNewline(1, n, "v");
        require(parts.join(u, v), "cycle");
    }
    readEnd();
}
