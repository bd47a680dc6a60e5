#include <cstdio>
using namespace std;

long long x[100000], y[100000];

int main() {
    int n, lonely = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lld %lld", &x[i], &y[i]);
    for (int i = 0; i < n; i++) {
        int near = 0;
        for (int j = 0; j < n; j++)
            near += (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]) == 1;
        lonely += near == 0;
    }
    printf("%d\n", lonely);
}
