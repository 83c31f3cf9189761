/* runtime/core/wait.c: a member waits again and again while two others each make its condition
 * true once. One wakes it by name, and one through the team's bitmap of sleepers. A lost wake-up
 * leaves it blocked for ever, which Spin reports as an invalid end state.
 *
 * BUG=1: the sleeper does not test its condition again after announcing itself.
 * BUG=2: a waker's look for sleepers overtakes its store, as without a fence.
 * BUG=3: a waker makes the system call without clearing the futex word.
 */
byte posted;
bool asleep, listed; /* The futex word, and the bit in the bitmap. */
bool blocked;        /* In the kernel. */

inline futex_wait() {
  atomic { blocked = asleep }
  !blocked
}

active proctype sleeper() {
  byte wanted;
  for (wanted : 1 .. 2) {
    do
    :: posted >= wanted -> break
    :: else ->
      if
      :: skip /* It polls again. */
      :: asleep = true;
        listed = true;
        if
        :: BUG != 1 && posted >= wanted
        :: else ->
          do
          :: asleep -> futex_wait()
          :: else -> break
          od
        fi;
        asleep = false;
        listed = false
      fi
    od
  }
}

inline look() {
  seen = !by_bitmap || listed;
  seen = seen && asleep
}

proctype waker(bool by_bitmap) {
  bool seen;
#if BUG == 2
  look(); posted++;
#else
  posted++; look();
#endif
  if
  :: seen -> atomic { seen = asleep; asleep = BUG == 3 && asleep }
  :: else
  fi;
  blocked = blocked && !seen
}

init {
  atomic { run waker(false); run waker(true) }
}
