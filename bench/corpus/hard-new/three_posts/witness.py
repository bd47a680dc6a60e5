print(1, 1)
print(1 + 2 ** 20, 1)
print(1, 1 + 2 ** 12)
