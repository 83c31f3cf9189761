# Makes the header that gives the plugin the code of this folder. The top Makefile includes this.

PORTABLE_HEADER := $(BUILD)/portable/embedded.h

# The code must suit any object, whatever that is built with, so the builder's flags do not apply.
PORTABLE_MACHINE := $(if $(filter x86_64%,$(GCC_TRIPLET)),-march=x86-64 -fcf-protection, \
  -march=armv8-a -mbranch-protection=bti -mno-outline-atomics -fno-section-anchors)
PORTABLE_CC = $(CC) -std=gnu11 -D_GNU_SOURCE -U_FORTIFY_SOURCE -Iruntime -Iinclude -Wall -Wextra \
  $(filter -Werror,$(CFLAGS)) -O2 -fPIC -fno-plt -fwhole-program -fno-stack-protector \
  -fno-merge-constants -fno-reorder-functions -fno-reorder-blocks-and-partition \
  -fasynchronous-unwind-tables $(PORTABLE_MACHINE)

$(BUILD)/portable/%.s: portable/%.c portable/portable.mk $(SETTINGS) | new-glibc
	@mkdir -p $(@D)
	$(PORTABLE_CC) -MMD -MP -MT $@ -S $< -o $@

$(PORTABLE_HEADER): portable/embed $(patsubst %.c,$(BUILD)/%.s,$(sort $(wildcard portable/*.c)))
	$^ >$@

$(BUILD)/plugin/emit/portable.o: $(PORTABLE_HEADER)

-include $(wildcard $(BUILD)/portable/*.d)
