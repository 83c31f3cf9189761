# `make bench-real`: programs that others wrote, from Debian's packages, under the compilers of
# ../bench.mk. docs/performance.md describes the method.

REAL := $(BUILD)/bench-real
REAL_COLUMNS = $(if $(filter file,$(origin COLS)),lite gcc clang,$(BENCH_COLUMNS))
# The drop-in column runs the files of the gcc column.
REAL_BUILDS = $(sort $(patsubst drop-in,gcc,$(REAL_COLUMNS)))
REAL_COMPILER_FILES_lite = $(PLUGIN) \
  $$(find $(BUILD)/specs $(wildcard $(BUILD)/startfiles) -type f | sort)

.PHONY: bench-real

bench-real: $(if $(filter lite drop-in,$(REAL_COLUMNS)),all)
	@$(if $(filter-out lite gcc clang,$(REAL_BUILDS)), \
	  echo 'bench-real: the columns are lite$(comma) drop-in$(comma) gcc and clang' >&2; exit 1)
	@$(if $(filter clang,$(REAL_BUILDS)),command -v '$(CLANG)' >/dev/null || \
	  echo 'bench-real: missing package clang-22: its column will be empty' >&2)
	@ROWS='$(BENCH_ROWS)' CC='$(CC)' testsuite/bench/real/prepare '$(REAL)'
	@$(foreach column,$(REAL_BUILDS),$(call real_build,$(column)) &&) true
	@COLS='$(REAL_COLUMNS)' ROWS='$(BENCH_ROWS)' $(call pass,QUICK THREADS) \
	  LAUNCHER='$(BUILD_PATH)/bin/omp-lite-run' testsuite/bench/real/compare '$(REAL)'
	@awk -f testsuite/bench/figures.awk -f testsuite/bench/real/table.awk '$(REAL)/figures.tsv'

# $(call real_build,COLUMN)
real_build = $(foreach suffix,c cpp f90,COMPILER_$(suffix)='$(BENCH_$1.$(suffix))') \
  RUNTIME_FLAGS='$(BENCH_LIBRARIES_$1)' ROWS='$(BENCH_ROWS)' JOBS='$(JOBS)' \
  testsuite/bench/real/build '$(REAL)' $1 $(REAL_COMPILER_FILES_$1)
