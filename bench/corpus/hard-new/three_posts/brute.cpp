#include <cstdio>
using namespace std;

int main() {
    long long x[3], y[3];
    for (int i = 0; i < 3; i++) scanf("%lld %lld", &x[i], &y[i]);
    long long area = 0;
    for (int i = 0; i < 3; i++) area += x[i] * y[(i + 1) % 3] - y[i] * x[(i + 1) % 3];
    puts(area != 0 ? "YES" : "NO");
}
