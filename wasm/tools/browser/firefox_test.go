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

// Firefox does not speak Chromium's protocol, so a page around ours posts what it finds.
const firefoxPage = `<iframe width=500 height=360 src="%s?particles=100&autoplay=0"></iframe><script>
	onload = async () => {
		const post = (outcome) => fetch("/outcome", {method: "POST", body: JSON.stringify(outcome)});
		try {
			const {mlsgd} = frames[0];
			const report = await mlsgd.run({%s});
			await mlsgd.play();
			while (mlsgd.state.moment === 0 || mlsgd.stats().workers === 0) await new Promise((done) => setTimeout(done, 50));
			post({report});
		} catch (error) {
			post({failure: String(error)});
		}
	};
</script>`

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

func TestFirefoxRunsThePageWithTheSameDigest(t *testing.T) {
	for _, program := range []string{"firefox-esr", "Xvfb"} {
		if _, err := exec.LookPath(program); err != nil {
			lacking(t, err)
		}
	}
	type outcome struct {
		Report  report
		Failure string
	}
	outcomes := make(chan outcome, 1)
	origin := serve(t, map[string]http.HandlerFunc{
		"/": html(t, fmt.Sprintf(firefoxPage, browser.SubPath, paperKeys)),
		"/outcome": func(_ http.ResponseWriter, r *http.Request) {
			var o outcome
			if err := json.NewDecoder(r.Body).Decode(&o); err != nil {
				o.Failure = err.Error()
			}
			outcomes <- o
		},
	})
	want := nativeReport(t, "{"+paperKeys+"}")

	// Headless Firefox has no WebGL, so it gets a screen that nobody sees.
	var display string
	_, err := fmt.Fscanln(background(t, nil, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24"), &display)
	check(t, err)
	profile := filepath.Dir(tempFile(t, "user.js", firefoxPrefs))
	background(t, []string{"HOME=" + profile, "DISPLAY=:" + display, "GDK_BACKEND=x11"}, "firefox-esr", "--no-remote", "--profile", profile, origin)

	select {
	case got := <-outcomes:
		if got.Failure != "" || !reflect.DeepEqual(got.Report, want) {
			t.Errorf("Firefox gave %+v, want %+v", got, want)
		}
	case <-time.After(browser.Patience):
		t.Error("Firefox did not report")
	}
}
