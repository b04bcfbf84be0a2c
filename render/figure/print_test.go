package figure

import "testing"

func TestPrintLettersItsPanels(t *testing.T) {
	for settings, want := range map[string]int{
		"theme=print": 2, "theme=light": 0, "theme=print overlay=true": 0, "theme=print view=basins": 2,
		"theme=print view=step": 2, "theme=print view=continuation": 2, "theme=print view=chart": 0,
	} {
		c, _ := drawn(frameOf(t, "particles=20 steps=3 "+settings), desk)
		for i, letter := range []string{"(a) ", "(b) ", "(c) "} {
			if c.Says(letter) != (i < want) {
				t.Errorf("%s: want %d letters in %v", settings, want, c.Texts)
			}
		}
	}
}

func TestTitleIsLeftOutIfAsked(t *testing.T) {
	for titled, want := range map[string]bool{"true": true, "false": false} {
		if c, _ := drawn(frameOf(t, "particles=20 moment=0 title=Handout titled="+titled), desk); c.Says("Handout") != want {
			t.Errorf("titled=%s: the title is there: %v", titled, !want)
		}
	}
}
