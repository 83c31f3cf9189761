// Prints the bytes of a threaded FFTW transform and of an OpenBLAS product.
// { dg-do compile }
#include <omp.h>
#include <stdio.h>

// Declared here, so that this file can be checked without the libraries' headers.
int fftw_init_threads(void);
void fftw_plan_with_nthreads(int threads);
void *fftw_plan_dft_2d(int rows, int columns, void *in, void *out, int sign, unsigned flags);
void fftw_execute(void *plan);
void cblas_dgemm(int order, int transpose_a, int transpose_b, int m, int n, int k, double alpha,
                 const double *a, int lda, const double *b, int ldb, double beta, double *c,
                 int ldc);

enum { SIDE = 512, FFTW_ESTIMATE = 64, ROW_MAJOR = 101, AS_IS = 111 };

static double in[2 * SIDE * SIDE], out[2 * SIDE * SIDE];

int main(void) {
  for (int i = 0; i < 2 * SIDE * SIDE; i++)
    in[i] = i % 1009 / 7.0;
#ifdef FFTW
  fftw_init_threads();
  fftw_plan_with_nthreads(omp_get_max_threads());
  fftw_execute(fftw_plan_dft_2d(SIDE, SIDE, in, out, -1, FFTW_ESTIMATE));
#else
  cblas_dgemm(ROW_MAJOR, AS_IS, AS_IS, SIDE, SIDE, SIDE, 1, in, SIDE, in + SIDE * SIDE, SIDE, 0,
              out, SIDE);
#endif
  return fwrite(out, sizeof out, 1, stdout) != 1;
}
