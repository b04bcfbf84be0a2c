package browser_test

import (
	"fmt"
	"testing"
)

const examResults = "hours,result\n0.5,fail\n1,fail\n1.5,pass\n2,fail\n2.5,fail\n3,pass\n3.5,fail\n4,pass\n5,pass\n"

func TestTheBestFitIsARealTable(t *testing.T) {
	b := sharedTab(t, "landscape=sine-wave&particles=20&holdout=0.25")
	b.eval("mlsgd.seek(mlsgd.state.length)")
	b.await(`mlsgd.state.finished && !$("#open-fit").hidden`)
	b.click("#open-fit")
	b.expect(`[...$("#fit-table").querySelectorAll("th[scope=row]")].map((cell) => cell.textContent).join() ===
		"a,b,c,train rows,train loss,train R²,test rows,test loss,test R²"`)
	b.expect(`Math.abs(Math.abs($("#fit-table").rows[2].cells[1].textContent) - 3) < 0.1`)
	b.click("#fit [data-closes]")
}

func TestFitsGiveTheNativeDigest(t *testing.T) {
	b := sharedTab(t, "")
	b.expectNativeResult(`"landscape": "sine-wave", "loss": "huber", "ridge": 0.01, "budget": 2000, "particles": 20`, 2)
	b.expectNativeResult(fmt.Sprintf(`"data": %q, "particles": 20`, examResults), 2)
}
