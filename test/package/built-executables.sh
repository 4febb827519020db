# shellcheck shell=sh source=test/package/common.sh
# `sasl build` makes executables that do just what the command does.
. "$SOURCE/test/package/common.sh"

# same STATUS INPUT...
same() {
    status=$1
    shift
    expect "*status $status" ./share "$@"
    [ "$(outcome ./share "$@")" = "$(outcome sasl share.sasl "$@")" ] ||
        fail "with $*, the executable gave: $(outcome ./share "$@")"
}

sasl build -g share.sasl -o share
same 4 parts=3
same 0 parts=20 'name=two words' 'cuts=[[1, 2], [3, 4]]'
same 3 parts=0
same 3 parts=-1
same 2
same 2 parts=1.5
same 2 parts=1 nmae=pie
expect "usage: ./share*int parts*status 0" ./share --help
ldd share >libraries
expect "status 1" grep -i -e llvm -e sasl libraries

# Without -g it has the places of errors, and none of the source.
printf '// secret\r\nint f(int n) { /* \303\251 secret */ return 1 / n; }\nf(0)' >private.sasl
sasl build private.sasl -o private
expect "private.sasl:2:40: error: division by zero?private.sasl:3:1: note: in 'f', called from here?status 3" ./private
sasl build private.sasl -o private.o
expect "status 1" grep -e secret -e 'return 1' private private.o

# What the build is given stays in the executable.
sasl build -e 'int i; while (i < a) ++i; i + b' a=1 b=2 -o count --max-steps 1000 --cpu native
expect "3?status 0" ./count
expect "7?status 0" ./count a=5
expect "*error: step limit*status 3" ./count a=5000

# No shell or linker reads anything into a name.
# shellcheck disable=SC2016
odd='-a b,$(touch hit);"é'"'"
mkdir -- "$odd"
cp share.sasl "./$odd/@$odd.sasl"
sasl build "./$odd/@$odd.sasl" -o "./$odd/@$odd"
expect "*status 6" "./$odd/@$odd" parts=2
[ ! -e hit ] || fail "a shell read a file's name"

# A failed build leaves the output, and its folder, as they were.
cp share kept
mkdir broken stopping
printf '#!/bin/sh\necho partial >"%s"\nexit 1\n' "\$2" >broken/c++
# This one stops the build that ran it, and waits until that has gone.
printf '#!/bin/sh\nkill %s\nwhile kill -0 %s 2>/dev/null; do :; done\n' "\$PPID" "\$PPID" >stopping/c++
chmod +x broken/c++ stopping/c++
before=$(ls -A)
expect "*error: unknown name 'nothing'*status 1" sasl build -e nothing -o share
expect "*'c++' failed?status 2" env PATH="$work/broken" "$BUILD/bin/sasl" build -e 1 -o share
expect "*status 143" env PATH="$work/stopping" "$BUILD/bin/sasl" build -e 1 -o share
expect "*building needs 'c++'*status 2" env PATH="$work/none" "$BUILD/bin/sasl" build -e 1 -o share
expect "*would replace the script*status 2" sasl build share.sasl -o ./share.sasl
expect "*cannot write 'none/share'*status 2" sasl build share.sasl -o none/share
expect "*not a regular file*status 2" sasl build share.sasl -o broken
cmp share kept
[ "$(ls -A)" = "$before" ] || fail "a failed build left files behind"
