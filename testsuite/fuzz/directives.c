// `directives SEED` prints a program for C and C++ whose directives are valid ones with a few words
// dropped, repeated, swapped or replaced.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ANY(array) (array)[below(COUNT(array))]

enum { FUNCTIONS = 60, MAX_WORDS = 80 };

static const char *const loop_directives[] = {
    "tile sizes ( 2 , N )",
    "tile sizes ( n )",
    "unroll full",
    "unroll partial ( N )",
    "unroll partial",
    "interchange permutation ( 2 , 3 , 1 )",
    "interchange",
    "reverse",
    "parallel for collapse ( 2 ) lastprivate ( k )",
    "simd collapse ( N )",
    "for ordered ( 2 )",
    "taskloop",
    "stripe sizes ( N , n ) apply ( offsets ( 2 ) : reverse )",
    "split counts ( 1 , omp_fill , N ) apply ( split : unroll full , parallel for , nothing )",
    "tile sizes ( 2 , 2 ) apply ( intratile : interchange apply ( reverse , unroll ) , nothing )",
    "fuse looprange ( 1 , 2 )",
    "for nowait ( n ) linear ( k : val , step ( N ) )",
    ("metadirective when ( user = { condition ( score ( N ) : n ) } : parallel for ) otherwise ( "
     "simd )"),
    "metadirective when ( construct = { parallel , for } , device = { kind ( host ) } : reverse )",
    "metadirective when ( implementation = { vendor ( gnu ) } : unroll ) default ( error )",
    "metadirective when ( target_device = { device_num ( n ) , arch ( \"nvptx\" ) } : barrier )",
    "assume holds ( n > 0 ) absent ( for , target data ) no_openmp",
    "parallel for induction ( strict , step ( N ) , * : n ) collapse ( 2 )",
    "simd induction ( step ( n ) , + : p ) induction ( relaxed , step ( 1 ) , up : n )",
    "for reduction ( original ( sharing = private ) , + : p [ 0 : N ] , k ) nowait",
    "parallel single taskloop reduction ( taskloop , + : n ) nogroup ( N ) default ( none : all )",
    "target teams parallel for private ( parallel : k ) if ( teams : n ) firstprivate ( n , p )",
    "parallel for simd linear ( n : for simd , step ( 2 ) ) collapse ( parallel for : 1 )",
    "parallel for simd reduction ( inscan , + : n )",
    "taskloop grainsize ( strict : n ) allocate ( align ( N ) , allocator ( a ) : k )",
    "target teams distribute if ( * p )",
    "masked taskloop transparent if ( n ) final ( k ) untied ( 1 ) mergeable ( n )",
};

static const char *const other_directives[] = {
    "dispatch novariants ( n ) nocontext ( ! n ) device ( 0 ) nowait",
    "dispatch depend ( inoutset : n ) is_device_ptr ( p )",
    "interop init ( prefer_type ( \"cuda\" , 1 ) , targetsync : o ) depend ( in : p [ 0 ] )",
    "interop use ( o ) device ( n ) nowait",
    "interop destroy ( o )",
    "ordered doacross ( sink : i - 1 , j )",
    "ordered doacross ( sink : omp_cur_iteration - 1 )",
    "ordered doacross ( source : )",
    "task depend ( iterator ( m = 0 : n ) , inoutset : p [ m ] , n )",
    "taskwait nowait depend ( out : n , omp_all_memory )",
    "depobj ( d ) depend ( inout : omp_all_memory )",
    "depobj ( d ) update ( inoutset )",
    "target uses_allocators ( omp_default_mem_alloc , a ( traits ) )",
    "target uses_allocators ( memspace ( omp_default_mem_space ) , traits ( traits ) : a )",
    "assume holds ( * p )",
    "scope firstprivate ( n ) allocate ( n ) nowait",
    "taskgraph graph_id ( n ) graph_reset if ( taskgraph : k )",
    "task transparent ( omp_impex ) threadset ( omp_pool )",
    ("target map ( present , iterator ( int m = 0 : n : 2 ) , to : p [ m : 1 ] ) defaultmap ( "
     "present )"),
    "target update to ( present : p [ 1 : n : 2 ] ) from ( ( ( [ n ] [ N ] ) p ) [ : ] [ 1 : 1 ] )",
    "target enter data map ( * p , ( p + 1 ) [ : n ] ) map ( mapper ( default ) , storage : n )",
    "declare mapper ( named : omp_alloctrait_t t ) map ( t , t . value )",
    "parallel num_threads ( strict : n , N , 3 ) severity ( warning ) message ( \"few\" )",
    "parallel safesync ( N ) reduction ( && : k )",
    "target teams dyn_groupprivate ( cgroup , fallback ( null ) : n * N )",
    "task_iteration depend ( in : p [ k ] ) affinity ( n ) if ( k )",
    "parallel masked task default ( firstprivate : scalar ) filter ( masked : 0 ) priority ( n )",
    "teams if ( n ) num_teams ( 1 : N ) default ( private )",
    "target default ( private ) defaultmap ( storage : pointer ) has_device_addr ( k , p [ : n ] )",
    "target map ( to : p [ : n ] , k ) map ( from : p [ : n ] ) map ( always : n ) priority ( 1 )",
    "target exit data map ( delete , from , always : p [ : n ] ) nowait ( target_exit_data : n )",
    "depobj init ( inout ( n ) : d ) update ( in : d ) destroy ( d )",
    "task depend ( in : ( [ n ] [ N ] ) p ) affinity ( ( [ n ] ) p )",
    "target_data map ( n ) depend ( mutexinoutset : k ) priority ( N ) nogroup ( n ) nowait",
    "target data map ( p [ : n ] ) default ( none ) firstprivate ( k ) shared ( n , p )",
    "target device_type ( host ) thread_limit ( n ) map ( ref_ptee , to : n )",
    "declare mapper ( omp_alloctrait_t t ) map ( iterator ( m = 0 : t . key ) , to : p [ m ] )",
    "metadirective when ( device = { kind ( nohost ) } : parallel if ( n ) ) otherwise ( task )",
    "dispatch has_device_addr ( k , n )",
    "scan init_complete ( 1 )",
    "flush acquire ( 1 ) memscope ( device )",
    "atomic compare capture weak fail ( acquire )",
    "declare induction ( + : int ) inductor ( omp_var += omp_step ) collector ( omp_idx )",
};

static const char *const declarations[] = {
    "assumes contains ( simd ) holds ( N )",
    "begin assumes no_parallelism",
    "end assumes",
    ("declare variant ( variant ) match ( construct = { dispatch } ) append_args ( interop ( "
     "target "
     ") )"),
    "begin declare variant match ( device = { kind ( host ) } )",
    "end declare variant",
    "requires self_maps , reverse_offload ( 1 ) atomic_default_mem_order ( release )",
    "declare target enter ( traits )",
    "declare_target",
    "declare target local ( traits )",
    ("declare variant ( variant ) match ( construct = { parallel } , implementation = { requires ( "
     "score ( 2 ) : self_maps ) } , user = { condition ( score ( 3 ) : each_team ) } )"),
    "groupprivate ( each_team ) device_type ( any )",
    "threadprivate ( each_thread )",
    ("declare induction ( up : ( int , long ) , short ) inductor ( omp_var += omp_step ) "
     "collector ( omp_step * omp_idx )"),
    "declare variant ( variant ) match ( construct = { parallel , dispatch } )",
    ("declare variant ( variant ) match ( user = { condition ( score ( 1 ) : N ) } , "
     "construct = { dispatch } ) adjust_args ( need_device_ptr : p )"),
};

static const char *const strays[] = {
    "(", ")", "[", "]",  "{",  "}", ",",   ":",    "::",     ";",    "<",   ">",   "=",
    "-", "*", "0", "-1", "70", "n", "1.5", "\"\"", "sizeof", "none", "for", "int", "p",
};

static const char *const statements[] = {
    "n = base ( n , p ) ;",
    "base ( k , p ) ;",
    "{ p [ k ] ++ ; }",
    "if ( n ) k ++ ; else ;",
    "{ k ++ ;\n#pragma omp scan init_complete\n * p = n ;\n#pragma omp scan exclusive ( n )\n ; }",
    "if ( * p == k ) { * p = 1 ; } else { n = * p ; }",
};

static unsigned long long state;
static unsigned rarity; // One line in this many is spoilt.

static unsigned below(size_t limit) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (state >> 33) % limit;
}

static void print_words(const char *text, unsigned mutations) {
  char *copy = strdup(text), *rest = copy;
  const char *words[MAX_WORDS];
  unsigned count = 0;
  while (rest)
    words[count++] = strsep(&rest, " ");
  for (; mutations > 0; mutations--) {
    unsigned at = below(count), other = below(count);
    const char *old = words[at];
    switch (below(6)) {
    case 0: words[at] = ""; break;
    case 1: count = at + 1; break;
    case 2: words[at] = ANY(strays); break;
    case 3: words[count++] = old; break;
    case 4: words[at] = words[other], words[other] = old; break;
    default:
      memmove(&words[at + 1], &words[at], (count++ - at) * sizeof *words);
      words[at] = ANY(strays);
    }
  }
  for (unsigned i = 0; i < count; i++)
    printf(" %s", words[i]);
  free(copy);
}

// A stray bracket in an attribute would spoil the rest of the file too.
static void print_directive(const char *text) {
  unsigned mutations = below(rarity) ? 0 : 1 + below(3);
  int is_attribute = !mutations && below(8) == 0;
  printf(is_attribute ? "#ifdef __cplusplus\n[[omp::directive(" : "#pragma omp");
  print_words(text, mutations);
  puts(is_attribute ? ")]]\n#endif" : "");
}

static void print_nest(int level) {
  static const char *const headers[] = {"for ( int i = 0 ; i < 4 ; i ++ )",
                                        "for ( int j = n ; j > 0 ; j -= 2 )",
                                        "for ( k = 0 ; k < n ; k ++ )"};
  for (unsigned stacked = below(level ? 5 : 3); stacked < 2; stacked++)
    print_directive(ANY(loop_directives));
  int has_braces = below(2);
  printf("%s%s\n", headers[level], has_braces ? " {" : "");
  if (level < 2 && below(8)) {
    print_nest(level + 1);
  } else {
    if (below(2))
      print_directive(ANY(other_directives));
    puts(ANY(statements));
  }
  puts(has_braces ? "}" : "");
}

static void print_function(int number) {
  if (below(4) == 0)
    print_directive(ANY(declarations));
  printf("int declared%d(int n, int *p);\nTEMPLATE void f%d(int n, int *p) {\n", number, number);
  puts("int k = 0; omp_interop_t o; omp_depend_t d; omp_allocator_handle_t a;");
  if (below(2)) {
    print_nest(0);
  } else {
    print_directive(ANY(other_directives));
    puts(ANY(statements));
  }
  printf("}\nINSTANTIATE(f%d)\n", number);
}

int main(int argc, char **argv) {
  if (argc != 2)
    return fputs("usage: directives SEED\n", stderr), 2;
  state = strtoull(argv[1], NULL, 10);
  rarity = 1 + below(4);
  printf("#include <omp.h>\n"
         "#if defined __cplusplus && %d\n"
         "#define TEMPLATE template <int N>\n"
         "#define INSTANTIATE(f) template void f<2>(int, int *);\n"
         "#else\n"
         "#define TEMPLATE\n"
         "#define INSTANTIATE(f)\n"
         "enum { N = 2 };\n"
         "#endif\n"
         "const omp_alloctrait_t traits[] = {{omp_atk_alignment, 64}};\n"
         "int each_team, each_thread;\n"
         "int variant(int n, int *p), dispatched(int n, int *p);\n"
         "#pragma omp declare variant(dispatched) match(construct = {dispatch})\n"
         "int base(int n, int *p);\n",
         (int)below(2));
  for (int number = 0; number < FUNCTIONS; number++)
    print_function(number);
  return 0;
}
