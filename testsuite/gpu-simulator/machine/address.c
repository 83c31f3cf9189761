// Finds the memory that an address means to a thread, or stops the kernel and says why not.
#include "machine/machine.h"

#include <stdio.h>
#include <sys/mman.h>

#define LOCAL_OFFSET 0xffffffull

// Addresses from `start` are at `place`.
struct region {
  uint64_t start, size;
  struct place place;
};

static enum window window_of(uint64_t address) {
  return address >> 56;
}

bool is_own_local(const struct warp *warp, int lane, uint64_t address) {
  uint64_t window = address & ~LOCAL_OFFSET;
  return window == local_window(warp, lane) || window == local_window(warp, WARP_SIZE);
}

static struct region shared_region(const struct warp *warp, uint64_t address) {
  const struct launch *launch = &warp->grid->launch;
  struct region region = {.start = launch->entry->module->program->dynamic_shared_address,
                          .size = launch->dynamic_shared};
  FOR_EACH (variable, launch->entry->shared)
    if (address - (*variable)->address < (*variable)->as.size) {
      region.start = (*variable)->address, region.size = (*variable)->as.size;
      break;
    }
  region.place.bytes = warp->block->shared + region.start;
  return region;
}

static struct region pageable_region(struct grid *grid, uint64_t address) {
  uint64_t page = address & ~4095ull;
  unsigned char resident;
  if (!page || is_device_address(address) ||
      (page != grid->host_page && mincore((void *)page, 1, &resident)))
    return (struct region){0};
  grid->host_page = page;
  return (struct region){page, 4096, {(char *)page, 0}};
}

// Why the thread may not use the allocation in this way, or NULL.
static const char *objection(const struct warp *warp, const struct allocation *allocation,
                             enum space space, enum access access) {
  if (!host_can_reach(allocation->kind) && allocation->owner != warp->grid->launch.gpu)
    return "memory of another device or context";
  if (allocation->kind == CONSTANT)
    return access == LOAD ? NULL : "constant memory";
  return space == CONST ? "not in the .const space" : NULL;
}

static struct region global_region(struct warp *warp, enum space space, uint64_t address,
                                   enum access access, uint32_t *hint) {
  const struct allocation *allocation = find_allocation(address, hint);
  if (settings.shared_memory && (!allocation || allocation->kind == REGISTERED))
    return pageable_region(warp->grid, address);
  if (!allocation || objection(warp, allocation, space, access))
    return (struct region){0};
  return (struct region){allocation->start, allocation->size, allocation->place};
}

static struct region parameter_region(struct launch *launch, enum access access) {
  uint64_t size = parameter_offset(launch->entry, launch->entry->parameters.count);
  return (struct region){0, access == LOAD ? size : 0, {launch->parameters, 0}};
}

// The only region that could hold the address. It is empty if there is none.
static struct region find_region(struct warp *warp, int lane, enum space space, uint64_t address,
                                 enum access access, uint32_t *hint) {
  enum window window = space == GENERIC ? window_of(address) : window_for(space);
  uint64_t base = space == GENERIC ? window_base(window) : 0;
  struct region region = {0};
  if (window == GLOBAL_WINDOW) {
    region = global_region(warp, space, address, access, hint);
  } else if (window == SHARED_WINDOW) {
    region = shared_region(warp, address - base);
  } else if (window == PARAM_WINDOW) {
    region = parameter_region(&warp->grid->launch, access);
  } else if (window == LOCAL_WINDOW && (!base || is_own_local(warp, lane, address))) {
    base = base ? address & ~LOCAL_OFFSET : 0;
    region = (struct region){STACK_START,
                             warp->stack_top[lane] - STACK_START,
                             {warp->local + lane * warp->local_stride + STACK_START, 0}};
  }
  region.start += base;
  return region;
}

static void describe_address(struct warp *warp, int lane, enum space space, uint64_t address,
                             enum access access, char *text, size_t size) {
  enum window window = window_of(address);
  const struct allocation *allocation = find_allocation(address, NULL);
  const char *reason = NULL;
  if (window == LOCAL_WINDOW && !is_own_local(warp, lane, address))
    reason = "another thread's local memory";
  else if (space != GENERIC && (window ? window <= CODE_WINDOW : allocation && space >= SHARED))
    reason = "a generic address that is not one of the instruction's state space";
  else if (window == SHARED_WINDOW || space == SHARED)
    reason = "out of bounds of the block's shared memory";
  else if (window == LOCAL_WINDOW || space == LOCAL)
    reason = "out of bounds of the thread's local memory";
  else if (window == PARAM_WINDOW || space == PARAM)
    reason = access == LOAD ? "out of bounds of the kernel's parameters" : "a kernel's parameter";
  else if (allocation)
    reason = objection(warp, allocation, space, access);
  if (reason)
    snprintf(text, size, "%s", reason);
  else
    describe_stray_address(address, text, size);
}

// String functions read, and libatomic updates, the whole aligned word that holds a last byte.
static bool region_holds(struct region region, uint64_t address, int size, enum access access) {
  uint64_t offset = address - region.start, needed = access == STORE || size > 8 ? size : 1;
  return offset < region.size && offset + needed <= region.size;
}

struct place locate(struct warp *warp, int lane, const struct instruction *in, uint64_t address,
                    enum access access) {
  enum space space = in->space;
  int size = in->type.bits / 8 * in->vector;
  static const char *const names[] = {"load", "store", "atomic update"};
  struct region region = find_region(warp, lane, space, address, access, (uint32_t *)&in->hint);
  if (!region_holds(region, address, size, access)) {
    char reason[160];
    describe_address(warp, lane, space, address, access, reason, sizeof reason);
    fault(warp, lane, CUDA_ERROR_ILLEGAL_ADDRESS, "bad address: %s of %d bytes at %#lx, %s",
          names[access], size, address, reason);
  }
  if (address & (size - 1))
    fault(warp, lane, CUDA_ERROR_MISALIGNED_ADDRESS,
          "bad address: %s of %d bytes at %#lx, misaligned", names[access], size, address);
  if (access == UPDATE && (space == LOCAL || window_of(address) == LOCAL_WINDOW))
    fault(warp, lane, CUDA_ERROR_INVALID_ADDRESS_SPACE,
          "bad address: atomic update of %d bytes at %#lx, local memory", size, address);
  return place_at(region.place, address - region.start);
}

static bool locate_locals(const struct warp *warp, bool generic, uint32_t lanes, uint64_t size,
                          uint64_t *restrict addresses) {
  uint64_t wrong = 0, stride = warp->local_stride, own_step = generic ? LOCAL_OFFSET + 1 : 0;
  uint64_t first = generic ? local_window(warp, 0) : 0, any = first + WARP_SIZE * own_step;
  row offsets;
  for (uint64_t lane = 0; lane < WARP_SIZE; lane++) {
    uint64_t offset = addresses[lane] & LOCAL_OFFSET, window = addresses[lane] - offset;
    uint64_t bad = ((window != first + lane * own_step) & (window != any)) |
                   (offset < STACK_START) | (offset + size > warp->stack_top[lane]) |
                   (offset & (size - 1));
    wrong |= bad & lane_selector(lanes, lane);
    offsets[lane] = (lane * stride + offset) & lane_selector(lanes, lane);
  }
  if (!wrong)
    write_row(addresses, offsets, ALL_LANES);
  return !wrong;
}

bool locate_together(struct warp *warp, const struct instruction *in, uint32_t lanes,
                     enum access access, row addresses, struct place *base) {
  int size = in->type.bits / 8 * in->vector, first = __builtin_ctz(lanes);
  uint64_t address = addresses[first];
  if (in->space == LOCAL || (in->space == GENERIC && window_of(address) == LOCAL_WINDOW)) {
    *base = (struct place){warp->local, 0};
    return locate_locals(warp, in->space == GENERIC, lanes, size, addresses);
  }
  struct region region =
      find_region(warp, first, in->space, address, access, (uint32_t *)&in->hint);
  if (region.size < (uint64_t)size)
    return false;
  uint64_t wrong = 0, last = region.size - size;
  row offsets;
  for (uint64_t lane = 0; lane < WARP_SIZE; lane++) {
    uint64_t selector = lane_selector(lanes, lane);
    offsets[lane] = (addresses[lane] - region.start) & selector;
    wrong |= (offsets[lane] > last) | (addresses[lane] & selector & (size - 1));
  }
  if (!wrong)
    write_row(addresses, offsets, ALL_LANES);
  *base = region.place;
  return !wrong;
}
