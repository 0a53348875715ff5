#!/bin/sh
# Prints the given files as the C table that pf-runtime.h declares.
set -eu
echo '#include "pf-runtime.h"'
echo 'const PfRuntimeFile pf_runtime_files[] = {'
for file; do
  echo "{ \"$(basename "$file")\", $(wc -c < "$file"), (const uint8_t[]){"
  od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
  echo '0 } },'
done
echo '{ NULL } };'
