import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
print(n)
for _ in range(n):
    print("".join(random.choices("abc", k=random.randint(1, 5))))
