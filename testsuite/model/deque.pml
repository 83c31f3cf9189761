/* runtime/base/deque.h: an owner pushes and pops in any order while two thieves steal. Every item
 * must be taken exactly once, and a thief must get the item that it looked at.
 *
 * BUG=1: the owner's store to `bottom` is overtaken by its load of `top`, as without a fence.
 * BUG=2: the owner takes the last item without a compare-and-swap.
 * BUG=3: the owner publishes `bottom` before it has filled the slot.
 */
#define CAPACITY 2
#define ITEMS 4

short top, bottom;
byte slots[CAPACITY];
byte taken[ITEMS + 1];

inline take(item) {
  atomic { assert(item != 0 && taken[item] == 0); taken[item]++ }
}

inline compare_and_swap(expected, won) {
  atomic { won = top == expected; top = top + won }
}

inline push() {
  b = bottom;
  if
  :: b - top >= CAPACITY
  :: else ->
#if BUG == 3
    bottom = b + 1; slots[b % CAPACITY] = next;
#else
    slots[b % CAPACITY] = next; bottom = b + 1;
#endif
    next++
  fi
}

inline pop() {
  b = bottom - 1;
  if
  :: b < top
  :: else ->
#if BUG == 1
    t = top; bottom = b;
#else
    bottom = b; t = top;
#endif
    item = slots[b % CAPACITY];
    if
    :: t < b || (BUG == 2 && t == b) -> won = true
    :: t == b && BUG != 2 -> compare_and_swap(t, won); bottom = b + 1
    :: t > b -> won = false; bottom = b + 1
    fi;
    if
    :: won -> take(item)
    :: else
    fi
  fi
}

proctype thief() {
  short t;
  byte item, attempts;
  bool won;
  for (attempts : 1 .. 2) {
    t = top;
    if
    :: t >= bottom
    :: else ->
      item = slots[t % CAPACITY];
      compare_and_swap(t, won);
      if
      :: won -> take(item)
      :: else
      fi
    fi
  }
}

init {
  short b, t;
  byte item, next = 1;
  bool won;
  atomic { run thief(); run thief() }
  do
  :: next <= ITEMS -> push()
  :: pop()
  :: next > ITEMS && bottom <= top -> break
  od;
  _nr_pr == 1;
  for (item : 1 .. ITEMS) { assert(taken[item] == 1) }
}
