#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

typedef __int128 Hash;
const Hash BASE = 912837465019283747, MOD = 2305843009213693951;
char s[100005];

int main() {
    int n, k;
    scanf("%d %d %s", &n, &k, s);
    Hash power = 1, window = 0;
    for (int i = 0; i < k; i++) power = power * BASE % MOD;
    vector<Hash> hashes;
    for (int i = 0; i < n; i++) {
        window = (window * BASE + s[i]) % MOD;
        if (i >= k) window = (window + (MOD - power) * s[i - k]) % MOD;
        if (i >= k - 1) hashes.push_back(window);
    }
    sort(hashes.begin(), hashes.end());
    printf("%d\n", int(unique(hashes.begin(), hashes.end()) - hashes.begin()));
}
