#include "../strict.h"

int main() {
    int n = readIntNewline(2, 1000, "n");
    for (int tree = 0; tree < 2; tree++) {
        auto parent = readIntLine(n - 1, 1, n, "p");
        for (int i = 2; i <= n; i++) require(parent[i - 2] < i, "a parent must have a smaller number");
    }
    readEnd();
}
