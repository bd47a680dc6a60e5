#include <cstdio>
#include <string>
using namespace std;

char s[5005];

int main() {
    scanf("%s", s);
    string rest = s, packed;
    while (!rest.empty()) {
        char letter = rest[0];
        int run = 0;
        for (; !rest.empty() && rest[0] == letter; run++) rest.erase(0, 1);
        packed += letter;
        if (run > 1) packed += to_string(run);
    }
    printf("%zu\n", packed.size());
}
