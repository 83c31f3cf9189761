/* runtime/core/barrier.c with a radix of two: five members make a tree of three levels, in which
 * the last member passes two levels alone. Nobody may leave a barrier before all have come, and
 * all must leave, round after round on the same gates.
 *
 * BUG=1: the last to come to an inner gate opens it before climbing.
 * BUG=2: a member waits for the gate to equal its value, which the next round can change.
 * BUG=3: the first entrant's weight leaves no room for the opening of an inner gate.
 */
#define SIZE 5
#define ROUNDS 2
#define RADIX 2
#define PERIOD (2 * RADIX)

byte gate[SIZE]; /* The root is gate 0, which is no member's. */
byte came[ROUNDS];

#define first (_pid / (stride * RADIX) * (stride * RADIX))
#define root (SIZE <= stride * RADIX)
#define alone (first + stride >= SIZE)
#define which (root -> 0 : first + stride)
#define full (root || BUG == 3 -> PERIOD : PERIOD - 1)
#define weight (_pid - first < stride -> full - (RADIX - 1) : 1)

active [SIZE] proctype member() {
  byte round, stride, before;
  for (round : 0 .. ROUNDS - 1) {
    atomic { came[round]++; stride = 1 }
    do
    :: alone -> stride = stride * RADIX
    :: else ->
      atomic { before = gate[which]; gate[which] = before + weight }
      if
      :: before % PERIOD + weight != full ->
#if BUG == 2
        gate[which] == before / PERIOD * PERIOD + PERIOD;
#else
        gate[which] >= before / PERIOD * PERIOD + PERIOD;
#endif
        break
      :: before % PERIOD + weight == full && root -> break
      :: else ->
        gate[which] = gate[which] + (BUG == 1);
        stride = stride * RADIX
      fi
    od;
    do /* Open the gates at which it came last, from the top down. */
    :: stride == 1 -> break
    :: else -> atomic { stride = stride / RADIX; before = 0 }
      if
      :: !alone && BUG != 1 -> gate[which]++
      :: else
      fi
    od;
    assert(came[round] == SIZE)
  }
}
