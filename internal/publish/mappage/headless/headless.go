// Package headless starts a browser for the page's tests and its benchmark.
package headless

import (
	"context"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
)

// ErrNoBrowser means that no Chromium is installed.
var ErrNoBrowser = errors.New("no Chromium is on PATH")

// Start runs Chromium, with an empty profile and none of its own requests, until stop is called.
func Start() (browser context.Context, stop func(), err error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		program, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1280, 800),
			chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
			chromedp.Flag("disable-background-networking", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		browser, closeBrowser := chromedp.NewContext(allocator)
		stop := func() {
			closeBrowser()
			stopAllocator()
		}
		if err := chromedp.Do(browser); err != nil {
			stop()
			return nil, nil, err
		}
		return browser, stop, nil
	}
	return nil, nil, ErrNoBrowser
}

// Address is that of a file, whose path is absolute.
func Address(file string) string {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
	return address.String()
}
