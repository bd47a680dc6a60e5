print(500, 500)
for i in range(500):
    print((".#" if i % 2 else "#.") * 250)
