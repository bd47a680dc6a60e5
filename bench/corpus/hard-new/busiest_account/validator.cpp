#include "../strict.h"

int main() {
    int m = readIntNewline(1, 100000, "m");
    while (m--) readIntLine(2, 1, 1000000000000, "account");
    readEnd();
}
