// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// What glibc has gained since 2.28, the oldest that we build for. A runtime that is built for that
// one often runs on a newer, as in a Python wheel.
#ifndef OMP_LITE_OS_GLIBC_H
#define OMP_LITE_OS_GLIBC_H

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

#if !__GLIBC_PREREQ(2, 30)
#define gettid() ((pid_t)syscall(SYS_gettid))
#endif

#if !__GLIBC_PREREQ(2, 32)
#define strerrordesc_np strerror
#endif

// Null at run time before glibc 2.35, whatever the headers were. This is its layout on 64 bits.
#if !__GLIBC_PREREQ(2, 35)
struct dl_find_object {
  unsigned long long dlfo_flags;
  void *dlfo_map_start, *dlfo_map_end;
  struct link_map *dlfo_link_map;
  void *dlfo_eh_frame;
  unsigned long long rest[7];
};
int _dl_find_object(void *address, struct dl_find_object *result);
#endif
#pragma weak _dl_find_object

// Whether no other thread exists. It may also be false because one did.
bool is_single_threaded(void);
// The memory that glibc's allocator has from the system, less its mapped chunks. It is 0 in a
// static program that has another allocator.
size_t size_of_arenas(void);
// Closes every descriptor from `first` up. It takes no lock, so suits the child of a raw clone.
void close_files_from(int first);

#endif
