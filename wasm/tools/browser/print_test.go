package browser_test

import (
	"bytes"
	"os/exec"
	"testing"
)

func TestPageExportsAFigureForPrint(t *testing.T) {
	b := sharedTab(t, `{"theme": "print", "title": "Handout", "titled": false, "particles": 20, "steps": 10}`)
	read := exec.CommandContext(t.Context(), "pdftotext", "-", "-")
	read.Stdin = bytes.NewReader(b.export("pdf", ".pdf"))
	text, err := read.Output()
	check(t, err)
	if !bytes.Contains(text, []byte("(a) SGD")) || bytes.Contains(text, []byte("Handout")) {
		t.Errorf("the PDF says %q", text)
	}
}
