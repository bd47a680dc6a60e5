print(400, 400)
for _ in range(400):
    print("." * 400)
