# `make bench` and `make bench-compile`; docs/performance.md describes the method and the settings.

COLS ?= lite drop-in gcc clang serial
BENCH_CFLAGS ?= -O3 -march=native
CLANG ?= $(shell command -v clang-22 || echo clang)
# A folder with libomp's include/ and lib/. Without it Clang uses the libomp it was installed with.
LIBOMP_DIR ?=

BENCH := $(BUILD)/bench
BENCH_SERIAL_SOURCES := $(addprefix testsuite/bench/,main.c kernels.c)
BENCH_SOURCES := $(BENCH_SERIAL_SOURCES) $(addprefix testsuite/bench/,machine.c regions.c tasks.c)
BENCH_INPUTS := testsuite/bench/bench.h $(BENCH)/settings
BENCH_COMPILE = $(BENCH_CFLAGS) -g -Wall -Wextra $(filter %.c,$^) -lm -o $@

.PHONY: bench bench-compile

# Each column is built by a make of its own, so that one that fails costs only itself.
bench: commands $(BENCH)/gcc $(BENCH)/count-allocations.so
	@columns=; for column in $(subst $(comma), ,$(COLS)); do \
	  if $(MAKE) $(BENCH)/$$column >$(BENCH)/$$column.log 2>&1; then columns="$$columns $$column"; \
	  else echo "Skipping $$column, which did not build: see $(BENCH)/$$column.log"; fi; \
	done; \
	COLS=$$columns ROWS='$(subst $(comma), ,$(ROWS))' QUICK='$(QUICK)' THREADS='$(THREADS)' \
	  testsuite/bench/compare '$(BENCH)'

bench-compile: all
	@$(call require,test -x /usr/bin/time,time)
	@testsuite/bench/compile-time $(CC) $(BUILD)/bin/omp-lite-gcc

$(BENCH)/settings: always
	@$(call record,$(CC) $(BENCH_CFLAGS) $(CLANG) $(LIBOMP_DIR))

$(BENCH)/lite: $(BENCH_SOURCES) $(BENCH_INPUTS) $(PLUGIN) | runtime commands
	$(BUILD)/bin/omp-lite-gcc -fopenmp $(BENCH_COMPILE)

$(BENCH)/gcc: $(BENCH_SOURCES) $(BENCH_INPUTS)
	$(CC) -fopenmp $(BENCH_COMPILE)

# The same file as the gcc column: compare starts it through omp-lite-run.
$(BENCH)/drop-in: | $(BENCH)/gcc runtime commands
	ln -sf gcc $@

$(BENCH)/clang: $(BENCH_SOURCES) $(BENCH_INPUTS)
	$(CLANG) -fopenmp=libomp $(BENCH_COMPILE) $(foreach dir,$(abspath $(LIBOMP_DIR)), \
	  -I$(dir)/include -L$(dir)/lib -Wl,-rpath,$(dir)/lib)

$(BENCH)/serial: $(BENCH_SERIAL_SOURCES) $(BENCH_INPUTS)
	$(CC) -Wno-unknown-pragmas $(BENCH_COMPILE)

$(BENCH)/count-allocations.so: testsuite/bench/count-allocations.c $(BENCH_INPUTS)
	$(CC) -shared -fPIC -fno-builtin $(BENCH_COMPILE)
