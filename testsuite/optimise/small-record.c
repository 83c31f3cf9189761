// Captures are packed without padding, so that these fit the 40 bytes of the wake-up line.
// { dg-do compile }
// { dg-additional-options "-fdump-tree-optimized" }

void work(char, double, short, double *, int, long, char, float *);

void launch(char a, double b, short c, double *d, int e, long f, char g, float *h) {
#pragma omp parallel
  work(a, b, c, d, e, f, g, h);
}

// { dg-final { scan-tree-dump {omp_lite_parallel \([^,]*, [^,]*, 40,} optimized { target lite } } }
