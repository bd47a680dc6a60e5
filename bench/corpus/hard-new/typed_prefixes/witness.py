import random

random.seed(1)
n = 25000
print(n)
for _ in range(n):
    print("".join(random.choices("abcdefghij", k=20)))
