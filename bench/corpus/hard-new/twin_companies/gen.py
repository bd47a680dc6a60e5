import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 8)
print(n)
for _ in range(2):
    print(*[random.randint(1, v - 1) for v in range(2, n + 1)])
