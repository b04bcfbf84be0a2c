package browser_test

import "testing"

// With traps_test.go, these cover public/js/patches.js.

func TestFreeingABufferWaitsForNothing(t *testing.T) {
	b := newTab(t, 500, 400)
	check(t, b.Before(`window.calls = {isBuffer: 0, deleteBuffer: 0};
		for (const name in calls) {
			const original = WebGL2RenderingContext.prototype[name];
			WebGL2RenderingContext.prototype[name] = function (buffer) {
				calls[name]++;
				return original.call(this, buffer);
			};
		}`))
	b.open(site(t).URL + "?particles=5&autoplay=0")
	// A surface outgrows the buffer of vertices.
	b.eval(`mlsgd.set({view: "surface"})`)
	b.await("calls.deleteBuffer > 0")
	b.expect("calls.isBuffer === 0")
}

func TestASleepingFigureShowsItsLastPicture(t *testing.T) {
	b := openHost(t, sameOrigin, `<mlsgd-figure id=f particles=5 height=300 autoplay=0></mlsgd-figure>`)
	b.await("pictured(f)")
	b.eval(`f.shadowRoot.querySelector("img").decode()`)
	b.expect(`(() => {
		const context = new OffscreenCanvas(99, 99).getContext("2d");
		context.drawImage(f.shadowRoot.querySelector("img"), 0, 0, 99, 99);
		return new Set(new Uint32Array(context.getImageData(0, 0, 99, 99).data.buffer)).size > 200;
	})()`)
}
