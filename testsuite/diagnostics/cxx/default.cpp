// default(none) reports C++'s kinds of variable by the names that the user wrote.
// { dg-do compile }
void use(int);
namespace config {
int level;
}

void references(int &alias) {
#pragma omp parallel default(none) // { dg-note "enclosing 'parallel'" }
  {
    use(alias); // { dg-error "'alias' needs a data-sharing clause" }
    use(config::level); // { dg-error "level' needs a data-sharing clause" }
  }
#if __GNUC__ >= 12
#pragma omp task default(private) // { dg-note "enclosing 'task'" "" { target gcc>=12 } }
  use(config::level); // { dg-error "level' needs a data-sharing clause" "" { target gcc>=12 } }
#endif
}

template <typename T> void generic(T value) {
#pragma omp task default(none) // { dg-note "enclosing 'task'" }
  use(value); // { dg-error "'value' needs a data-sharing clause" }
}
template void generic(int);

void captured(int outer) {
  [&] {
#pragma omp parallel default(none) // { dg-note "enclosing 'parallel'" }
    use(outer); // { dg-error "'outer' needs a data-sharing clause" }
  }();
}

struct text {
  text();
  text(const text &);
  int length;
};

text returned(text by_value) {
  text result;
#pragma omp parallel default(none) // { dg-note "enclosing 'parallel'" }
  {
    use(by_value.length); // { dg-error "'by_value' needs a data-sharing clause" }
    use(result.length); // { dg-error "'result' needs a data-sharing clause" }
  }
  return result;
}
