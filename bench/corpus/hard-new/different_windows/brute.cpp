#include <cstdio>
#include <cstring>
using namespace std;

char s[100005];

int main() {
    int n, k, different = 0;
    scanf("%d %d %s", &n, &k, s);
    for (int i = 0; i + k <= n; i++) {
        int earlier = 0;
        for (int j = 0; j < i; j++) earlier += strncmp(s + i, s + j, k) == 0;
        different += earlier == 0;
    }
    printf("%d\n", different);
}
