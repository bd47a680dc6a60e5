#pragma once

namespace refute {

// Languages of one family are built and run the same way.
enum class Family {
  c,       // C and C++: linked with the snapshot runtime
  native,  // compiles to an executable
  python,
  jvm,
  hosted,  // any other interpreter or virtual machine; always a fresh process
};

}  // namespace refute
