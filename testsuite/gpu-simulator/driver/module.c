// Linking and loading. What a link gives in place of machine code is a line that marks it, then
// each module's name and text as strings, then an empty string.
#include "driver/driver.h"

#include <stdio.h>

static const char MARK[] = "\177gpu-simulator";

struct options {
  unsigned count;
  const int *names;
  void **values;
};

static void **find_option(struct options options, int name) {
  for (unsigned i = 0; i < options.count; i++)
    if (options.names[i] == name)
      return &options.values[i];
  return NULL;
}

// A log's size is replaced by the number of bytes written.
struct log {
  char *buffer;
  size_t size;
  void **written;
};

struct link {
  struct log errors;
  struct program *program;
  bool completed;
  char *image;
};

// The last to be completed, if it still has its program: loading its image need not read that
// again.
static struct link *fresh_link;

static struct log find_log(struct options options, int buffer_option) {
  void **buffer = find_option(options, buffer_option),
       **size = find_option(options, buffer_option + 1);
  return buffer && size ? (struct log){*buffer, (unsigned)(uintptr_t)*size, size} : (struct log){0};
}

static void write_log(struct log log, const char *text) {
  if (log.buffer && log.size) {
    snprintf(log.buffer, log.size, "%s", text);
    *log.written = (void *)(strlen(log.buffer) + (*text != 0));
  }
}

static struct log open_logs(struct options options) {
  struct log errors = find_log(options, CU_JIT_ERROR_LOG_BUFFER);
  write_log(find_log(options, CU_JIT_INFO_LOG_BUFFER), "");
  write_log(errors, "");
  void **time = find_option(options, CU_JIT_WALL_TIME);
  if (time)
    *time = NULL;
  return errors;
}

static CUresult conclude(bool ok, const struct program *program, struct log errors) {
  write_log(errors, program->errors);
  return ok ? CUDA_SUCCESS : CUDA_ERROR_INVALID_PTX;
}

CUresult cuLinkCreate_v2(unsigned count, int *options, void **values, CUlinkState *link) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(link, CUDA_ERROR_INVALID_VALUE);
  *link = allocate(sizeof **link);
  (*link)->errors = open_logs((struct options){count, options, values});
  (*link)->program = allocate(sizeof(struct program));
  return CUDA_SUCCESS;
}
CUresult cuLinkCreate(unsigned, int *, void **, CUlinkState *) ALIAS_OF(cuLinkCreate_v2);

CUresult cuLinkAddData_v2(CUlinkState link, int type, void *data, size_t size, const char *name,
                          unsigned count, int *options, void **values) {
  ENTER(NEEDS_INIT);
  (void)count, (void)options, (void)values;
  REQUIRE(link && !link->completed, CUDA_ERROR_INVALID_HANDLE);
  REQUIRE(data && size, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(type == CU_JIT_INPUT_PTX, CUDA_ERROR_NOT_SUPPORTED);
  char numbered[32];
  snprintf(numbered, sizeof numbered, "module %zu", link->program->modules.count + 1);
  return conclude(add_module(link->program, name && *name ? name : numbered, data, size),
                  link->program, link->errors);
}
CUresult cuLinkAddData(CUlinkState, int, void *, size_t, const char *, unsigned, int *, void **)
    ALIAS_OF(cuLinkAddData_v2);

static char *pack(const struct program *program, size_t *size) {
  *size = sizeof MARK + 1;
  FOR_EACH (module, program->modules)
    *size += strlen((*module)->name) + strlen((*module)->text) + 2;
  char *image = allocate(*size), *end = stpcpy(image, MARK);
  FOR_EACH (module, program->modules)
    end = stpcpy(stpcpy(end + 1, (*module)->name) + 1, (*module)->text);
  return image;
}

static bool unpack(struct program *program, const char *data) {
  if (strcmp(data, MARK) != 0)
    return add_module(program, "module 1", data, SIZE_MAX);
  for (const char *name = data + sizeof MARK, *text; *name; name = strchr(text, 0) + 1)
    if (!add_module(program, name, text = strchr(name, 0) + 1, SIZE_MAX))
      return false;
  return true;
}

CUresult cuLinkComplete(CUlinkState link, void **image, size_t *size) {
  ENTER(NEEDS_INIT);
  REQUIRE(link && !link->completed, CUDA_ERROR_INVALID_HANDLE);
  link->completed = true;
  TRY(conclude(!*link->program->errors && link_program(link->program), link->program,
               link->errors));
  size_t ignored;
  *image = link->image = pack(link->program, size ? size : &ignored);
  fresh_link = link;
  return CUDA_SUCCESS;
}

CUresult cuLinkDestroy(CUlinkState link) {
  ENTER(NEEDS_INIT);
  REQUIRE(link, CUDA_ERROR_INVALID_HANDLE);
  if (link == fresh_link)
    fresh_link = NULL;
  free_program(link->program), free(link->image), free(link);
  return CUDA_SUCCESS;
}

static bool is_in_global_memory(const struct symbol *symbol) {
  return !symbol->is_function && symbol->definition == symbol && symbol->as.space <= CONST;
}

static CUresult load_variables(struct image *image, struct log errors) {
  FOR_EACH (each, image->program->symbols) {
    struct symbol *symbol = *each;
    if (!is_in_global_memory(symbol))
      continue;
    enum memory_kind kind = symbol->as.managed          ? MANAGED
                            : symbol->as.space == CONST ? CONSTANT
                                                        : VARIABLE;
    const struct allocation *allocation = new_allocation(
        &image->context->gpu, kind, MAX(symbol->as.size, 1), MAX(symbol->as.align, 16));
    REQUIRE(allocation, CUDA_ERROR_OUT_OF_MEMORY);
    symbol->address = allocation->start;
  }
  bool ok = true;
  FOR_EACH (symbol, image->program->symbols)
    if (is_in_global_memory(*symbol) && (*symbol)->content.token != END)
      ok &= initialise_variable(*symbol, find_allocation((*symbol)->address, NULL)->place.bytes);
  return conclude(ok, image->program, errors);
}

static bool read_program(struct image *image, const char *data) {
  struct program *empty = image->program = allocate(sizeof *empty);
  if (!fresh_link || fresh_link->image != data)
    return unpack(empty, data) && link_program(empty);
  image->program = fresh_link->program, fresh_link->program = empty;
  fresh_link = NULL;
  return true;
}

void unload_image(struct image *image) {
  FOR_EACH (symbol, image->program->symbols) {
    const struct allocation *allocation =
        is_in_global_memory(*symbol) ? find_allocation((*symbol)->address, NULL) : NULL;
    if (allocation)
      release_allocation(allocation);
    if ((*symbol)->code)
      free_code((*symbol)->code);
  }
  free_program(image->program);
  image->program = NULL;
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *data, unsigned count, int *options,
                            void **values) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(module && data, CUDA_ERROR_INVALID_VALUE);
  REQUIRE(!strcmp(data, MARK) || strstr(data, ".version"), CUDA_ERROR_INVALID_IMAGE);
  struct log errors = open_logs((struct options){count, options, values});
  struct image *image = allocate(sizeof *image);
  image->context = current_context();
  APPEND(image->context->images, image);
  bool ok = read_program(image, data);
  CUresult error = conclude(ok, image->program, errors);
  if (!error)
    error = load_variables(image, errors);
  if (error)
    unload_image(image);
  else
    *module = image;
  return error;
}

CUresult cuModuleLoadData(CUmodule *module, const void *data) {
  return cuModuleLoadDataEx(module, data, 0, NULL, NULL);
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
  FILE *file = fopen(path, "r");
  REQUIRE(file, CUDA_ERROR_FILE_NOT_FOUND);
  char *text = NULL;
  size_t room = 0;
  CUresult error = getdelim(&text, &room, 0, file) > 0 ? cuModuleLoadData(module, text)
                                                       : CUDA_ERROR_INVALID_IMAGE;
  free(text), fclose(file);
  return error;
}

static CUresult check_image(const struct image *image) {
  return image && image->program ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult check_kernel(const struct kernel *kernel) {
  return check_image(kernel ? kernel->image : NULL);
}

CUresult cuModuleUnload(CUmodule module) {
  ENTER(NEEDS_CONTEXT);
  TRY(check_image(module));
  TRY(wait_for_context(module->context));
  unload_image(module);
  return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  ENTER(NEEDS_CONTEXT);
  TRY(check_image(module));
  struct symbol *entry = find_definition(module->program, name);
  REQUIRE(entry && entry->is_entry, CUDA_ERROR_NOT_FOUND);
  FOR_EACH (kernel, module->kernels)
    if ((*kernel)->entry == entry) {
      *function = *kernel;
      return CUDA_SUCCESS;
    }
  *function = allocate(sizeof **function);
  **function = (struct kernel){module, entry, MAX_STATIC_SHARED - entry->shared_bytes, -1};
  APPEND(module->kernels, *function);
  return CUDA_SUCCESS;
}

CUresult cuModuleGetGlobal_v2(CUdeviceptr *address, size_t *size, CUmodule module,
                              const char *name) {
  ENTER(NEEDS_CONTEXT);
  TRY(check_image(module));
  const struct symbol *variable = find_definition(module->program, name);
  REQUIRE(variable && is_in_global_memory(variable), CUDA_ERROR_NOT_FOUND);
  if (address)
    *address = variable->address;
  if (size)
    *size = variable->as.size;
  return CUDA_SUCCESS;
}
