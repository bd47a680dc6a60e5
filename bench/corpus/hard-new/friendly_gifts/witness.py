print(221, 220, 2)
for v in range(2, 222):
    print(1, v)
print(1, 5)
print(2, 5)
