#!/bin/sh
# Fills public/ and writes dist/mlsgd. For the other goals: ./build.sh -h
set -eu
cd "$(dirname "$0")"
exec go run ./wasm/tools/make "$@"
