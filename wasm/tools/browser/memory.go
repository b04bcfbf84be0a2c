package browser

import (
	"fmt"
	"os"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// Megabytes is the memory of the browser's processes that run and draw pages, with what they share
// counted once. It is 0 except on Linux.
func (p *Page) Megabytes() (total int, err error) {
	info, err := chromedp.CallBrowser(p.Context, systeminfo.GetProcessInfo, cdp.Empty{})
	if err != nil {
		return 0, err
	}
	for _, process := range info.ProcessInfo {
		rollup, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", process.ID))
		if err != nil || process.Type != "renderer" && process.Type != "GPU" {
			continue
		}
		command, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", process.ID))
		if err != nil || strings.Contains(string(command), "--top-chrome-webui") {
			continue // it draws the browser's own bar
		}
		_, rest, _ := strings.Cut(string(rollup), "Pss:")
		var kilobytes int
		if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
			return 0, err
		}
		total += kilobytes * 1024 / 1_000_000
	}
	return total, nil
}
