# shellcheck shell=bash
# Helpers for the tests that run the built programs. $1 is the build folder.
set -u
build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
PATH=$scratch/bin:$build/examples:$build/tests:$PATH
export XDG_STATE_HOME=$scratch/state
cd "$scratch" || exit 1
passed=0
failed=0

# Programs for another system are started through its emulator.
mkdir bin
for program in "$build"/examples/* "$build"/tests/{bare-shell,killed-writer}; do
    [[ -n ${MESON_EXE_WRAPPER:-} && -f $program && -x $program ]] || continue
    name=bin/$(basename "$program" .exe)
    printf '#!/usr/bin/env bash\nexec %s %q "$@"\n' "$MESON_EXE_WRAPPER" "$program" >"$name"
    chmod +x "$name"
done

on_windows() { [[ ${MESON_EXE_WRAPPER:-} == *wine* ]]; }

conclude() {
    rm -rf "$scratch" 2>/dev/null || { sleep 1 && rm -rf "$scratch"; }
    echo "$passed passed, $failed failed"
    exit $((failed > 0))
}

fail() {
    failed=$((failed + 1))
    printf 'FAILED at line %s: %s\n' "${BASH_LINENO[-2]}" "$1"
}

# expect STATUS PATTERN COMMAND...: the command ends with that status, and its output and errors,
# with each line break as "~", match the extended regular expression.
expect() {
    local status=$1 pattern=$2 output got
    shift 2
    output=$("$@" 2>&1)
    got=$?
    on_windows && output=${output//$'\r'/}
    if [[ $got == "$status" && ${output//$'\n'/\~} =~ $pattern ]]; then
        passed=$((passed + 1))
    else
        fail "$* gave status $got and:"$'\n'"${output:0:2000}"
    fi
}

# feed TEXT COMMAND...: runs the command on that text, in which \n is a line break.
feed() {
    printf '%b' "$1" | "${@:2}"
}
