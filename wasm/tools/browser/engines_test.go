package browser_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"mlsgd/wasm/tools/browser"
)

// firefoxPrefs allow WebGL on a software driver, and keep a new profile from calling home.
const firefoxPrefs = `
user_pref("webgl.force-enabled", true);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("termsofuse.bypassNotification", true);
`

// These browsers do not speak Chromium's protocol, so a course page tries its figure and posts what it finds.
// It asks for a real click and a real key, and first uses up Safari's allowance of history writes.
const coursePage = `<mlsgd-figure id=f particles=100 autoplay=0 height=340 style="width:500px"></mlsgd-figure>
<script type=module>
	const post = (path, body) => fetch(path, {method: "POST", body: JSON.stringify(body)});
	const until = async (holds) => {
		while (!holds()) await new Promise((done) => setTimeout(done, 50));
	};
	const useUpHistory = () => {
		try {
			for (let i = 0; i < 110; i++) history.replaceState(null, "");
		} catch {}
	};
	useUpHistory();
	const exhaust = setInterval(useUpHistory, 1000);
	try {
		const report = await f.run({%s});
		clearInterval(exhaust);
		await until(() => pictured(f) && frameOf(f).contentWindow.mlsgd.stats().workers > 0);
		const picture = f.shadowRoot.querySelector("img");
		await picture.decode();
		const context = new OffscreenCanvas(99, 99).getContext("2d");
		context.drawImage(picture, 0, 0, 99, 99);
		const colours = new Set(new Uint32Array(context.getImageData(0, 0, 99, 99).data.buffer)).size;

		await post("/input", "click");
		await until(() => last(f, "progress").scene.drop);
		await f.seek(0);
		await post("/input", "space");
		await until(() => last(f, "progress").playing && last(f, "progress").moment > 0);
		post("/outcome", {report, colours});
	} catch (error) {
		post("/outcome", {failure: String(error)});
	}
</script>`

// xdotoolArguments make the input that the page asks for. The click is on the first map, below any toolbar.
var xdotoolArguments = map[string][]string{
	"click": {"mousemove", "130", "250", "click", "1"},
	"space": {"key", "space"},
}

// background runs a program until the test ends, and returns its output.
func background(t *testing.T, env []string, program string, args ...string) io.Reader {
	ctx, stop := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, program, args...)
	command.Env = append(os.Environ(), env...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	// Wait reads Stderr to its end, and so lasts until the program's own children have gone.
	command.Stderr, command.WaitDelay = t.Output(), 10*time.Second
	output, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	t.Cleanup(func() {
		stop()
		t.Log(program, "ended:", command.Wait())
	})
	return output
}

func TestFirefoxRunsAFigureWithTheSameDigest(t *testing.T) {
	tryInAWindow(t, "firefox-esr", func(home, url string) []string {
		check(t, os.WriteFile(filepath.Join(home, "user.js"), []byte(firefoxPrefs), 0o644))
		return []string{"--no-remote", "--profile", home, url}
	})
}

// WebKitGTK is Safari's engine.
func TestWebKitRunsAFigureWithTheSameDigest(t *testing.T) {
	found, err := filepath.Glob("/usr/lib/*/webkit2gtk-4.?/MiniBrowser")
	check(t, err)
	if len(found) == 0 {
		lacking(t, "no MiniBrowser, from the package webkit2gtk-driver")
	}
	tryInAWindow(t, found[0], func(_, url string) []string { return []string{url} })
}

// tryInAWindow opens coursePage on a screen that nobody sees, as these browsers have no WebGL when headless.
func tryInAWindow(t *testing.T, program string, arguments func(home, url string) []string) {
	for _, needed := range []string{program, "Xvfb", "xdotool"} {
		if _, err := exec.LookPath(needed); err != nil {
			lacking(t, err)
		}
	}
	type outcome struct {
		Report  report
		Colours int
		Failure string
	}
	outcomes, inputs := make(chan outcome, 1), make(chan string, 2)
	origin := serve(t, map[string]http.HandlerFunc{
		"/":        hostPage(t, browser.SubPath, fmt.Sprintf(coursePage, paperKeys)),
		"/input":   receive(t, inputs),
		"/outcome": receive(t, outcomes),
	})
	want := nativeReport(t, "{"+paperKeys+"}")

	var display string
	screen := background(t, nil, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24")
	_, err := fmt.Fscanln(screen, &display)
	check(t, err)
	home := t.TempDir()
	env := []string{"HOME=" + home, "DISPLAY=:" + display, "GDK_BACKEND=x11"}
	background(t, env, program, arguments(home, origin)...)

	for deadline := time.After(browser.Patience / 2); ; {
		select {
		case input := <-inputs:
			xdotool := exec.CommandContext(t.Context(), "xdotool", xdotoolArguments[input]...)
			xdotool.Env = append(os.Environ(), env...)
			check(t, xdotool.Run())
			t.Log("sent", input)
		case got := <-outcomes:
			if got.Failure != "" || got.Colours < 200 || !reflect.DeepEqual(got.Report, want) {
				t.Errorf("the browser gave %+v, want %+v", got, want)
			}
			return
		case <-deadline:
			t.Fatal("the browser did not report")
		}
	}
}

// receive passes on the JSON that a page posts.
func receive[T any](t *testing.T, to chan<- T) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		var posted T
		if err := json.NewDecoder(r.Body).Decode(&posted); err != nil {
			t.Error(err)
		}
		to <- posted
	}
}
