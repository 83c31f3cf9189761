// No key is read early where the loop might never read it, or where another thread may prepare it.
// { dg-do compile }
// { dg-additional-options "-fplugin-arg-omp-force -fdump-tree-all" }

#define COUNT(counter) __atomic_fetch_add(&(counter), 1, __ATOMIC_RELAXED)

void may_exit(int);

void stops_at_a_sentinel(int n, const int *key, int *count) {
#pragma omp parallel
  for (int i = 0; i < n && key[i] >= 0; i++)
    COUNT(count[key[i]]);
}

void reads_only_some_keys(int n, const char *is_valid, const int *key, int *count) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (is_valid[i])
      COUNT(count[key[i]]);
}

void calls(int n, const int *key, int *count) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    may_exit(COUNT(count[key[i]]));
}

void waits_for_its_keys(int n, int *ready, const int *key, int *count) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    while (__atomic_load_n(ready, __ATOMIC_ACQUIRE) <= i)
      continue;
    COUNT(count[key[i]]);
  }
}

void takes_a_lock(int n, int *lock, const int *key, int *count) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    for (int expected = 0;
         !__atomic_compare_exchange_n(lock, &expected, 1, 1, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);)
      expected = 0;
    COUNT(count[key[i]]);
    __atomic_store_n(lock, 0, __ATOMIC_RELEASE);
  }
}

void has_volatile_keys(int n, const volatile int *key, int *count) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    COUNT(count[key[i]]);
}

void divides_by_a_key(int n, const int *key, int *count) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (key[i])
      COUNT(count[n / key[i]]);
}

// { dg-final { scan-tree-dump-not {prefetches|__builtin_prefetch} omp_lite_prefetch } }
