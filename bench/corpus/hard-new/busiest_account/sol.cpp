#include <algorithm>
#include <cstdio>
#include <unordered_map>
using namespace std;

int main() {
    int m, best = 0;
    scanf("%d", &m);
    unordered_map<long long, int> degree;
    while (m--) {
        long long a, b;
        scanf("%lld %lld", &a, &b);
        best = max(best, ++degree[a]);
        best = max(best, ++degree[b]);
    }
    printf("%d\n", best);
}
