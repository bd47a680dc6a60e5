print(r's="\\";/*x*/')
