// The little of testlib's interface that the proxy and validator.cpp lean on. The proxy answers
// every read itself, so there are none here.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

class pattern {
 public:
  explicit pattern(const std::string& source) : source_(source) {}
  std::string src() const { return source_; }

 private:
  std::string source_;
};

inline void ensuref(bool holds, const char* message) {
  if (holds) return;
  std::fprintf(stderr, "FAIL %s\n", message);
  std::exit(3);
}

struct InStream {
  void readEof() {}
  void ensuref(bool holds, const char* message) { ::ensuref(holds, message); }
  void quitf(int, const char* message) { ensuref(false, message); }
};

inline InStream inf;

inline void registerValidation(int, char**) {}
