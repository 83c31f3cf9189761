// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What the host's headers and C++ make a program call, and the device's libraries lack. The
// definitions are weak, as a program may have its own.
#include "state.h"

#define LANGUAGE __attribute__((weak))

// NOLINTBEGIN(bugprone-reserved-identifier)
LANGUAGE void __assert_fail(const char *condition, const char *file, unsigned line,
                            const char *function) {
  __builtin_printf("%s:%u: %s: Assertion `%s' failed.\n", file, line, function, condition);
  __builtin_abort();
}

LANGUAGE void __cxa_pure_virtual(void) {
  stop("a pure virtual function was called");
}

// operator new and delete, for objects and arrays. A device has no exceptions.
#define ALLOCATION(new, delete)                                                                    \
  LANGUAGE void *new##m(size_t size) {                                                             \
    return allocate(size ?: 1);                                                                    \
  }                                                                                                \
  LANGUAGE void delete##Pv(void *memory) {                                                         \
    __builtin_free(memory);                                                                        \
  }                                                                                                \
  LANGUAGE void delete##Pvm(void *memory, size_t size) {                                           \
    (void)size;                                                                                    \
    __builtin_free(memory);                                                                        \
  }

ALLOCATION(_Znw, _Zdl)
ALLOCATION(_Zna, _Zda)
// NOLINTEND(bugprone-reserved-identifier)
