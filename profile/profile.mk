# Builds the profiler: the OMPT tool that records, and the command that runs a program and reports.

PROFILE_CC = $(CC) -std=gnu11 -D_GNU_SOURCE -Iinclude -Iruntime -Wall -Wextra $(CPPFLAGS) $(CFLAGS)
PROFILE_SHARED := profile/ledger.c $(wildcard profile/*.h) profile/profile.mk $(BUILD)/settings

.PHONY: profile
profile: $(BUILD)/lib/omp-lite-recorder.so $(BUILD)/lib/omp-lite-profile

# nodelete: its fork handler and its sampler outlive the runtime's interest in it.
$(BUILD)/lib/omp-lite-recorder.so: $(wildcard profile/record/*) include/omp-tools.h \
  runtime/os/glibc.h $(PROFILE_SHARED)
	@mkdir -p $(@D)
	$(PROFILE_CC) -shared -fPIC -fvisibility=hidden -fno-plt -flto -pthread \
	  -ftls-model=initial-exec -Wl,-z,nodelete,-z,now,-z,defs $(LDFLAGS) \
	  $(filter %.c,$^) -lrt -ldl -o $@

$(BUILD)/lib/omp-lite-profile: $(wildcard profile/report/* profile/page/*) $(PROFILE_SHARED)
	@mkdir -p $(@D)
	$(PROFILE_CC) $(LDFLAGS) $(filter %.c,$^) -lm -o $@

.PHONY: bench-advice
bench-advice: all
	@testsuite/profile/planted/check '$(BUILD)' '$(BUILD)/bin/omp-lite-gcc' $(BENCH_ROWS)
