# The device's runtime, as bytecode that the offload compiler reads with each program's. It is slim,
# so the host's assembler never sees the PTX in it. CFLAGS are for the host, and do not apply.

GPU_RUNTIME := $(BUILD)/startfiles/gpu-runtime.o
GPU_RUNTIME_FLAGS := -std=gnu11 -O2 -Wall -Wextra -fopenmp -foffload=nvptx-none -flto \
  -fno-fat-lto-objects -fno-pie -fno-stack-protector -fcf-protection=none -U_FORTIFY_SOURCE \
  -fno-stack-clash-protection -fno-tree-switch-conversion -fno-tree-loop-distribute-patterns \
  -frandom-seed=omp-lite -Iruntime -Igpu
# Bytecode records the working folder, so that gets a name that is the same in every build.
GPU_RUNTIME_COMPILE = PWD=/proc/self/cwd $(CC) $(GPU_RUNTIME_FLAGS) $(filter -Werror,$(CFLAGS))

$(GPU_RUNTIME): $(wildcard gpu/runtime/*.*) gpu/primitives.def runtime/gpu_image.h \
  runtime/task_flags.h $(wildcard runtime/*.def) $(BUILD)/settings
	@mkdir -p $(@D)
	$(GPU_RUNTIME_COMPILE) -c gpu/runtime/all.c -o $@

# What an image with GCC's library for the device is given in its place.
$(BUILD)/startfiles/gpu-fallback.o: gpu/fallback.c runtime/ompx.def $(BUILD)/settings
	@mkdir -p $(@D)
	$(GPU_RUNTIME_COMPILE) -c $< -o $@
