print("b" + "a" * 1000)
