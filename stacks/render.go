package stacks

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"estate/stacks/internal/format/deploy"
	"estate/stacks/internal/format/helm"
	"estate/stacks/signal"
)

// perEngine is how many installations make it worth starting another engine, which parses the templates anew.
const perEngine = 16

// Render installs Helm charts, and reads the objects that they give as it would read files of them.
func (s *Set) Render(installations []signal.Installation) []signal.Rendering {
	renderings := make([]signal.Rendering, len(installations))
	var group sync.WaitGroup
	var next atomic.Int64
	for range min(runtime.GOMAXPROCS(0), (len(installations)+perEngine-1)/perEngine) {
		group.Go(func() {
			engine := helm.NewEngine()
			for i := next.Add(1) - 1; i < int64(len(installations)); i = next.Add(1) - 1 {
				renderings[i] = s.render(engine, &installations[i])
			}
		})
	}
	group.Wait()
	return renderings
}

func (s *Set) render(engine *helm.Engine, in *signal.Installation) (rendering signal.Rendering) {
	failed := func(cause any) signal.Rendering {
		problem := signal.Problem{Line: in.At.Line, Message: fmt.Sprint("the chart was not rendered, which is a bug in estate: ", cause)}
		return signal.Rendering{Files: []signal.File{{Path: in.At.File, Signals: &signal.Signals{Problems: []signal.Problem{problem}}}}}
	}
	defer func() {
		if cause := recover(); cause != nil {
			rendering = failed(cause)
		}
	}()
	known, err := s.knowledge()
	if err != nil {
		return failed(err)
	}
	files, plain := deploy.Rendered(engine, in)
	rendering = helm.Origins(in)
	rendering.Plain = plain
	for _, f := range files {
		known.apply(f)
		signals := f.Signals
		rendering.Files = append(rendering.Files, signal.File{Path: f.Path, Signals: &signals})
	}
	return rendering
}
