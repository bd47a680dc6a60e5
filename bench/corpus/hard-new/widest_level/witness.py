n = 40000
print(n)
for v in range(2, n + 1):
    print(v - 1, v)
