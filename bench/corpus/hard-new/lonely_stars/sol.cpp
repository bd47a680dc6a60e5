#include <cstdio>
#include <set>
using namespace std;

int x[100000], y[100000];

long long key(long long a, long long b) { return a * 1000003 + b; }

int main() {
    int n, lonely = 0;
    scanf("%d", &n);
    set<long long> stars;
    for (int i = 0; i < n; i++) {
        scanf("%d %d", &x[i], &y[i]);
        stars.insert(key(x[i], y[i]));
    }
    for (int i = 0; i < n; i++) {
        int near = 0;
        for (int d = -1; d <= 1; d += 2)
            near += stars.count(key(x[i] + d, y[i])) + stars.count(key(x[i], y[i] + d));
        lonely += near == 0;
    }
    printf("%d\n", lonely);
}
