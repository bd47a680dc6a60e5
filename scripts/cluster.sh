#!/usr/bin/env bash
# Splits one refute run into shards and hands them to GNU parallel. See docs/ci.md.
set -euo pipefail

scripts=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/deps.sh
source "$scripts/deps.sh"

usage() {
  cat <<'END'
usage: cluster.sh [OPTION]... [--] SOLUTION [REFUTE FLAG]...
  --sshloginfile FILE  hosts in GNU parallel's syntax; each runs a shard on all its cores
  --slots N            shards at once on each host; default 1, or with no hosts one for each core
  --shards N           default: one for each slot
  --ship PATH          a further file or folder that the programs need; repeatable
  --refute FILE        the binary; default: $REFUTE, build/refute, or the one on PATH
END
}

fail() {
  echo "cluster.sh: $2" >&2
  exit "$1"
}

hosts=() slots='' shards='' refute=${REFUTE:-}
arguments=()       # for refute, with paths relative to this folder
outputs=()         # what is brought home
declare -A shipped # absolute paths

ship() { shipped[$(realpath -s -- "$1")]=1; }

# The file, and the local headers that it includes, however deep.
ship_with_headers() {
  local file header
  [[ -f $1 ]] || return 0
  file=$(realpath -s -- "$1")
  [[ -z ${shipped[$file]:-} ]] || return 0
  ship "$file"
  while IFS= read -r header; do
    ship_with_headers "${file%/*}/$header"
  done < <(LC_ALL=C sed -nE 's/^[^#]{0,8}#\s*include\s*"([^"]+)".*/\1/p' "$file")
}

# The files beside a program that refute or an import may need. Other files stay private.
ship_neighbours() {
  local folder=$1 file
  for file in "$folder"/*.{c,cc,cpp,cxx,c++,C,py,py3,java,kt,rs,go,js,cs,fmt} \
    "$folder"/{sample*,test/*}.{in,out,ans}; do
    ship_with_headers "$file"
  done
  folder=$(realpath -s -- "$folder")
  while :; do
    ship_with_headers "$folder/testlib.h"
    ship_with_headers "$folder/third_party/testlib/testlib.h"
    [[ -n $folder ]] || break
    folder=${folder%/*}
  done
}

# A shard works in a copy of this folder's tree, where only relative paths work.
relative() {
  if [[ $1 == /* ]]; then echo "./$(realpath -sm --relative-to=. -- "$1")"; else echo "$1"; fi
}

add_input() {
  if [[ -d $1 ]]; then
    ship "$1"
    ship_neighbours "$1"
  elif [[ -f $1 ]]; then
    ship_with_headers "$1"
    ship_neighbours "$(dirname -- "$1")"
  fi
  if [[ -e $1 ]]; then arguments+=("$(relative "$1")"); else arguments+=("$1"); fi
}

read_arguments() {
  local out=refute-out seed=$((SRANDOM % 1000000000)) jobs=''
  while (($#)); do
    case $1 in
      --cxxflags=* | --gen-args=*) arguments+=("$1") && shift && continue ;;
      --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
      -I?*) set -- -I "${1#-I}" "${@:2}" ;;
    esac
    case $1 in
      -h | --help) usage && exit ;;
      --) shift && continue ;;
      --shard) fail 2 "this script sets --shard itself; use --shards N" ;;
      --sshloginfile | --slots | --shards | --ship | --refute | \
        --out | --seed | --jobs | --junit | --html)
        (($# > 1)) || fail 2 "$1 needs a value" ;;
      *) add_input "$1" && shift && continue ;;
    esac
    case $1 in
      --sshloginfile | --ship | --refute) [[ -r $2 ]] || fail 2 "cannot read $2" ;;&
      --slots | --shards) [[ $2 =~ ^[1-9][0-9]{0,3}$ ]] || fail 2 "$1 must be from 1 to 9999" ;;&
      --sshloginfile) hosts=(--sshloginfile "$(realpath -- "$2")") ;;
      --slots) slots=$2 ;;
      --shards) shards=$2 ;;
      --ship) ship "$2" ;;
      --refute) refute=$2 ;;
      --out) out=$2 ;;
      --seed) seed=$2 ;;
      --jobs) jobs=$2 ;;
      --junit | --html)
        [[ ! -f $2 ]] || ship "$2" # so that refute can refuse to replace a file that is no report
        outputs+=("$(relative "$2")") && arguments+=("$1" "${outputs[-1]}")
        ;;
    esac
    shift 2
  done
  ((${#arguments[@]})) || fail 2 "name a solution or a problem"$'\n'"$(usage)"
  [[ ! -d $out ]] || ship "$out" # saved cases are replayed first
  outputs+=("$(relative "$out")")
  arguments+=(--out "${outputs[-1]}" --seed "$seed")
  if ((${#hosts[@]})); then : "${slots:=1}"; else : "${slots:=$(nproc)}"; fi
  if ((slots > 1)); then : "${jobs:=1}"; fi
  [[ -z $jobs ]] || arguments+=(--jobs "$jobs")
}

# parallel would quietly give a dead host's share to the others, so each must answer first.
# Leaves one line for each host in $work/hosts: the checksum of its refute, if it has one.
greet_hosts() {
  # shellcheck disable=SC2016 # expanded on the host
  parallel --plain "${hosts[@]}" --nonall --tag --quote \
    sh -c 'echo "refute $(cat "$(command -v refute)" 2>/dev/null | sha256sum)"' \
    </dev/null >"$work/hosts" || fail 3 "a host cannot be reached"
  [[ -s $work/hosts ]] || fail 2 "the file of hosts has no host in it"
}

# A seed gives the same cases only in the same build. A host with another build gets this one, with
# those of its libraries that do not come with a compiler.
pack_refute() {
  mkdir "$work/kit/bin"
  if ((${#hosts[@]} == 0)); then
    echo "$refute" >"$work/kit/local-refute"
  elif grep -qvF "$(sha256sum <"$refute")" "$work/hosts"; then
    cp "$refute" "$work/kit/bin/refute"
    ldd "$refute" | sed -nE '/lib(c|m|stdc\+\+|gcc_s)\.so/d; s/.* => (.*) \(0x.*/\1/p' |
      xargs -r -d '\n' cp -t "$work/kit/bin"
  fi
}

pack() {
  local path members=(kit)
  mkdir "$work/kit"
  pack_refute
  cp "$scripts/cluster_shard.sh" "$work/kit/shard.sh"
  printf '%s\0' "$PWD" "$shards" "${arguments[@]}" >"$work/kit/arguments"
  printf '%s\0' "${outputs[@]}" >"$work/kit/outputs"
  ln -s / "$work/files"
  for path in "${!shipped[@]}"; do members+=("files$path"); done
  tar -I 'gzip -1' -cf "$work/bundle" -C "$work" --dereference --hard-dereference --exclude-vcs \
    --mode=u+rwX "${members[@]}" || fail 2 "cannot pack the files"
}

# Each job reads one copy of the bundle, and answers with a tar file. The first that fails, by a
# counterexample or otherwise, stops the others. Signals end the work but not the shell: a lost
# connection sends two, and the second would cut an exit trap short.
run_shards() {
  local shard
  # shellcheck disable=SC2016 # expanded on the host
  local job='d=$(mktemp -d) || exit 3; trap : HUP INT TERM PIPE
    cd "$d" && tar -xzof - && bash kit/shard.sh "$0"
    s=$?; trap "" HUP INT TERM PIPE; rm -rf "$d"; exit "$s"'
  for ((shard = 1; shard <= shards; shard++)); do cat "$work/bundle"; done |
    parallel --plain "${hosts[@]}" --jobs "$slots" --halt now,fail=1 --results "$work/{#}.tar" \
      --pipe --recend '' --block "$(stat -c %s "$work/bundle")" --quote sh -c "$job" '{#}' \
      >/dev/null 2>"$work/parallel.err" || true
}

bring_home() {
  local output copy flags
  for output in "${outputs[@]}"; do
    copy=$(realpath -sm -- "$work/$1/files$PWD/$output")
    [[ -e $copy ]] || continue
    # A folder comes back with the files that were sent, and those may have been edited here since.
    if [[ -d $copy ]]; then flags=-RTu; else flags=-T; fi
    { mkdir -p -- "$(dirname -- "$output")" && cp "$flags" -- "$copy" "$output"; } ||
      echo "cluster.sh: cannot write $output" >&2
  done
}

show() {
  cat "$work/$1/stderr" >&2
  cat "$work/$1/stdout"
}

# A shard counts as passed only if its result came back and says so.
conclude() {
  local shard status
  declare -A first_with
  for ((shard = shards; shard >= 1; shard--)); do
    mkdir "$work/$shard"
    status=lost
    if tar -xf "$work/$shard.tar" -C "$work/$shard" 2>/dev/null &&
      [[ -s $work/$shard/status ]]; then
      status=$(<"$work/$shard/status")
    fi
    [[ $status == [012] || $status == lost ]] || status=3
    first_with[$status]=$shard
  done
  for status in 1 2 3; do
    shard=${first_with[$status]:-}
    [[ -n $shard ]] || continue
    bring_home "$shard"
    show "$shard"
    fail "$status" "stopped at shard $shard of $shards, on $(<"$work/$shard/host")"
  done
  if [[ -n ${first_with[lost]:-} ]]; then
    grep -vE 'This job failed|shard\.sh|mktemp' "$work/parallel.err" >&2 || true
    fail 3 "a shard was lost with its host, so the search is incomplete"
  fi
  bring_home 1
  for ((shard = 1; shard <= shards; shard++)); do show "$shard"; done
  echo "cluster.sh: no counterexample; $shards of $shards shards passed" >&2
}

cd -P .
read_arguments "$@"
need_packages parallel
if [[ -z $refute ]]; then
  refute=$(PATH=$scripts/../build:$PATH type -P refute) || fail 2 "build refute, or give --refute"
fi
refute=$(realpath -- "$refute")
# Without these, a host that stops answering would hang the run.
: "${PARALLEL_SSH:=ssh -o BatchMode=yes -o ConnectTimeout=20 -o ServerAliveInterval=10}"
export PARALLEL_SSH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

host_count=1
if ((${#hosts[@]})); then
  greet_hosts
  host_count=$(wc -l <"$work/hosts")
fi
: "${shards:=$((host_count * slots))}"
pack
run_shards
conclude
