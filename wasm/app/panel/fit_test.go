package panel

import (
	"strings"
	"testing"
	"time"

	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

func TestTheFitsTableOpensAndIsCopied(t *testing.T) {
	u := start(t, "landscape=line&holdout=0.25&moment=100000")
	model := u.host.(*app.App)
	for deadline := time.Now().Add(time.Minute); model.State().Fit == nil; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("no table comes")
		}
		model.Tick(time.Now())
		model.Draw(ui.Blank{}, u.window, 1)
	}
	u.frame(Input{})
	u.click("fit table")
	for _, text := range []string{"intercept", "standard error", "test loss"} {
		u.sees(text)
	}
	u.click("copy fit")
	if copied := u.ui.Clipboard.Paste(); !strings.HasPrefix(copied, "coefficient\tvalue\tstandard error\nintercept\t") {
		t.Errorf("copied %q", copied)
	}
}
