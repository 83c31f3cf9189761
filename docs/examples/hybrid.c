// MPI with OpenMP tasks: diffusion round a ring, of which each rank holds an arc. Sending and
// receiving the edges are detached tasks, which complete when their MPI requests do. No thread
// waits inside MPI, so the middle of the arc is computed while the messages travel.
//
//   OMPI_CC=omp-lite-gcc mpicc -fopenmp -O2 hybrid.c -o hybrid
//   mpirun -n 2 --map-by slot:pe=1 ./hybrid
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <mpi.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

enum { RING = 5040, STEPS = 50, BLOCK = 256, MESSAGES = 4, LEFTWARD = 0, RIGHTWARD = 1 };

// ---- Completing tasks as their requests finish ----

static struct {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  MPI_Request requests[MESSAGES];
  omp_event_handle_t events[MESSAGES];
  int count, closed;
} pending = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void fulfil_when_done(MPI_Request request, omp_event_handle_t event) {
  pthread_mutex_lock(&pending.lock);
  pending.requests[pending.count] = request;
  pending.events[pending.count++] = event;
  pthread_cond_signal(&pending.changed);
  pthread_mutex_unlock(&pending.lock);
}

static void fulfil(int index) {
  omp_event_handle_t event = pending.events[index];
  pending.count--;
  pending.requests[index] = pending.requests[pending.count];
  pending.events[index] = pending.events[pending.count];
  omp_fulfill_event(event);
}

// A thread outside the team, so that even a team of one gets its messages.
static void *poll_requests(void *unused) {
  pthread_mutex_lock(&pending.lock);
  while (!pending.closed) {
    if (pending.count == 0) {
      pthread_cond_wait(&pending.changed, &pending.lock);
      continue;
    }
    int index, done;
    MPI_Testany(pending.count, pending.requests, &index, &done, MPI_STATUS_IGNORE);
    if (done) {
      fulfil(index);
      continue;
    }
    pthread_mutex_unlock(&pending.lock);
    usleep(20);
    pthread_mutex_lock(&pending.lock);
  }
  pthread_mutex_unlock(&pending.lock);
  return unused;
}

static void stop_polling(pthread_t poller) {
  pthread_mutex_lock(&pending.lock);
  pending.closed = 1;
  pthread_cond_signal(&pending.changed);
  pthread_mutex_unlock(&pending.lock);
  pthread_join(poller, NULL);
}

static void send_cell(const long *cell, int to, int tag) {
  omp_event_handle_t sent;
#pragma omp task detach(sent) depend(in : *cell)
  {
    MPI_Request request;
    MPI_Isend(cell, 1, MPI_LONG, to, tag, MPI_COMM_WORLD, &request);
    fulfil_when_done(request, sent);
  }
}

static void receive_cell(long *cell, int from, int tag) {
  omp_event_handle_t received;
#pragma omp task detach(received) depend(out : *cell)
  {
    MPI_Request request;
    MPI_Irecv(cell, 1, MPI_LONG, from, tag, MPI_COMM_WORLD, &request);
    fulfil_when_done(request, received);
  }
}

// ---- The computation ----

static long mean_at(const long *cell) {
  return (cell[-1] + 2 * cell[0] + cell[1]) / 4;
}

// Cells 1 to `length` are this rank's, with a copy of a neighbour's on each side.
static void step(long *now, long *next, int length, int left, int right) {
  send_cell(&now[1], left, LEFTWARD);
  send_cell(&now[length], right, RIGHTWARD);
  receive_cell(&now[0], left, RIGHTWARD);
  receive_cell(&now[length + 1], right, LEFTWARD);
#pragma omp task depend(in : now[0])
  next[1] = mean_at(&now[1]);
#pragma omp task depend(in : now[length + 1])
  next[length] = mean_at(&now[length]);
#pragma omp taskloop grainsize(BLOCK) nogroup
  for (int i = 2; i < length; i++)
    next[i] = mean_at(&now[i]);
#pragma omp taskwait
}

// The runtime sizes and places its team within the CPUs that mpirun gave the rank.
static void report_cpus(int rank) {
  cpu_set_t used;
  CPU_ZERO(&used);
  int threads = 0;
#pragma omp parallel
#pragma omp critical
  {
    cpu_set_t own;
    sched_getaffinity(0, sizeof own, &own);
    CPU_OR(&used, &used, &own);
    threads++;
  }
  printf("rank %d has %d threads, on CPUs", rank, threads);
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
    if (CPU_ISSET(cpu, &used))
      printf(" %d", cpu);
  putchar('\n');
}

int main(int argc, char **argv) {
  int support, rank, ranks;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &support);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  pthread_t poller;
  if (support < MPI_THREAD_MULTIPLE || ranks > RING / 2 ||
      pthread_create(&poller, NULL, poll_requests, NULL) != 0) {
    fprintf(stderr, "This needs MPI_THREAD_MULTIPLE, a spare thread and at most %d ranks.\n",
            RING / 2);
    MPI_Abort(MPI_COMM_WORLD, 1);
    return 1;
  }
  report_cpus(rank);

  static long cells[2][RING + 2];
  int first = RING * rank / ranks, length = RING * (rank + 1) / ranks - first;
  for (long i = 0; i < length; i++)
    cells[0][i + 1] = (first + i) * (first + i) % 1009 * 1000;

#pragma omp parallel
#pragma omp single
  for (int i = 0; i < STEPS; i++)
    step(cells[i % 2], cells[(i + 1) % 2], length, (rank + ranks - 1) % ranks, (rank + 1) % ranks);
  stop_polling(poller);

  long own = 0, checksum;
#pragma omp parallel for reduction(+ : own)
  for (int i = 0; i < length; i++)
    own += cells[STEPS % 2][i + 1] * (first + i + 1);
  MPI_Reduce(&own, &checksum, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf("checksum %ld, whatever the number of ranks\n", checksum);
  return MPI_Finalize();
}
