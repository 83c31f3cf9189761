# shellcheck shell=bash disable=SC2034,SC2154 # Other scripts set and use the variables.
# The programs of `make bench-real`: a function for each, which describes it in these variables.
#
#   title       its row in the table
#   suffix      its language: c, cpp or f90
#   package     the Debian source package that is unpacked as $source
#   header      a header that must be installed, and the binary package that has it
#   prepare     a command to run once in $source
#   flags       what the project or its Debian package builds with; CMake's Release for headers
#   sources     a library gets one of our drivers, which uses it as its manual does
#   libraries   what it is linked with, besides libm
#   input       the argument with which sequences.c writes the file `input`
#   arguments   it runs in the folder that holds that file
#   results     a command that reduces what it printed, or the file `output`, to what is compared
#   tolerance   the relative difference that is allowed between two columns' numbers

PROGRAMS=(cd-hit cimg eigen fasttree healpix imagequant sharp squish thrust viennacl)

# Its output is the sequences that stand for the clusters. Which of them the others join is a race.
describe_cd-hit() {
  title='CD-HIT, protein clustering' suffix=cpp package=cd-hit
  flags=(-O2)
  sources=("$source"/cdhit{,-common,-utility}.c++)
  input=families arguments=(-i input -o output -c 0.7 -T 0)
  results=(cksum output)
}

describe_cimg() {
  title='CImg, image filters' suffix=cpp header=(/usr/include/CImg.h cimg-dev)
  flags=(-O3 -DNDEBUG -Dcimg_display=0 -idirafter /usr/include)
  sources=("$drivers/cimg.cpp")
  tolerance=1e-6
}

describe_eigen() {
  title='Eigen, dense product, sparse CG' suffix=cpp
  header=(/usr/include/eigen3/Eigen/Core libeigen3-dev)
  flags=(-O3 -DNDEBUG -isystem /usr/include/eigen3)
  sources=("$drivers/eigen.cpp")
  tolerance=1e-9
}

# With threads its search for neighbours is a race, so the tree varies a little from run to run.
describe_fasttree() {
  title='FastTree, phylogeny' suffix=c package=fasttree
  flags=(-O3 -finline-functions -funroll-loops -DOPENMP -DUSE_DOUBLE)
  sources=("$source/fasttree.c")
  input=alignment arguments=(-nopr -out output input)
  results=(sed -n 's/^Optimize all lengths: \(LogLk = [^ ]*\).*/\1/p')
  tolerance=1e-3
}

describe_healpix() {
  title='HEALPix, sky maps (Fortran)' suffix=f90 package=healpix-fortran
  header=(/usr/include/fitsio.h libcfitsio-dev) libraries=(-lcfitsio)
  local modules=$source/src/f90/mod
  prepare=(env -C src/f90/mod sh gen_udgrade_code)
  flags=(-O3 -fPIC -DGFORTRAN "-I$modules")
  sources=("$modules"/{healpix_types,extension,long_intrinsic,misc_utils,bit_manipulation}.F90
    "$modules"/{num_rec.F90,indmed.f90,statistics.f90,pix_tools.F90,udgrade_nr.f90,mask_tools.F90}
    "$drivers/healpix.f90")
  tolerance=1e-9
}

# Rounding can tip its choice of a colour, after which the palettes differ but are as good.
describe_imagequant() {
  title='libimagequant, palettes' suffix=c package=libimagequant
  flags=(-O3 -DNDEBUG -std=c99 -fno-math-errno -funroll-loops -fomit-frame-pointer "-I$source")
  sources=("$source"/{blur,kmeans,libimagequant,mediancut,mempool,nearest,pam}.c
    "$drivers/imagequant.c")
  tolerance=1e-2
}

describe_sharp() {
  title='libsharp, spherical harmonics' suffix=c package=libsharp
  flags=(-O3 -march=native -ffast-math -std=gnu99 "-I$source")
  sources=("$source"/{c_utils/c_utils,c_utils/walltime_c,pocketfft/pocketfft}.c
    "$source"/libsharp/sharp{,_almhelpers,_core,_geomhelpers,_legendre_roots,_ylmgen_c}.c
    "$drivers/sharp.c")
  tolerance=1e-9
}

describe_squish() {
  title='libsquish, texture compression' suffix=cpp package=libsquish
  flags=(-O2 -fPIC -DSQUISH_USE_OPENMP "-I$source")
  sources=("$source"/{alpha,clusterfit,colourblock,colourfit,colourset,maths,rangefit}.cpp
    "$source"/{singlecolourfit,squish}.cpp "$drivers/squish.cpp")
  tolerance=1e-4
}

describe_thrust() {
  title='Thrust, sort, scan and reduce' suffix=cpp
  header=(/usr/include/thrust/version.h libthrust-dev)
  flags=(-O3 -DNDEBUG -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP -idirafter /usr/include)
  sources=("$drivers/thrust.cpp")
  tolerance=1e-9
}

# It is only headers, but libviennacl-dev would bring Boost and OpenCL with it.
describe_viennacl() {
  title='ViennaCL, iterative solvers' suffix=cpp package=viennacl
  flags=(-O3 -DNDEBUG -std=gnu++14 -DVIENNACL_WITH_OPENMP -isystem "$source")
  sources=("$drivers/viennacl.cpp")
  tolerance=1e-6
}

# describe PROGRAM sets the variables, given $here and $folder.
describe() {
  source=$folder/sources/$1 drivers=$here/drivers
  package='' header=() prepare=(true) libraries=()
  input='' arguments=() results=(cat) tolerance=0
  "describe_$1"
}

fail() {
  echo "bench-real: $*" >&2
  exit 1
}

# Sets `programs` to those that ROWS names, or to all.
select_programs() {
  local program
  read -ra programs <<<"${ROWS:-${PROGRAMS[*]}}"
  for program in "${programs[@]}"; do
    [[ " ${PROGRAMS[*]} " == *" $program "* ]] ||
      fail "there is no row '$program'. The rows: ${PROGRAMS[*]}"
  done
}
