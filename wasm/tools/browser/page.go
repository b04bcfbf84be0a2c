package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Patience bounds each action on a page. It is long because software WebGL on a busy machine is slow.
const Patience = 3 * time.Minute

// Page is one tab.
type Page struct {
	// Context takes chromedp's own calls.
	Context context.Context
	close   context.CancelFunc

	mu     sync.Mutex
	errors []string
}

// NewPage opens an empty tab of that size in CSS pixels.
func (c *Chromium) NewPage(width, height int64, options ...chromedp.EmulateViewportOption) (*Page, error) {
	p := &Page{}
	p.Context, p.close = chromedp.NewContext(c.ctx)
	if err := chromedp.Do(p.Context, chromedp.EmulateViewport(width, height, options...)); err != nil {
		p.Close()
		return nil, err
	}
	messages := chromedp.Console(p.Context)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			// Go's own output, a panic included, arrives as console.log.
			if message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleLog || message.IsException() {
				p.mu.Lock()
				p.errors = append(p.errors, message.Text+" "+message.URL)
				p.mu.Unlock()
			}
		}
	}()
	return p, nil
}

// Close closes the tab.
func (p *Page) Close() { p.close() }

// Errors returns the console's errors and stray output since the last call.
func (p *Page) Errors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := p.errors
	p.errors = nil
	return taken
}

// Do runs chromedp actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(p.Context, Patience)
	defer cancel()
	return chromedp.Do(ctx, actions...)
}

// Before runs a script at the start of every document that the tab loads from now on.
func (p *Page) Before(script string) error {
	params := page.AddScriptToEvaluateOnNewDocumentParams{Source: script}
	_, err := chromedp.Call(p.Context, page.AddScriptToEvaluateOnNewDocument, params)
	return err
}

// Open loads the product's page and waits for its first live frame.
func (p *Page) Open(url string) error {
	return p.load(chromedp.Navigate(url))
}

// Reload reloads the product's page and waits for its first live frame.
func (p *Page) Reload() error {
	return p.load(chromedp.Reload())
}

func (p *Page) load(navigation chromedp.Action[chromedp.Void]) error {
	// The page may rewrite its address as it leaves, which chromedp takes for the navigation.
	if err := p.Do(chromedp.Evaluate[chromedp.Void]("window.leaving = true"), navigation); err != nil {
		return err
	}
	if err := p.Until("!window.leaving && window.mlsgd"); err != nil {
		return err
	}
	return p.Eval("mlsgd.ready", nil)
}

// Eval evaluates an expression, in which await may stand, and waits for its value.
// It first lets the page finish the commands that it has been given.
// Unless result is nil, the value is stored there by way of JSON.
func (p *Page) Eval(expression string, result any) error {
	ctx, cancel := context.WithTimeout(p.Context, Patience)
	defer cancel()
	script := fmt.Sprintf(`(async () => {
		while (document.querySelector("#stage[aria-busy=true]")) await new Promise((done) => setTimeout(done, 5));
		return JSON.stringify(await (%s) ?? null);
	})()`, expression)
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		return fmt.Errorf("%.200s: %w", expression, err)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal([]byte(text), result)
}

// Until waits for a condition to hold. It lasts through a reload, during which evaluating fails.
func (p *Page) Until(condition string) error {
	var err error
	for deadline := time.Now().Add(Patience / 4); time.Now().Before(deadline); time.Sleep(40 * time.Millisecond) {
		var holds bool
		if err = p.Eval("Boolean("+condition+")", &holds); holds {
			return nil
		}
	}
	return fmt.Errorf("gave up waiting for %s (last error: %v)", condition, err)
}
