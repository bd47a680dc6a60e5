import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 20)
print(n)
print(*[random.randint(-99, 50) for _ in range(n)])
