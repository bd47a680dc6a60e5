import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(6, 9)
print(n)
print(*[random.randint(1, 99) for _ in range(n)])
