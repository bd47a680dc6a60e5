print(2)
print(7, 5)
print(7, 5 + 1000003)
