// Launches a kernel that reports how it was launched. The image and the calls are written out as
// the compiler would make them, so that any flags and hints can be tried.
// Usage: probe KERNEL [HINT=VALUE]... prints the launch. `repeat=N` makes N of them.
#include "../../../runtime/gpu_image.h"
#include "../../maps/maps.h"

#include <dlfcn.h>
#include <stdio.h>

void GOMP_offload_register_ver(unsigned version, const void *table, int type, const void *image);
void GOMP_target_ext(int device, void (*fn)(void *), size_t count, void **addresses, size_t *sizes,
                     unsigned short *kinds, unsigned flags, void **depend, void **hints);

struct record {
  uint64_t first, second;
};

struct report {
  struct gpu_launch launch;
  uint64_t word;
  struct record record;
  uint32_t grid[3], block[3];
  uint64_t counters;
};

// The first thread reports, spoils the league's counters, and writes to the end of what it has.
#define BODY(load_arguments)                                                                       \
  "(.param .align 16 .b8 p[96]) {\n"                                                               \
  ".reg .b64 %out, %a, %b, %c, %word, %first, %second; .reg .b32 %x, %y; .reg .pred %p;\n"         \
  "mov.u32 %x, %tid.x; mov.u32 %y, %tid.y; or.b32 %x, %x, %y; mov.u32 %y, %tid.z;\n"               \
  "or.b32 %x, %x, %y; mov.u32 %y, %ctaid.x; or.b32 %x, %x, %y; mov.u32 %y, %ctaid.y;\n"            \
  "or.b32 %x, %x, %y; mov.u32 %y, %ctaid.z; or.b32 %x, %x, %y;\n"                                  \
  "setp.ne.u32 %p, %x, 0; @%p ret;\n" load_arguments COPY(0) COPY(8) COPY(16) COPY(24) COPY(32)    \
      COPY(                                                                                        \
          40) "st.u64 [%out+48], %word; st.u64 [%out+56], %first; st.u64 [%out+64], "              \
              "%second;\n" SIZE(nctaid.x, 72) SIZE(nctaid.y, 76) SIZE(nctaid.z, 80)                \
                  SIZE(ntid.x, 84) SIZE(ntid.y, 88) SIZE(                                          \
                      ntid.z,                                                                      \
                      92) "ld.param.u64 %a, [p]; setp.eq.u64 %p, %a, 0; @%p ret;\n"                \
                          "ld.u64 %b, [%a]; st.u64 [%out+96], %b; st.u64 [%a], 7;\n"               \
                          "ld.param.u32 %x, [p+20]; mul.wide.u32 %c, %x, 8; add.u64 %a, %a, %c;\n" \
                          "st.u64 [%a+56], 0; ret; }\n"
#define COPY(at) "ld.param.u64 %a, [p+" #at "]; st.u64 [%out+" #at "], %a;\n"
#define SIZE(name, at) "mov.u32 %x, %" #name "; st.u32 [%out+" #at "], %x;\n"

#define IN_PARAMETER                                                                               \
  "ld.param.u64 %out, [p+48]; ld.param.u64 %word, [p+64];\n"                                       \
  "ld.param.u64 %first, [p+80]; ld.param.u64 %second, [p+88];\n"
#define IN_MEMORY                                                                                  \
  "ld.param.u64 %a, [p+48]; ld.u64 %out, [%a]; ld.u64 %word, [%a+16];\n"                           \
  "ld.u64 %a, [%a+24]; ld.u64 %first, [%a]; ld.u64 %second, [%a+8];\n"

static const char ptx[] = ".version 6.3\n.target sm_75\n.address_size 64\n"
                          ".visible .entry direct" BODY(IN_PARAMETER) //
    ".visible .entry indirect" BODY(IN_MEMORY);

#define DIRECT(mode, flags, partial_size)                                                          \
  { "direct", mode, GPU_WORDS_IN_PARAMETER | (flags), 3, sizeof(struct record), partial_size, 96 }

static const char *const names[] = {"spmd",         "sum",           "generic",   "serial",
                                    "block-stacks", "thread-stacks", "recursive", "indirect"};
static const struct gpu_kernel kernels[] = {DIRECT(GPU_SPMD, 0, 0),
                                            DIRECT(GPU_SPMD, GPU_USES_LEAGUE, 8),
                                            DIRECT(GPU_GENERIC, GPU_FORKS | GPU_USES_LEAGUE, 0),
                                            DIRECT(GPU_GENERIC, 0, 0),
                                            DIRECT(GPU_GENERIC, GPU_FORKS | GPU_STACK_PER_BLOCK, 0),
                                            DIRECT(GPU_SPMD, GPU_STACK_PER_THREAD, 0),
                                            DIRECT(GPU_SPMD, GPU_RECURSES, 0),
                                            {"indirect", GPU_SPMD, 0, 0, 0, 0, 96}};
enum { KERNELS = sizeof kernels / sizeof *kernels };

static const struct {
  const char *name;
  intptr_t id;
} hint_names[] = {{"teams=", 0x100},
                  {"limit=", 0x200},
                  {"trips=", GPU_HINT_TRIPS},
                  {"threads=", GPU_HINT_NUM_THREADS},
                  {"memory=", GPU_HINT_TEAM_MEMORY},
                  {"grid_y=", GPU_HINT_GRID_Y},
                  {"grid_z=", GPU_HINT_GRID_Z},
                  {"block_y=", GPU_HINT_BLOCK_Y},
                  {"block_z=", GPU_HINT_BLOCK_Z}};

static const char regions[KERNELS]; // Stand-ins for the host's functions, which are never called.

static void register_image(void) {
  static const void *functions[KERNELS], *table[] = {functions, functions + KERNELS, NULL, NULL};
  static struct gpu_image image = {ptx, kernels, .kernel_count = KERNELS};
  for (int i = 0; i < KERNELS; i++)
    functions[i] = &regions[i];
  if (getenv("PROBE_PTX"))
    image.ptx = getenv("PROBE_PTX");
  GOMP_offload_register_ver(GPU_IMAGE_VERSION, table, GPU_IMAGE_TYPE, &image);
}

static long setting(char **words, const char *name, long otherwise) {
  for (; *words; words++)
    if (strncmp(*words, name, strlen(name)) == 0)
      return strtol(*words + strlen(name), NULL, 0);
  return otherwise;
}

static void write_hints(char **words, intptr_t *hints) {
  enum { VALUE_FOLLOWS = 0x80 };
  for (size_t i = 0; i < sizeof hint_names / sizeof *hint_names; i++) {
    long value = setting(words, hint_names[i].name, i < 2 ? 0 : INTPTR_MIN);
    if (value != INTPTR_MIN) {
      *hints++ = hint_names[i].id | VALUE_FOLLOWS;
      *hints++ = value;
    }
  }
}

static void launch(int kernel, struct report *report, intptr_t *hints) {
  enum { FROM = 0x302, VALUE = 0x0d, FIRSTPRIVATE = 0x30c, NAMES = 0xff0f };
  struct record record = {11, 12};
  GOMP_target_ext(-1, (void (*)(void *)) & regions[kernel], 5,
                  (void *[]){report, NULL, (void *)10, &record, "probe.c:7\0report\0"},
                  (size_t[]){sizeof *report, 0, 0, sizeof record, 0},
                  (unsigned short[]){FROM, VALUE, VALUE, FIRSTPRIVATE, NAMES}, 0, NULL,
                  (void **)hints);
}

static void print(const struct report *report) {
  const struct gpu_launch *launch = &report->launch;
  printf("grid=%u,%u,%u block=%u,%u,%u teams=%u partials=%u stack=%u memory=%u icvs=%d,%d,%d,%d "
         "limit=%d\n",
         report->grid[0], report->grid[1], report->grid[2], report->block[0], report->block[1],
         report->block[2], launch->teams, launch->partial_count, launch->stack_size,
         launch->team_memory, launch->device_number, launch->default_device, launch->num_teams,
         launch->teams_thread_limit, launch->thread_limit);
}

static void print_stack_limit(void) {
  int (*get_limit)(size_t *, int) = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxGetLimit");
  size_t limit;
  CHECK(get_limit(&limit, 0) == 0);
  printf("the driver's stacks have %zu bytes\n", limit);
}

int main(int argc, char **argv) {
  int kernel = 0;
  intptr_t hints[20] = {0};
  struct report report = {0};
  while (argc > 1 && strcmp(names[kernel], argv[1]) != 0)
    kernel++;
  register_image();
  write_hints(argv, hints);
  void *ballast = omp_target_alloc(setting(argv, "ballast=", 0), DEVICE);
#pragma omp target data map(from : report)
  for (long i = setting(argv, "repeat=", 1); i > 0; i--)
    launch(kernel, &report, hints);
  omp_target_free(ballast, DEVICE);
  CHECK(report.word == 10 && report.record.first == 11 && report.record.second == 12);
  CHECK(!report.launch.league == !(kernels[kernel].flags & GPU_USES_LEAGUE));
  CHECK(!report.launch.league || report.counters == 0);
  CHECK(!report.launch.stacks == !report.launch.stack_size);
  CHECK(!report.launch.stacks || report.launch.stacks % report.launch.stack_size == 0);
  print(&report);
  if (kernels[kernel].flags & GPU_RECURSES)
    print_stack_limit();
}
