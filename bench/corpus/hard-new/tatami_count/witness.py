print("tatatami")
