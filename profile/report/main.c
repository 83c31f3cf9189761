// SPDX-License-Identifier: GPL-3.0-or-later
// The command behind `omp-lite-run --profile` and `--report`, which has parsed the options:
//
//   omp-lite-profile run FOLDER PROGRAM [ARGUMENT]...    FOLDER is empty to have one made
//   omp-lite-profile report FOLDER
#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// As for env and timeout: a status that programs seldom use.
enum { OUR_FAILURE = 125 };

// Never an earlier run's, nor that of another rank of an MPI job.
static const char *make_new_folder(const char *program) {
  for (unsigned number = 1;; number++) {
    const char *folder =
        format(number > 1 ? "%s.profile.%u" : "%s.profile", basename(program), number);
    if (mkdir(folder, 0777) == 0)
      return folder;
    if (errno != EEXIST) {
      complain("cannot make the folder %s: %m; name another with --profile=FOLDER", folder);
      exit(OUR_FAILURE);
    }
  }
}

// Removes an earlier profile, and nothing else that the folder holds. The lock lasts until we exit.
static void reuse_folder(const char *folder) {
  int lock = -1;
  if ((mkdir(folder, 0777) != 0 && errno != EEXIST) ||
      (lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0 || access(folder, W_OK) != 0) {
    complain("cannot use the folder %s: %m", folder);
    exit(OUR_FAILURE);
  }
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    complain("another run is recording in %s. For one profile of several processes, profile the "
             "command that starts them, such as mpirun",
             folder);
    exit(OUR_FAILURE);
  }
  // A page or a trace with no recording beside it is not ours to remove.
  if (access(format(RECORDING_NAME, folder, 1), F_OK) == 0) {
    unlink(format(OVERFLOW_NAME, folder));
    unlink(format(PAGE_NAME, folder));
    unlink(format(TRACE_NAME, folder));
  }
  for (unsigned number = 1; number <= MAX_PROCESSES; number++) {
    unlink(format(RECORDING_NAME, folder, number));
    unlink(format(NAMES_NAME, folder, number));
  }
}

// A saved profile may be someone else's, so a link in it is not followed.
FILE *replace_file(const char *path) {
  unlink(path);
  return fopen(path, "wxe");
}

static bool write_file(const struct profile *profile, const char *path,
                       void write(const struct profile *, FILE *)) {
  FILE *file = replace_file(path);
  if (file) {
    write(profile, file);
    bool has_failed = ferror(file);
    if (fclose(file) == 0 && !has_failed)
      return true;
  }
  complain("cannot write %s: %m", path);
  return false;
}

static void report(struct profile *profile, FILE *out) {
  find_names(profile);
  make_rows(profile);
  give_advice(profile);
  print_table(profile, out);
  fflush(out);
  const char *page = format(PAGE_NAME, profile->folder);
  const char *trace = format(TRACE_NAME, profile->folder);
  if (write_file(profile, page, write_page) && write_file(profile, trace, write_trace))
    fprintf(out, "\nFor a browser:  %s\nFor Perfetto:   %s\n", printable(page), printable(trace));
  else
    profile->has_errors = true;
}

static _Noreturn void run(const char *folder, char **command) {
  bool is_new = !folder[0];
  if (is_new)
    folder = make_new_folder(command[0]);
  else
    reuse_folder(folder);
  // The program may change its working folder.
  const char *absolute = realpath(folder, NULL);
  if (!absolute || setenv(FOLDER_VARIABLE, absolute, true) != 0) {
    complain("cannot use the folder %s: %m", folder);
    exit(OUR_FAILURE);
  }

  struct profile profile = {.folder = folder};
  struct ending ending;
  bool has_run = launch(command, &ending);
  load_profile(&profile, &ending);
  if (profile.process_count) {
    fputc('\n', stderr);
    report(&profile, stderr);
  } else if (has_run && !profile.has_errors) {
    complain("there is no profile, as %s ran no OpenMP construct on omp-lite's runtime",
             command[0]);
    fputs(
        "  Was it compiled and linked with -fopenmp? A program cannot be profiled if it is linked\n"
        "  statically, uses another OpenMP runtime, or has an OMPT tool of its own.\n",
        stderr);
  }
  if (!profile.process_count && is_new)
    rmdir(folder);
  exit_like(&ending);
}

static int report_saved(const char *folder) {
  struct profile profile = {.folder = folder};
  if (access(format("%s/.", folder), R_OK) != 0) {
    complain("cannot read the folder %s: %m", folder);
    return OUR_FAILURE;
  }
  load_profile(&profile, NULL);
  if (profile.process_count)
    report(&profile, stdout);
  else if (!profile.has_errors)
    complain("%s holds no recordings; give --report a folder that --profile made", folder);
  return profile.process_count && !profile.has_errors ? 0 : OUR_FAILURE;
}

int main(int argc, char **argv) {
  // Names are read as UTF-8 whatever the user's locale, since the page and the trace are.
  setlocale(LC_CTYPE, "C.UTF-8");
  if (argc > 3 && strcmp(argv[1], "run") == 0)
    run(argv[2], argv + 3);
  if (argc == 3 && strcmp(argv[1], "report") == 0)
    return report_saved(argv[2]);
  complain("%s is to be run through omp-lite-run --profile or --report", argv[0]);
  return OUR_FAILURE;
}
