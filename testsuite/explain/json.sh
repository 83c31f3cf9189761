# shellcheck shell=bash
# The JSON form, as jq reads it.
# shellcheck source=../lib/driver.sh
. "$SOURCE/testsuite/lib/driver.sh"
cp "$SOURCE"/testsuite/explain/programs/* .
compile=("$BUILD/bin/omp-lite-gcc" -fopenmp -fchecking -O2 -S)
((GCC_MAJOR < 16)) || compile+=(-Wno-deprecated-openmp)
json=-fplugin-arg-omp-explain-json

lacks . "${compile[@]}" $json sharing.c
jq -e '.version == 1 and .file == "sharing.c"
  and [.directives[].id] == [range(1; .directives | length + 1)]
  and (.directives[0] | .directive == "parallel for simd" and .function == "combined"
    and .location == {file: "sharing.c", line: 9, column: 1} and (.schedule[0] | test("^static"))
    and (.variables[] | select(.name == "last") | .sharing == "lastprivate" and .origin == "written"
      and .declared.line == 8
      and .propagated == [{construct: "parallel", sharing: "shared", clause: "lastprivate"}]))
  and (.directives as $all | $all[] | select(.directive == "task")
    | $all[.outer - 1].function == "tasks" and .outer < .id)
  and ([.directives[].variables[] | select(.name == "factor") | .passed, .constant]
    == ["constant", "3"])' sharing.omp.json

# Names may hold quotes, control characters, other alphabets and bytes that are no text at all.
name=$'a "b\\\t%s\n\xc3\xa9\xff\xed\xa0\x80.c'
printf 'void f(int \xc3\xa9t\xc3\xa9) {\n#pragma omp parallel\n\xc3\xa9t\xc3\xa9 = 1;\n}\n' >"$name"
"${compile[@]}" $json=- "$name" -o /dev/null >names.json
iconv -f UTF-8 -t UTF-8 names.json >/dev/null
jq -e '.file == "a \"b\\\t%s\n\u00e9\ufffd\ufffd\ufffd\ufffd.c"
  and .directives[0].variables[0].name == "\u00e9t\u00e9"' names.json

echo 'int serial;' >serial.c
"${compile[@]}" $json=named.json serial.c
jq -e '.directives == []' named.json
refuses "cannot write 'no/where.json': No such file" "${compile[@]}" $json=no/where.json serial.c
refuses 'needs a file for its JSON' "${compile[@]}" $json=- serial.c -o -
