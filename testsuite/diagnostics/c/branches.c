// Control enters a construct's body only at the top, and leaves it only at the bottom.
// { dg-do compile }
void work(void);

int out_by_return(int stop) {
#pragma omp parallel // { dg-note "enclosing 'parallel'" }
  if (stop)
    return 1; // { dg-error "jump out of the body of a 'parallel'" }
  return 0;
}

void out_by_goto(int stop) {
#pragma omp for // { dg-note "enclosing 'for'" }
  for (int i = 0; i < 8; i++)
    if (i == stop)
      goto done; // { dg-error "jump out of the body of a 'for'" }
done:
  work();
}

void in_by_goto(int skip) {
  if (skip)
    goto inside; // { dg-error "jump into the body of a 'critical'" }
#pragma omp critical // { dg-note "'critical' construct is here" }
  {
  inside:
    work();
  }
}

void in_by_switch(int way) {
  switch (way) { // { dg-error "jump into the body of a 'task'" }
  case 0:
#pragma omp task // { dg-note "'task' construct is here" }
  {
  case 1: work();
  default: work();
  }
  }
}

void between_sections(void) {
#pragma omp sections
  {
#pragma omp section // { dg-note "enclosing 'section'" }
    goto second; // { dg-error "jump out of the body of a 'section'" }
#pragma omp section
    {
    second:
      work();
    }
  }
}
