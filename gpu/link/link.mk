# Builds the linker for native GPU code, and the script by which GCC's driver comes to call it.

GPU_LINKER := $(BUILD)/startfiles/native/accel/nvptx-none/mkoffload
GPU_LINK_PROGRAMS := $(if $(GCC_OFFLOAD_TABLE),$(GPU_LINKER) $(BUILD)/startfiles/collect2)

commands: $(GPU_LINK_PROGRAMS)

$(GPU_LINKER): $(wildcard gpu/link/*) gpu/runtime/entry.h runtime/gpu_image.h runtime/ompx.def \
  $(SETTINGS)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -DGCC_TRIPLET='"$(GCC_TRIPLET)"' -Iruntime -Igpu -Wall -Wextra \
	  $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(filter %.c,$^) -o $@

$(BUILD)/startfiles/collect2: $(TEMPLATES)/collect2
	@install -D -m 755 $< $@
