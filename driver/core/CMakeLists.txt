refute_library(core refute_gen fmt::fmt Threads::Threads ${XXHASH_LIBRARY})
