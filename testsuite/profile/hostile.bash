#!/bin/bash
# Profiles a program whose file, function and arguments have names that attack whatever shows them.
# shellcheck source=setup.bash
. "$SOURCE/testsuite/profile/setup.bash"
ms=1000000

{
  sed '/^#line/,$d' "$programs/scripted.c"
  cat <<'END'
#line 1 "/a/</script>/<!--<script><img src=x onerror=alert(1)>\"'&amp;\033[31m\n\377 é.c"
END
  sed '1,/^#line/d' "$programs/scripted.c"
} >hostile.c
program=$'./-$(touch hit) \e]0;x\a"'
build_player hostile.c "$program"
objcopy --redefine-sym $'site1=</script>\e[2J\xe2\x80\xae\\"%s' "$program"
profile "$program" '</script><b>' $'\xc2\x9b\r' < <(region $((10 * ms)) 1 $((40 * ms)) $((10 * ms))
  region $((60 * ms)) 1 $((40 * ms)) $((10 * ms)))
