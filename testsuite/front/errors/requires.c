// The requirements on memory, where they may and may not stand.
// { dg-do compile }
// { dg-require-gcc-before 13 }
#pragma omp requires unified_address
#pragma omp requires unified_shared_memory, atomic_default_mem_order(seq_cst), unified_address
#pragma omp requires unified_address unified_address // { dg-error "too many 'unified_address'" }

void inside(void) {
#pragma omp requires unified_address // { dg-error "outside any function" }
#pragma omp target
  ;
}

#pragma omp requires unified_shared_memory // { dg-error "before any 'target'" }
