print("a" * 299999 + "b")
