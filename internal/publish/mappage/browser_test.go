package mappage

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"estate/ladder/graph"
)

// startBrowser skips the test where no Chromium is installed.
func startBrowser(t *testing.T) context.Context {
	program := ""
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && program == "" {
			program = found
		}
	}
	if program == "" || testing.Short() {
		t.Skip("needs Chromium on PATH, and no -short")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1440, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// tab is an open page, with all that it has requested or complained of.
type tab struct {
	*testing.T
	ctx context.Context

	mu       sync.Mutex
	mishaps  []string
	location string
}

func open(t *testing.T, browser context.Context, g *graph.Graph) *tab {
	page, err := Render(g)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "map.html")
	if err := os.WriteFile(file, page, 0o600); err != nil {
		t.Fatal(err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
	p := &tab{T: t, location: address.String()}
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(p.record))
	t.Cleanup(closeTab)
	p.ctx = ctx
	p.do(chromedp.Navigate(p.location))
	return p
}

func (p *tab) record(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if event.Request.URL != p.location && event.Request.URL != "data:," {
			p.mishaps = append(p.mishaps, "request for "+event.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		p.mishaps = append(p.mishaps, event.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled:
		p.mishaps = append(p.mishaps, string(event.Args[0].Value))
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			p.mishaps = append(p.mishaps, event.Entry.Text)
		}
	}
}

func (p *tab) wantQuiet() {
	p.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.mishaps) > 0 {
		p.Errorf("the page made requests or errors: %q", p.mishaps)
	}
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func evaluate[T any](p *tab, expression string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatalf("%s: %v", expression, err)
	}
	return value
}

// want waits for a script expression to give the text wanted.
func (p *tab) want(expression, want string) {
	p.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		got := evaluate[string](p, "String("+expression+")")
		if got == want {
			return
		}
		if time.Now().After(deadline) {
			p.Fatalf("%s\n got %q\nwant %q", expression, got, want)
		}
	}
}

func (p *tab) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p *tab) search(words string) {
	p.Helper()
	p.do(chromedp.SendKeys(chromedp.CSS("#search"), words+"\r"))
}

// drawn is an expression for the labels of the nodes that a Cytoscape selector picks.
func drawn(selector string) string {
	return "app.canvas.cy.nodes('" + selector + "').map(n => n.data('text')).sort()"
}
