/* runtime/core/barrier.c with a radix of two: five members make a tree of three levels, in which
 * the last member passes two levels alone. Nobody may leave a barrier before all have come, and
 * all must leave, round after round on the same gates.
 *
 * BUG=1: the last to come to an inner gate opens it before climbing.
 * BUG=2: a member waits for the gate to equal its value, which the next round can change.
 * BUG=3: members wait for the count of an inner gate, as they do at the root.
 */
#define SIZE 5
#define ROUNDS 2
#define RADIX 2
#define PERIOD RADIX

byte gate[SIZE], opened[SIZE]; /* The root is gate 0, which is no member's. */
byte came[ROUNDS];

#define first (_pid / (stride * RADIX) * (stride * RADIX))
#define root (SIZE <= stride * RADIX)
#define alone (first + stride >= SIZE)
#define which (root -> 0 : first + stride)
#define watched (root || BUG == 3 -> gate[which] : opened[which])
#define full ((round + 1) * PERIOD)

active [SIZE] proctype member() {
  byte round, stride, before;
  for (round : 0 .. ROUNDS - 1) {
    atomic { came[round]++; stride = 1 }
    do
    :: alone -> stride = stride * RADIX
    :: else ->
      atomic { before = gate[which]; gate[which]++; assert(before / PERIOD == round) }
      if
      :: before + 1 != full ->
#if BUG == 2
        watched == full;
#else
        watched >= full;
#endif
        break
      :: before + 1 == full && root -> break
      :: else ->
#if BUG == 1
        opened[which] = full;
#endif
        stride = stride * RADIX
      fi
    od;
    do /* Open the gates at which it came last, from the top down. */
    :: stride == 1 -> break
    :: else -> atomic { stride = stride / RADIX; before = 0 }
      if
      :: !alone && BUG != 1 -> opened[which] = full
      :: else
      fi
    od;
    assert(came[round] == SIZE)
  }
}
