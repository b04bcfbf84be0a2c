package browser_test

import "testing"

// longTable is a CSV file that takes far longer to read than a command may keep the thread.
const longTable = `"x,y\n" + Array.from({length: 60000}, (_, i) => (i / 7) + "," + (i % 13)).join("\n")`

func TestThePageAnswersWhileItReads(t *testing.T) {
	b := sharedTab(t, "particles=20&moment=5")
	b.eval(`(async () => {
		const before = mlsgd.state.query;
		const edits = [mlsgd.set({data: %s}), mlsgd.set({seed: 3})];
		window.turnsOnTheOldScene = 0;
		do {
			await new Promise((resolve) => setTimeout(resolve));
			if (mlsgd.state.waiting && mlsgd.state.query === before) turnsOnTheOldScene++;
		} while (mlsgd.state.waiting);
		await Promise.all(edits);
	})()`, longTable)
	b.expect(`turnsOnTheOldScene > 0 && mlsgd.scene().seed === 3 && mlsgd.scene().data.startsWith("x,y")`)
}

func TestReadingCanBeCancelled(t *testing.T) {
	b := sharedTab(t, "particles=20&moment=5")
	b.settle() // or the way to step 5 would show as work too, and be cancelled with the rest
	b.eval(`(async () => {
		window.before = mlsgd.state.query;
		const edits = [mlsgd.set({data: %s + "\n1,2"}), mlsgd.set({seed: 3})];
		await new Promise((resolve) => setTimeout(resolve));
		$("#work button").click();
		window.outcomes = await Promise.allSettled(edits);
	})()`, longTable)
	b.expect(`outcomes.every(({reason}) => reason?.name === "AbortError")`)
	b.expect(`mlsgd.state.query === before && !mlsgd.state.problem && !seen("#work")`)
	b.eval(`mlsgd.set({seed: 4})`)
	b.expect(`mlsgd.scene().seed === 4 && !mlsgd.scene().data`)
}

func TestALinkThatIsSlowToOpenCanBeCancelled(t *testing.T) {
	b := newTab(t, 1000, 700)
	// The button is pressed as soon as it is on offer, without the wait before it shows.
	check(t, b.Before(`setInterval(() => document.querySelector("#loading-cancel")?.click(), 1)`))
	b.open(site(t).URL + "?landscape=rastrigin&dim=1000&rotate=1&particles=9&run6.method=adam")
	b.expect(`mlsgd.state.problem.message.includes("cancelled") && !mlsgd.scene().dim`)
	b.expect(`location.search.includes("dim=1000") && !seen("#loading-cancel")`)
}

func TestALongSceneIsKeptOnlyAsThePageIsLeft(t *testing.T) {
	b := newTab(t, 1000, 700)
	b.open(site(t).URL + "?particles=20&moment=5")
	b.eval(`mlsgd.set({data: %s}).then(() => new Promise((resolve) => setTimeout(resolve, 400)))`, longTable)
	b.expect(`history.state.entry === 1 && !history.state.scene`)
	check(t, b.Reload())
	b.expect(`mlsgd.scene().data.length > 1e6`)
}
