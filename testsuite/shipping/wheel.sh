#!/bin/bash
# A setuptools extension runs in parallel beside NumPy, after its build and omp-lite have gone.
# shellcheck source=../lib/shipping.sh
. "$SOURCE/testsuite/lib/shipping.sh"

python=/usr/bin/python3
$python -c 'import setuptools, numpy, pip, wheel' || exit 77
# A compiler with a sysroot of its own, such as conda's, lacks headers that the system's Python needs.
"$GCC" -E "$($python -c 'import sysconfig; print(sysconfig.get_config_h_filename())')" || exit 77

mkdir source
cat >source/setup.py <<'END'
from setuptools import Extension, setup

inside = ["-l:libgomp-lite.a", "-Wl,--as-needed,--exclude-libs,ALL,-z,nodelete"]
setup(name="team", version="1", ext_modules=[
    Extension("team", ["team.c"], extra_compile_args=["-fopenmp"],
              extra_link_args=["-fopenmp", *inside])])
END
cat >source/team.c <<'END'
#include <Python.h>
#include <omp.h>

static PyObject *sum(PyObject *Py_UNUSED(module), PyObject *array) {
  Py_buffer view;
  if (PyObject_GetBuffer(array, &view, PyBUF_SIMPLE) != 0)
    return NULL;
  long threads = 0, total = 0, *values = view.buf;
#pragma omp parallel for reduction(max : threads) reduction(+ : total)
  for (size_t i = 0; i < view.len / sizeof(long); i++)
    total += values[i], threads = omp_get_thread_num() + 1;
  PyBuffer_Release(&view);
  return PyUnicode_FromFormat("%ld threads, sum %ld", threads, total);
}

PyMODINIT_FUNC PyInit_team(void) {
  static PyMethodDef methods[] = {{"sum", sum, METH_O, NULL}, {0}};
  static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "team", .m_methods = methods};
  return PyModule_Create(&module);
}
END
CC=omp-lite-gcc $python -m pip wheel --no-index --no-build-isolation --no-cache-dir ./source
rm -r source prefix
$python -m zipfile -e team-*.whl .
is_self_contained team.*.so

for modules in 'numpy, team' 'team, numpy'; do
  runs_on 3 $python -c "import $modules
matrix = numpy.ones((300, 300))
assert (matrix @ matrix).sum() == 300**3
print(team.sum(numpy.arange(101)))"
done
