// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// Free-agent threads, and the tasks with threadset(omp_pool) that they may run.
//
// An `agent` is a thread of the process's pool. While a team has jobs for it, it visits that team
// as a `guest`: a member that has no thread number and meets no barrier. A guest belongs to the
// team, as the jobs in its slab do, so the tree of jobs, dependences and waits work as for any
// other member.
//
// Pool jobs have deques of their own, from which members and guests both take. A guest's other jobs
// go to the team's shared queue, and it takes none but pool jobs from there.
//
// Nothing depends on an agent's coming: the team runs whatever is left when it waits.
#ifndef OMP_LITE_CORE_POOL_H
#define OMP_LITE_CORE_POOL_H

#include "core/team.h"

// What a team has from its first pool job on.
struct team_pool {
  struct team *team;
  atomic_uint deque_count;
  // These two come from the member that last made a task, for the guests.
  atomic_uint room; // How many of them there may be.
  atomic_u64 float_mode;

  atomic_bool is_closing; // Guests leave as soon as they find no job, and no more come.
  // Some job no longer hangs under all its ancestors: see CUT_INTERVAL.
  atomic_bool has_cut_lineage;

  // Written under the agents' lock.
  OWN_LINE struct team_pool *next;
  struct member **guests; // Those with no `thread` are vacant.
  unsigned guest_count;
  atomic_uint present;
  atomic_bool is_unserved; // It had room for an agent, but all were elsewhere.

  OWN_LINE atomic_uint searching; // Guests that are looking for a job, or on their way.
  OWN_LINE atomic_uint asleep;    // Guests that sleep in a task's wait.
  OWN_LINE atomic_uint shared;    // Pool jobs in the team's shared queue.
  OWN_LINE _Atomic(struct deque *) deques[];
};

// In team.busy_threads, beside the workers.
#define ONE_BUSY_AGENT (UINT64_C(1) << 32)

// ---- pool.c ----

// The most agents that the process has.
unsigned most_agents(void);
// How many guests the current task could have beside its team.
unsigned pool_room(const struct member *self);
// Whether a new task is to be a pool task. If so, the team has a pool afterwards.
bool pool_admits(struct member *self, const struct task_request *request);
// For a pool task that is about to be deferred.
void pool_note_float_mode(const struct member *self);
struct deque *pool_own_deque(struct member *self);
bool pool_has_jobs(const struct team_pool *pool);
// Gives a guest the state that it needs to run a job of the team's present region.
void guest_take_part(struct member *self, const struct job *job);
// Counts a guest against its contention group's limits, if it fits them.
bool guest_become_busy(struct member *self);
void guest_cease_to_be_busy(struct member *self);
// The value of free-agent-var.
bool is_free_agent(const struct member *self);

// ---- agents.c ----

struct team_pool *pool_create(struct team *team);
// Has an agent come for one of `jobs` on offer, unless enough are searching. The caller has fenced.
void pool_summon(struct team_pool *pool, int64_t jobs);
void pool_wake_guests(struct team_pool *pool);
// Waits for the guests to leave for good. `helper` runs its task's descendants meanwhile, if given.
void pool_close(struct team_pool *pool, struct member *helper);
void pool_destroy(struct team_pool *pool);
// Called between the body of a guest's outermost job and its completion, so that whoever waits for
// the job finds the agent free.
void agent_end_work(struct member *self);
// Ends the agents that are not running a task.
void agents_dismiss(enum stop_mode stop_mode);

#endif
