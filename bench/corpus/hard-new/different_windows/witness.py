print(2048, 1024)
print("".join("ab"[bin(i).count("1") % 2] for i in range(2048)))
