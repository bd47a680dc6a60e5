#include <algorithm>
#include <cstdio>
#include <cstring>
using namespace std;

char s[300005];

int main() {
    scanf("%s", s);
    int n = strlen(s), i = 0, j = 1, k = 0;
    while (i < n && j < n && k < n) {
        char a = s[(i + k) % n], b = s[(j + k) % n];
        if (a == b) {
            k++;
            continue;
        }
        if (a > b) i += k + 1;
        else j += k + 1;
        if (i == j) j++;
        k = 0;
    }
    printf("%d\n", min(i, j) + 1);
}
