#include <cstdio>
#include <vector>
using namespace std;

const int HEAVY = 220;
vector<int> friends[50005], heavyFriends[50005];
long long received[50005], given[50005];

int main() {
    int n, m, q;
    scanf("%d %d %d", &n, &m, &q);
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        friends[u].push_back(v);
        friends[v].push_back(u);
    }
    for (int v = 1; v <= n; v++)
        if (friends[v].size() > HEAVY)
            for (int u : friends[v]) heavyFriends[u].push_back(v);
    while (q--) {
        int v, x;
        scanf("%d %d", &v, &x);
        given[v] += x;
        if (friends[v].size() < HEAVY)
            for (int u : friends[v]) received[u] += x;
        long long coins = received[v];
        for (int u : heavyFriends[v]) coins += given[u];
        printf("%lld\n", coins);
    }
}
