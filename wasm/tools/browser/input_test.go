package browser_test

import (
	"strings"
	"testing"
)

func TestFeaturesAreCheckboxes(t *testing.T) {
	b := sharedTab(t, "")
	b.chooseFile("flats.csv", "id,area,\"rooms, all\",rent\n1,30,1,400\n2,45,2,560\n3,62,2,700\n4,80,4,910\n5,95,3,990\n")
	b.await(`seen("[data-name=features]") && $("input[value=area]").checked && !$("input[value=id]").checked`)
	b.click("[data-name=features] [value=area]", "[data-name=features] [value=id]")
	b.expect(`mlsgd.scene().features === 'id,"rooms, all"'`)
	b.expect(`Object.keys((await mlsgd.run(mlsgd.scene())).runs[0].fit).sort().join("|") === "id|intercept|rooms, all"`)
}

func TestTypedNumbersAndScriptedObjectsMeanWhatTheySay(t *testing.T) {
	b := sharedTab(t, "formula=a*x^2&sigma=1,0&particles=10")
	b.eval(`mlsgd.set({params: {a: 2}, box: [-3, 3]})`)
	b.expect(`mlsgd.scene().params === "a=2" && mlsgd.scene().box === "-3,3"`)
	b.eval(`seen("#groups") || $("#settings-toggle").click()`)
	b.enter(field("steps", "input"), "1,500")
	b.expect(`String(mlsgd.scene().steps) === "1500" && !seen("[data-name=steps] .reading")`)
	b.enter(field("steps", "input"), "12,500")
	b.expect(`$("[data-name=steps] .reading").textContent === "2 layers: 12, then 500"`)
	if got := string(b.export("chart", "-chart.csv")); !strings.HasPrefix(got, "run,label,step,") {
		t.Errorf("the chart's CSV starts %.60q", got)
	}
}
