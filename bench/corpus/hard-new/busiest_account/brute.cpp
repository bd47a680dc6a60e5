#include <algorithm>
#include <cstdio>
using namespace std;

long long accounts[200000];

int main() {
    int m, best = 0;
    scanf("%d", &m);
    for (int i = 0; i < 2 * m; i++) scanf("%lld", &accounts[i]);
    for (int i = 0; i < 2 * m; i++) {
        int degree = 0;
        for (int j = 0; j < 2 * m; j++) degree += accounts[j] == accounts[i];
        best = max(best, degree);
    }
    printf("%d\n", best);
}
