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
