// Shorthand for the tests' PTX. run_kernels, in testsuite/lib/simulator.sh, says how they are run.
.version 7.8
.target sm_80
.address_size 64

// %t is the thread's index in x, %b its block's, and %lane its lane.
#define KERNEL(name) \
  .visible .entry name(.param .u64 out, .param .u64 freed_memory, .param .u64 host_memory) { \
    .reg .b32 %t, %b, %lane, %r<8>; .reg .b64 %out, %d<8>; .reg .pred %p, %q, %wrong; \
    ld.param.u64 %out, [out]; mov.u32 %t, %tid.x; mov.u32 %b, %ctaid.x; mov.u32 %lane, %laneid;

// The first word of the output counts the threads that get this far.
#define END red.add.u32 [%out], 1; }

#define EXPECT(a, b) setp.ne.b32 %wrong, a, b; @%wrong trap
#define EXPECT_THAT(predicate) @!predicate trap
