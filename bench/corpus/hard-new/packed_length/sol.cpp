#include <cstdio>
using namespace std;

char s[5005];

int digits(int run) {
    if (run == 1) return 0;
    if (run < 10) return 1;
    if (run < 100) return 2;
    if (run <= 1000) return 3;
    return 4;
}

int main() {
    scanf("%s", s);
    int length = 0;
    for (int i = 0, j = 0; s[i]; i = j) {
        while (s[j] == s[i]) j++;
        length += 1 + digits(j - i);
    }
    printf("%d\n", length);
}
