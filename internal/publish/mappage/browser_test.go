package mappage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"estate/internal/publish/mappage/headless"
	"estate/ladder/graph"
)

// startBrowser skips the test where no Chromium is installed.
func startBrowser(t *testing.T) context.Context {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	browser, stop, err := headless.Start()
	if errors.Is(err, headless.ErrNoBrowser) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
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
	p := &tab{T: t, location: headless.Address(file)}
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(p.record))
	t.Cleanup(closeTab)
	p.ctx = ctx
	p.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(p.location))
	t.Cleanup(p.wantQuiet)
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

// visit follows a link within the page, and waits until that is shown.
func (p *tab) visit(hash string) {
	p.Helper()
	evaluate[bool](p, fmt.Sprintf("(%s)(%q).then(() => true)", visitScript, hash))
}

const visitScript = `hash => new Promise(done => {
	const before = location.hash;
	location.hash = hash;
	if (location.hash === before) done(); else addEventListener('hashchange', done, {once: true});
})`

func (p *tab) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// slash presses the key that leads to the search, and types. KeyEvent would type the slash too, though the page prevents that.
func (p *tab) slash(keys string) {
	p.Helper()
	if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"}); err != nil {
		p.Fatal(err)
	}
	p.press(keys)
}

// texts is an expression for the texts of the elements that a selector picks, and sorted for the same in order.
func texts(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent)", selector)
}

func sorted(selector string) string { return texts(selector) + ".sort()" }

func (p *tab) reload() {
	p.Helper()
	p.do(chromedp.Reload())
}

func (p *tab) forgetMishaps() {
	evaluate[bool](p, "new Promise(done => setTimeout(done, 100, true))")
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mishaps = nil
}
