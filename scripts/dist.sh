#!/usr/bin/env bash
# Writes an archive for each OS/ARCH given, and their checksums, to dist/. Run it through `make dist`.
set -euo pipefail
export CGO_ENABLED=0 LC_ALL=C

version=$(sed -n 's/^const Version = "\(.*\)"$/\1/p' internal/base/buildinfo/buildinfo.go)

heading() { printf '\n\n======== %s\n\n' "$1"; }

# module_licences NAME DIR fails where there is none: code without a licence cannot be shipped.
module_licences() {
  local files file
  files=$(find "$2/" -maxdepth 1 -type f | grep -Ei '/(licen[cs]e|copying|notice|patents)(\.(txt|md))?$' | sort) ||
    { echo "$1 has no licence file" >&2; return 1; }
  while read -r file; do
    heading "$1: ${file##*/}"
    cat "$file"
  done <<<"$files"
}

# licences covers what is linked for the current GOOS and GOARCH.
licences() {
  local name dir library
  echo 'Estate includes the following software. The source of each Go module is published under its path and version.'
  module_licences "Go $($GO env GOVERSION)" "$(go_licence_dir)"
  $GO list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/... | sort -u |
    while read -r name dir; do module_licences "$name" "$dir"; done
  for library in internal/publish/mappage/third_party/*; do
    module_licences "${library##*/}, in the map page" "$library"
  done
}

# Homebrew keeps the licence one folder above GOROOT.
go_licence_dir() {
  local root
  root=$($GO env GOROOT)
  if [ -f "$root/LICENSE" ]; then echo "$root"; else dirname "$root"; fi
}

rm -rf dist
for target in "$@"; do
  export GOOS=${target%/*} GOARCH=${target#*/}
  name=estate-$version-$GOOS-$GOARCH
  echo "$name"
  $GO build -trimpath -ldflags "$GO_LDFLAGS" -o "dist/$name/" ./cmd/...
  cp -R LICENSE README.md CHANGELOG.md docs "dist/$name/"
  licences >"dist/$name/THIRD-PARTY-LICENSES.txt"
  if [ "$GOOS" = windows ]; then
    (cd dist && zip -qrX "$name.zip" "$name")
  else
    COPYFILE_DISABLE=1 tar -C dist --owner=0 --group=0 -czf "dist/$name.tar.gz" "$name"
  fi
  rm -r "dist/$name"
done

cd dist
if command -v sha256sum >/dev/null; then sha256sum estate-*; else shasum -a 256 estate-*; fi >SHA256SUMS
