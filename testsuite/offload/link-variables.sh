#!/bin/bash
# The image lists variables in the host's order, even with several that are `declare target link`.
# shellcheck source=../lib/offload.sh
. "$SOURCE/testsuite/lib/offload.sh"

cat >first.c <<'END'
static int a[3] = {1}, b[5], c[7], d[2], e[9];
#pragma omp declare target to(a) link(b) to(c) link(d) to(e)
extern int f[11], h[4];
#pragma omp declare target link(f, h)
int other(int i);
#pragma omp declare target to(other)

int main(void) {
  int sum = 0;
  b[1] = d[1] = 1;
#pragma omp target teams distribute parallel for map(b, d, f, h) reduction(+ : sum)
  for (int i = 0; i < 2; i++)
    sum += a[i]++ + b[i] + c[i]++ + d[i] + e[i]++ + other(i);
  return sum != 3;
}
END
cat >second.c <<'END'
int f[11], g[13], h[4];
#pragma omp declare target link(f) to(g) link(h)

#pragma omp declare target
int other(int i) {
  return f[i] + g[i] + h[i];
}
#pragma omp end declare target
END

lite gcc -O2 first.c second.c
has_image a.out
simulated ./a.out

standard gcc -O2 -save-temps -B"$BUILD/startfiles/" first.c second.c
./a.out
simulated ./a.out
sed -n '/^\.offload_var_table:/,/^\t\.[^q]/s/^\t\.quad\t\([a-h]\)$/\1/p' a-first.s a-second.s >host
LC_ALL=C sed -n 's|^//:VAR_MAP "\(.\).*|\1|p' a.xnvptx-none.mkoffload >device
[[ $(wc -l <host) == 8 ]]
diff host device
