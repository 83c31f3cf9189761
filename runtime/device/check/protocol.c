// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// The plumbing that both sides of protocol.h use.
#include "device/check/protocol.h"

#include <errno.h>
#include <search.h>
#include <sys/socket.h>

static bool move_all(int socket, char *bytes, size_t size, bool sends) {
  while (size) {
    ssize_t moved = sends ? send(socket, bytes, size, MSG_NOSIGNAL) : recv(socket, bytes, size, 0);
    if (moved < 0 && errno == EINTR)
      continue;
    if (moved <= 0)
      return false;
    bytes += moved;
    size -= moved;
  }
  return true;
}

bool send_all(int socket, const void *bytes, size_t size) {
  return move_all(socket, (char *)bytes, size, true);
}

bool receive_all(int socket, void *bytes, size_t size) {
  return move_all(socket, bytes, size, false);
}

static bool move_descriptors(int socket, int descriptors[LINES], bool sends) {
  enum { SIZE = LINES * sizeof(int) };
  union {
    struct cmsghdr header;
    char space[CMSG_SPACE(SIZE)];
  } control = {{.cmsg_len = CMSG_LEN(SIZE), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
  struct msghdr message = {.msg_iov = &(struct iovec){&(char){0}, 1},
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = sizeof control};
  unsigned char *carried = CMSG_DATA(CMSG_FIRSTHDR(&message));
  memcpy(carried, descriptors, SIZE);
  ssize_t moved = TEMP_FAILURE_RETRY(sends ? sendmsg(socket, &message, MSG_NOSIGNAL)
                                           : recvmsg(socket, &message, 0));
  if (!sends)
    memcpy(descriptors, carried, SIZE);
  return moved == 1;
}

bool send_descriptors(int socket, const int descriptors[LINES]) {
  return move_descriptors(socket, (int *)descriptors, true);
}

bool receive_descriptors(int socket, int descriptors[LINES]) {
  return move_descriptors(socket, descriptors, false);
}

int compare_extents(const void *left, const void *right) {
  const struct extent *a = left, *b = right;
  return (a->start >= b->end) - (a->end <= b->start);
}

void *find_extent(void *const *tree, uintptr_t start, uintptr_t end) {
  void **node = tfind(&(struct extent){start, end}, tree, compare_extents);
  return node ? *node : NULL;
}

void insert_extent(void **tree, struct extent *extent) {
  if (!tsearch(extent, tree, compare_extents))
    fatal("out of memory for the checking device's records");
}
