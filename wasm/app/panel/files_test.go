package panel

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (u *user) put(name, content string) {
	u.t.Helper()
	if err := os.WriteFile(filepath.Join(u.folder, name), []byte(content), 0o644); err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) get(name string) string {
	u.t.Helper()
	u.finish()
	content, err := os.ReadFile(filepath.Join(u.folder, name))
	if err != nil {
		u.t.Fatal(err, u.reads())
	}
	return string(content)
}

func TestSavingReplacesOnlyWhenTold(t *testing.T) {
	u := start(t, quadratic)
	u.put("week 1.json", "precious")
	u.click("settings", "set seed")
	u.press("Ctrl+a", "9", "Ctrl+s")
	u.fill("name", "week 1")
	u.press("Enter", "Enter")
	u.click("accept", "accept")
	if u.sees("already there"); u.get("week 1.json") != "precious" {
		t.Fatal("replaced without being told")
	}
	u.click("replace")
	u.finish()

	other := start(t, "landscape=beale")
	other.press("Ctrl+o")
	other.fill("name", filepath.Join(u.folder, "week 1.json"))
	other.wants("landscape", "quadratic")
	other.wants("seed", "9")
}

func TestOpeningFiles(t *testing.T) {
	u := start(t, quadratic)
	u.put("bad.json", "{nonsense")
	u.put("Größe.csv", "length;price\n1;2,5\n2;4,5\n3;6,4\n")
	u.press("Ctrl+o")
	u.fill("name", "missing.csv")
	u.sees("there is no file")
	if u.click("file bad.json"); u.state.Problem == nil {
		t.Error("a bad file is not reported")
	}
	u.wants("landscape", "quadratic")
	u.press("Ctrl+o")
	u.click("file Größe.csv")
	u.wants("dataname", "Größe.csv")
}

func TestExports(t *testing.T) {
	u := start(t, quadratic)
	u.press("Ctrl+e")
	u.fill("Scale", "30")
	u.sees("an image takes at most")
	u.click("format csv", "export")
	u.fill("name", "ends")
	table := u.get("ends.csv")
	if !strings.HasPrefix(table, "run,particle,x1,x2,f,status\n") || strings.Count(table, "\n") != 21 {
		t.Error(table)
	}
	u.sees("Saved")
}

func TestACancelledExportLeavesTheOldFile(t *testing.T) {
	u := start(t, "landscape=rastrigin&sigma=1&steps=5000000")
	u.put("film.gif", "precious")
	u.press("Ctrl+e")
	u.click("format gif", "export", "file film.gif", "replace", "cancel")
	if u.get("film.gif") != "precious" {
		t.Error("the old file is lost")
	}
	u.sees("Cancelled")
	if left, err := os.ReadDir(u.folder); err != nil || len(left) != 1 {
		t.Error(left, err)
	}
}
