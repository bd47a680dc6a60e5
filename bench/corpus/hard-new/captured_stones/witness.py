for row in ["WWB", "W*W", "WWB", "BB"]:
    print((row + "B").ljust(9, "."))
for _ in range(5):
    print("." * 9)
