#include "../strict.h"

int main() {
    int n = readIntSpace(1, 100000, "n");
    readIntNewline(1, n, "k");
    readWordLine(n, "abcdefghijklmnopqrstuvwxyz");
    readEnd();
}
