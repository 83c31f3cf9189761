#!/bin/bash
# The page in headless Chromium, light and dark: what it draws, and how it answers the mouse.
command -v chromium || exit 77
# shellcheck source=hostile.bash
. "$SOURCE/testsuite/profile/hostile.bash"

if grep -E 'https?:|(src|href)="' p/timeline.html; then false; fi
{ cat p/timeline.html && echo "<script>$(<"$programs/check-page.js")</script>"; } >page.html

# Chromium's sandbox cannot start as root or in most containers. It may look up no host.
title() {
  HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
    --host-resolver-rules='MAP * ~NOTFOUND' "--user-data-dir=$PWD/browser" --window-size=1200,800 \
    "$@" --dump-dom "file://$PWD/page.html" | grep '^<title>'
}
has 'checked on #f5f6f8' title --blink-settings=preferredColorScheme=1
has 'checked on #101318' title --blink-settings=preferredColorScheme=0
