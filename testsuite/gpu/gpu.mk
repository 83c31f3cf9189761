# `make check-gpu`, `make bench-gpu`, and `make gpu-programs`, which only builds what they run: a
# folder that works on any machine with the NVIDIA driver. docs/gpu.md describes them.

GPU := $(BUILD)/gpu
# Stock GCC 12 cannot compile the others.
GPU_STOCK_TESTS := probe.c maps.c reductions.c teams.c arrays.f90
GPU_TESTS := probe.c $(notdir $(filter-out %.h,$(wildcard testsuite/gpu/programs/*))) \
  constructs.c
GPU_FOLDERS := testsuite/gpu testsuite/gpu/programs testsuite/offload/programs
GPU_LIBRARIES := gomp.so.1 gfortran.so.5 quadmath.so.0 stdc++.so.6 gcc_s.so.1
GPU_INPUTS := testsuite/gpu/programs/gpu.h testsuite/gpu/gpu.mk $(BUILD)/settings

# Without an installed offload compiler, Debian's is unpacked in the build folder.
GPU_INSTALLED = $(filter /%,$(shell $(CC) -print-prog-name=accel/nvptx-none/mkoffload))
GPU_UNPACKED := $(BUILD_PATH)/offload/usr
GPU_FLAGS = -fopenmp -foffload=nvptx-none $(if $(GPU_INSTALLED),, \
  -B$(GPU_UNPACKED)/lib/gcc/$(GCC_TRIPLET)/$(GCC_MAJOR)/ -B$(GPU_UNPACKED)/bin/)
GPU_PLUGIN = $(if $(GPU_INSTALLED),$(call gpu_library,libgomp-plugin-nvptx.so.1), \
  $(GPU_UNPACKED)/lib/$(GCC_TRIPLET)/libgomp-plugin-nvptx.so.1)

GPU_lite.c = $(BUILD)/bin/omp-lite-gcc
GPU_lite.cpp = $(BUILD)/bin/omp-lite-g++
GPU_lite.f90 = $(BUILD)/bin/omp-lite-gfortran -J$(@D)/.modules
# Stock GCC is told what the plugin chooses by itself, and its offload table is not fit for a PIE.
GPU_STOCK_FLAGS := -no-pie -foffload-options='-misa=sm_75 -lm -latomic'
GPU_stock.c = $(CC) $(GPU_STOCK_FLAGS)
GPU_stock.cpp = $(CXX) $(GPU_STOCK_FLAGS)
GPU_stock.f90 = $(FC) $(GPU_STOCK_FLAGS) -foffload-options=-lgfortran -J$(@D)/.modules

gpu_library = $(shell $(CC) -print-file-name=$1)
gpu_source = $(firstword $(wildcard $(GPU_FOLDERS:=/$1)))

.PHONY: check-gpu bench-gpu gpu-programs gpu-compiler

check-gpu bench-gpu: gpu-programs
	@$(GPU)/run $(@:-gpu=)

gpu-programs: runtime commands gpu-compiler
	@mkdir -p $(GPU)/lib/drop-in
	@cp testsuite/gpu/run $(GPU)
	@cp $(BUILD)/lib/drop-in/libgomp.so.1 $(GPU)/lib/drop-in
	@cp $(BUILD)/lib/libgomp-lite.so.1 $(GPU_PLUGIN) \
	  $(foreach name,$(GPU_LIBRARIES),$(call gpu_library,lib$(name))) $(GPU)/lib

gpu-compiler:
	@$(if $(GPU_INSTALLED),,testsuite/gpu/unpack-offload '$(BUILD)' $(GCC_MAJOR))

# $(call gpu_program,PROGRAM,lite OR stock,SOURCE,FLAGS)
define gpu_program
gpu-programs: $(GPU)/$1
$(GPU)/$1: $(call gpu_source,$3) $(GPU_INPUTS) \
  $(if $(filter lite,$2),$(PLUGIN) $(GPU_LINKER) $(OFFLOAD_FILES)) \
  | runtime commands gpu-compiler
	@mkdir -p $$(@D)/.modules
	$$(GPU_$2$(suffix $3)) $$(GPU_FLAGS) $4 $$< -lm -o $$@
endef

# $(call gpu_tests,FOLDER,lite OR stock,SOURCES,FLAGS); lanes.cpp becomes lanes-cpp.
gpu_tests = $(foreach source,$3, \
  $(eval $(call gpu_program,$1/$(subst .,-,$(source:.c=)),$2,$(source),$4)))

$(call gpu_tests,lite-O0,lite,$(GPU_TESTS),-O0)
$(call gpu_tests,lite-O2,lite,$(GPU_TESTS),-O2)
$(call gpu_tests,stock,stock,$(GPU_STOCK_TESTS),-O2)

GPU_BENCH := $(addprefix testsuite/gpu/bench/,main.c openmp.c)
NVCC ?= $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc))

gpu-programs: $(GPU)/bench/lite $(GPU)/bench/stock $(if $(NVCC),$(GPU)/bench/cuda)

$(GPU)/bench/lite: $(PLUGIN) $(GPU_LINKER) $(OFFLOAD_FILES)
$(GPU)/bench/lite $(GPU)/bench/stock: $(wildcard testsuite/gpu/bench/*) $(GPU_INPUTS) \
  | runtime commands gpu-compiler
	@mkdir -p $(@D)
	$(GPU_$(@F).c) $(GPU_FLAGS) -O3 $(GPU_BENCH) -lm -o $@

$(GPU)/bench/cuda: $(wildcard testsuite/gpu/bench/*) $(GPU_INPUTS)
	@mkdir -p $(@D)
	$(NVCC) -O3 -arch=compute_75 $(GPU_BENCH:%openmp.c=%cuda.cu) -o $@
