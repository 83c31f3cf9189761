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

// For -D_FORTIFY_SOURCE. A variadic call passes the address of its further arguments.
int device_printf(const char *format, void *arguments) __asm__("vprintf");
int checked_printf(int level, const char *format, void *arguments) __asm__("__printf_chk");

// Inlined, it would get the first of them in place of their address.
LANGUAGE NAMED int checked_printf(int level, const char *format, void *arguments) {
  (void)level;
  return device_printf(format, arguments);
}

#define CHECKED(name, Source)                                                                      \
  LANGUAGE void *__##name##_chk(void *to, Source from, size_t size, size_t room) {                 \
    if (size > room)                                                                               \
      stop("buffer overflow detected in " #name);                                                  \
    return __builtin_##name(to, from, size);                                                       \
  }

CHECKED(memcpy, const void *)
CHECKED(memmove, const void *)
CHECKED(memset, int)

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
