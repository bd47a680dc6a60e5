import random
import sys

random.seed(int(sys.argv[1]))
n, q = random.randint(2, 8), random.randint(1, 8)
pairs = [(u, v) for v in range(2, n + 1) for u in range(1, v)]
edges = random.sample(pairs, random.randint(1, len(pairs)))
print(n, len(edges), q)
for edge in edges:
    print(*edge)
for _ in range(q):
    print(random.randint(1, n), random.randint(1, 10))
