# `make gpu-simulator`: a libcuda.so.1 that interprets PTX. docs/gpu-simulator.md describes it.

SIMULATOR := $(BUILD)/gpu-simulator
SIMULATOR_SOURCES := $(sort $(wildcard $(addprefix testsuite/gpu-simulator/,*.c */*.c)))
SIMULATOR_OBJECTS := $(SIMULATOR_SOURCES:testsuite/gpu-simulator/%.c=$(SIMULATOR)/objects/%.o)
# It runs where it is built, and its speed is that of its loops over 32 lanes.
SIMULATOR_TUNING ?= -O3 -march=native
SIMULATOR_FLAGS := -std=gnu11 -D_GNU_SOURCE -Wall -Wextra -fPIC -fvisibility=hidden -pthread \
  -fno-strict-aliasing -ffp-contract=off -fno-math-errno -fno-trapping-math \
  -Itestsuite/gpu-simulator

.PHONY: gpu-simulator
gpu-simulator: $(SIMULATOR)/libcuda.so.1

$(SIMULATOR_OBJECTS): $(SIMULATOR)/objects/%.o: testsuite/gpu-simulator/%.c $(BUILD)/settings \
  testsuite/gpu-simulator/gpu-simulator.mk
	@mkdir -p $(@D)
	$(CC) $(SIMULATOR_FLAGS) $(CPPFLAGS) $(CFLAGS) $(SIMULATOR_TUNING) -MMD -MP -c $< -o $@

# Its threads outlive a dlclose.
$(SIMULATOR)/libcuda.so.1: $(SIMULATOR_OBJECTS)
	$(CC) -shared -pthread -Wl,-soname,$(@F),-z,defs,-z,nodelete,-Bsymbolic $(LDFLAGS) $^ -lm -o $@

-include $(SIMULATOR_OBJECTS:.o=.d)

check check-more check-all: gpu-simulator
