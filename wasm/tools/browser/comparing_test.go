package browser_test

import "testing"

func TestCompareFairlyTunesInTheWorkersAndIsUndone(t *testing.T) {
	b := sharedTab(t, "steps=50&particles=50")
	b.expect(`$("#comparison").textContent.includes("same rate")`)
	b.click("#compare")
	b.await(`mlsgd.state.comparison.tuned && !seen("#compare")`)
	b.expect(`mlsgd.scene().fair && !mlsgd.scene().tune && $("#comparison").textContent.includes("evaluations")`)
	b.click("#settings-toggle")
	b.click("#undo")
	b.await(`seen("#compare") && !mlsgd.scene().fair`)
}
