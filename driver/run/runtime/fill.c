// Fills each new stack frame of a sanitizer build with one byte, so that a variable which was never
// set has a value that refute chose. compile/fill_frames.h adds the calls.
#include <stdint.h>
#include <stdlib.h>

unsigned char refute_fill_byte;
// A recursive function with a large array could spend minutes on filling, so filling stops here.
int64_t refute_bytes_to_fill = 256 << 20;

__attribute__((constructor(101))) static void read_fill_byte(void) {
  const char* byte = getenv("REFUTE_FILL");
  if (byte != NULL) refute_fill_byte = (unsigned char)strtoul(byte, NULL, 10);
}

// The caller has just lowered its stack pointer, and has pushed the distance. Its arguments are
// still in registers, so no register may change.
#ifdef __x86_64__
__asm__(
    "  .pushsection .text\n"
    "  .globl refute_fill_frame\n"
    "  .hidden refute_fill_frame\n"
    "refute_fill_frame:\n"
    "  push %rdi\n"
    "  push %rcx\n"
    "  push %rax\n"
    "  mov 32(%rsp), %rcx\n"
    "  test %rcx, %rcx\n"
    "  js 1f\n"
    "  sub %rcx, refute_bytes_to_fill(%rip)\n"
    "  js 1f\n"
    "  lea 40(%rsp), %rdi\n"
    "  mov refute_fill_byte(%rip), %al\n"
    "  rep stosb\n"
    "1:\n"
    "  pop %rax\n"
    "  pop %rcx\n"
    "  pop %rdi\n"
    "  ret $8\n"
    "  .popsection\n");
#endif
