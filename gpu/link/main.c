// SPDX-License-Identifier: GPL-3.0-or-later
// The command. GCC's lto-wrapper calls it as it would mkoffload, with the objects and the offload
// compiler's options, and expects an object for the host. scripts/templates/collect2 leads it
// here, and says in the environment where GCC's own mkoffload and the device's runtime are.
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "link.h"

// The first on which the lanes of a warp can wait for each other.
enum { OLDEST_ARCHITECTURE = 70, REQUIRES_REVERSE_OFFLOAD = 0x80 };

struct request {
  struct list arguments; // All but the output.
  struct list options;   // Those for compiling, with the objects.
  struct list libraries, folders;
  const char *output, *dump_base;
  bool saves_temps, has_our_objects;
};

static const char *setting(const char *name) {
  const char *value = getenv(name);
  if (!value)
    fail("%s is not set: this program is for GCC's driver to call", name);
  return value;
}

// ---- The command line ----

// GCC writes a response file with a word on each line, and a backslash before anything special.
static void add_word(struct list *words, const char *word) {
  if (*word != '@' || access(word + 1, R_OK) != 0)
    return append(words, word);
  char *from = read_file(word + 1, NULL), *start = from;
  for (char *to = from; *from; from++) {
    bool is_escaped = *from == '\\' && from[1];
    from += is_escaped;
    *to++ = (char)(*from == '\n' && !is_escaped ? '\0' : *from);
    if (!to[-1]) {
      append(words, strcmp(start, "\"\"") == 0 ? "" : start);
      start = to;
    }
  }
}

// A member of an archive is given as PATH@OFFSET.
static bool calls_primitives(const char *object) {
  static const char *const names[] = {
      "omp_lite_gpu_is_native",
#define ABI(version, result, name, parameters) #name,
#include "ompx.def"
#undef ABI
  };
  static const char *searched = "";
  char *path = format("%s", object), *offset = strrchr(path, '@');
  if (offset && access(path, R_OK) != 0)
    *offset = '\0';
  if (strcmp(path, searched) == 0 || access(path, R_OK) != 0)
    return false;
  size_t size;
  char *bytes = read_file(searched = path, &size);
  bool is_found = false;
  for (size_t i = 0; i < sizeof names / sizeof *names && !is_found; i++)
    is_found = memmem(bytes, size, names[i], strlen(names[i]));
  free(bytes);
  return is_found;
}

static void read_request(struct request *request, char **argv) {
  struct list words = {0};
  while (*++argv)
    add_word(&words, *argv);
  for (char **word = (char **)words.items; word && *word; word++) {
    if (strcmp(*word, "-o") == 0 && word[1]) {
      request->output = *++word;
      continue;
    }
    append(&request->arguments, *word);
    if (strcmp(*word, "-dumpbase") == 0 && word[1])
      append(&request->arguments, request->dump_base = *++word);
    else if (strcmp(*word, "-save-temps") == 0)
      request->saves_temps = true;
    else if (starts_with(*word, "-l") || starts_with(*word, "-L"))
      append((*word)[1] == 'l' ? &request->libraries : &request->folders, *word + 2);
    else
      append(&request->options, *word);
    if (**word != '-' && *word != request->dump_base && !request->has_our_objects)
      request->has_our_objects = calls_primitives(*word);
  }
  if (!request->output || !request->dump_base)
    fail("there is no -o or -dumpbase: this program is for GCC's driver to call");
}

// ---- GCC's own programs ----

// The words go in a response file, as a large program has very many objects.
static struct list *command(const char *program, const struct list *words) {
  char *path = scratch_file(".args");
  FILE *file = fopen(path, "w");
  FOR_EACH (const char *, word, *words)
    fprintf(file, "\"%s\"\n", replaced(replaced(word, "\\", "\\\\"), "\"", "\\\""));
  if (fclose(file) != 0)
    fail("cannot write %s: %s", path, strerror(errno));
  struct list *whole = zeroed(sizeof *whole);
  append(whole, program);
  append(whole, format("@%s", path));
  return whole;
}

static void add_all(struct list *list, const char *const *words) {
  while (*words)
    append(list, *words++);
}

static struct list *mkoffload_command(struct request *request, const char *output) {
  if (request->has_our_objects)
    append(&request->arguments, setting("OMP_LITE_GPU_FALLBACK"));
  add_all(&request->arguments, (const char *[]){"-o", output, NULL});
  return command(setting("OMP_LITE_GCC_MKOFFLOAD"), &request->arguments);
}

static char *find_file(const char *folders, const char *name) {
  for (char *rest = format("%s", folders), *folder; (folder = strtok_r(rest, ":", &rest));)
    if (access(format("%s/%s", folder, name), R_OK) == 0)
      return format("%s/%s", folder, name);
  return NULL;
}

static char *find_offload_compiler(void) {
  char *folders = format("%s:%s:%s", dirname(format("%s", setting("COLLECT_GCC"))),
                         setting("COMPILER_PATH"), getenv("PATH") ?: "");
  folders += starts_with(folders, ".:") ? 2 : 0;
  const char *name = GCC_TRIPLET "-accel-nvptx-none-gcc";
  char *path = find_file(folders, format("%s-%d", name, __GNUC__)) ?: find_file(folders, name);
  if (!path)
    fail("the offload compiler %s is not found: give its folder with -B", name);
  return path;
}

// These are for the host's compiler, and would lead the device's astray.
static void hide_host_paths(bool hides) {
  static const char *const names[] = {"GCC_EXEC_PREFIX", "COMPILER_PATH", "LIBRARY_PATH"};
  static char *values[3];
  for (int i = 0; i < 3; i++) {
    const char *value = getenv(names[i]);
    if (hides && value)
      values[i] = format("%s", value);
    if (values[i])
      (void)(hides ? unsetenv(names[i]) : setenv(names[i], values[i], true));
  }
}

static void open_libraries(struct request *request, const char *compiler) {
  char *listing = scratch_file(".dirs");
  run(&(struct list){(void *[]){"env", "LC_ALL=C", (void *)compiler, "-print-search-dirs", NULL},
                     4},
      listing);
  char *standard = strstr(read_file(listing, NULL), "libraries: =");
  char *folders = "";
  FOR_EACH (const char *, folder, request->folders)
    folders = format("%s%s:", folders, folder);
  folders = format("%s%s", folders, standard ? strtok(strchr(standard, '=') + 1, "\n") : "");
  add_all(&request->libraries, (const char *[]){"m", "gcc", "c", NULL});
  struct list opened = {0};
  FOR_EACH (const char *, name, request->libraries) {
    char *path = find_file(folders, format("lib%s.a", name));
    if (!path)
      fail("the GPU has no library for -l%s", name);
    bool is_open = false;
    FOR_EACH (const char *, other, opened)
      is_open |= strcmp(path, other) == 0;
    if (!is_open && strcmp(name, "gomp") != 0)
      add_library(path);
    append(&opened, path);
  }
}

static struct module *compile(struct request *request, unsigned *requirements) {
  char *compiler = find_offload_compiler(), *ptx = scratch_file(".s"), *mask = scratch_file(".bin");
  struct list words = {0};
  add_all(&words, (const char *[]){"-xlto", "-m64", NULL});
  FOR_EACH (const char *, option, request->options)
    append(&words, option);
  add_all(&words,
          (const char *[]){setting("OMP_LITE_GPU_RUNTIME"), "-msoft-stack", "-fwhole-program",
                           "-Wno-lto-type-mismatch", "-S", "-o", ptx, "-dumpdir", "", "-dumpbase",
                           format("%s.mkoffload", request->dump_base), NULL});
  hide_host_paths(true);
  setenv("GCC_OFFLOAD_OMP_REQUIRES_FILE", mask, true); // From GCC 13.
  run(command(compiler, &words), NULL);
  open_libraries(request, compiler);
  hide_host_paths(false);
  size_t size;
  const char *bytes = read_file(mask, &size);
  if (size == sizeof *requirements)
    memcpy(requirements, bytes, size);
  return read_module(read_file(ptx, NULL), 0);
}

// ---- The image ----

static void find_obstacle(struct program *program, unsigned requirements) {
  if (program->own->architecture < OLDEST_ARCHITECTURE)
    program->obstacle = format("it is for sm_%u, and native kernels need sm_%d",
                               program->own->architecture, OLDEST_ARCHITECTURE);
  else if (program->own->has_other_tables || requirements & REQUIRES_REVERSE_OFFLOAD)
    program->obstacle = "it has 'indirect' functions or reverse offload";
  else
    resolve(program);
}

static char *link_module(struct program *program) {
  find_properties(program);
  FOR_EACH (struct symbol *, symbol, program->symbols) {
    place_frame(symbol);
    number_forked(symbol);
    if (symbol->kernel)
      make_kernel(symbol);
    guard_atomics(symbol);
    split_additions(symbol);
  }
  return write_module(program);
}

static FILE *create(const char *path) {
  FILE *file = fopen(path, "w");
  if (!file)
    fail("cannot write %s: %s", path, strerror(errno));
  return file;
}

static void finish(FILE *file, const char *path) {
  if (ferror(file) || fclose(file) != 0)
    fail("cannot write %s: %s", path, strerror(errno));
}

// A library may be loaded by a program whose runtime is stock libgomp, so it has both kinds, unless
// it uses what only our runtime for the device has.
static void make_native_image(struct request *request, struct program *program,
                              unsigned requirements) {
  char *ptx = link_module(program), *source = scratch_file(".c");
  FILE *file = create(source);
  write_registration(file, program, ptx, requirements);
  finish(file, source);
  struct list words = {0};
  add_all(&words,
          (const char *[]){"-fPIC", "-w", "-xc", source, "-xnone", "-o", request->output, NULL});
  char *other = scratch_file(".o");
  if (strstr(setting("COLLECT_GCC_OPTIONS"), "'-shared'") &&
      succeeds(mkoffload_command(request, other), NULL, "/dev/null"))
    add_all(&words, (const char *[]){other, "-r", "-nostdlib", "-fno-use-linker-plugin", NULL});
  else
    append(&words, "-c");
  run(command(setting("COLLECT_GCC"), &words), NULL);
  if (request->saves_temps) {
    char *path = format("%s.mkoffload", request->dump_base);
    fputs(ptx, file = create(path));
    finish(file, path);
  }
}

int main(int argc, char **argv) {
  (void)argc;
  struct request request = {0};
  struct program program = {0};
  unsigned requirements = 0;
  read_request(&request, argv);
  if (request.has_our_objects) {
    program.own = compile(&request, &requirements);
    find_obstacle(&program, requirements);
  }
  if (program.obstacle)
    fprintf(stderr, "omp-lite: note: on the GPU, each thread will take a whole warp, because %s\n",
            program.obstacle);
  if (program.obstacle || !request.has_our_objects)
    run(mkoffload_command(&request, request.output), NULL);
  else
    make_native_image(&request, &program, requirements);
  return EXIT_SUCCESS;
}
