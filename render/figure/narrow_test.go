package figure

import (
	"testing"

	"mlsgd/render"
)

func TestANarrowPanelKeepsWhatTellsRunsApart(t *testing.T) {
	c, _ := drawn(frameOf(t, "preset=norms"), render.Rect{W: 374, H: 620})
	if !c.Says("(quadratic)") || !c.Says("converged") || c.Says("‖∇f‖") {
		t.Errorf("the picture says %v", c.Texts)
	}
}
