// Command openpage prints, as JSON, how many milliseconds a map page takes from navigation to its first picture.
// It prints null where no browser is installed.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/chromedp/chromedp"

	"estate/internal/publish/mappage/headless"
)

const untilDrawn = `(async () => {
	while (!document.querySelector('#picture .box')) await new Promise(requestAnimationFrame);
	await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
	return performance.now();
})()`

func main() {
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "openpage:", err)
		os.Exit(1)
	}
}

func run(file string) error {
	browser, stop, err := headless.Start()
	if errors.Is(err, headless.ErrNoBrowser) {
		fmt.Println("null")
		return nil
	} else if err != nil {
		return err
	}
	defer stop()
	ctx, cancel := context.WithTimeout(browser, time.Minute)
	defer cancel()
	if err := chromedp.Do(ctx, chromedp.Navigate(headless.Address(file))); err != nil {
		return err
	}
	took, err := chromedp.Run(ctx, chromedp.Evaluate[float64](untilDrawn, chromedp.EvalAwaitPromise))
	if err == nil {
		fmt.Println(took)
	}
	return err
}
