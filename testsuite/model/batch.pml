/* runtime/core/stealing.c: an owner works through a batch with no fence, while a thief recalls it
 * and steals what it gets back. Every chunk must be run exactly once.
 *
 * The owner's store to its cursor may wait in a buffer, until it drains by itself, the owner does
 * an atomic operation, or the thief makes all threads fence.
 *
 * BUG=1: the thief does not make all threads fence.
 * BUG=2: the thief takes the chunk that the cursor shows.
 * BUG=3: the owner does not wait for the end of a recall.
 */
#define CHUNKS 5
#define NOTHING 255

mtype = { IDLE, BUSY, LOCKED };
mtype state = BUSY;
byte low = CHUNKS;                            /* The word's run is from here to CHUNKS. */
byte cursor, limit = CHUNKS, batch_end = CHUNKS;
byte buffered = NOTHING;
byte runs[CHUNKS], finished;

inline drain() {
  atomic { cursor = (buffered == NOTHING -> cursor : buffered); buffered = NOTHING }
}

inline run_the_word() {
  do
  :: atomic { state == IDLE && low < CHUNKS -> runs[low]++; low++ }
  :: state == IDLE && low == CHUNKS -> break
  od
}

active proctype store_buffer() {
end:
  do
  :: atomic { buffered != NOTHING -> drain() }
  od
}

active proctype owner() {
  byte next;
  do
  :: runs[next]++;
    atomic { next++; buffered = next }
    if
    :: next >= limit -> break
    :: else
    fi
  od;
  atomic { (state != LOCKED || BUG == 3) -> drain(); state = (state == BUSY -> IDLE : state) }
  do
  :: next < batch_end -> runs[next]++; next++
  :: else -> break
  od;
  run_the_word();
  finished++
}

active proctype thief() {
  byte kept;
  if
  :: atomic { state == BUSY -> state = LOCKED }
    limit = 0;
#if BUG != 1
    drain();
#endif
    kept = cursor + (BUG != 2);
    kept = (kept < low -> kept : low);
    batch_end = kept;
    atomic { low = kept; state = IDLE }
  :: state == IDLE
  fi;
  run_the_word();
  finished++
}

active proctype judge() {
  byte chunk;
  finished == 2;
  for (chunk : 0 .. CHUNKS - 1) {
    assert(runs[chunk] == 1)
  }
}
