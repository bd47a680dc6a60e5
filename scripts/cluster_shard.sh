#!/usr/bin/env bash
# cluster.sh runs this on a host, in the unpacked bundle: kit/ holds the arguments, files/ a copy of
# the user's files. Prints a tar file with the report and what was saved; exits as refute did.
set -euo pipefail

shard=$1 top=$PWD refute=refute status=0
mapfile -d '' arguments <kit/arguments
mapfile -d '' outputs <kit/outputs
folder=$top/files${arguments[0]} shards=${arguments[1]}

if [[ -f kit/local-refute ]]; then
  refute=$(<kit/local-refute)
elif [[ -f kit/bin/refute ]]; then
  refute=$top/kit/bin/refute
  export LD_LIBRARY_PATH=$top/kit/bin${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
fi

mkdir -p "$folder"
(cd "$folder" && exec "$refute" "${arguments[@]:2}" --shard "$shard/$shards") \
  </dev/null >stdout 2>stderr || status=$?

uname -n >host
echo "$status" >status
members=(host stdout stderr)
for output in "${outputs[@]}"; do
  [[ ! -e $folder/$output ]] || members+=("$(realpath -s --relative-to=. "$folder/$output")")
done
# The status goes last, so that an answer that is cut short has none.
tar -cf - "${members[@]}" status
exit "$status"
