#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>
using namespace std;

int n, parent[1005];

string brackets(int v) {
    vector<string> parts;
    for (int u = 2; u <= n; u++)
        if (parent[u] == v) parts.push_back(brackets(u));
    sort(parts.begin(), parts.end());
    string all = "(";
    for (const string& part : parts) all += part;
    return all + ")";
}

string readTree() {
    for (int v = 2; v <= n; v++) scanf("%d", &parent[v]);
    return brackets(1);
}

int main() {
    scanf("%d", &n);
    puts(readTree() == readTree() ? "YES" : "NO");
}
