package checkout

import (
	"slices"
	"testing"

	"estate/index"
)

func TestFilesBehindLinks(t *testing.T) {
	blobs := []blob{{path: "lib/api.js"}, {path: "lib/deep/more.js"}, {path: "library.js"}}
	links := []index.File{
		{Path: "app/shared", Data: []byte("../lib")},
		{Path: "main.js", Data: []byte("library.js")},
		{Path: "lib/deep/loop", Data: []byte("..")},
		{Path: "root", Data: []byte(".")},
		{Path: "absolute", Data: []byte("/lib")},
	}
	want := []blob{{path: "app/shared/api.js"}, {path: "app/shared/deep/more.js"}, {path: "main.js"}}
	if got := behindLinks(blobs, links); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
